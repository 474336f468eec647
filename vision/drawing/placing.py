"""Lays figures onto a lattice, which makes strokes of them."""

from collections.abc import Collection, Iterable, Iterator
from itertools import takewhile

from solver import Board
from solver.board import Cell
from vision.arrays import Points
from vision.drawing.figures import Coordinates, Figure, Light, Lines, Shade, SupposedLight, Symbols
from vision.drawing.sprites import AMBER, BLUE, Colour
from vision.drawing.strokes import Stamps, Stroke, Wash, band, stamps
from vision.grids.lattice import Lattice

GREY = (128, 128, 128)  # it shows on light grounds and on dark ones
# Rays are narrow and nearly opaque, because yellow that lets a dark ground through is olive.
RAY_WIDTH = 0.07
RAY_OPACITY = 0.9
BEAM_WIDTH = 0.34
BEAM_OPACITY = 0.45
SHADE_OPACITY = 0.18  # of lit cells in the plain style, where a grey ray would look like a line of the grid
TINT_OPACITY = 0.33
NUMBER_SIZE = 0.85  # cells


def placed(figures: Iterable[Figure], lattice: Lattice) -> list[Stroke]:
    return [stroke for figure in figures for stroke in _strokes(figure, lattice)]


def _strokes(figure: Figure, lattice: Lattice) -> list[Stroke]:
    match figure:
        case Symbols(sprite, cells, size):
            return [stamps(lattice, sprite, cells, size)]
        case Light(board, lamps, is_plain=True):
            return _rays(board, lattice, lamps, 1, GREY, SHADE_OPACITY)
        case Light(board, lamps):
            return _rays(board, lattice, lamps, RAY_WIDTH, AMBER, RAY_OPACITY)
        case SupposedLight(board, lamps, is_plain):
            return _rays(board, lattice, lamps, BEAM_WIDTH, GREY if is_plain else BLUE, BEAM_OPACITY)
        case Lines(runs, is_plain):
            shapes = (band(lattice, run[0], run[-1], BEAM_WIDTH, along_row=run[0][0] == run[-1][0]) for run in runs)
            return [Wash([shape], GREY if is_plain else BLUE, BEAM_OPACITY, lattice.pitch) for shape in shapes]
        case Shade(cells, is_plain):
            squares = [band(lattice, cell, cell, 1, along_row=True) for cell in cells]
            return [Wash(squares, GREY if is_plain else BLUE, TINT_OPACITY, lattice.pitch)]
        case Coordinates():
            return list(numbers(figure, lattice))


def numbers(sides: Coordinates, lattice: Lattice) -> Iterator[Stamps]:
    wide = lattice.widened(1)
    rows, columns = lattice.shape
    row = rows + 1 if sides.below else 0
    column = columns + 1 if sides.on_right else 0
    for n in range(1, max(rows, columns) + 1):
        yield stamps(wide, f"label {n}", [(n, column)] * (n <= rows) + [(row, n)] * (n <= columns), NUMBER_SIZE)


def _rays(
    board: Board, lattice: Lattice, lamps: Collection[Cell], width: float, colour: Colour, opacity: float
) -> list[Stroke]:
    """They begin beside the lamp's own cell, which may hold the player's mark."""
    across = list[Points]()
    down = list[Points]()
    for r, c in lamps:
        for step in (-1, 1):
            in_row = list(takewhile(board.is_open, ((r, c + step * away) for away in range(1, board.width))))
            in_column = list(takewhile(board.is_open, ((r + step * away, c) for away in range(1, board.height))))
            if in_row:
                across.append(band(lattice, min(in_row), max(in_row), width, along_row=True))
            if in_column:
                down.append(band(lattice, min(in_column), max(in_column), width, along_row=False))
    return [Wash(shapes, colour, opacity, lattice.pitch) for shapes in (across, down)]
