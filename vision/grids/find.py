"""Finds every grid in a picture, looking closer only where that can pay."""

from collections import deque
from collections.abc import Container
from dataclasses import replace
from functools import reduce

import cv2
import numpy as np

from solver.board import MAX_SIDE
from vision.grids.corrections import corrected
from vision.grids.grid import CLEAR, SMALLEST_BOARD, Grid, grids_on
from vision.grids.grow import grow_lattices
from vision.grids.heatmap import Heatmap, coarse_heatmaps, heatmap_at
from vision.grids.lattice import Lattice
from vision.grids.pyramid import Pyramid
from vision.grids.rulings import with_ruled_alternatives
from vision.grids.second_pass import refined

LEAST_EXTENT_SCORE = 0.6
COARSE_LEVEL = 300_000  # pixels; larger levels are looked at only where that is called for
GLANCED_LEVEL = 80_000  # the same, in a live frame
PIXEL_BUDGET = 5_000_000  # that the finder may see up close, in one picture
CELL_BUDGET = 80_000  # that may be laid flat to be judged
FRUITLESS_LEVEL = 2_500_000  # pixels; how closely to look at the whole picture when no board has shown


def find_grids(pyramid: Pyramid, thorough: bool = True) -> tuple[list[Grid], list[Heatmap]]:
    """The grids, and the heatmaps that they came from, the finest first.

    A camera's frame need not be searched thoroughly, since the next frame may show more.
    """
    search = _Search(pyramid)
    if thorough:
        search.thoroughly()
    else:
        search.coarsely()
    grids = _with_fragments_marked(list(map(corrected, search.grids)))
    return grids, sorted(search.heatmaps, key=lambda heatmap: heatmap.halvings)


def with_second_pass(grids: list[Grid], settled: Container[Grid]) -> list[Grid]:
    """Those that are not settled are cut and judged afresh, and may then take a neighbour's place."""
    return reduce(suppress_overlaps, (grid if grid in settled else _second_pass(grid) for grid in grids), list[Grid]())


def _second_pass(grid: Grid) -> Grid:
    again = refined(grid)
    return with_ruled_alternatives(grid if again is grid else corrected(again))


def _with_fragments_marked(grids: list[Grid]) -> list[Grid]:
    """A fragment has under half the cells of a clear grid, and is truncated or at the picture's edge."""
    most = max((grid.inside[grid.box].size for grid in grids if grid.extent_score > CLEAR), default=0)

    def is_fragment(grid: Grid) -> bool:
        return 2 * grid.inside[grid.box].size < most and (grid.is_at_edge or grid.sides.truncation > 0)

    return [replace(grid, is_fragment=True) if is_fragment(grid) else grid for grid in grids]


