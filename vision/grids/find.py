"""Finds every grid in a picture."""

from functools import reduce

import cv2
import numpy as np

from solver.board import MAX_SIDE
from vision.grids.false_lines import without_false_lines
from vision.grids.grid import CLEAR, Grid, grids_on
from vision.grids.grow import grow_lattices
from vision.grids.heatmap import Heatmap, coarse_heatmaps, finer_heatmap
from vision.grids.lattice import Lattice
from vision.grids.pyramid import Pyramid
from vision.grids.second_look import looked_again

FAINTEST = 0.6
MOST_CANDIDATES = 150
FRUITLESS_LOOK = 2_500_000  # pixels; how closely to look when nothing at all has shown


def find_grids(pyramid: Pyramid) -> tuple[list[Grid], list[Heatmap]]:
    """The grids, and the heatmaps that they came from, finest first."""
    heatmaps = coarse_heatmaps(pyramid)
    while heatmaps[0].shows_finer_grid and (closer := finer_heatmap(pyramid, heatmaps[0])):
        heatmaps.insert(0, closer)
    grids = _grids(pyramid, heatmaps)
    while (
        not grids and heatmaps[0].centres.size * 16 < FRUITLESS_LOOK and (closer := finer_heatmap(pyramid, heatmaps[0]))
    ):
        heatmaps.insert(0, closer)
        grids = _grids(pyramid, [closer])
    return grids, heatmaps


def _grids(pyramid: Pyramid, heatmaps: list[Heatmap]) -> list[Grid]:
    kept: list[Grid] = []
    # The level that saw most goes first. The others then grow only what it left unclear.
    for heatmap in sorted(heatmaps, key=lambda heatmap: -heatmap.evidence):
        clear = [grid.board_lattice for grid in kept if grid.clarity > CLEAR]
        for candidate in sorted(grow_lattices(heatmap, clear), key=lambda found: -found.evidence)[:MOST_CANDIDATES]:
            is_known = any(old.clarity > CLEAR and _covers(old.board_lattice, candidate.lattice) for old in kept)
            if not is_known and max(candidate.lattice.shape) <= MAX_SIDE:
                kept = reduce(suppress_overlaps, grids_on(pyramid, candidate.lattice), kept)
    trimmed = (board for grid in kept for board in without_false_lines(looked_again(pyramid, grid)))
    return reduce(suppress_overlaps, trimmed, [])


def suppress_overlaps(kept: list[Grid], grid: Grid) -> list[Grid]:
    """The grid replaces those that it overlaps if it is better. A clear one yields only alone, and to a clearer."""
    rivals = [other for other in kept if _overlap(other.board_lattice, grid.board_lattice)]
    clear = [rival.clarity for rival in rivals if rival.clarity > CLEAR]
    is_clear_enough = len(clear) <= 1 and grid.clarity >= max([FAINTEST, *clear])
    if not is_clear_enough or any(rival.merit >= grid.merit for rival in rivals):
        return kept
    return [other for other in kept if other not in rivals] + [grid]


def _covers(board: Lattice, candidate: Lattice) -> bool:
    """A much larger candidate may hold a second board as well."""
    board_area, area = (cv2.contourArea(lattice.corners.astype(np.float32)) for lattice in (board, candidate))
    return _overlap(board, candidate) and area < 1.5 * board_area


def _overlap(one: Lattice, other: Lattice) -> bool:
    return one.holds(other.corners.mean(0)) or other.holds(one.corners.mean(0))


def reading_order(lattices: list[Lattice]) -> list[int]:
    """Row by row and left to right, the way up that the boards themselves are."""
    if not lattices:
        return []
    to_page = np.linalg.pinv(np.sum([lattice.axes for lattice in lattices], 0))
    places = [lattice.corners @ to_page for lattice in lattices]
    waiting, order = sorted(range(len(places)), key=lambda i: places[i][:, 1].mean()), []
    while waiting:
        bottom = places[waiting[0]][2:, 1].mean()
        row = [i for i in waiting if i == waiting[0] or np.average(places[i][:, 1], weights=(2, 2, 1, 1)) < bottom]
        order += sorted(row, key=lambda i: places[i][:, 0].mean())
        waiting = [i for i in waiting if i not in row]
    return order
