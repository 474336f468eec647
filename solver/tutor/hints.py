"""Walks from where the player stands to a solution, always by the easiest step."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from solver.board import Board, Cell
from solver.tutor.deductions import RULES, Deduction
from solver.tutor.position import Position
from solver.tutor.what_if import Chain, shortest_chain
from solver.tutor.wording import say

if TYPE_CHECKING:
    from solver.tutor.theory import Theory

MISTAKE, WHAT_IF = 0, 6  # the rules that are not in RULES
PLACES_SEARCHED = 30  # for one that search can settle, before the player is offered a choice


@dataclass(frozen=True)
class Step:
    rule: int
    kind: str
    text: str
    lamps: list[Cell] = field(default_factory=list)
    crosses: list[Cell] = field(default_factory=list)
    because: list[Cell] = field(default_factory=list)
    chain: Chain = field(default_factory=list)

    @property
    def lines(self) -> list[str]:
        """A what-if is easier to follow with each sentence on a line of its own."""
        return self.text.replace(". ", ".\n").split("\n") if self.chain else [self.text]

    def legend(self, language: str) -> str:
        """What the symbols in this step's picture mean."""
        keys = [] if self.rule == MISTAKE else ["legend", "what-if-legend"] if self.chain else ["legend"]
        return " ".join(say(key, language) for key in keys)


def walk(board: Board, language: str, deadline: float) -> Iterator[Step]:
    """The steps to a solution, which the board's marks must fit. Raises TimeoutError at the deadline."""
    walker = _Walker(board, language, deadline)
    while walker.position.places:
        if time.monotonic() > deadline:
            raise TimeoutError
        yield walker.advance()


class _Walker:
    def __init__(self, board: Board, language: str, deadline: float) -> None:
        self.board, self.language, self.deadline = board, language, deadline
        self.position, self.focus = Position(board), (0, 0)
        # For each rule, the subjects that have changed since it last found nothing in them.
        self.unseen = {number: {*self.position.clues, *self.position.dark_cells()} for number in RULES}

    def advance(self) -> Step:
        step = self._by_rule() or self._by_what_if() or self._by_search()
        touched = self.position.touched_by(self.position.mark(step.lamps, step.crosses))
        for subjects in self.unseen.values():
            subjects.update(touched)
        self.focus = (step.lamps + step.crosses)[0]
        return step

    def _nearest_first(self, cells: set[Cell]) -> list[Cell]:
        """A person goes on where they were looking."""
        row, column = self.focus
        return sorted(cells, key=lambda cell: (abs(cell[0] - row) + abs(cell[1] - column), cell))

    def _by_rule(self) -> Step | None:
        for number, rule in RULES.items():
            for subject in self._nearest_first(self.unseen[number]):
                if found := rule(self.position, subject):
                    because = [subject, *found.witnesses]
                    return Step(number, found.kind, self._say(found.kind, found), found.lamps, found.crosses, because)
                self.unseen[number].remove(subject)
        return None

    def _by_what_if(self) -> Step | None:
        chain = shortest_chain(self.position, self._nearest_first(self.position.places), self.deadline)
        if not chain:
            return None
        supposed, sentences = chain[0].deduction, []
        for link in chain:
            kind = link.deduction.kind.replace("needs-more", "needs-all")
            sentences.append(self._say(kind if link in (chain[0], chain[-1]) else f"if-{kind}", link.deduction))
            if link.lost:
                sentences.append(say("would-light", self.language, len(link.lost), cells=link.lost))
        sentences.append(self._say("so-cross" if supposed.lamps else "so-lamp", supposed))
        because = list(dict.fromkeys(link.deduction.subject for link in chain[1:]))
        return Step(WHAT_IF, "what-if", " ".join(sentences), supposed.crosses, supposed.lamps, because, chain)

    def _by_search(self) -> Step:
        position = self.position
        crosses = set(position.dark_cells()) - position.places
        solution = self._theory.solution(position.lamps, crosses) or set()
        places = self._nearest_first(position.places)
        for place in places[:PLACES_SEARCHED]:
            lamp, cross = ([place], []) if place in solution else ([], [place])
            if self._theory.solution([*position.lamps, *cross], [*crosses, *lamp]) is None:
                text = say("search-lamp" if lamp else "search-cross", self.language, subject=place)
                return Step(WHAT_IF, "search", text, lamp, cross)
        place = next(place for place in places if place in solution)
        return Step(WHAT_IF, "choice", say("choice", self.language, subject=place), [place])

    @cached_property
    def _theory(self) -> "Theory":
        from solver.tutor.theory import Theory

        return Theory(self.board, self.deadline)

    def _say(self, key: str, deduction: Deduction) -> str:
        subject, lamps, crosses = deduction.subject, deduction.lamps, deduction.crosses
        cells = {"lamps": lamps, "crosses": crosses, "witnesses": deduction.witnesses}
        return say(key, self.language, len(lamps + crosses), subject=subject, clue=self.board[subject], **cells)
