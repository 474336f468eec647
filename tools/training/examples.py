"""Cuts generated scenes into examples for each network."""

import math
from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import Any, NamedTuple

import cv2
import numpy as np

from solver.board import Cell
from tools.generator.contents import CLUES, GAMES
from tools.generator.materials.paint import arrays
from tools.generator.scene import HOLE, DrawnGrid, Scene
from vision.arrays import Numbers, Pixels
from vision.grids import sheet
from vision.grids.lattice import Lattice
from vision.grids.pyramid import Pyramid, scaled
from vision.networks import features
from vision.networks.features import FINDER_PITCHES, RING, Kind

CROP = 144  # pixels a side, for the finder
COARSEST_MARKED = 60  # pixels a cell; beyond this the finder sees only the paper's texture
WINDOW = 14  # cells a side, at most, for the layout network
DIGITS_A_BOARD = 14
KINDS = {".": Kind.OPEN, "*": Kind.LAMP, "+": Kind.CROSS, "#": Kind.BLOCK, "?": Kind.BLOCK, HOLE: Kind.OUTSIDE}
Example = tuple[Pixels, Numbers]  # what a network is shown, and the truth
Box = tuple[slice, slice]


def _pyramid(scene: Scene) -> Pyramid:
    return Pyramid(cv2.cvtColor(scene.pixels, cv2.COLOR_RGB2BGR))


def for_finder(rng: Random, drawn: Scene) -> Iterator[Example]:
    scene = Scene(cv2.cvtColor(drawn.pixels, cv2.COLOR_RGB2BGR), drawn.grids)
    is_close_up = Lattice(scene.grids[0].nodes).pitch > 1.2 * COARSEST_MARKED
    for _ in range(2):
        yield _finder_example(rng, scene, is_close_up and rng.random() < 0.6)


