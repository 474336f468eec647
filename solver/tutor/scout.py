"""Looks ahead of the player for the next lamp, and gives only the findings that it rests on.

A cross that has been found is held back until some lamp needs it. If a lamp changes what it was found from first, it is
dropped, so that no step speaks of a board that the player no longer sees.
"""

import time
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field

from solver.board import Board, Cell
from solver.tutor import what_if
from solver.tutor.counting import MOST_PLACES, by_counting
from solver.tutor.deductions import RULES, Deduction
from solver.tutor.position import Position
from solver.tutor.what_if import Chain

ONLY_PLACE = 4  # the hardest rule of an easy puzzle
PATTERN = 5  # of a medium one
WHAT_IF = 6  # of a hard one
# The rules that give lamps come first, since a lamp may make crosses needless.
TRIED = [*((number, RULES[number]) for number in (2, ONLY_PLACE, 1, PATTERN)), (PATTERN, by_counting)]


@dataclass(frozen=True, eq=False)
class Finding:
    rule: int
    deduction: Deduction
    chain: Chain = field(default_factory=list)

    @property
    def subjects(self) -> list[Cell]:
        """The clues and dark cells that it argues from."""
        if self.chain:
            return list(dict.fromkeys(link.deduction.subject for link in self.chain[1:]))
        return [self.deduction.subject, *filter(None, [self.deduction.partner])]


