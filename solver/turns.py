"""Knows a puzzle again, whichever way up it lies."""

from collections.abc import Sequence

from solver.board import Board

Rows = tuple[str, ...]


def turned(rows: Rows) -> Rows:
    """By a quarter, clockwise."""
    return tuple(map("".join, zip(*reversed(rows), strict=True)))


def number_among(puzzles: Sequence[Board], board: Board) -> int | None:
    """From 1: the first that is the same puzzle as it stands, or else in some turn."""
    rows = board.rows
    for _quarter in range(4):
        for number, puzzle in enumerate(puzzles, 1):
            if puzzle.rows == rows:
                return number
        rows = turned(rows)
    return None
