"""Follows the marks on a board whose puzzle is known.

The solution has no say, as it has in a photo: a doubt that fell only on wrong marks would give them away.
"""

from dataclasses import dataclass

import numpy as np

from solver import Board
from solver.board import OPEN, Cell
from vision.arrays import Numbers
from vision.cells.likeness import SURE
from vision.cells.reading import MARKS
from vision.live.pooling import Glimpse

IN_SIGHT = 0.8  # the chance that a cell is open, or a block, as the puzzle has it; below this something lies on it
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
    frames_in_sight: Numbers  # how many in all have shown the cell as the puzzle has it

    @classmethod
    def first(cls, glimpse: Glimpse, puzzle: Board, is_screen: bool = False) -> "Marks":
        seen, chance = _seen(glimpse, puzzle, is_screen)
        is_sure = chance >= SURE
        return cls(np.maximum(seen, 0), is_sure, seen, np.ones_like(seen), is_sure.astype(int), 1 * (seen != COVERED))

    def after(self, glimpse: Glimpse, puzzle: Board, is_screen: bool = False) -> "Marks":
        seen, chance = _seen(glimpse, puzzle, is_screen)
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

    def on(self, puzzle: Board) -> Board:
        return puzzle.changed({cell: MARKS[self.held[cell]] for cell in puzzle.open_cells()})

    def doubtful(self, puzzle: Board) -> list[Cell]:
        return [cell for cell in puzzle.open_cells() if not self.is_sure[cell]]


def _seen(glimpse: Glimpse, puzzle: Board, is_screen: bool) -> tuple[Numbers, Numbers]:
    """Each cell's likeliest mark in this frame, or COVERED; and its chance."""
    is_open = np.array([list(row) for row in puzzle.rows]) == OPEN
    is_hidden = np.where(is_open, glimpse.values[..., 0], 1 - glimpse.values[..., 0]) < IN_SIGHT
    is_covered = is_hidden if is_screen else _with_pens_tip(is_hidden)
    return np.where(is_covered, COVERED, is_open * glimpse.marks.argmax(-1)), ~is_covered * glimpse.marks.max(-1)


def _with_pens_tip(is_hidden: Numbers) -> Numbers:
    """The cells that something lies on, and those around them, where a pen's tip would pass for a mark."""
    # A hand or a pen lies on several cells, or reaches in from the edge. One cell by itself is a blot or a heavy mark.
    is_reaching = is_hidden & (_around(is_hidden, beyond=True) > 1)
    return np.asarray(is_hidden | (_around(is_reaching, beyond=False) > 0))


def _around(cells: Numbers, beyond: bool) -> Numbers:
    """How many of the nine cells around each are set, with those off the board taken as `beyond`."""
    padded = np.pad(cells, 1, constant_values=beyond)
    return np.asarray(np.lib.stride_tricks.sliding_window_view(padded, (3, 3)).sum((2, 3)))
