"""`solve`: every lamp."""

import time
from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from typing import TYPE_CHECKING, Any

from akari_lens.commands.answer import Command
from akari_lens.commands.judging import judged, out_of_time, time_ran_out
from akari_lens.commands.mending import Mendable, mended
from akari_lens.languages import _
from solver import Board
from solver.board import Cell
from solver.rules import is_solution
from solver.tutor.faults import where_solutions_differ
from solver.tutor.mistakes import without_marks
from vision.drawing.figures import Coordinates, Figure, Symbols
from vision.trust.found import Found

if TYPE_CHECKING:
    from solver.tutor.difficulty import Difficulty

LARGE = 13  # cells a side from which rows and columns are numbered, as it is easy to lose one's place


@dataclass(frozen=True, repr=False)
class Solution(Mendable):
    difficulty: "Difficulty | None" = None
    chosen: list[Cell] | None = None  # of several solutions
    is_any_answer: bool = False  # whether it is one of several, for a player, who has no use for where they differ

    @property
    def lamps(self) -> list[Cell]:
        return self.found.lamps if self.chosen is None else self.chosen

    def to_json(self) -> dict[str, Any]:
        graded = {"difficulty": asdict(self.difficulty)} if self.difficulty else {}
        return super().to_json() | {"mistakes": self.mistakes_json()} | graded

    @property
    def heading(self) -> str:
        return _(self.status)

    @property
    def shown(self) -> Board:
        return Board(self.board.rows, frozenset(self.lamps))

    @property
    def focus(self) -> set[Cell]:
        return set(self._as_shown.loose_cells)

    @property
    def alerts(self) -> set[Cell]:
        return self._as_shown.alerts if self.is_any_answer else super().alerts

    def figures(self) -> list[Figure]:
        return self._as_shown.figures() if self.is_any_answer else super().figures()

    @property
    def _as_shown(self) -> "Solution":
        """Without the fault and the mends if it is a player's answer. The JSON has them in any case."""
        if not self.is_any_answer:
            return self
        summary = _("The puzzle has several solutions, and this is one of them.")
        return replace(self, is_any_answer=False, summary=summary, fault=None, loose_cells=[], mends=[])

    def sentences(self, has_picture: bool) -> Iterator[str]:
        yield from self._as_shown.sentences(has_picture) if self.is_any_answer else super().sentences(has_picture)
        if self.difficulty:
            yield self.difficulty.sentence

    def own_figures(self) -> list[Figure]:
        if self.status == "uncertain":
            return [Symbols("guess", set(self.lamps).difference(self.board.lamps, self.doubtful))]
        in_place = self.believed.lamps.difference(self.doubtful_marks)
        lamps = set(self.lamps)
        wrong = {mistake.cell for mistake in self.mistakes if mistake.must_go}
        if self.status == "multiple":
            wrong |= in_place - lamps  # such a lamp fits another solution, but it is no part of the one drawn
        needs_numbers = self.mends or max(self.board.height, self.board.width) >= LARGE
        return [
            *self.shading,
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
            return mended(solution, timeout, deadline) if self.with_mends and solution.fault else solution
        if solution.status == "solved" and self.with_difficulty:
            return self._graded(solution, deadline)
        return solution

    def _graded(self, solution: Solution, deadline: float) -> Solution:
        from solver.tutor.difficulty import grade

        if solution.doubtful:
            return replace(solution, summary=_("It has no grade, since that may depend on what could not be read."))
        try:
            return replace(solution, difficulty=grade(solution.board, deadline))
        except TimeoutError:
            return replace(solution, summary=time_ran_out())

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
            assert is_solution(right, lamps)
            result = replace(
                result, lamps=lamps, other_lamps=result.other_lamps if lamps == result.lamps else result.lamps
            )
        fault = where_solutions_differ(result)
        is_pictured = solution.found.lattice is not None  # a typed board is taken for a setter's draft
        return replace(solution, chosen=result.lamps, fault=fault, summary=fault.text, is_any_answer=is_pictured)
