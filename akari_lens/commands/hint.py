"""`hint`: the easiest next steps, and their reasons."""

import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any

from akari_lens.commands.answer import Command
from akari_lens.commands.check import Progress, progress
from akari_lens.commands.judging import out_of_time
from akari_lens.commands.slides import last_step, slides_of
from akari_lens.languages import _
from solver import Board
from solver.board import Cell
from solver.rules import is_solution
from solver.tutor import Depth
from solver.tutor.doubts import DoubtError, blocked
from solver.tutor.hints import MISTAKE, Step, at_depth, legends, to_crux, to_mend, to_next_lamp, walk
from solver.tutor.scout import PATTERN
from solver.tutor.wording import named
from vision.drawing.figures import Coordinates, Figure, Notice, Slide, Tone, styled
from vision.trust.found import PLAYABLE, Found

STEP_FIELDS = ("rule", "kind", "name", "text", "lamps", "crosses", "because")


@dataclass(frozen=True, repr=False)
class Hints(Progress):
    steps: list[Step] = field(default_factory=list)
    wants_all: bool = False
    wants_crux: bool = False
    is_cut_short: bool = False  # by a doubtful cell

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
            if step.rule == PATTERN and step.has_move and not self.wants_all:
                first = f"{step.name}: {first}"  # by which to find it in the manual
            yield f"{number}. {first}" if len(self.steps) > 1 else first
            yield from (f"   {line}" for line in others)
        if any(step.rule != MISTAKE and not step.has_move for step in self.steps[1:]):
            yield _("Each of these assumes that you have made the moves before it.")
        if self.wants_crux and self.steps and MISTAKE < self.steps[-1].rule < PATTERN:
            yield _("All that is left is routine: no pattern or what-if is needed.")
        if self.steps and has_picture:
            yield self.steps[-1].legend()
        ending = self._ending
        if ending:
            yield ending

    @property
    def _ending(self) -> str:
        if not self.steps or self.status == "timeout" or self.is_cut_short:
            return self.summary
        return _("Complete: the puzzle is solved.") if is_solution(self.believed, self.shown.lamps) else ""

    @property
    def sure_board(self) -> Board:
        """The one to draw light on, since none is known to pass a doubtful cell."""
        return blocked(self.believed, self.doubtful)

    def own_figures(self) -> list[Figure]:
        return [*(last_step(self.sure_board, self.steps, self.mistakes) if self.steps else []), Coordinates()]

    @property
    def stamp(self) -> Notice | None:
        """The sentences of the step whose reasons are drawn."""
        lines = self.steps[-1].lines if self.steps else [self.summary]
        tone: Tone = "plain" if self.style == "plain" else "neutral"
        return Notice("\n".join(lines), str(self.found.number), tone, is_caption=True) if any(lines) else None

    @property
    def is_walk(self) -> bool:
        return len(self.steps) > 1 or self.is_whole_walk

    @property
    def is_whole_walk(self) -> bool:
        return self.wants_all and bool(self.steps)

    def legends(self) -> list[str]:
        return legends(self.steps)

    def slides(self) -> Iterator[Slide]:
        if not self.steps:
            yield from super().slides()
            return
        for slide in slides_of(self.sure_board, self.steps, self.mistakes, self._ending):
            yield replace(slide, settled=styled(slide.settled, self.style), passing=styled(slide.passing, self.style))


@dataclass(frozen=True)
class Hint(Command[Hints]):
    name = "hint"
    tag = "hint"

    steps: int | None = 1  # None for all of them
    depth: Depth = "move"
    to_next_lamp: bool = False  # in place of a count of steps
    crux: bool = False  # likewise

    def _answer(self, found: Found, timeout: float) -> Hints:
        deadline = time.monotonic() + timeout
        hints = progress(Hints, found, deadline)
        if hints.status not in PLAYABLE:
            return hints
        steps = list[Step]()
        count = None if self.to_next_lamp or self.crux else self.steps
        try:
            for step in islice(self._steps(hints, deadline), count):
                # One by one, to keep those found before the time runs out.
                steps.append(at_depth(step, self.depth, hints.board))
        except TimeoutError:
            hints = out_of_time(hints)
        except DoubtError:
            hints = _cut_short(hints, must_ask=not steps or self.steps is None)
        # A picture that struck a wrong mark out would give the move.
        mistakes = hints.mistakes[:count] if self.depth == "move" else []
        return replace(hints, steps=steps, mistakes=mistakes, wants_all=self.steps is None, wants_crux=self.crux)

    def _steps(self, hints: Hints, deadline: float) -> Iterable[Step]:
        if hints.mistakes:
            return (to_mend(mistake, hints.believed) for mistake in hints.mistakes)
        if self.crux:
            return to_crux(hints.believed, deadline, hints.doubtful)
        return (to_next_lamp if self.to_next_lamp else walk)(hints.believed, deadline, hints.doubtful)


def _cut_short(hints: Hints, must_ask: bool) -> Hints:
    summary = _("The next step depends on what could not be read at {cells}; confirm or correct that first.")
    found = replace(hints.found, status="uncertain", questions=hints.found.doubts) if must_ask else hints.found
    return replace(hints, found=found, summary=summary.format(cells=named(hints.doubtful)), is_cut_short=True)
