"""`hint`: the easiest next steps, and their reasons."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any

from akari_lens.commands.answer import Command, flagged
from akari_lens.commands.check import Progress, progress
from akari_lens.commands.judging import PLAYABLE, out_of_time
from solver import Board
from solver.board import Cell
from solver.language import _
from solver.rules import is_solution
from solver.tutor.hints import MISTAKE, Step, at_depth, to_next_lamp, walk
from solver.tutor.techniques import technique
from vision.drawing.figures import Coordinates, Figure, Light, Lines, SupposedLight, Symbols
from vision.trust.found import Found

STEP_FIELDS = ("rule", "kind", "name", "text", "lamps", "crosses", "because")


@dataclass(frozen=True, repr=False)
class Hints(Progress):
    steps: list[Step] = field(default_factory=list)

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {
            "steps": [{name: getattr(step, name) for name in STEP_FIELDS} for step in self.steps]
        }

    @property
    def shown(self) -> Board:
        board = self.believed
        lamps = board.lamps.union(*(step.lamps for step in self.steps))
        return replace(board, lamps=lamps, crosses=board.crosses.union(*(step.crosses for step in self.steps)))

    @property
    def focus(self) -> set[Cell]:
        return {cell for step in self.steps[-1:] for cell in step.lamps + step.crosses}

    def sentences(self, has_picture: bool) -> Iterator[str]:
        for number, step in enumerate(self.steps, 1):
            first, *others = step.lines
            yield f"{number}. {first}" if len(self.steps) > 1 else first
            yield from (f"   {line}" for line in others)
        if self.steps and has_picture:
            yield self.steps[-1].legend()
        if not self.steps or self.status == "timeout":
            yield self.summary
        elif is_solution(self.believed, self.shown.lamps):
            yield _("Complete: the puzzle is solved.")

    def own_figures(self) -> list[Figure]:
        return self.frame(len(self.steps) - 1) if self.steps else [Coordinates()]

    def captions(self) -> list[list[str]]:
        """One frame for each step, and a last one with every mark made."""
        numbered = [[f"{number}. {step.lines[0]}", *step.lines[1:]] for number, step in enumerate(self.steps, 1)]
        return [*numbered, []] if len(numbered) > 1 else []

    def frame(self, index: int) -> list[Figure]:
        """The marks of the steps before this one, and this one with its reasons."""
        if mistakes := self.mistakes[: index + 1]:
            others = {cell for wrong in mistakes for cell in wrong.others} - {wrong.cell for wrong in mistakes}
            return [*flagged(mistakes), Symbols("reason", others), Coordinates()]
        board, earlier = self.believed, self.steps[:index]
        lamps = [lamp for step in earlier for lamp in step.lamps]
        return [
            Light(board, [*board.lamps, *lamps]),
            Symbols("lamp", lamps),
            Symbols("cross", [cross for step in earlier for cross in step.crosses], 0.8),
            Coordinates(),
            *(_reasons(board, self.steps[index]) if index < len(self.steps) else []),
        ]


@dataclass(frozen=True)
class Hint(Command[Hints]):
    name, tag = "hint", "hint"

    steps: int | None = 1  # None for all of them
    depth: str = "move"
    to_next_lamp: bool = False  # in place of a count of steps

    def answer(self, found: Found, timeout: float) -> Hints:
        deadline = time.monotonic() + timeout
        hints = progress(Hints, found, deadline)
        if hints.status not in PLAYABLE:
            return hints
        steps, count = list[Step](), None if self.to_next_lamp else self.steps
        try:
            for step in islice(self._steps(hints, deadline), count):
                # One by one, to keep those found before the time runs out.
                steps.append(at_depth(step, self.depth))
        except TimeoutError:
            hints = out_of_time(hints)
        # A picture that struck a wrong mark out would give the move.
        return replace(hints, steps=steps, mistakes=hints.mistakes[:count] if self.depth == "move" else [])

    def _steps(self, hints: Hints, deadline: float) -> Iterator[Step]:
        if not hints.mistakes:
            return (to_next_lamp if self.to_next_lamp else walk)(hints.believed, deadline)
        name = _(technique("mistake").name)
        return (Step(MISTAKE, each.kind, name, each.text, because=[each.cell, *each.others]) for each in hints.mistakes)


def _reasons(board: Board, step: Step) -> list[Figure]:
    """A ring is the cell to mark, a square is a reason, and corner brackets are where a what-if fails."""
    marked, failing = {*step.lamps, *step.crosses}, {link.deduction.subject for link in step.chain[-1:]}
    supposed = [lamp for link in step.chain for lamp in link.deduction.lamps]
    ruled_out = {cell for link in step.chain for cell in (*link.lost, *link.deduction.crosses)}
    # In its ring a what-if shows what it supposes, which is the opposite of the move.
    move = [] if step.chain else [Symbols("lamp", step.lamps, 0.85), Symbols("cross", step.crosses)]
    return [
        SupposedLight(board, supposed),
        Lines(step.shared_lines),
        Symbols("guess", supposed, 0.85),
        Symbols("ruled-out", ruled_out),
        Symbols("reason", set(step.because) - marked - failing),
        Symbols("trouble", failing),
        *move,
        Symbols("target", marked),
    ]
