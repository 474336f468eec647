"""What a command says about one board. The command line and the web page both ask here."""

from __future__ import annotations

from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Any

from solver import Board
from solver.rules import is_solution
from vision.found import Found
from vision.options import Question

if TYPE_CHECKING:
    from solver.tutor.difficulty import Difficulty
    from solver.tutor.faults import Fault
    from solver.tutor.hints import Step
    from solver.tutor.mistakes import Mistake


@dataclass(frozen=True)
class Answer:
    command: str
    found: Found
    believed: Board  # the board without the doubtful marks that would be mistakes
    summary: str = ""
    steps: list[Step] = field(default_factory=list)
    mistakes: list[Mistake] = field(default_factory=list)
    dark: int | None = None  # cells, when the marks are right
    fault: Fault | None = None
    difficulty: Difficulty | None = None
    in_picture: Board | None = None  # when the user has changed the board since its picture was taken

    @property
    def exit_code(self) -> int:
        if self.command == "read":
            return int(self.found.lattice is not None and self.found.status in ("uncertain", "timeout"))
        return int(self.found.status != "solved" or (self.command == "check" and bool(self.mistakes)))

    @property
    def finishes(self) -> bool:
        """Whether the player's lamps and those of the steps solve the puzzle."""
        return is_solution(self.believed, self.believed.lamps.union(*(step.lamps for step in self.steps)))

    def to_json(self) -> dict[str, Any]:
        data = self.found.to_json() | {"summary": self.summary, "fault": self.fault and asdict(self.fault)}
        if self.command != "solve":
            data |= {"lamps": [], "lamp_pixels": []}
        if self.command == "hint":
            names = ("rule", "kind", "text", "lamps", "crosses", "because")
            data["steps"] = [{name: getattr(step, name) for name in names} for step in self.steps]
        if self.command in ("solve", "check"):
            data["mistakes"] = [{"cell": mistake.cell, "text": mistake.text} for mistake in self.mistakes]
        if self.command in ("hint", "check"):
            data |= {"complete": self.dark == 0, "dark": self.dark}
        if self.difficulty:
            data["difficulty"] = asdict(self.difficulty)
        return data


def answer(found: Found, question: Question) -> Answer:
    bare = Answer(question.command, found, found.board)
    is_plain = found.status == "solved" and not (found.board.lamps or found.board.crosses or question.difficulty)
    if question.command == "read" or (question.command == "solve" and (is_plain or found.status == "uncertain")):
        return bare
    from vision.tutoring import tutored

    return tutored(bare, question)
