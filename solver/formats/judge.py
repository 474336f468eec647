"""Asks the solver which way of taking a text gives a puzzle."""

import time

from solver.board import OPEN, Board
from solver.search import solve

WEIGHING_SECONDS = 10.0  # for one text; after that it is read as it stands
SMALLEST = 3  # rows or columns of a board that people would title, number or set apart
FEWEST_MIRRORED = 6  # blocks, for symmetry to be no accident


class Judge:
    def __init__(self) -> None:
        self._deadline = time.monotonic() + WEIGHING_SECONDS
        self._statuses: dict[tuple[str, ...], str] = {}

    @property
    def has_time(self) -> bool:
        return time.monotonic() < self._deadline

    def is_proper(self, board: Board) -> bool:
        """Whether it has exactly one solution."""
        if board.rows not in self._statuses and self.has_time:
            self._statuses[board.rows] = solve(board, self._deadline - time.monotonic()).status
        return self._statuses.get(board.rows) == "solved"


def is_large(board: Board) -> bool:
    return min(board.height, board.width) >= SMALLEST


def is_sliver(board: Board) -> bool:
    """Whether it is so narrow that a piece of a faulty puzzle may well have one solution."""
    return min(board.height, board.width) <= SMALLEST


def is_square(board: Board) -> bool:
    return board.height == board.width


def is_symmetric(board: Board) -> bool:
    """Whether its blocks look the same upside down, as those of most printed puzzles do."""
    blocks = [cell != OPEN for row in board.rows for cell in row]
    return blocks == blocks[::-1] and sum(blocks) >= FEWEST_MIRRORED
