"""A board's turns and mirror images: to know a puzzle again, and to make one symmetric."""

from collections.abc import Sequence
from typing import Literal

from solver.board import Board, Cell

Symmetry = Literal["half", "quarter", "mirror", "none"]

Rows = tuple[str, ...]


def images(cell: Cell, height: int, width: int, symmetry: str) -> list[Cell]:
    """The cells that must be alike, this one among them. A quarter turn needs a square board."""
    r, c = cell
    up = height - 1 - r
    back = width - 1 - c
    others = {"half": [(up, back)], "quarter": [(c, up), (up, back), (back, r)], "mirror": [(r, back)], "none": []}
    return [cell, *others[symmetry]]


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
