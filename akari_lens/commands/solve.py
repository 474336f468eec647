"""`solve`: every lamp."""

import time
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field, replace
from typing import TYPE_CHECKING, Any

from akari_lens.commands.answer import Answer, Command
from akari_lens.commands.judging import judged, out_of_time, time_ran_out
from akari_lens.languages import _
from solver import Board
from solver.board import Cell
from solver.tutor.faults import where_solutions_differ
from solver.tutor.mistakes import without_marks
from vision.drawing.figures import Coordinates, Figure, Shade, Symbols
from vision.trust.found import Found

if TYPE_CHECKING:
    from solver.tutor.difficulty import Difficulty
    from solver.tutor.mends import Mend

LARGE = 13  # cells a side from which rows and columns are numbered, as it is easy to lose one's place
MENDING = 0.2  # of the time limit, for loose cells and mends, since a huge board would take it all


@dataclass(frozen=True, repr=False)
class Solution(Answer):
    difficulty: "Difficulty | None" = None
    chosen: list[Cell] | None = None  # of several solutions
    loose_cells: list[Cell] = field(default_factory=list)
    mends: "list[Mend]" = field(default_factory=list)

    @property
    def lamps(self) -> list[Cell]:
        return self.found.lamps if self.chosen is None else self.chosen

    def to_json(self) -> dict[str, Any]:
        graded = {"difficulty": asdict(self.difficulty)} if self.difficulty else {}
        mends = [[change._asdict() for change in mend] for mend in self.mends]
        own = {"mistakes": self.mistakes_json(), "loose_cells": self.loose_cells, "mends": mends}
        return super().to_json() | own | graded

    @property
    def heading(self) -> str:
        return _(self.status)

    @property
    def shown(self) -> Board:
        return Board(self.board.rows, frozenset(self.lamps))

    @property
    def focus(self) -> set[Cell]:
        return set(self.loose_cells)

    def sentences(self, has_picture: bool) -> Iterator[str]:
        yield from super().sentences(has_picture)
        if self.mends:
            from solver.tutor.mends import mend_sentences

            yield from mend_sentences(self.mends, self.board)
        if self.loose_cells and has_picture:
            yield _("Shaded: a loose cell.")
        if self.difficulty:
            yield self.difficulty.sentence

    def own_figures(self) -> list[Figure]:
        if self.status == "uncertain":
            return [Symbols("guess", set(self.lamps) - self.board.lamps)]
        in_place = self.believed.lamps.difference(self.doubtful_marks)
        lamps = set(self.lamps)
        wrong = {mistake.cell for mistake in self.mistakes if mistake.must_go}
        if self.status == "multiple":
            wrong |= in_place - lamps  # such a lamp fits another solution, but it is no part of the one drawn
        needs_numbers = self.mends or max(self.board.height, self.board.width) >= LARGE
        return [
            *([Shade(self.loose_cells)] if self.loose_cells else []),
            Symbols("lamp", lamps - in_place),
            Symbols("kept", lamps & in_place),
            Symbols("wrong", wrong - lamps),  # a lamp covers the wrong cross, and must not seem struck out itself
            *([Coordinates(may_add_margin=False)] if needs_numbers else []),
        ]


@dataclass(frozen=True)
class Solve(Command[Solution]):
    name = "solve"
    tag = "solved"

    with_difficulty: bool = False
    with_mends: bool = True  # and loose cells

    def _answer(self, found: Found, timeout: float) -> Solution:
        if found.status == "uncertain" and not found.too_high:
            return Solution(found, found.board)
        deadline = time.monotonic() + timeout
        solution = judged(Solution, found, deadline)
        if solution.status == "multiple":
            solution = self._one_of_several(solution, deadline)
            return self._mended(solution, min(deadline, time.monotonic() + MENDING * timeout))
        if solution.status == "solved" and self.with_difficulty:
            return self._graded(solution, deadline)
        return solution

    def _graded(self, solution: Solution, deadline: float) -> Solution:
        from solver.tutor.difficulty import grade

        try:
            return replace(solution, difficulty=grade(solution.board, deadline))
        except TimeoutError:
            return replace(solution, summary=time_ran_out())

    def _mended(self, solution: Solution, deadline: float) -> Solution:
        if not self.with_mends or not solution.fault:
            return solution
        from solver.tutor.mends import looseness

        loose = looseness(Board(solution.board.rows), solution.fault.cells, deadline)
        summary = f"{solution.summary} {loose.summary}"
        return replace(solution, loose_cells=loose.cells, mends=loose.mends, summary=summary)

    def _one_of_several(self, solution: Solution, deadline: float) -> Solution:
        """One that keeps the player's right marks."""
        from solver.tutor.theory import Theory

        result = solution.found.result
        right = without_marks(solution.believed, {mistake.cell for mistake in solution.mistakes})
        if right.lamps or right.crosses:
            try:
                lamps = sorted(Theory(right, deadline).solution(right.lamps, right.crosses) or result.lamps)
            except TimeoutError:
                return out_of_time(solution)
            result = replace(
                result, lamps=lamps, other_lamps=result.other_lamps if lamps == result.lamps else result.lamps
            )
        fault = where_solutions_differ(result)
        return replace(solution, chosen=result.lamps, fault=fault, summary=fault.text)