class Scout:
    """Its position is the player's, with the crosses that are held back."""

    def __init__(
        self, board: Board, deadline: float, hardest_rule: int | None = None, unsure: Collection[Cell] = ()
    ) -> None:
        """With a hardest rule it uses none beyond that, and no long what-if."""
        self.position = Position(board, unsure)
        self._deadline = deadline
        self._is_limited = hardest_rule is not None
        self._focus: Cell = (0, 0)
        self._held: dict[Cell, Finding] = {}  # by each of its crosses
        self._order: dict[Finding, int] = {}  # in which they were held
        self._stale: list[Finding] = []  # to be dropped at the next mark
        self._watching = defaultdict[Cell, list[Finding]](list)  # held findings, by the cells that they rest on
        finders = [
            *((number, self._by_rule(number, rule)) for number, rule in TRIED),
            (WHAT_IF, self._by_short_what_if),
        ]
        self._finders = [finder for number, finder in finders if number <= (hardest_rule or WHAT_IF)]
        # For each finder, the cells that have changed since it last found nothing in them. The latest is tried first.
        everything = self._nearest_last([*self.position.clues, *self.position.dark_cells()])
        self._unseen = [dict.fromkeys(everything) for _ in self._finders]

    def findings(self) -> Iterator[Finding]:
        """Until no reason can be found. All that was held back has been given by then."""
        for finding in iter(self._next, None):
            if finding.deduction.lamps:
                yield from self._released(self._grounds(finding))
                yield finding
                self.mark(finding.deduction.lamps, finding.deduction.crosses)
            else:
                self._hold(finding)
        yield from self._released(list(self._held))

    def mark(self, lamps: list[Cell], crosses: list[Cell]) -> None:
        self._focus = (lamps + crosses)[0]
        changed = {*crosses, *(cell for lamp in lamps for cell in self.position.sight(lamp))}
        changed = {cell for cell in changed if cell in self.position.places or cell in self._held}
        restored = self._drop([finding for cell in sorted(changed) for finding in self._watching.pop(cell, [])])
        self._look_again(self.position.mark(lamps, crosses) + restored)

    def nearest_first(self, cells: Iterable[Cell]) -> list[Cell]:
        """A person goes on where they were looking."""
        row, column = self._focus
        return sorted(cells, key=lambda cell: (abs(cell[0] - row) + abs(cell[1] - column), cell))

    def _nearest_last(self, cells: Iterable[Cell]) -> list[Cell]:
        return self.nearest_first(cells)[::-1]

    def _next(self) -> Finding | None:
        """The easiest lamp, or else the easiest crosses."""
        for finder, unseen in zip(self._finders, self._unseen, strict=True):
            while unseen:
                if time.monotonic() > self._deadline:
                    raise TimeoutError
                finding = finder(next(reversed(unseen)))
                if finding:
                    return finding
                unseen.popitem()
        if self._is_limited:
            return None
        chain = what_if.shortest_chain(self.position, self.nearest_first(self.position.places), self._deadline)
        return _concluded(what_if.at_its_root(self.position, chain)) if chain else None

    def _by_rule(
        self, number: int, rule: Callable[[Position, Cell], Deduction | None]
    ) -> Callable[[Cell], Finding | None]:
        def finder(cell: Cell) -> Finding | None:
            deduction = rule(self.position, cell)
            return Finding(number, deduction) if deduction else None

        return finder

    def _by_short_what_if(self, cell: Cell) -> Finding | None:
        chain = what_if.short_chain(self.position, cell) if cell in self.position.places else None
        return _concluded(what_if.at_its_root(self.position, chain)) if chain else None

    def _look_again(self, changed: list[Cell]) -> None:
        position = self.position
        needs = self._nearest_last(position.needs_at(changed, MOST_PLACES) | set(changed))
        places = self._nearest_last({place for need in needs for place in position.reach(need)} & position.places)
        for finder, unseen in zip(self._finders, self._unseen, strict=True):
            for cell in places if finder == self._by_short_what_if else needs:
                unseen[cell] = unseen.pop(cell, None)

    def _grounds(self, finding: Finding) -> list[Cell]:
        return [cell for subject in finding.subjects for cell in self.position.reach(subject)]

    def _hold(self, finding: Finding) -> None:
        crosses = finding.deduction.crosses
        for cell in (*self._grounds(finding), *crosses):
            self._watching[cell].append(finding)
        self._order[finding] = len(self._order)
        self._held |= dict.fromkeys(crosses, finding)
        self._focus = crosses[0]
        self._look_again(self.position.mark([], crosses))

    def _is_held(self, finding: Finding) -> bool:
        return self._held.get(finding.deduction.crosses[0]) is finding

    def _released(self, cells: list[Cell]) -> list[Finding]:
        """The held findings that cross these cells, and those that they rest on in turn, in the order found."""
        needed = set[Finding]()
        waiting = [self._held[cell] for cell in cells if cell in self._held]
        while waiting:
            finding = waiting.pop()
            if finding not in needed:
                needed.add(finding)
                earlier = (self._held[cell] for cell in self._grounds(finding) if cell in self._held)
                waiting += (other for other in earlier if self._order[other] < self._order[finding])
        told = [cross for finding in needed for cross in finding.deduction.crosses]
        for cross in told:
            del self._held[cross]
        # What was found before these crosses, from the same cells, would now be told with the wrong places.
        stale = [
            other
            for finding in needed
            for cross in finding.deduction.crosses
            for other in self._watching[cross]
            if self._order[other] < self._order[finding]
        ]
        self._stale += sorted(stale, key=self._order.__getitem__)
        return sorted(needed, key=self._order.__getitem__)

    def _drop(self, findings: list[Finding]) -> list[Cell]:
        """Take back their crosses, and those of findings that rest on them. Gives the cells to look at again."""
        waiting = findings + self._stale
        self._stale = []
        changed = list[Cell]()
        while waiting:
            finding = waiting.pop()
            if self._is_held(finding):
                crosses = finding.deduction.crosses
                for cross in crosses:
                    del self._held[cross]
                    waiting += (other for other in self._watching[cross] if self._order[other] > self._order[finding])
                self.position.unmark([], crosses)
                changed += (*crosses, *(cell for cell in self._grounds(finding) if cell in self.position.places))
        return changed


def _concluded(chain: Chain) -> Finding:
    """The opposite of what was supposed."""
    supposed = chain[0].deduction
    return Finding(WHAT_IF, Deduction("what-if", supposed.subject, supposed.crosses, supposed.lamps), chain)
