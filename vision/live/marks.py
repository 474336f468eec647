"""Follows the marks on a board whose puzzle is known.

The solution has no say, as it has in a photo: a doubt that fell only on wrong marks would give them away.
"""

from dataclasses import dataclass

import numpy as np

from solver import Board
from solver.board import Cell
from vision.arrays import Numbers
from vision.live.pooling import SURE, Observation
from vision.networks.features import MARKS
from vision.trust.marks import open_cells

ALIKE = 0.5  # the least chance that a cell is open, or a block, for it to read as the puzzle has it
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
    def first(cls, observation: Observation, puzzle: Board, is_covered: Numbers) -> "Marks":
        seen, chance = _seen(observation, puzzle, is_covered)
        is_sure = chance >= SURE
        return cls(np.maximum(seen, 0), is_sure, seen, np.ones_like(seen), is_sure.astype(int), 1 * (seen != COVERED))

    def after(self, observation: Observation, puzzle: Board, is_covered: Numbers) -> "Marks":
        seen, chance = _seen(observation, puzzle, is_covered)
        is_sure = chance >= np.where(self.is_sure, CHANGED, SURE)
        is_unchanged = seen == self.latest
        frames = is_unchanged * self.frames + 1
        sure_frames = is_sure * (is_unchanged * self.sure_frames + 1)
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


def unlike(observation: Observation, puzzle: Board) -> Numbers:
    """The cells that are hidden, or do not read as open, or as blocks, as the puzzle has them."""
    chance_open = observation.values[..., 0]
    chance_alike = np.where(open_cells(puzzle), chance_open, 1 - chance_open) * (1 - observation.hidden)
    return np.asarray(chance_alike < ALIKE)


def _seen(observation: Observation, puzzle: Board, is_covered: Numbers) -> tuple[Numbers, Numbers]:
    """Each cell's likeliest mark in this frame, or COVERED; and its probability."""
    is_covered = is_covered | unlike(observation, puzzle)
    seen = np.where(is_covered, COVERED, open_cells(puzzle) * observation.marks.argmax(-1))
    return seen, ~is_covered * observation.marks.max(-1)
