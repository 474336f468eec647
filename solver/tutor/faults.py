"""Explains a puzzle that is itself at fault: one with no solution, or with several."""

from dataclasses import dataclass

from solver.board import Board, Cell
from solver.language import _, ngettext
from solver.search import Result
from solver.tutor.wording import named


@dataclass(frozen=True)
class Fault:
    cells: list[Cell]
    text: str


def why_unsolvable(board: Board, deadline: float) -> Fault:
    from solver.tutor.theory import Theory

    starved = [cell for cell, clue in board.clues().items() if clue > len(board.sides(cell))]
    try:
        cells = starved[:1] or Theory(board, deadline).clashing_demands()
    except TimeoutError:
        return Fault([], _("The puzzle has no solution."))
    return Fault(
        cells, _("The puzzle has no solution: it is impossible to {demands}.").format(demands=_demands(board, cells))
    )


def _demands(board: Board, cells: list[Cell]) -> str:
    clues = [cell for cell in cells if not board.is_open(cell)]
    dark = list(filter(board.is_open, cells))
    meet = ngettext("meet the clue at {cells}", "meet the clues at {cells}", len(clues)).format(cells=named(clues))
    light = ngettext("light {cells}", "light {cells}", len(dark)).format(cells=named(dark))
    if clues and dark:
        return _("{first}, and also {second}").format(first=meet, second=light)
    return meet if clues else light


def where_solutions_differ(result: Result) -> Fault:
    cells = sorted(set(result.lamps) ^ set(result.other_lamps))
    return Fault(
        cells, _("The puzzle has several solutions; two of them differ at {cells}.").format(cells=named(cells))
    )
