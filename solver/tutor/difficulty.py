"""Grades a puzzle by the hardest rule and the longest what-if that the hints need."""

from dataclasses import dataclass

from solver.board import Board
from solver.tutor.hints import walk
from solver.tutor.scout import WHAT_IF
from solver.tutor.what_if import SHORT_CHAIN


@dataclass(frozen=True)
class Difficulty:
    level: str
    hardest_rule: int
    what_ifs: int
    longest_chain: int


def grade(board: Board, deadline: float) -> Difficulty:
    steps = list(walk(Board(board.rows), "en", deadline))
    hardest = max((step.rule for step in steps), default=1)
    chains = [len(step.chain) - 2 for step in steps if step.chain]
    longest = max(chains, default=0)
    if any(step.kind == "search" for step in steps):
        level = "extreme"
    elif hardest == WHAT_IF:
        level = "hard" if longest <= SHORT_CHAIN else "very hard"
    else:
        level = "medium" if hardest == 5 else "easy"
    return Difficulty(level, hardest, len(chains), longest)
