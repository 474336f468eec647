"""Takes bars of buttons, thick frames and row numbers off a board, where they pass for a line of blocks.

A real line with no open cell is very rare, and then has clues that its few open sides can meet.
"""

from dataclasses import replace

import numpy as np

from vision.arrays import Numbers
from vision.digits import read_builtin
from vision.features import Kind
from vision.layout import SMALLEST_SIDE, Box, Layout

CLUE = 0.7  # the probability from which a digit counts


def without_walls(layout: Layout) -> list[Layout]:
    """The board without the walls along its sides, or the two like boards that one wall parts."""
    for box, strip, is_gained in layout.doubtful_or_outer_lines():
        if _is_wall(layout, strip, open_sides=1):
            outside = _as_outside(layout, strip)
            return without_walls(outside if is_gained else replace(outside, box=box))
    parted = [(axis, span) for axis, span in enumerate(layout.box) if _has_wall_in_middle(layout, axis)]
    if len(parted) != 1:
        return [layout]
    ((axis, span),) = parted
    middle = (span.start + span.stop) // 2
    layout = _as_outside(layout, _with_span(layout.box, axis, slice(middle, middle + 1)))
    halves = (slice(span.start, middle), slice(middle + 1, span.stop))
    return [replace(layout, box=_with_span(layout.box, axis, half)) for half in halves]


def _has_wall_in_middle(layout: Layout, axis: int) -> bool:
    span = layout.box[axis]
    length, middle = span.stop - span.start, (span.start + span.stop) // 2
    strip = _with_span(layout.box, axis, slice(middle, middle + 1))
    is_the_only = (~_is_open(layout, layout.box).any(1 - axis)).sum() == 1
    return (
        bool(is_the_only)
        and length % 2 == 1
        and length > 2 * SMALLEST_SIDE + 1
        and _is_wall(layout, strip, open_sides=2)
    )


def _is_wall(layout: Layout, strip: Box, open_sides: int) -> bool:
    if _is_open(layout, strip).any():
        return False
    cells = layout.cells[strip]
    digits = read_builtin(cells.reshape(-1, *cells.shape[2:])).chances[:, 1:]
    clues = digits.argmax(1)[digits.max(1) > CLUE]
    return not len(clues) or bool(clues.max() > open_sides)


def _is_open(layout: Layout, box: Box) -> Numbers:
    return np.asarray(layout.groups[box].argmax(-1) == 0)


def _as_outside(layout: Layout, strip: Box) -> Layout:
    kinds = layout.kinds.copy()
    kinds[strip] = np.arange(len(Kind)) == Kind.OUTSIDE
    return replace(layout, kinds=kinds)


def _with_span(box: Box, axis: int, span: slice) -> Box:
    return (box[0], span) if axis else (span, box[1])
