"""Explains a puzzle that is itself at fault: one with no solution, or with several."""

from dataclasses import dataclass

from solver.board import Board, Cell
from solver.search import Result
from solver.tutor.wording import say


@dataclass(frozen=True)
class Fault:
    cells: list[Cell]
    text: str


def why_unsolvable(board: Board, language: str, deadline: float) -> Fault:
    from solver.tutor.theory import Theory

    starved = [cell for cell, clue in board.clues().items() if clue > len(board.sides(cell))]
    try:
        cells = starved[:1] or Theory(board, deadline).clashing_demands()
    except TimeoutError:
        return Fault([], say("unsolvable", language))
    groups = {
        "meet-clues": [c for c in cells if not board.is_open(c)],
        "light-cells": list(filter(board.is_open, cells)),
    }
    demands = [say(key, language, len(group), cells=group) for key, group in groups.items() if group]
    return Fault(cells, say("cannot-hold", language, demands=say("and-also", language).join(demands)))


def where_solutions_differ(result: Result, language: str) -> Fault:
    cells = sorted(set(result.lamps) ^ set(result.other_lamps))
    return Fault(cells, say("multiple", language, cells=cells))
