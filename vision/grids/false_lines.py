"""Takes bars of buttons, thick frames and row numbers off a board, where they pass for a line of blocks.

A real line with no open cell is very rare, and then has clues that its few open sides can meet.
"""

from dataclasses import replace

import numpy as np

from vision.arrays import Numbers
from vision.grids.grid import SMALLEST_SIDE, Box, Grid
from vision.networks.digits import BuiltinReader
from vision.networks.features import Kind

CLUE = 0.7  # the probability from which a digit counts


def without_false_lines(grid: Grid) -> list[Grid]:
    """The board without the false lines along its sides, or the two like boards that one false line parts."""
    for box, strip, is_gained in grid.doubtful_or_outer_lines():
        if _is_false(grid, strip, open_sides=1):
            outside = _as_outside(grid, strip)
            return without_false_lines(outside if is_gained else replace(outside, box=box))
    parted = [(axis, span) for axis, span in enumerate(grid.box) if _has_false_middle(grid, axis)]
    if len(parted) != 1:
        return [grid]
    ((axis, span),) = parted
    middle = (span.start + span.stop) // 2
    grid = _as_outside(grid, _with_span(grid.box, axis, slice(middle, middle + 1)))
    halves = (slice(span.start, middle), slice(middle + 1, span.stop))
    return [replace(grid, box=_with_span(grid.box, axis, half)) for half in halves]


def _has_false_middle(grid: Grid, axis: int) -> bool:
    span = grid.box[axis]
    length, middle = span.stop - span.start, (span.start + span.stop) // 2
    strip = _with_span(grid.box, axis, slice(middle, middle + 1))
    is_the_only = (~_is_open(grid, grid.box).any(1 - axis)).sum() == 1
    return (
        bool(is_the_only)
        and length % 2 == 1
        and length > 2 * SMALLEST_SIDE + 1
        and _is_false(grid, strip, open_sides=2)
    )


def _is_false(grid: Grid, strip: Box, open_sides: int) -> bool:
    if _is_open(grid, strip).any():
        return False
    cells = grid.cells[strip]
    digits = BuiltinReader()(cells.reshape(-1, *cells.shape[2:])).chances[:, 1:]
    clues = digits.argmax(1)[digits.max(1) > CLUE]
    return not len(clues) or bool(clues.max() > open_sides)


def _is_open(grid: Grid, box: Box) -> Numbers:
    return np.asarray(grid.groups[box].argmax(-1) == 0)


def _as_outside(grid: Grid, strip: Box) -> Grid:
    kinds = grid.kinds.copy()
    kinds[strip] = np.arange(len(Kind)) == Kind.OUTSIDE
    return replace(grid, kinds=kinds)


def _with_span(box: Box, axis: int, span: slice) -> Box:
    return (box[0], span) if axis else (span, box[1])
