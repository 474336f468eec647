"""Turns the rows of one table into a board, or says which cell or row is at fault."""

from collections import Counter
from typing import NamedTuple

from solver.board import OPEN, Board, check_size
from solver.formats.lines import Field, Line
from solver.formats.symbols import JANKO, OPEN_SYMBOLS, TYPED, WORDS
from solver.language import _


class Row(NamedTuple):
    line: Line
    cells: list[Field]  # one symbol each


def is_spreadsheet(lines: list[Line]) -> bool:
    """Whether an empty field is an open cell, as it is where nothing else stands for one."""
    used = {symbol for line in lines for field in line.fields for symbol in field.text}
    return any(line.is_delimited for line in lines) and used.isdisjoint(OPEN_SYMBOLS)


def cut_into_cells(lines: list[Line]) -> list[Row]:
    empty_is_open = is_spreadsheet(lines)
    rows = [Row(line, [cell for field in line.fields for cell in _cells(field, empty_is_open)]) for line in lines]
    return [row for row in rows if row.cells]


def _cells(field: Field, empty_is_open: bool) -> list[Field]:
    if not field.text:
        return [field] if empty_is_open else []
    if field.text.lower() in WORDS:
        return [field]
    symbols = enumerate(field.text, field.column)
    return [Field(symbol, column) for column, symbol in symbols if not symbol.isspace() and symbol != '"']


def usual_width(rows: list[Row]) -> int:
    return Counter(len(row.cells) for row in rows).most_common(1)[0][0] if rows else 0


def typed_board(rows: list[Row], has_size: bool) -> Board:
    used = {cell.text for row in rows for cell in row.cells}
    zero_or_lamp = _("'{symbol}' may be a zero or a lamp; type 0 or *")
    doubts = {"O": zero_or_lamp.format(symbol="O")}
    if "." in used:
        doubts["-"] = _("'-' beside '.' may be an open cell or a block; type . or #")
        doubts["o"] = zero_or_lamp.format(symbol="o")
    if "#" in used:
        doubts |= {x: _("'{symbol}' beside '#' may be a block or a cross; type # or +").format(symbol=x) for x in "xX"}
    for line, cells in rows:
        for cell in cells:
            if cell.text in doubts and all(other.text in JANKO or other.text in ("", "O") for other in cells):
                raise line.error(doubts[cell.text], cell.column)
    if all(len(row.cells) == 1 for row in rows) and len({row.cells[0].column for row in rows}) > 1:
        raise rows[0].line.error(_("spaces cannot stand for open cells; type '.' for each"), rows[0].cells[0].column)
    words = {text: WORDS[text.lower()] for text in used if text.lower() in WORDS}
    if words and used & set("xX"):
        line = next(row.line for row in rows if any(cell.text in ("x", "X") for cell in row.cells))
        raise line.error(_("'x' beside cells named in words may be a block or a cross; type # or +"))
    return to_board(rows, (JANKO if has_size or "-" in used else TYPED) | words)


def about_crosses(rows: list[Row]) -> list[str]:
    """A warning where blocks are typed in two ways, and one of them is how people draw a cross."""
    used = {cell.text for row in rows for cell in row.cells}
    blocks = [symbol for symbol in "xXBb■█" if symbol in used]
    if len(blocks) < 2 or blocks[0] not in "xX":
        return []
    cross, block, *_others = blocks
    line = next(row.line for row in rows if any(cell.text == cross for cell in row.cells))
    warning = _("line {line}: '{symbol}' beside '{block}' was read as a block; if it is a cross, type +")
    return [warning.format(line=line.number, symbol=cross, block=block)]


def to_board(rows: list[Row], meanings: dict[str, str]) -> Board:
    check_size(len(rows), max((len(row.cells) for row in rows), default=0))
    width = usual_width(rows)
    for line, cells in rows:
        for text, column in cells:
            if text and text not in meanings:
                raise line.error(
                    _("{symbol!r} is no cell; use '.' for open, '#' for a block and 0-4 for a clue").format(
                        symbol=text
                    ),
                    column,
                )
        if len(cells) != width:
            column = cells[width].column if len(cells) > width else cells[-1].column + 1
            message = _("this row has {count} cells where others have {width}; make the rows equally long").format(
                count=len(cells), width=width
            )
            raise line.error(message, column)
    return Board.from_marked("".join(meanings.get(cell.text, OPEN) for cell in row.cells) for row in rows)
