"""Parts a grid along an inner line that is really a board's end.

A lattice runs on through whatever lies in step with it, such as a board that shows through from the page's back.
"""

from dataclasses import replace

import numpy as np

from vision.arrays import percentile
from vision.grids import sheet
from vision.grids.grid import SMALLEST_BOARD, Grid
from vision.networks.features import CELL

LINE_REACH = 4  # sheet pixels on each side of a line
SURE_END = 0.25  # the odds of going on, below which a part is a board by itself


def parted_at_inner_end(grid: Grid) -> list[Grid]:
    """The parts on either side of its heaviest line that end there, or else the grid itself."""
    rows, columns = grid.board_lattice.shape
    if grid.is_square or min(rows, columns) < SMALLEST_BOARD:
        return [grid]
    axis = int(columns > rows)
    span, line = grid.box[axis], _heaviest_line(grid, axis)
    spans = (slice(span.start, span.start + line), slice(span.start + line, span.stop))
    parts = (replace(grid, box=(grid.box[0], part) if axis else (part, grid.box[1])) for part in spans)
    large_enough = (part for part in parts if min(part.board_lattice.shape) >= SMALLEST_BOARD)
    return [part for part in large_enough if part.goes_on < SURE_END] or [grid]


def _heaviest_line(grid: Grid, axis: int) -> int:
    """Counted from the box's start. Blocks darken only part of a line, so it is judged by its lighter parts."""
    grey = sheet.joined(grid.cells[grid.box])[..., 1]
    across = grey if axis else grey.T
    lines = range(CELL, across.shape[1], CELL)
    along_lines = [across[:, at - LINE_REACH : at + LINE_REACH].mean(1) for at in lines]
    return 1 + int(percentile(np.array(along_lines), 80).argmin())
