"""Reads one table: as it stands, unless only a rival candidate has exactly one solution."""

from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple

from solver.board import Board, BoardError
from solver.formats.headings import as_table
from solver.formats.judge import SMALLEST, Judge, is_large, is_sliver, is_square, is_symmetric
from solver.formats.lines import Line
from solver.formats.rivals import rivals, with_dashes_as_blocks, without_lone_word
from solver.formats.table import Row, is_spreadsheet
from solver.language import _


class Candidate(NamedTuple):
    """One way to take a table's lines as a board."""

    board: Board
    lines: list[Line]  # as typed, without the gaps
    has_size: bool
    warnings: list[str]
    causes: tuple[str, ...] = ()  # why it differs from the table as it stands


def read_table(lines: list[Line], judge: Judge) -> Candidate:
    """The lines may hold gaps, but not gaps alone."""
    lines = [line for line in lines if line.kind != "gap" or (line.is_empty and line.is_delimited)]
    untitled = without_lone_word(lines)
    if untitled:
        with suppress(BoardError):
            candidate = _as_it_stands(untitled.lines)._replace(causes=untitled.causes)
            if judge.is_proper(candidate.board) and candidate.board.height + 1 != candidate.board.width:
                return candidate._replace(warnings=[doubt(candidate.board, candidate)])
    with_blocks = with_dashes_as_blocks(lines)
    return _among_dashes(lines, with_blocks, judge) if with_blocks else _likeliest(lines, judge)


def _among_dashes(lines: list[Line], with_blocks: list[Line], judge: Judge) -> Candidate:
    """Either the empty fields are padding, or they are the open cells and each dash is a block."""
    dashed = next(line for line in lines if any(field.text == "-" for field in line.fields))
    padded = None
    with suppress(BoardError):
        if is_large(_as_it_stands(lines).board):
            padded = _likeliest(lines, judge)
    if not (padded and judge.is_proper(padded.board)):
        with suppress(BoardError):
            candidate = _likeliest(with_blocks, judge)
            if judge.is_proper(candidate.board):
                warning = _("each '-' from line {line} on was read as a block, and each empty field as an open cell")
                return candidate._replace(warnings=[warning.format(line=dashed.number), *candidate.warnings])
    if not padded:
        raise dashed.error(_("'-' among empty fields may be an open cell or a block; type . or #"))
    return padded


def _likeliest(lines: list[Line], judge: Judge) -> Candidate:
    try:
        plain = _as_it_stands(lines)
    except BoardError:
        rival = _only_a_rival(lines, judge)
        if not rival:
            raise
        return rival
    if plain.has_size:
        return plain

    board = plain.board
    others = [rival for rival in _rival_candidates(lines, judge) if rival.board != board]
    if is_square(board) and others and judge.is_proper(board):  # then only a field that it drops is in doubt
        others = [rival for rival in others if _cells(rival.board) > _cells(board)]
    for rival in others:
        if judge.is_proper(rival.board):
            chosen = rival.board if _gives_way(board, rival.board, judge) else board
            return plain._replace(board=chosen, warnings=[doubt(chosen, rival)])
    for rival in others:
        if is_square(rival.board) or not (is_square(board) or judge.is_proper(board)):
            return plain._replace(warnings=[doubt(board, rival)])
    return plain._replace(warnings=_about_dropped_fields(plain))


def _about_dropped_fields(plain: Candidate) -> list[str]:
    """An empty field between two cells shifts the rest of its row, if it was meant for a cell."""
    if is_spreadsheet(plain.lines):
        return []
    holed = [row.line for row in as_table(plain.lines).rows if _has_hole(row)]
    if not holed:
        return []
    cause = _("line {line} has an empty field").format(line=holed[0].number)
    return [doubt(plain.board, plain._replace(causes=(cause,)))]


def _has_hole(row: Row) -> bool:
    empty = (field for field in row.line.fields if not field.text)
    return any(row.cells[0].column < field.column < row.cells[-1].column for field in empty)


def _only_a_rival(lines: list[Line], judge: Judge) -> Candidate | None:
    """For a table that is no board as it stands."""
    others = _rival_candidates(lines, judge)
    proper = [rival for rival in others if judge.is_proper(rival.board)]
    likely = proper or [rival for rival in others if rival.has_size or is_square(rival.board)]
    if not likely:
        return None
    best = likely[0]
    is_settled = best.has_size and all(rival.board == best.board for rival in others)
    return best._replace(lines=_without_gaps(lines), warnings=[] if is_settled else [doubt(best.board, best)])


def _gives_way(board: Board, proper_rival: Board, judge: Judge) -> bool:
    if is_symmetric(proper_rival) and not is_symmetric(board):
        return True
    if judge.is_proper(board):
        return False
    # A faulty puzzle is likelier than an oblong with margins that make it square, or one with cells left untyped.
    if is_square(board) != is_square(proper_rival):
        return is_square(proper_rival)
    return not is_sliver(proper_rival) and (is_square(board) or _cells(proper_rival) < _cells(board))


def _as_it_stands(lines: list[Line]) -> Candidate:
    table = as_table(_without_gaps(lines))
    return Candidate(table.board(), table.lines, table.has_its_size, [])


def _rival_candidates(lines: list[Line], judge: Judge) -> list[Candidate]:
    """The likeliest first."""
    candidates = []
    for rival in takewhile(lambda _rival: judge.has_time, rivals(lines)):
        if len(_without_gaps(rival.lines)) >= SMALLEST:
            with suppress(BoardError):
                candidates.append(_as_it_stands(rival.lines)._replace(causes=rival.causes))
    large = [candidate for candidate in candidates if is_large(candidate.board)]
    return sorted(large, key=_oddness)


def _oddness(rival: Candidate) -> tuple[bool, bool, int, int]:
    return not is_symmetric(rival.board), not is_square(rival.board), len(rival.causes), _cells(rival.board)


def doubt(taken: Board, rival: Candidate) -> str:
    sentence = _("{causes}; the board was read as {size}, and if that is wrong, put its size above its rows")
    if rival.has_size:
        sentence = _("{causes}; the board's {size} cells may lie in more than one place, so delete what is spare")
    return sentence.format(causes=", ".join(rival.causes), size=f"{taken.height}x{taken.width}")


def _without_gaps(lines: list[Line]) -> list[Line]:
    return [line for line in lines if line.kind != "gap"]


def _cells(board: Board) -> int:
    return board.height * board.width
