"""What the boards of a run of scenes hold."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from tools.generator import puzzles


@dataclass(frozen=True)
class Contents:
    rows: Callable[[Random, int, int], list[str]]  # of a board of this height and width
    other_games: float  # their share of the grids
    longest_side: int  # cells
    outlines: float = 0  # the share of boards that lose cells, and with them their solution


def _game(rng: Random, height: int, width: int) -> list[str]:
    board, solution = puzzles.any_puzzle(rng, height, width)
    rows = str(puzzles.in_play(rng, board, solution) if rng.random() < 0.68 else board).split()
    return puzzles.with_odd_clues(rng, rows) if rng.random() < 0.08 else rows


GAMES = Contents(_game, other_games=0.13, longest_side=16, outlines=0.11)
