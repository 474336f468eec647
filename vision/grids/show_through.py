"""Parts a board from another that shows through from the page's back, in step with it."""

from dataclasses import replace

import numpy as np

from vision.grids import rectify
from vision.grids.grid import AT_A_FRAME, SMALLEST_BOARD, Grid
from vision.networks.features import AMODAL, CELL, Region

LINE_REACH = 4  # pixels on each side of a line
HEAVY = 0.9  # a frame's brightness, against that of the lines on either side
FAINT = 0.5  # the contrast of what shows through, against that of the print


def without_show_through(grid: Grid) -> Grid:
    """An oblong grid ends at a heavy line inside it, if all beyond that line is faint."""
    rows, columns = grid.board_lattice.shape
    if abs(rows - columns) < 2:
        return grid
    axis = int(columns > rows)
    grey = grid.picture()[..., 1]
    grey = np.ascontiguousarray(grey if axis else grey.T)
    bands = [grey[:, at - LINE_REACH : at + LINE_REACH].mean(1) for at in range(CELL, grey.shape[1], CELL)]
    levels = np.percentile(bands, 80, axis=1) + 1  # blocks darken only part of a line
    weights = levels[1:-1] / np.minimum(levels[:-2], levels[2:])
    line = 2 + int(weights.argmin())
    before, after = (float(part.std()) for part in np.hsplit(rectify.cells(grey).mean((2, 3, 4)), [line]))
    span = grid.box[axis]
    bold = slice(span.start, span.start + line) if before > after else slice(span.start + line, span.stop)
    is_parted = weights.min() < HEAVY and min(before, after) < FAINT * max(before, after)
    if not is_parted or bold.stop - bold.start < SMALLEST_BOARD:
        return grid
    box = (grid.box[0], bold) if axis else (bold, grid.box[1])
    is_faint = np.zeros(grid.inside.shape, bool)
    is_faint[grid.box] = True
    is_faint[box] = False
    outputs = grid.outputs.copy()
    outputs[is_faint, Region.OUTSIDE] = outputs.max() - AT_A_FRAME
    outputs[is_faint, AMODAL] = AT_A_FRAME
    return replace(grid, box=box, outputs=outputs)
