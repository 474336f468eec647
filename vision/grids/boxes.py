"""Fits boxes of rows and columns to the cells that the board network takes to be inside a board."""

import cv2
import numpy as np

from vision.arrays import Numbers

SMALLEST_GRID = 3  # cells a side

Box = tuple[slice, slice]  # rows and columns


def boards_in(inside: Numbers, edges: Numbers, offered: Box) -> list[Box]:
    """Those that meet the offered box, the largest first. `edges` are the logits of `features.EDGES`."""
    # Opening cuts the odd cell that would join two boards.
    solid = cv2.morphologyEx((inside > 0.5).astype(np.uint8), cv2.MORPH_OPEN, np.ones((3, 3), np.uint8), borderValue=0)
    _, labels, stats, _ = cv2.connectedComponentsWithStats(solid, connectivity=4)
    odds = log_odds(inside)
    found = []
    for label in sorted(set(map(int, labels[offered].ravel())) - {0}, key=lambda label: -stats[label, 4]):
        left, top, width, height, _ = map(int, stats[label])
        box = _fitted(odds, (slice(top, top + height), slice(left, left + width)))
        if min(odds[box].shape) >= SMALLEST_GRID:
            found += [part for part in _parted(edges, box) if part not in found]
    return found


def _parted(edges: Numbers, box: Box) -> list[Box]:
    """Splits the box at each predicted edge, since two boards that all but touch share a lattice."""
    for axis, span in enumerate(box):
        lines = edges[box][..., axis].mean(1 - axis)[SMALLEST_GRID : 1 - SMALLEST_GRID]
        if len(lines) and lines.max() > 0:
            at = span.start + SMALLEST_GRID + int(lines.argmax())
            halves = (slice(span.start, at), slice(at, span.stop))
            return [part for half in halves for part in _parted(edges, (box[0], half) if axis else (half, box[1]))]
    return [box]


def _fitted(odds: Numbers, box: Box) -> Box:
    while odds[box].size:
        gain, better = max(
            ((odds[strip].sum() * (1 if grows else -1), moved) for moved, strip, grows in moves(box)),
            key=lambda pair: pair[0],
        )
        if gain <= 0:
            break
        box = better
    return box


def moves(box: Box) -> list[tuple[Box, Box, bool]]:
    """Each way to move one side by a cell: the new box, the strip gained or lost, and whether it is gained."""

    def along(span: slice) -> list[tuple[slice, slice, bool]]:
        start = span.start
        stop = span.stop
        before = max(span.start - 1, 0)
        return [
            (slice(before, stop), slice(before, start), True),
            (slice(start, stop + 1), slice(stop, stop + 1), True),
            (slice(start + 1, stop), slice(start, start + 1), False),
            (slice(start, stop - 1), slice(stop - 1, stop), False),
        ]

    rows, columns = box
    return [((span, columns), (strip, columns), grows) for span, strip, grows in along(rows)] + [
        ((rows, span), (rows, strip), grows) for span, strip, grows in along(columns)
    ]


def log_odds(chances: Numbers) -> Numbers:
    return np.asarray(np.log((chances + 1e-3) / (1 - chances + 1e-3)))
