"""Checks on pixels, for cases in which the board network is still sure and wrong. Each has a test that needs it."""

from dataclasses import replace

import numpy as np

from vision.arrays import Numbers, Pixels
from vision.grids import boxes, rectify
from vision.grids.grid import AT_A_FRAME, STUB, Grid
from vision.grids.show_through import without_show_through
from vision.networks.features import AMODAL, CELL, HIDDEN, USUAL_VALUES, VALUE, VALUES
from vision.networks.runtime import softmax

STANDS_OUT = 80  # levels of grey between a thing beside the board and the rest of that side
NO_EDGE = 10  # levels of grey
STRANGE = 25  # levels between two blocks' grounds
FRAME_CONTRAST = 50  # levels of grey


def corrected(grid: Grid) -> Grid:
    """With the network's outputs overruled where a check finds a cover, a frame or show-through."""
    grid = without_show_through(grid)
    flat = rectify.rectified(grid.pyramid, grid.lattice)
    outputs = grid.outputs.copy()
    board = outputs[grid.box]
    values = softmax(board[..., VALUE])
    is_covered = _run_into(flat, grid) | _selected(rectify.cells(flat)[grid.box], values.argmax(-1))
    board[is_covered, VALUE] = np.log(values[is_covered] + 2 * USUAL_VALUES)
    board[is_covered, HIDDEN] = 0
    beside = [strip for _box, strip, grows in boxes.moves(grid.box) if grows]
    in_sight = grid.in_sight.copy()
    if grid.sides.flush:
        for strip, is_framed in zip(beside, _are_framed(flat, grid), strict=True):
            if is_framed and grid.in_sight[strip].size and grid.in_sight[strip].mean() < STUB:
                outputs[strip][..., AMODAL] = outputs[strip][..., AMODAL].clip(max=AT_A_FRAME)
                in_sight[strip] = 1  # since its end is
    return replace(grid, outputs=outputs, in_sight=in_sight)


def _run_into(flat: Pixels, grid: Grid) -> Numbers:
    """The cells that something beside the board runs into with no edge, as a pen does."""
    rows, columns = (slice(max(span.start - 1, 0) * CELL, (span.stop + 1) * CELL) for span in grid.box)
    is_run_into = np.zeros(grid.board_lattice.shape, bool)
    grey = flat[rows, columns, 1]
    if grey.shape != tuple(CELL * (side + 2) for side in is_run_into.shape):
        return is_run_into
    for turn in range(4):
        lines = np.rot90(grey, turn)[CELL + CELL // 2 : -CELL : CELL, CELL // 2 :].astype(int)
        is_odd = np.abs(lines[:, 0] - np.sort(lines[:, 0])[len(lines) // 2]) > STANDS_OUT
        is_unbroken = np.logical_and.accumulate(np.abs(lines - lines[:, :1]) < NO_EDGE, 1)
        np.rot90(is_run_into, turn)[:] |= is_odd[:, None] & is_unbroken[:, CELL:-CELL:CELL]
    return is_run_into


def _selected(cells: Pixels, likeliest: Numbers) -> Numbers:
    """A blank block in a colour of its own, where most share one, may be an open cell under the pointer."""
    is_block = likeliest > 0
    is_outlier = np.zeros_like(is_block)
    if is_block.sum() >= 3:
        grounds = np.sort(cells[is_block][:, 4:-4:3, 4:-4:3, :3].reshape(-1, 64, 3), 1)[:, 32].astype(np.int16)
        colours, which, counts = np.unique(grounds, axis=0, return_inverse=True, return_counts=True)
        apart = np.zeros(len(colours))
        for index in np.flatnonzero(counts == 1):
            apart[index] = np.partition(np.abs(colours - colours[index]).max(1), 1)[1]
        nearest = apart[which.ravel()]
        is_outlier[is_block] = (nearest > STRANGE) & (np.mean(nearest < STRANGE / 3) > 0.7)
    return np.asarray(is_outlier & (likeliest == VALUES.index("#")))


def _are_framed(flat: Pixels, grid: Grid) -> Numbers:
    """Whether the top, bottom, left and right side are each darker than the lines inside."""
    grey = np.where(flat[..., 3] > 0, flat[..., 1], 255)
    contrasts = []
    for across, (lines, along) in ((grey, grid.box), (grey.T, grid.box[::-1])):
        places = CELL * np.arange(lines.start, lines.stop + 1)[:, None] + (-2, -1, 0, 1)
        band = across[:, CELL * along.start : CELL * along.stop].take(places, 0, mode="clip")
        levels = np.percentile(band.min(1), 90, axis=1)  # blocks darken only part of a line
        contrasts += list(np.median(levels) - levels[[0, -1]])
    return np.array(contrasts) > FRAME_CONTRAST
