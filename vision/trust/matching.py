"""The one test of whether a reading shows a puzzle that is known: from the user's list, or from an earlier frame."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from vision.arrays import Numbers
from vision.networks.features import TOO_HIGH, USUAL_VALUES, VALUES, VIEWS, viewed

UNKNOWN = TOO_HIGH  # in a known puzzle, a cell that may be anything
PLAINLY = 0.98  # a value likelier than this is what the picture shows
PLAINLY_NOT = 0.001  # a value less likely than this is not
BEYOND_CHANCE = 1e4  # how much likelier the picture must be for a known puzzle than for just any
AS_INDEXES = bytes.maketrans(VALUES.encode(), bytes(range(TOO_HIGH)))


class Match(NamedTuple):
    conflicts: int  # cells that plainly show something else
    evidence: float  # the logarithm of a likelihood ratio, from the other cells
    number: int  # of the puzzle, from 0
    view: int  # into which the reading must be turned
    corner: tuple[int, int]  # of what is in sight, on the puzzle


def matches(values: Numbers, puzzles: Numbers, most_unseen: int = 0, tolerance: float = 0) -> Iterator[Match]:
    """`values` are a reading's, and `puzzles` are indexes in VALUES: (puzzles, rows, columns).

    A puzzle may have `most_unseen` more rows and columns, and conflict in the share `tolerance` of its blocks.
    """
    is_conflict = conflicts(values)
    evidence = np.log(values.clip(PLAINLY_NOT) / USUAL_VALUES) * ~is_conflict
    evidence[..., UNKNOWN] = 0
    for view in range(VIEWS):
        shape = viewed(values, view).shape[:2]
        if not all(0 <= whole - seen <= most_unseen for whole, seen in zip(puzzles.shape[1:], shape, strict=True)):
            continue
        in_sight = np.lib.stride_tricks.sliding_window_view(puzzles, shape, (1, 2))
        index = (*np.indices(shape, sparse=True), in_sight)
        totals, counts = (viewed(each, view)[index].sum((-2, -1)) for each in (evidence, is_conflict))
        is_match = (totals > math.log(BEYOND_CHANCE * len(puzzles))) & (
            counts <= tolerance * (in_sight > 0).sum((-2, -1))
        )
        for number, top, left in np.argwhere(is_match).tolist():
            yield Match(int(counts[number, top, left]), float(totals[number, top, left]), number, view, (top, left))


def conflicts(values: Numbers) -> Numbers:
    """For each cell and value, whether the picture rules it out."""
    is_ruled_out = (values < PLAINLY_NOT) | ((values.max(-1, keepdims=True) > PLAINLY) & (values < PLAINLY))
    is_ruled_out[..., UNKNOWN] = False
    return np.asarray(is_ruled_out)


def indexes(puzzles: Sequence[Sequence[str]]) -> Numbers:
    """From the rows of puzzles of one size."""
    text = "".join(row for rows in puzzles for row in rows).encode().translate(AS_INDEXES)
    return np.frombuffer(text, np.uint8).reshape(len(puzzles), len(puzzles[0]), -1)
