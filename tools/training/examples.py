"""Cuts generated scenes into examples for each network."""

import math
from collections.abc import Iterator
from enum import IntEnum
from random import Random

import cv2
import numpy as np

from tools.generator.materials.paint import arrays
from tools.generator.scene import HOLE, DrawnGrid, Scene
from vision.arrays import Numbers, Pixels
from vision.grids import rectify
from vision.grids.lattice import Lattice
from vision.grids.pyramid import Pyramid, scaled
from vision.networks.features import CELL, FINDER_PITCHES, MARKS, RING, TOO_HIGH, VALUES, Region

CROP = 144  # pixels a side, for the finder
COARSEST_MARKED = 60  # pixels a cell; beyond this the finder sees only the paper's texture
LONGEST_SIDE = 29  # cells of a rectified grid, as in the reader's pieces
Example = tuple[Pixels, Numbers]  # what a network is shown, and the truth


class Truth(IntEnum):
    """The planes of the board network's truth."""

    REGION = 0
    BOARD = 1  # which board the cell belongs to, in sight or not, from 1
    VALUE = 2
    MARK = 3
    HIDDEN = 4
    TILE = 5


def for_finder(rng: Random, drawn: Scene) -> Example:
    scene = Scene(cv2.cvtColor(drawn.pixels, cv2.COLOR_RGB2BGR), drawn.grids)
    is_close_up = Lattice(scene.grids[0].nodes).pitch > 1.2 * COARSEST_MARKED
    return _finder_example(rng, scene, is_close_up and rng.random() < 0.6)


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


def for_board(rng: Random, scene: Scene) -> Iterator[Example]:
    """The first few grids, as the reader would cut them out."""
    pyramid = Pyramid(cv2.cvtColor(scene.pixels, cv2.COLOR_RGB2BGR))
    grids = [(grid.nodes, truth_of(grid)) for grid in scene.grids[:4]]
    if len(grids) > 1 and rng.random() < 0.85:
        grids[:2] = _joined(*grids[:2])
    for nodes, truth in grids[:2]:
        if min(truth.shape[:2]) > 5 and rng.random() < 0.4:
            nodes, truth = _without_a_narrow_column(rng, nodes, truth)
        if max(truth.shape[:2]) + 2 * RING <= LONGEST_SIDE:
            # On squared paper, or beside a table, the finder's lattice runs far past a board.
            is_roomy = min(scene.pixels.shape[:2]) > (max(truth.shape[:2]) + 6) * Lattice(nodes).pitch
            is_loose = (
                len(scene.grids) == 1 and max(truth.shape[:2]) < 11 and rng.random() < (0.5 if is_roomy else 0.12)
            )
            example = _cut_out(rng, pyramid, Lattice(nodes), truth, spare=is_loose * rng.randint(1, 8))
            yield _piece_of(rng, *example) if min(truth.shape[:2]) > 14 and rng.random() < 0.4 else example


def _piece_of(rng: Random, pixels: Pixels, truth: Numbers) -> Example:
    """As the reader cuts up a board that is too large to be read at once: some sides have no ring."""
    side = len(truth) - rng.randint(3, 6)
    top, left = (rng.randint(0, len(truth) - side) for _ in range(2))
    window = np.s_[top * CELL : (top + side) * CELL, left * CELL : (left + side) * CELL]
    return np.ascontiguousarray(pixels[window]), truth[top : top + side, left : left + side]


def truth_of(grid: DrawnGrid) -> Numbers:
    """(rows, columns, planes)"""
    truth = np.zeros((*Lattice(grid.nodes).shape, len(Truth)), np.int16)
    truth[..., :2] = Region.OTHER_GAME, 1
    for r, row in enumerate(grid.rows or []):
        for c, cell in enumerate(row):
            value = 0 if cell in MARKS else TOO_HIGH if cell in "56789" else max(VALUES.find(cell), 1)
            region = Region.MISSING if cell == HOLE else Region.CELL
            is_hidden = (r, c) in grid.hidden + grid.blotted
            truth[r, c, : Truth.TILE] = region, 1, value, max(MARKS.find(cell), 0), is_hidden
    truth[..., Truth.TILE] = truth[..., Truth.VALUE] if grid.tiles is None else grid.tiles
    for r, c in grid.barred:
        truth[r, c, Truth.REGION] = Region.OUTSIDE
    return truth