class _Search:
    def __init__(self, pyramid: Pyramid) -> None:
        self.pyramid = pyramid
        self.grids = list[Grid]()
        self.heatmaps = list[Heatmap]()
        self.pixels_left = PIXEL_BUDGET
        self.cells_left = CELL_BUDGET

    @property
    def clear(self) -> list[Lattice]:
        return [grid.board_lattice for grid in self.grids if _is_whole(grid)]

    @property
    def has_no_board(self) -> bool:
        """Whether no grid so far may be a board."""
        # From far off, text and icons can pass for a small grid of another game, and pencilled rays for a blur.
        return all(
            grid.other_game > 0.5 or grid.confidence.mean() < 0.8 or min(grid.board_lattice.shape) < SMALLEST_BOARD
            for grid in self.grids
        )

    def thoroughly(self) -> None:
        heatmaps = coarse_heatmaps(self.pyramid, COARSE_LEVEL)
        self.grow_all(heatmaps)
        whole = heatmaps[0]
        self.follow(whole)
        while self.has_no_board and whole.halvings and whole.centres.size * 16 < FRUITLESS_LEVEL:
            whole = heatmap_at(self.pyramid, whole.halvings - 1)
            self.grow(whole)

    def coarsely(self) -> None:
        # A fine grid is looked at closely first, or a rough lattice would be laid on it and judged as well.
        heatmaps = coarse_heatmaps(self.pyramid, GLANCED_LEVEL)
        self.follow(heatmaps[0])
        self.grow_all(heatmaps)

    def grow_all(self, heatmaps: list[Heatmap]) -> None:
        """The level that saw most goes first. The others then grow only what it left unclear."""
        for heatmap in sorted(heatmaps, key=lambda heatmap: -heatmap.evidence):
            self.grow(heatmap)

    def grow(self, heatmap: Heatmap) -> None:
        self.heatmaps.append(heatmap)
        for lattice in grow_lattices(heatmap, self.clear):
            is_covered = any(_covers(board, lattice) for board in self.clear)
            if (
                not (is_covered or heatmap.is_too_coarse_for(lattice))
                and max(lattice.shape) <= MAX_SIDE
                and self.cells_left > 0
            ):
                self.cells_left -= (lattice.shape[0] + 8) * (lattice.shape[1] + 8)
                grids = grids_on(self.pyramid, lattice)
                # Beams of light, or pencilled rays, run down the middles of cells and can pass for lines.
                is_unclear = not any(grid.confidence.mean() > CLEAR for grid in grids)
                if is_unclear and all(side % 2 == 0 and side >= 2 * SMALLEST_BOARD for side in lattice.shape):
                    grids += grids_on(self.pyramid, Lattice(lattice.nodes[::2, ::2]))
                self.grids = reduce(suppress_overlaps, grids, self.grids)

    def follow(self, first: Heatmap) -> None:
        """Go down a level wherever a grid was too fine to mark, and is not one that has been found."""
        waiting = deque([first])
        while waiting and waiting[0].halvings:
            heatmap = waiting.popleft()
            for window in heatmap.too_fine_windows(self.clear):
                left, top, right, bottom = window
                pixels = (right - left) * (bottom - top) >> 2 * (heatmap.halvings - 1)
                if pixels <= self.pixels_left:
                    self.pixels_left -= pixels
                    waiting.append(heatmap_at(self.pyramid, heatmap.halvings - 1, window))
                    self.grow(waiting[-1])


def _is_whole(grid: Grid) -> bool:
    """Whether it is plainly a board, so that no other grid is sought in its place."""
    # A truncated one may be a part of a folded board, and one with unclear cells may have them at the wrong size.
    # From far off, a page full of boards is a grid of another game, with a board in each cell.
    is_clear = min(grid.extent_score, grid.confidence.mean()) > CLEAR and grid.other_game < 0.5
    return is_clear and (grid.sides.truncation < 0 or grid.is_at_edge)


def suppress_overlaps(kept: list[Grid], grid: Grid) -> list[Grid]:
    """Non-maximum suppression: it replaces the grids that it overlaps and outscores, if at most one is whole."""
    overlapping = [other for other in kept if _overlap(other.board_lattice, grid.board_lattice)]
    clear = [other.extent_score for other in overlapping if _is_whole(other)]
    is_clear_enough = len(clear) <= 1 and grid.extent_score >= max([LEAST_EXTENT_SCORE, *clear])
    if not is_clear_enough or any(other.score >= grid.score for other in overlapping):
        return kept
    return [other for other in kept if other not in overlapping] + [grid]


def _covers(board: Lattice, candidate: Lattice) -> bool:
    """Whether the candidate is that board again. A much larger one may hold a second board as well."""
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
    waiting = sorted(range(len(places)), key=lambda i: places[i][:, 1].mean())
    order = []
    while waiting:
        bottom = places[waiting[0]][2:, 1].mean()
        row = [i for i in waiting if i == waiting[0] or np.average(places[i][:, 1], weights=(2, 2, 1, 1)) < bottom]
        order += sorted(row, key=lambda i: places[i][:, 0].mean())
        waiting = [i for i in waiting if i not in row]
    return order
