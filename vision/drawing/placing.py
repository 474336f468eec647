"""Lays figures onto a lattice, which makes strokes of them."""

from collections.abc import Collection

import numpy as np

from solver import Board
from solver.board import Cell
from vision.drawing.figures import Coordinates, Figure, Light, Lines, SupposedLight, Symbols
from vision.drawing.sprites import BLUE, GLOW, Colour
from vision.drawing.strokes import Stroke, Wash, band, stamps
from vision.grids.lattice import Lattice

TINT, BEAM, BEAM_WIDTH = 0.16, 0.2, 0.42
NUMBER_SIZE = 0.8  # cells


def placed(figures: list[Figure], lattice: Lattice) -> list[Stroke]:
    return [stroke for figure in figures for stroke in _strokes(figure, lattice)]


def _strokes(figure: Figure, lattice: Lattice) -> list[Stroke]:
    match figure:
        case Symbols(sprite, cells, size):
            return [stamps(lattice, sprite, cells, size)]
        case Light(board, lamps):
            return _light(board, lattice, lamps)
        case SupposedLight(board, lamps):
            return _beams(board, lattice, lamps, BLUE, 0.3, 0.16)
        case Lines(runs):
            shapes = (band(lattice, run[0], run[-1], 0.3, along_row=run[0][0] == run[-1][0]) for run in runs)
            return [Wash([shape], BLUE, 0.3, lattice.pitch) for shape in shapes]
        case Coordinates():
            return _coordinates(lattice)


def _coordinates(lattice: Lattice) -> list[Stroke]:
    wide, (rows, columns) = lattice.widened(1), lattice.shape
    return [
        stamps(wide, f"label {n}", [(n, 0)] * (n <= rows) + [(0, n)] * (n <= columns), NUMBER_SIZE)
        for n in range(1, max(rows, columns) + 1)
    ]


def _light(board: Board, lattice: Lattice, lamps: Collection[Cell]) -> list[Stroke]:
    lit = np.zeros((board.height, board.width + 2), np.int8)
    for lamp in lamps:
        for r, c in (lamp, *board.seen_from(lamp)):
            lit[r, c + 1] = 1
    ends = np.argwhere(np.diff(lit)).reshape(-1, 4).tolist()
    runs = [band(lattice, (r, start), (r, stop - 1), 1, along_row=True) for r, start, _, stop in ends]
    return [Wash(runs, GLOW, TINT, lattice.pitch), *_beams(board, lattice, lamps, GLOW, BEAM, BEAM_WIDTH)]


def _beams(
    board: Board, lattice: Lattice, lamps: Collection[Cell], colour: Colour, opacity: float, width: float
) -> list[Stroke]:
    sights = [(lamp, [lamp, *board.seen_from(lamp)]) for lamp in lamps]
    washes: list[Stroke] = []
    for axis in (0, 1):
        lines = [[cell for cell in sight if cell[axis] == lamp[axis]] for lamp, sight in sights]
        shapes = [band(lattice, min(line), max(line), width, axis == 0) for line in lines if len(line) > 1]
        washes.append(Wash(shapes, colour, opacity, lattice.pitch))
    return washes
