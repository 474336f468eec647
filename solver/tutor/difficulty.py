"""Grades a puzzle by the hardest rule and the longest what-if that the hints need."""

from dataclasses import dataclass
from typing import Literal, cast

from solver.board import Board
from solver.language import N_, _
from solver.tutor.hints import walk
from solver.tutor.scout import PATTERN, WHAT_IF
from solver.tutor.what_if import SHORT_CHAIN

Level = Literal["easy", "medium", "hard", "very hard", "extreme"]
LEVELS = cast(tuple[Level, ...], (N_("easy"), N_("medium"), N_("hard"), N_("very hard"), N_("extreme")))


@dataclass(frozen=True)
class Difficulty:
    level: Level
    hardest_rule: int
    what_ifs: int
    longest_chain: int

    @property
    def name(self) -> str:
        """The level, in the player's language."""
        return _(self.level)

    @property
    def sentence(self) -> str:
        text = _("Difficulty: {level} (hardest rule: {rule}).")
        if self.what_ifs:
            text = _("Difficulty: {level} (hardest rule: {rule}; what-ifs: {what_ifs}, longest chain: {chain}).")
        return text.format(level=self.name, rule=self.hardest_rule, what_ifs=self.what_ifs, chain=self.longest_chain)


def grade(board: Board, deadline: float) -> Difficulty:
    steps = list(walk(Board(board.rows), deadline))
    hardest = max((step.rule for step in steps), default=1)
    chains = [len(step.chain) - 2 for step in steps if step.chain]
    longest = max(chains, default=0)
    level: Level
    if any(step.kind == "search" for step in steps):
        level = "extreme"
    elif hardest == WHAT_IF:
        level = "hard" if longest <= SHORT_CHAIN else "very hard"
    else:
        level = "medium" if hardest == PATTERN else "easy"
    return Difficulty(level, hardest, len(chains), longest)
