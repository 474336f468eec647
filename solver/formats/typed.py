"""Reads boards as people type them, by the grammar in docs/formats.md.

text  = { title | gap | board }
board = [ size ] [ column labels ] row { [ gap ] row }
row   = [ row label ] cell { cell }
"""

import re
from collections.abc import Iterator

from solver.board import Board, BoardError
from solver.formats.ambiguity import are_numbered, check_title, refuse_doubts
from solver.formats.lines import NUMBER, PLAIN_ROW, SIZE, Line, is_ours
from solver.formats.parsed import DOUBT_LINE, Doubt, Parsed
from solver.formats.parting import tables_in
from solver.formats.table import SMALLEST, Table, as_table
from solver.language import _

Section = tuple[list[Line], list[Line]]  # titles and sizes, and the lines below them


def to_text(board: Board) -> str:
    """Board text, with a size line where an outer row or column could be taken for a number."""
    text = str(board)
    return text if is_plain(text.split()) else f"{board.height}x{board.width}\n{text}"


def is_plain(rows: list[str]) -> bool:
    is_small = min(len(rows), len(rows[0])) < SMALLEST
    return is_small or not (are_numbered(rows) or any(NUMBER.fullmatch(row) for row in (rows[0], rows[-1])))


def parse_typed(lines: list[Line]) -> Parsed:
    parsed = Parsed([])
    *sections, (footers, _rest) = _sections(lines)
    for heads, body in sections:
        number = len(parsed.boards) + 1
        for table, is_stated in _tables(heads, body):
            if not (is_stated or table.is_sheet or all(map(any, table.columns))):
                refuse_doubts(table, None, None)  # a gutter is no bad cell
            parsed.boards.append(table.board(is_stated))
            parsed.warnings.extend([] if is_stated else _check(table, lines))
        _add_heads(parsed, number, heads)
    if not parsed.boards:
        for line in (line for line in footers if line.kind == "size"):
            raise line.error(_("this is a size, but no row follows it; type the rows under it"))
        raise BoardError(_("the text holds no board; type one row a line, with '.' for open, '#' for a block and 0-4"))
    _add_heads(parsed, len(parsed.boards), [line for line in footers if DOUBT_LINE.match(line.text)])
    return parsed


def _sections(lines: list[Line]) -> Iterator[Section]:
    """All have rows but the last. Empty rows between two titles only space them."""
    heads = list[Line]()
    body = list[Line]()
    has_rows = False
    for line in lines:
        if line.kind in ("title", "size"):
            if has_rows:
                yield heads, body
                heads = []
            heads.append(line)
            body = []
            has_rows = False
        else:
            body.append(line)
            has_rows |= line.kind == "row" or (line.kind == "empty" and bool(heads) and heads[-1].kind == "size")
    yield from [(heads, body), ([], [])] if has_rows else [(heads, body)]


def _tables(heads: list[Line], body: list[Line]) -> Iterator[tuple[Table, bool]]:
    """Each with whether its shape is beyond doubt, by a size line or a title of ours."""
    stated = next((line for line in reversed(heads) if line.kind == "size"), None)
    is_saved = any(map(is_ours, heads))
    for table in tables_in(body, stated and _size(stated)):
        first, *rest = table.lines
        if rest and SIZE.fullmatch(first.text) and _size(first) == (table.height - 1, table.width):
            yield as_table(rest, table.is_sheet), True  # its size is typed just like a row
        elif stated:
            yield table.of_size(_size(stated), stated), True
        else:
            yield table, is_saved and all(PLAIN_ROW.fullmatch(line.text) for line in table.lines)
        stated = None
        is_saved = False


def _size(line: Line) -> tuple[int, int]:
    height, width = map(int, re.findall("[0-9]+", line.text))
    return height, width


def _check(table: Table, lines: list[Line]) -> list[str]:
    """Raises what leaves its shape in doubt, and gives any warnings."""

    def line_of(kind: str, number: int) -> Line | None:
        return lines[number - 1] if 0 < number <= len(lines) and lines[number - 1].kind == kind else None

    start = table.rows[0].number
    end = table.rows[-1].number
    warnings = []
    for number, beyond in ((start - 1, start - 2), (end + 1, end + 2)):
        title = line_of("title", number)
        warnings += check_title(title, table, is_between=bool(line_of("row", beyond))) if title else []
    if min(table.height, table.width) == 1 and sum(bool(line.filled) for line in lines) > table.height:
        message = _("this may be a board or just part of the text; delete it, or put its size above it, as in 1x7")
        raise table.lines[0].error(message)
    refuse_doubts(table, line_of("title", start - 1), line_of("title", end + 1))
    numbers = [row for row in (table.rows[0], table.rows[-1]) if NUMBER.fullmatch(row.text.strip())]
    warning = _("line {line} was read as a row, though it may be a number")
    return warnings + [warning.format(line=row.number) for row in numbers if table.height == table.width + 1 > SMALLEST]


def _add_heads(parsed: Parsed, number: int, heads: list[Line]) -> None:
    """Keeps a board's title and its doubt."""
    for line in heads:
        title = (line.as_typed or line.text).strip(' \t,;|#"')
        if DOUBT_LINE.match(line.text):
            parsed.doubts[number] = parsed.doubts.get(number, Doubt()).and_line(line.text, parsed.boards[number - 1])
        elif line.kind == "title" and title[:1].isalnum():  # unlike a fence or an ornament
            parsed.titles[number] = title