def _joined(first: tuple[Numbers, Numbers], second: tuple[Numbers, Numbers]) -> list[tuple[Numbers, Numbers]]:
    """The finder lays one lattice on two boards that all but touch. Each is given as its nodes and its truth."""
    for axis in (0, 1):
        one, other = (np.moveaxis(nodes, axis, 0) for nodes, _ in (first, second))
        if one[-1].shape == other[0].shape and np.abs(one[-1] - other[0]).max() < 0.45 * Lattice(one).pitch:
            nodes = np.concatenate([one[:-1], (one[-1:] + other[:1]) / 2, other[1:]])
            apart = np.array([0, 1, 0, 0, 0, 0], np.int16)  # in Truth.BOARD
            return [(np.moveaxis(nodes, 0, axis), np.concatenate([first[1], second[1] + apart], axis))]
    return [first, second]


def _without_a_narrow_column(rng: Random, nodes: Numbers, truth: Numbers) -> tuple[Numbers, Numbers]:
    """The finder can miss a column deep in a fold. Nothing can be told of the two that then share it."""
    widths = np.linalg.norm(np.diff(nodes, axis=1), axis=-1).mean(0)
    lost = 1 + int(widths[1:-1].argmin())
    if widths[lost] > 0.62 * np.median(widths):
        return nodes, truth
    fewer = np.delete(nodes, lost, 1)
    fewer[:, lost] += (nodes[:, lost] - fewer[:, lost]) * rng.uniform(0.2, 0.8)
    truth = np.delete(truth, lost, 1)
    truth[:, lost - 1 : lost + 1, Truth.HIDDEN] = 1
    return fewer, truth


def _cut_out(rng: Random, pyramid: Pyramid, true: Lattice, board: Numbers, spare: int) -> Example:
    if rng.random() < 0.6:  # the reader's lattices are smooth, so they miss the cells a little at a fold
        true = Lattice.through(np.indices(true.shape)[::-1].reshape(2, -1).T, true.centres.reshape(-1, 2))
    rows, columns = true.shape
    side = max(rows, columns) + 2 * RING + spare  # square, so that many can share a batch
    ring = side - min(rows, columns)
    top, left = (rng.randint(RING, side - length - RING) for length in true.shape)
    nodes = true.widened(ring).nodes[ring - top :, ring - left :][: side + 1, : side + 1]
    noise = arrays(rng).normal(0, true.pitch * rng.uniform(0, rng.choice((0.01, 0.025, 0.055))), nodes.shape)
    lattice = Lattice(nodes + noise * 0.6 + noise[0, 0] * 1.5)
    truth = np.zeros((side, side, len(Truth)), np.int16)
    if rng.random() < 0.06:
        return rectify.rectified(pyramid, _mistaken(rng, lattice)), truth
    pixels = rectify.rectified(pyramid, lattice)
    truth[top : top + rows, left : left + columns] = board
    shown = rectify.cells(pixels)[:, :, 2::4, 2::4, 3].mean((2, 3)) / 255 * (truth[..., Truth.REGION] > 0)
    truth[shown < 0.25, Truth.HIDDEN] = 1
    # A line of which less than about half shows is out of sight.
    in_rows, in_columns = (shown.mean(axis) >= 0.45 * shown.mean(axis).max() for axis in (1, 0))
    truth[..., Truth.REGION] *= np.outer(in_rows, in_columns)
    return pixels, truth


def _mistaken(rng: Random, lattice: Lattice) -> Lattice:
    """A lattice that the finder might wrongly offer: of the wrong size, askew, or on the words beside a board."""
    middle = lattice.nodes.mean((0, 1))
    if rng.random() < 0.35:  # on the gaps between tiles, as well as on the tiles
        places = np.indices(lattice.nodes.shape[:2])[::-1].transpose(1, 2, 0)
        is_halved = np.array(rng.choice(((1, 0), (0, 1), (1, 0), (0, 1), (1, 1))))
        return Lattice(lattice.at(np.where(is_halved, (places - RING) / 2 + RING + 0.25, places)))
    if rng.random() < 0.3:
        return Lattice((lattice.nodes - middle) * rng.uniform(0.1, 0.3) + lattice.nodes[1, rng.randrange(6)])
    if rng.random() < 0.5:  # on beams of light or pencilled rays, as well as on the lines
        return Lattice((lattice.nodes - lattice.nodes[0, 0]) / 2 + lattice.nodes[RING - 1, RING - 1])
    turn, size = rng.choice(((0, 2), (45, 0.707), (45, 1.414), (rng.uniform(10, 80), rng.uniform(0.3, 1))))
    return Lattice((lattice.nodes - middle) @ cv2.getRotationMatrix2D((0, 0), turn, size)[:, :2] + middle)
