"""Finds what is wrong with a player's marks, on a puzzle with one solution or several."""

from dataclasses import dataclass, field, replace

from solver.board import CLUES, Board, Cell
from solver.language import N_, Nn_
from solver.search import Result
from solver.tutor.sentences import Role, Sentence, Template, point, say

SENTENCES: dict[str, Template] = {
    "shines-wrongly": N_("{lamp} shines on {lamps}; take it away."),
    "overfills": N_("{clue} has too many lamps beside it; take away {one}."),
    "wrong-lamp": N_("No solution has a lamp {here}; take it away."),
    "wrong-cross": N_("No solution fits {cross}; take it away."),
    "shines": N_("{lamp} shines on {lamps}."),
    "overfull": Nn_(
        "{clue} has {count} lamp beside it, which is too many.",
        "{clue} has {count} lamps beside it, which is too many.",
    ),
    "not-together": N_("{mark} fits some solution, but none together with {marks}."),
}
MUST_GO = ("shines-wrongly", "overfills", "wrong-lamp", "wrong-cross")


@dataclass(frozen=True)
class Mistake:
    cell: Cell
    kind: str
    sentence: Sentence
    others: list[Cell] = field(default_factory=list)  # the marks, and any clue, that it clashes with

    @property
    def text(self) -> str:
        return self.sentence.text

    @property
    def must_go(self) -> bool:
        """Whether this is a mark that is in no solution."""
        return self.kind in MUST_GO


def find_mistakes(board: Board, result: Result, deadline: float) -> list[Mistake]:
    """One for each wrong mark, however many rules it breaks. Broken rules first. `result` must hold a solution."""
    wrong = _in_no_solution(board, result, deadline)
    mistakes = [_wrong_mark(board, cell) for cell in sorted(wrong)] + _clashes(without_marks(board, set(wrong)))
    if not mistakes and _disagreeing(board, set(result.lamps)):
        from solver.tutor.theory import Theory

        clash = Theory(board, deadline).clashing_marks(board.lamps, board.crosses)
        return [_mistake(board, "not-together", cell, [other for other in clash if other != cell]) for cell in clash]
    return sorted(mistakes, key=lambda mistake: not mistake.others)


def _wrong_mark(board: Board, cell: Cell) -> Mistake:
    """With the plainest reason against it."""
    if cell in board.crosses:
        return _mistake(board, "wrong-cross", cell, [])
    seen = sorted(board.lamps.intersection(board.seen_from(cell)))
    if seen:
        return _mistake(board, "shines-wrongly", cell, seen)
    r, c = cell
    for block in ((r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c)):
        beside = _too_many_beside(board, block)
        if beside:
            return _mistake(board, "overfills", cell, [block, *(lamp for lamp in beside if lamp != cell)])
    return _mistake(board, "wrong-lamp", cell, [])


def _clashes(board: Board) -> list[Mistake]:
    """The rules that are broken by lamps which each fit some solution, so that either could go."""
    clashes = []
    for lamp in sorted(board.lamps):
        later = sorted(other for other in board.lamps.intersection(board.seen_from(lamp)) if other > lamp)
        if later:
            clashes.append(_mistake(board, "shines", lamp, later))
    for block in board.clues():
        beside = _too_many_beside(board, block)
        if beside:
            clashes.append(_mistake(board, "overfull", block, beside))
    return clashes


def _too_many_beside(board: Board, cell: Cell) -> list[Cell]:
    """The lamps beside the cell, if it is a clue that allows fewer."""
    is_clue = 0 <= cell[0] < board.height and 0 <= cell[1] < board.width and board[cell] in CLUES
    beside = sorted(board.lamps.intersection(board.sides(cell)))
    return beside if is_clue and len(beside) > int(board[cell]) else []


def _mistake(board: Board, kind: str, cell: Cell, others: list[Cell]) -> Mistake:
    role: Role = "wrong" if kind in MUST_GO else "trouble"
    block = others[0] if kind == "overfills" else cell
    said = say(
        SENTENCES[kind],
        len(others),
        clue=point(role if block == cell else "reason", [block], "clue", board[block]),
        lamps=point("reason", others, "lamp"),
        one=point(role, [cell], "same lamp"),
        marks=point("reason", others, "mark"),
        **{noun: point(role, [cell], noun) for noun in ("lamp", "cross", "mark", "here")},
    )
    return Mistake(cell, kind, said.lighting({"reason": others}), others)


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
            if cell not in suspects:
                continue
            solution = theory.solution(board.lamps & {cell}, board.crosses & {cell})
            if solution is not None:
                suspects &= _disagreeing(board, solution)
    return suspects
