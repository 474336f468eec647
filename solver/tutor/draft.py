"""A puzzle with several solutions, asked about many times over. It remembers every solution that it has met."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from solver.board import BLOCK, Board, Cell
from solver.sat import exactly, satisfiable
from solver.tutor.theory import Theory

Lamps = frozenset[Cell]


class Change(NamedTuple):
    cell: Cell
    value: str


def plain_blocks(board: Board) -> list[Cell]:
    return [(r, c) for r, row in enumerate(board.rows) for c, value in enumerate(row) if value == BLOCK]


class Draft(Theory):
    """A clue here is a `Change` that numbers a plain block. A set of the solutions met is the bits of an integer."""

    def __init__(self, board: Board, deadline: float) -> None:
        super().__init__(board, deadline)
        self._sat.append_formula([demand] for demand in self._demand.values())
        self._sides = {block: board.sides(block) for block in plain_blocks(board)}
        self._switches: dict[Change | Lamps, int] = {}  # each is a variable that turns some clauses on
        self.solutions: list[Lamps] = []
        self.fitting = defaultdict[Change, int](int)  # the solutions that each clue allows
        self.questions = 0

    def loose_cells(self) -> Iterator[Lamps]:
        """Some more at a time, until no other cell has a lamp in one solution and none in another."""
        first = self._ask([])
        assert first is not None
        unmoved = {cell: -number if cell in first else number for cell, number in self._lamp.items()}
        while True:
            moves = list(unmoved.values())
            switch = self._new_variable()
            self._sat.add_clause([-switch, *moves])
            self._sat.set_phases(moves)  # so that each solution moves many
            other = self._ask([switch])
            self._sat.add_clause([-switch])
            if other is None:
                return
            moved = (first ^ other).intersection(unmoved)
            yield moved
            for cell in moved:
                del unmoved[cell]

    def clues_of(self, lamps: Lamps) -> list[Change]:
        """One for every plain block."""
        return [Change(block, str(len(lamps.intersection(sides)))) for block, sides in self._sides.items()]

    def telling_clues(self) -> list[Change]:
        """Those that some solutions allow, but not all."""
        every = (Change(block, str(count)) for block, sides in self._sides.items() for count in range(len(sides) + 1))
        possible = [clue for clue in every if self.is_possible([clue])]
        return [clue for clue in possible if self.fitting[clue].bit_count() < len(self.solutions)]

    def allowed_by(self, clues: Iterable[Change]) -> int:
        """Which of the solutions met have all these clues."""
        allowed = (1 << len(self.solutions)) - 1
        for clue in clues:
            allowed &= self.fitting[clue]
        return allowed

    def is_possible(self, clues: list[Change]) -> bool:
        """If so, a solution with them has now been met."""
        return bool(self.allowed_by(clues)) or self._ask(list(map(self._with, clues))) is not None

    def is_unique(self, clues: list[Change]) -> bool:
        """The clues must allow some solution that has been met."""
        allowed = self.allowed_by(clues)
        if allowed.bit_count() != 1:
            return False
        lamps = self.solutions[allowed.bit_length() - 1]
        return self._rival(lamps, clues) is None

    def singled_out(self, tries: int) -> Lamps | None:
        """A solution that clues alone can tell from all the others."""
        switch = self._new_variable()
        for _try in range(tries):
            lamps = self._ask([switch])
            if lamps is None:
                break
            rival = self._rival(lamps, self.clues_of(lamps))
            if rival is None:
                return lamps
            self._sat.add_clause([-switch, *self._no_swap(lamps - rival, rival - lamps)])
            self._sat.add_clause([-switch, *self._no_swap(rival - lamps, lamps - rival)])
        return None

    def _no_swap(self, old: Lamps, new: Lamps) -> list[int]:
        """A clause against every solution in which the old lamps could give way to the new, with no clue to tell.

        The swap fails if an old lamp is absent, a new one would be shone on, or a cell would be left dark.
        """
        left = {segment for lamp in old for segment in self._lit_by[lamp]}
        taken = {segment for lamp in new for segment in self._lit_by[lamp]}
        darkened = left - taken
        crossing = {each for segments in self._lit_by.values() if darkened.intersection(segments) for each in segments}
        is_absent = [-self._lamp[lamp] for lamp in old]
        is_shone_on = taken - left
        is_left_dark = [-segment for segment in crossing - left - taken]
        return [*is_absent, *is_shone_on, *is_left_dark]

    def _rival(self, lamps: Lamps, clues: list[Change]) -> Lamps | None:
        """Another solution with these clues. It differs little, which tells best where a clue is lacking."""
        if lamps not in self._switches:
            self._switches[lamps] = self._new_variable()
            self._sat.add_clause([-self._switches[lamps], *(-self._lamp[lamp] for lamp in lamps)])
        self._sat.set_phases([number if cell in lamps else -number for cell, number in self._lamp.items()])
        return self._ask([*map(self._with, clues), self._switches[lamps]])

    def _with(self, clue: Change) -> int:
        """The switch that demands this clue."""
        if clue not in self._switches:
            self._switches[clue] = self._new_variable()
            sides = [self._lamp[side] for side in self._sides[clue.cell]]
            self._sat.append_formula([-self._switches[clue], *clause] for clause in exactly(int(clue.value), sides))
        return self._switches[clue]

    def _new_variable(self) -> int:
        self._last += 1
        return self._last

    def _ask(self, switches: list[int]) -> Lamps | None:
        """A solution with these switches on, if there is one."""
        self.questions += 1
        if not satisfiable(self._sat, self._deadline, switches):
            return None
        lamps = frozenset(self._lamps_found())
        if lamps not in self.solutions:
            bit = 1 << len(self.solutions)
            self.solutions.append(lamps)
            for clue in self.clues_of(lamps):
                self.fitting[clue] |= bit
        return lamps
