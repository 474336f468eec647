"""`check`: which of the player's marks are wrong."""

import time
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from akari_lens.commands.answer import Answer, Command, flagged
from akari_lens.commands.judging import PLAYABLE, judged
from solver.tutor.position import Position
from solver.tutor.wording import say
from vision.drawing.figures import Coordinates, Figure
from vision.trust.found import Found


@dataclass(frozen=True, repr=False)
class Progress(Answer):
    """How far the player has come."""

    dark: int | None = None  # cells, when the marks are right

    @property
    def complete(self) -> bool:
        return self.dark == 0

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {"complete": self.complete, "dark": self.dark}


@dataclass(frozen=True, repr=False)
class Checked(Progress):
    @property
    def exit_code(self) -> int:
        return int(self.status != "solved" or bool(self.mistakes))

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {"mistakes": self.mistakes_json()}

    def own_figures(self) -> list[Figure]:
        return [*flagged(self.mistakes), Coordinates()]


@dataclass(frozen=True)
class Check(Command[Checked]):
    name, tag = "check", "check"

    def answer(self, found: Found, timeout: float) -> Checked:
        return progress(Checked, found, self.language, time.monotonic() + timeout)


P = TypeVar("P", bound=Progress)


def progress(answer_type: type[P], found: Found, language: str, deadline: float) -> P:
    answer = judged(answer_type, found, language, deadline)
    if answer.status not in PLAYABLE:
        return answer
    read, believed = answer.board, answer.believed
    dark = None if answer.mistakes else len(Position(believed).dark_cells())
    key = "mistakes" if dark is None else "right-so-far" if dark else "complete"
    summary = say(key, language, dark or len(answer.mistakes))
    if left_out := sorted((read.lamps | read.crosses) - believed.lamps - believed.crosses):
        summary += " " + say("unsure-marks", language, len(left_out), cells=left_out)
    return replace(answer, dark=dark, summary=summary)
