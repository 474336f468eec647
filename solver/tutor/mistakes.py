"""Finds what is wrong with a player's marks, on a puzzle with one solution or several."""

from dataclasses import dataclass, field, replace

from solver.board import Board, Cell
from solver.search import Result
from solver.tutor.wording import say


@dataclass(frozen=True)
class Mistake:
    cell: Cell
    kind: str
    text: str
    others: list[Cell] = field(default_factory=list)  # the marks that it clashes with

    @property
    def must_go(self) -> bool:
        """Whether this is a mark that is in no solution."""
        return self.kind in ("shines-wrongly", "wrong-lamp", "wrong-cross")


def find_mistakes(board: Board, result: Result, language: str, deadline: float) -> list[Mistake]:
    """Broken rules first. `result` must hold a solution."""

    def mistake(kind: str, cell: Cell, others: list[Cell]) -> Mistake:
        return Mistake(
            cell, kind, say(kind, language, len(others), subject=cell, cells=others, clue=board[cell]), others
        )

    mistakes, wrong = [], _in_no_solution(board, result, deadline)
    for lamp in sorted(board.lamps, key=lambda lamp: (lamp not in wrong, lamp)):
        if seen := sorted(board.lamps.intersection(board.seen_from(lamp))):
            mistakes.append(mistake("shines-wrongly" if lamp in wrong else "shines", lamp, seen))
    for cell, clue in board.clues().items():
        if len(beside := sorted(board.lamps.intersection(board.sides(cell)))) > clue:
            mistakes.append(mistake("overfull", cell, beside))
    named = {found.cell for found in mistakes}
    for cell in sorted(wrong):
        if cell not in named:
            mistakes.append(mistake("wrong-lamp" if cell in board.lamps else "wrong-cross", cell, []))
    if not mistakes and _disagreeing(board, set(result.lamps)):
        from solver.tutor.theory import Theory

        clash = Theory(board, deadline).clashing_marks(board.lamps, board.crosses)
        mistakes = [mistake("not-together", cell, [other for other in clash if other != cell]) for cell in clash]
    return mistakes


def without_marks(board: Board, cells: set[Cell]) -> Board:
    return replace(board, lamps=board.lamps - cells, crosses=board.crosses - cells)


def _disagreeing(board: Board, solution: set[Cell]) -> frozenset[Cell]:
    return (board.lamps - solution) | (board.crosses & solution)


def _in_no_solution(board: Board, result: Result, deadline: float) -> frozenset[Cell]:
    suspects = _disagreeing(board, set(result.lamps))
    if suspects and result.status == "multiple":
        from solver.tutor.theory import Theory

        theory = Theory(board, deadline)
        for cell in sorted(suspects):
            if (
                cell in suspects
                and (solution := theory.solution(board.lamps & {cell}, board.crosses & {cell})) is not None
            ):
                suspects &= _disagreeing(board, solution)
    return suspects
