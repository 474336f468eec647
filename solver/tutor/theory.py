"""The puzzle as a SAT problem that can be asked questions: with these marks, or with only these demands."""

from collections.abc import Collection, Iterable
from contextlib import suppress

from pysat.solvers import Minisat22

from solver.board import Board, Cell
from solver.sat import at_most_one_in_chain, exactly, satisfiable
from solver.tutor.position import segments


class AnyOf:
    """Several boards that a puzzle may be."""

    def __init__(self, boards: Iterable[Board], deadline: float) -> None:
        self._theories = [Theory(board, deadline) for board in boards]

    def solution(self, lamps: Collection[Cell], crosses: Collection[Cell]) -> set[Cell] | None:
        solutions = (theory.solution(lamps, crosses) for theory in self._theories)
        return next((solution for solution in solutions if solution is not None), None)


class Theory:
    """A demand is that a clue be met, or an open cell lit. Questions raise TimeoutError at the deadline."""

    def __init__(self, board: Board, deadline: float) -> None:
        self._deadline = deadline
        self._sat = Minisat22()
        self._lamp = {cell: number for number, cell in enumerate(board.open_cells(), 1)}
        clues = board.clues()
        self._demand = {cell: number for number, cell in enumerate([*clues, *self._lamp], len(self._lamp) + 1)}
        self._last = len(self._lamp) + len(self._demand)  # of the variables
        self._lit_by = {cell: list[int]() for cell in self._lamp}  # the variables that say its two segments hold a lamp
        for segment in segments(board):
            self._sat.append_formula(at_most_one_in_chain([self._lamp[cell] for cell in segment], self._last))
            self._last += len(segment)
            for cell in segment:
                self._lit_by[cell].append(self._last)
        self._sat.append_formula([-self._demand[cell], *lights] for cell, lights in self._lit_by.items())
        for cell, clue in clues.items():
            sides = [self._lamp[side] for side in board.sides(cell)]
            self._sat.append_formula([-self._demand[cell], *clause] for clause in exactly(clue, sides))

    def solution(self, lamps: Iterable[Cell], crosses: Iterable[Cell]) -> set[Cell] | None:
        if not satisfiable(self._sat, self._deadline, [*self._demand.values(), *self._marks(lamps, crosses)]):
            return None
        return self._lamps_found()

    def _lamps_found(self) -> set[Cell]:
        return {cell for cell, value in zip(self._lamp, self._sat.get_model(), strict=False) if value > 0}

    def clashing_marks(self, lamps: Iterable[Cell], crosses: Iterable[Cell]) -> list[Cell]:
        """A few of the marks that fit no solution together; none if they all fit one."""
        return self._smallest_clash(list(self._demand.values()), self._marks(lamps, crosses))

    def clashing_demands(self) -> list[Cell]:
        """A few demands that cannot all hold; none if the puzzle has a solution."""
        return self._smallest_clash([], {number: cell for cell, number in self._demand.items()})

    def _marks(self, lamps: Iterable[Cell], crosses: Iterable[Cell]) -> dict[int, Cell]:
        return {self._lamp[cell]: cell for cell in sorted(lamps)} | {
            -self._lamp[cell]: cell for cell in sorted(crosses)
        }

    def _smallest_clash(self, fixed: list[int], optional: dict[int, Cell]) -> list[Cell]:
        """Drop each member that the clash can do without, for as long as there is time."""
        if satisfiable(self._sat, self._deadline, [*fixed, *optional]):
            return []
        clash = optional.keys() & set(self._sat.get_core() or ())
        with suppress(TimeoutError):
            for member in sorted(clash, reverse=True):
                if member in clash and not satisfiable(self._sat, self._deadline, [*fixed, *sorted(clash - {member})]):
                    clash &= set(self._sat.get_core() or ())
        return sorted(optional[member] for member in clash)
