"""Reads boards as people type them, by the grammar in docs/formats.md.

text  = { title | gap | board }
board = [ number ] [ size ] [ column labels ] row { [ gap ] row }
row   = [ row label ] cell { cell }
"""

from itertools import groupby

from solver.board import Board, BoardError
from solver.formats.choosing import Candidate
from solver.formats.headings import NUMBER, as_table, may_be_numbered
from solver.formats.judge import SMALLEST, Judge
from solver.formats.kinds import classify
from solver.formats.labels import is_header
from solver.formats.lines import Line
from solver.formats.parsed import Parsed
from solver.formats.parting import read_tables, side_by_side
from solver.formats.table import about_crosses
from solver.formats.titles import SURE_TITLE, check_title
from solver.language import _


def to_text(board: Board) -> str:
    """Board text, with a size line where an outer row or column could be taken for a number."""
    text = str(board)
    return f"{board.height}x{board.width}\n{text}" if has_number_at_end(text.split()) else text


def has_number_at_end(rows: list[str]) -> bool:
    is_large_enough = min(len(rows), len(rows[0])) >= SMALLEST
    return is_large_enough and (may_be_numbered(rows) or any(NUMBER.fullmatch(row) for row in (rows[0], rows[-1])))


def parse_typed(texts: list[str], originals: list[str]) -> Parsed:
    """`originals` are the same lines before any word in them was put into English."""
    judge = Judge()
    items = _titles_and_candidates(classify(texts), judge)
    boards = []
    warnings = []
    titles = {}
    earlier = None
    for before, candidate, after in zip([None, *items], items, [*items[1:], None], strict=False):
        if isinstance(candidate, Line):
            continue
        boards.append(candidate.board)
        warnings += candidate.warnings + about_crosses(as_table(candidate.lines).rows)
        for neighbour in (before, after):
            if isinstance(neighbour, Line):
                warnings += check_title(neighbour, candidate, judge)
        if isinstance(before, Line):
            title = originals[before.number - 1].strip(" \t,;|#")
            if title[:1].isalnum():  # unlike a fence or an underline
                titles[len(boards)] = title
            if earlier and _may_be_one_board(earlier, before, candidate):
                warnings.append(_("line {line} was read as the title of another board").format(line=before.number))
        earlier = candidate
    if not boards:
        raise BoardError(_("the text holds no board; type one row a line, with '.' for open, '#' for a block and 0-4"))
    if not judge.has_time:
        warnings.append(_("time ran out for weighing the ways to read it; put each board's size above its rows"))
    return Parsed(boards, list(dict.fromkeys(warnings)), titles)


def _titles_and_candidates(lines: list[Line], judge: Judge) -> list[Line | Candidate]:
    has_cells = any(line.kind == "row" and not line.is_empty for line in lines)
    items: list[Line | Candidate] = []
    for is_title, grouped in groupby(lines, lambda line: line.kind == "title" and not is_header(line)):
        group = list(grouped)
        if is_title:
            items += group
        # Empty rows by themselves only space a spreadsheet's titles.
        elif any(line.kind != "gap" and not (line.is_empty and has_cells) for line in group):
            for table in read_tables(group, judge):
                items += side_by_side(table, judge)
    return items


def _may_be_one_board(first: Candidate, title: Line, second: Candidate) -> bool:
    are_whole = all(each.has_size or each.board.height >= max(each.board.width, SMALLEST) for each in (first, second))
    return first.board.width == second.board.width and not are_whole and not SURE_TITLE.match(title.text)
