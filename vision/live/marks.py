"""Follows the marks on a board whose puzzle is known.

The solution has no say, as it has in a photo: a doubt that fell only on wrong marks would give them away.
"""

from dataclasses import dataclass

import numpy as np

from solver import Board
from solver.board import LAMP, Cell
from vision.arrays import Numbers
from vision.cells.likeness import SURE
from vision.cells.reading import FOREIGN, MARKS, UNSEEN_MARKS, UNSEEN_VALUES, VALUES
from vision.live.pooling import Glimpse
from vision.trust.shape import open_cells

ALIKE = 0.8  # the least chance that a cell is open, or a block, for it to read as the puzzle has it
IN_SIGHT = 0.3  # the least chance that an open cell shows its floor, for its mark to be read
CHANGED = 0.7  # the chance that is enough for a mark in a cell that was seen without it, and so is no flaw of the paper
FRAMES_TO_BELIEVE = 2  # in a row
FRAMES_TO_DOUBT = 3
COVERED = -1  # in place of a mark


@dataclass(frozen=True, eq=False)
class Marks:
    """Each array is (rows, columns). A mark is an index in MARKS."""

    held: Numbers  # the mark that each cell is taken to have
    is_sure: Numbers
    latest: Numbers  # the mark that the latest frame showed
    frames: Numbers  # how many in a row have shown that
    sure_frames: Numbers  # and how many of the latest of those were sure of it
    frames_in_sight: Numbers  # how many in all have shown the cell uncovered

    @classmethod
    def first(cls, glimpse: Glimpse, puzzle: Board, is_covered: Numbers) -> "Marks":
        seen, chance = _seen(glimpse, puzzle, is_covered)
        is_sure = chance >= SURE
        return cls(np.maximum(seen, 0), is_sure, seen, np.ones_like(seen), is_sure.astype(int), 1 * (seen != COVERED))

    def after(self, glimpse: Glimpse, puzzle: Board, is_covered: Numbers) -> "Marks":
        seen, chance = _seen(glimpse, puzzle, is_covered)
        is_sure = chance >= np.where(self.is_sure, CHANGED, SURE)
        goes_on = seen == self.latest
        frames = goes_on * self.frames + 1
        sure_frames = is_sure * (goes_on * self.sure_frames + 1)
        is_believed = sure_frames >= FRAMES_TO_BELIEVE
        is_doubted = (frames >= FRAMES_TO_DOUBT) & (seen != COVERED) & (seen != self.held)
        held = np.where(is_believed | is_doubted, seen, self.held)
        in_sight = self.frames_in_sight + (seen != COVERED)
        return Marks(held, is_believed | (self.is_sure & ~is_doubted), seen, frames, sure_frames, in_sight)

    @property
    def is_changing(self) -> bool:
        """Whether some cell is covered, or shows another mark than it is taken to have."""
        return bool((self.latest != self.held).any())

    @property
    def is_awaiting_a_frame(self) -> bool:
        """Whether some cell is in sight, and shows another mark than it is taken to have."""
        return bool(((self.latest != self.held) & (self.latest != COVERED)).any())

    def on(self, puzzle: Board) -> Board:
        return puzzle.changed({cell: MARKS[self.held[cell]] for cell in puzzle.open_cells()})

    def doubtful(self, puzzle: Board) -> list[Cell]:
        return [cell for cell in puzzle.open_cells() if not self.is_sure[cell]]


def unlike(glimpse: Glimpse, puzzle: Board) -> Numbers:
    """The cells that do not read as open, or as blocks, as the puzzle has them."""
    chance_open = glimpse.values[..., 0]
    return np.asarray(np.where(open_cells(puzzle), chance_open + _as_zero(glimpse), 1 - chance_open) < ALIKE)


def _seen(glimpse: Glimpse, puzzle: Board, is_covered: Numbers) -> tuple[Numbers, Numbers]:
    """Each cell's likeliest mark in this frame, or COVERED; and its chance.

    Where nothing covers a cell, the reader's guess for the case that something does is left out.
    """
    hidden = (glimpse.values[..., :FOREIGN] / UNSEEN_VALUES[:FOREIGN]).min(-1, keepdims=True)
    floor = glimpse.values[..., :1] - hidden * UNSEEN_VALUES[0]
    odds = (glimpse.marks * (floor + hidden) - hidden * UNSEEN_MARKS).clip(1e-9)
    is_open = open_cells(puzzle)
    is_blotted = floor[..., 0] + _as_zero(glimpse) < IN_SIGHT
    is_covered = is_covered | np.where(is_open, is_blotted, unlike(glimpse, puzzle))
    return np.where(is_covered, COVERED, is_open * odds.argmax(-1)), ~is_covered * odds.max(-1) / odds.sum(-1)


def _as_zero(glimpse: Glimpse) -> Numbers:
    """For each cell that would hold a lamp if it were open, the chance of a 0, which a ring passes for."""
    return np.asarray(glimpse.values[..., VALUES.index("0")] * (glimpse.marks[..., MARKS.index(LAMP)] > CHANGED))
