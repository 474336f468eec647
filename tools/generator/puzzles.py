"""Puzzles in play."""

from dataclasses import replace
from random import Random

from solver import Board, solve


def part_played(rng: Random, board: Board) -> Board:
    """With some of its solution's lamps, and some right crosses."""
    solution, share = solve(board).lamps, rng.uniform(0.2, 0.7)
    crosses = [cell for cell in board.open_cells() if cell not in solution and rng.random() < share / 5]
    return replace(
        board, lamps=frozenset(lamp for lamp in solution if rng.random() < share), crosses=frozenset(crosses)
    )
