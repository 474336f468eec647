"""Offers other lattices for a board that has ruled lines inside its cells.

The finder marks cells by their rhythm, so it can skip a column that a fold has squeezed or an app has drawn narrow.
A crease or a pencilled ray is such a line too, so these lattices are only alternatives, and the game decides.
"""

from collections.abc import Iterator
from dataclasses import replace

import cv2
import numpy as np

from vision.arrays import Numbers, Pixels
from vision.grids.grid import Grid, grid_exactly_on
from vision.grids.lattice import Lattice
from vision.networks.features import CELL

REACH = 3  # pixels; a line is no thicker than twice this, and the next is further off
RULED = 0.25  # the least contrast of a ruled line, against the board's usual one
FAINTEST_LINE = 0.03  # and against the brightness
MOST_SKIPPED = 2  # lines


def with_ruled_alternatives(grid: Grid) -> Grid:
    if grid.other_game > 0.5:
        return grid
    ruled = [grid_exactly_on(grid.pyramid, lattice) for lattice in _along_rulings(grid)]
    # A smooth lattice that has a narrow column gives it a part of each neighbour.
    recut = [each for each in ruled if each.board_lattice.shape == grid.board_lattice.shape]
    best = max([grid, *recut], key=lambda each: each.score)
    return replace(best, alternatives=tuple(each for each in ruled if each not in recut))


def _along_rulings(grid: Grid) -> Iterator[Lattice]:
    grey = cv2.cvtColor(grid.picture(), cv2.COLOR_BGR2GRAY)
    lattice = grid.board_lattice
    rows, columns = (np.arange(count + 1.0) for count in lattice.shape)
    yield from (Lattice(lattice.at(np.stack(np.meshgrid(lines, rows), -1))) for lines in _ruled_lines(grey))
    yield from (Lattice(lattice.at(np.stack(np.meshgrid(columns, lines), -1))) for lines in _ruled_lines(grey.T))


def _ruled_lines(grey: Pixels) -> Iterator[Numbers]:
    """The places, in cells, of the plainest lines down the board: as many as the lattice has, and up to two more."""
    # Squeezing it lengthwise evens out the grain of the ink, and leaves the lines.
    band = cv2.resize(np.ascontiguousarray(grey), None, fx=1, fy=4 / CELL, interpolation=cv2.INTER_AREA)
    contrast = _line_contrast(band)
    own = np.arange(CELL, grey.shape[1], CELL)
    strongest_near = cv2.dilate(contrast[None], np.ones((1, 2 * REACH + 1), np.uint8))[0]
    usual = float(np.median(strongest_near[own]))
    is_peak = (contrast >= strongest_near) & (contrast > max(RULED * usual, FAINTEST_LINE))
    is_peak[: CELL // 3] = is_peak[-CELL // 3 :] = False  # a frame has lines of its own
    peaks = np.flatnonzero(is_peak)
    peaks = peaks[np.diff(peaks, prepend=0) > REACH]
    # Where no line shows at all, as between two columns of blocks, the lattice's own stands.
    unseen = [line for line in own if not (np.abs(peaks - line) < CELL / 2).any()]
    plainest = np.array([*unseen, *peaks[np.argsort(-contrast[peaks])]])
    if len(plainest) > len(own) + MOST_SKIPPED + 1:
        return  # so many lines are the cells' own pattern
    for count in range(len(own), min(len(own) + MOST_SKIPPED, len(plainest)) + 1):
        lines = np.sort(plainest[:count])
        if count > len(own) or np.abs(lines - own).max() > REACH:
            yield np.array([0, *(lines + 0.5) / CELL, len(own) + 1])


def _line_contrast(band: Pixels) -> Numbers:
    """For each column of pixels, the contrast of a line or an edge down most of it, as a share of the brightness."""
    across = np.ones((1, 3), np.uint8)
    lightest = cv2.dilate(band, across).astype(np.float32)
    darkest = cv2.erode(band, across)
    return np.asarray(np.median(cv2.blur((lightest - darkest) / (lightest + 20), (3, 1)), 0))