def _finder_example(rng: Random, scene: Scene, at_full_size: bool) -> Example:
    smallest, largest = rng.choices((FINDER_PITCHES, (8, 16), (2.5, 7), (26, 60)), (58, 26, 11, 5))[0]
    pitch = Lattice(scene.grids[0].nodes).pitch
    factor = smallest * (largest / smallest) ** rng.random() / pitch
    factor = 1 if at_full_size else min(factor, 1) if smallest < 26 else factor
    method = cv2.INTER_AREA if factor < 1 else cv2.INTER_LINEAR
    pixels = cv2.resize(scene.pixels, None, fx=factor, fy=factor, interpolation=method)
    spare = [side - CROP for side in pixels.shape[1::-1]]
    corner = np.array([rng.choice((0, room, rng.randint(min(room, 0), max(room, 0)))) for room in spare])
    shift = np.column_stack([np.eye(2), -corner])
    border = rng.choice((cv2.BORDER_REPLICATE, cv2.BORDER_CONSTANT))
    surround = tuple(map(int, rng.choice((pixels[0, 0], pixels[-1, -1], (128, 128, 128)))))
    crop = cv2.warpAffine(pixels, shift, (CROP, CROP), None, cv2.INTER_NEAREST, border, surround)
    truth = np.zeros((4, CROP // 2, CROP // 2), np.uint8)
    truth[3] = 255
    for grid in () if at_full_size else scene.grids:
        _mark_grid(truth, Lattice(scaled(scaled(grid.nodes, factor) - corner, 0.5)))
    shown = np.full(pixels.shape[:2], 255, np.uint8)
    truth[:3] *= cv2.warpAffine(shown, shift, (CROP, CROP), flags=cv2.INTER_NEAREST)[::2, ::2] > 0
    return crop, truth.transpose(1, 2, 0)


def _mark_grid(truth: Pixels, lattice: Lattice) -> None:
    """Paint the planes at half size: cell centres, interior, "too fine to mark", and where the first two count."""
    centres, interior, too_fine, counts = truth
    rows, columns = lattice.shape
    pitch = 2 * lattice.pitch
    dense = lattice.pixel_map(2)
    outline = np.concatenate([dense[0], dense[:, -1], dense[-1, ::-1], dense[::-1, 0]])
    outline = np.rint(outline * 16).astype(np.int32)
    cv2.fillPoly(interior, [outline], 255, shift=4)
    if pitch < FINDER_PITCHES[0] + 1:
        cv2.fillPoly(too_fine, [outline], 255, shift=4)
    if pitch < FINDER_PITCHES[0] - 0.5:
        cv2.fillPoly(counts, [outline], 0, shift=4)
        return
    nodes = lattice.nodes
    reach = math.ceil(lattice.pitch * 0.7)
    sides = np.stack([nodes[:-1, 1:] - nodes[:-1, :-1], nodes[1:, :-1] - nodes[:-1, :-1]], -1).reshape(-1, 2, 2)
    middles = lattice.centres.reshape(rows * columns, 1, 2)
    near = np.rint(middles).astype(int) + np.mgrid[-reach : reach + 1, -reach : reach + 1].reshape(2, -1).T
    in_cells = (near - middles) @ np.linalg.inv(sides).transpose(0, 2, 1)
    height = (255 * np.exp(-(in_cells**2).sum(-1) / (2 * 0.19**2))).astype(np.uint8)
    shown = ((near >= 0) & (near < CROP // 2)).all(-1)
    np.maximum.at(centres, (near[shown][:, 1], near[shown][:, 0]), height[shown])


class _Cut(NamedTuple):
    """A drawn grid as the reader would cut it out."""

    grid: DrawnGrid
    lattice: Lattice  # with its ring
    sheet: Pixels
    board: Box
    shown: Numbers  # (rows, columns): the share of each of the board's cells that is in sight


def for_layout(rng: Random, scene: Scene) -> Iterator[Example]:
    pyramid = _pyramid(scene)
    for drawn in scene.grids[:2]:
        grid, lattice, flat, board, shown = _cut_out(rng, pyramid, drawn)
        truth = np.zeros((*lattice.shape, 2), np.uint8)  # each cell's kind, and whether it is the board's
        truth[board] = np.dstack([_kinds(grid, shown, _lines_in_sight(shown)), np.ones(shown.shape)])
        if rng.random() < 0.03:
            flat = sheet.flatten(pyramid, _mistaken(rng, lattice))
            truth[:] = 0
        spare = len(truth) - WINDOW
        top, left = (max(min(rng.randint(-2, abs(spare) + 2), spare), 0) for _ in range(2))
        window = np.s_[top : top + WINDOW, left : left + WINDOW]
        yield features.shrunk(sheet.joined(sheet.cells(flat)[window])), truth[window]


def for_digits(rng: Random, scene: Scene) -> Iterator[Example]:
    pyramid = _pyramid(scene)
    grid, lattice, flat, board, shown = _cut_out(rng, pyramid, scene.grids[0])
    classes = dict(_digit_truths(rng, grid, shown))
    if classes:
        places = np.array(list(classes)) + np.array([span.start for span in board])
        pictures = sheet.framed(pyramid, lattice, places, sheet.cells(flat)[tuple(places.T)])
        for picture, digit_class in zip(pictures, classes.values(), strict=True):
            yield picture[..., :3].copy(), np.array(digit_class)


def _cut_out(rng: Random, pyramid: Pyramid, grid: DrawnGrid) -> _Cut:
    if min(grid.nodes.shape[:2]) > 6 and rng.random() < _chance_of_a_lost_column(grid):
        grid = _with_a_column_lost(grid, rng)
    true = _as_found(Lattice(grid.nodes)) if rng.random() < 0.6 else Lattice(grid.nodes)
    rows, columns = true.shape
    side = max(rows, columns) + 2 * RING  # sheets are square, so that many can share a batch
    ring = side - min(rows, columns)
    top, left = (rng.randint(RING, side - length - RING) for length in true.shape)
    nodes = true.widened(ring).nodes[ring - top :, ring - left :][: side + 1, : side + 1]
    noise = arrays(rng).normal(0, true.pitch * rng.uniform(0, rng.choice((0.02, 0.03, 0.06))), nodes.shape)
    lattice = Lattice(nodes + noise * 0.6 + noise[0, 0] * 1.5)
    flat = sheet.flatten(pyramid, lattice)
    board = np.s_[top : top + rows, left : left + columns]
    shown = sheet.cells(flat)[board][:, :, 2::4, 2::4, 3].mean((2, 3)) / 255
    for cell in grid.barred:
        shown[cell] = 0
    return _Cut(grid, lattice, flat, board, shown)


def _as_found(true: Lattice) -> Lattice:
    """The reader's lattices are smooth, so they miss the cells a little at a fold or between uneven columns."""
    cells = np.indices(true.shape)[::-1].reshape(2, -1).T
    return Lattice.through(cells, true.centres.reshape(-1, 2))


def _widths(grid: DrawnGrid) -> Numbers:
    return np.asarray(np.linalg.norm(np.diff(grid.nodes, axis=1), axis=-1).mean(0))


def _chance_of_a_lost_column(grid: DrawnGrid) -> float:
    widths = _widths(grid)
    return 0.4 if widths[1:-1].min() < 0.62 * np.median(widths) else 0


def _with_a_column_lost(grid: DrawnGrid, rng: Random) -> DrawnGrid:
    """The finder can miss the narrowest column, deep in a fold. Nothing can be told of the two that then share it."""
    lost = 1 + int(_widths(grid)[1:-1].argmin())
    nodes = np.delete(grid.nodes, lost, 1)
    nodes[:, lost] += (grid.nodes[:, lost] - nodes[:, lost]) * rng.uniform(0.2, 0.8)

    def renumbered(cells: tuple[Cell, ...]) -> tuple[Cell, ...]:
        return tuple((r, c - (c >= lost)) for r, c in cells)

    beside = tuple((r, c) for r in range(len(nodes) - 1) for c in (lost - 1, lost))
    rows = grid.rows and [row[:lost] + row[lost + 1 :] for row in grid.rows]
    others: dict[str, Any] = {
        name: renumbered(getattr(grid, name)) for name in ("blotted", "barred", "taught", "untaught")
    }
    return replace(grid, rows=rows, nodes=nodes, hidden=renumbered(grid.hidden) + beside, **others)


def _lines_in_sight(shown: Numbers) -> Box:
    """The rows and the columns of which about half shows, or more."""
    rows, columns = (np.flatnonzero(shown.mean(axis) >= 0.45 * shown.mean(axis).max()) for axis in (1, 0))
    return slice(rows[0], rows[-1] + 1), slice(columns[0], columns[-1] + 1)


def _kinds(grid: DrawnGrid, shown: Numbers, box: Box) -> Numbers:
    kinds = np.full(shown.shape, Kind.OTHER_GAME, np.uint8)
    if grid.rows:
        kinds[:] = [[KINDS.get(cell, Kind.CLUE) for cell in row] for row in grid.rows]
        is_hidden = shown < 0.25
        for cell in grid.hidden:
            is_hidden[cell] = True
        kinds[is_hidden & (kinds != Kind.OUTSIDE)] = Kind.HIDDEN
    in_sight = np.zeros_like(kinds)
    in_sight[box] = kinds[box]
    return in_sight


def _digit_truths(rng: Random, grid: DrawnGrid, shown: Numbers) -> Iterator[tuple[tuple[int, int], int]]:
    """Some blocks, and a few open cells, since those are sometimes taken for blocks."""
    cells = {(r, c): cell for r, row in enumerate(grid.rows or []) for c, cell in enumerate(row) if shown[r, c] > 0.3}
    blocks = [place for place, cell in cells.items() if cell not in ".*+ "]
    rng.shuffle(blocks)
    others = [place for place, cell in cells.items() if cell in ".+"]
    for place in blocks[:DIGITS_A_BOARD] + rng.sample(others, min(len(others), rng.random() < 0.3)):
        if place in grid.hidden + grid.blotted or shown[place] < 0.5:
            yield place, features.BLOTTED
        elif cells[place] == "?":
            yield place, features.QUESTION
        elif place in grid.untaught:
            yield place, features.SIGN
        elif place in grid.taught:
            yield place, features.NUMERALS + int(cells[place])
        else:
            yield place, min(int(cells[place]), features.DIGITS - 1) if cells[place].isdigit() else features.NO_DIGIT


def _mistaken(rng: Random, lattice: Lattice) -> Lattice:
    """A lattice that the finder might wrongly offer: of the wrong size, askew, or on the words beside a board."""
    middle = lattice.nodes.mean((0, 1))
    if rng.random() < 0.3:
        return Lattice((lattice.nodes - middle) * rng.uniform(0.1, 0.3) + lattice.nodes[1, rng.randrange(6)])
    turn, size = rng.choice(((0, 0.5), (0, 2), (45, 0.707), (45, 1.414), (rng.uniform(10, 80), rng.uniform(0.3, 1))))
    return Lattice((lattice.nodes - middle) @ cv2.getRotationMatrix2D((0, 0), turn, size)[:, :2] + middle)


# For each network: what its scenes hold, how many there are against the layout network's, and its examples of one.
SOURCES = {"layout": (GAMES, 1.0, for_layout), "digits": (CLUES, 0.4, for_digits), "finder": (GAMES, 0.35, for_finder)}
