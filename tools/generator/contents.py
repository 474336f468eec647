"""What the boards of a run of scenes hold: games in play, or clues of every value alike."""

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


def _clues(rng: Random, height: int, width: int) -> list[str]:
    """A real puzzle has thirty 1s to every 4, which is too few to learn it from."""
    rows = ["".join(rng.choices(".*+#01234", (6, 1.5, 0.5, 3, 2, 2, 2, 2, 2), k=width)) for _ in range(height)]
    return puzzles.with_odd_clues(rng, rows) if rng.random() < 0.25 else rows


GAMES = Contents(_game, other_games=0.13, longest_side=16, outlines=0.11)
CLUES = Contents(_clues, other_games=0, longest_side=5)
