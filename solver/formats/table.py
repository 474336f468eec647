"""Takes the labels off one table and makes a board of its cells, or says which cell or row is at fault."""

from collections import Counter
from contextlib import suppress
from itertools import takewhile
from operator import not_
from typing import NamedTuple

from solver.board import OPEN, Board, BoardError, check_size
from solver.formats.labels import column_labels, counts
from solver.formats.lines import Line
from solver.formats.symbols import JANKO, OPEN_SYMBOLS
from solver.language import _

SMALLEST = 3  # rows or columns of a board that people would label or set apart


class Table(NamedTuple):
    rows: list[Line]  # each field is one cell
    is_sheet: bool  # so an empty field is an open cell
    has_row_labels: bool = False
    offset: int = 0  # fields that were cut from the left with the row labels
    has_column_labels: bool = False

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def width(self) -> int:
        """That of most rows."""
        return Counter(len(row.fields) for row in self.rows).most_common(1)[0][0]

    @property
    def columns(self) -> list[tuple[str, ...]]:
        return list(zip(*(row.fields for row in self.rows), strict=False))

    def sliced(self, down: slice, across: slice = slice(None)) -> "Table":
        return self._replace(rows=[row._replace(fields=row.fields[across]) for row in self.rows[down]])


def leading(filled: list[str] | list[bool]) -> int:
    """How many empty ones come first."""
    return len(list(takewhile(not_, filled)))


def cut_into_cells(line: Line) -> Line:
    """For a row in which a symbol stands for open cells. Its cells may touch, and empty fields around it are spare."""
    fields = line.fields[leading(line.fields) : len(line.fields) - leading(line.fields[::-1])]
    are_runs = 2 * sum(len(field) > 1 for field in fields) >= len(fields)
    return line._replace(fields=[cell for field in fields for cell in field or [""]] if are_runs else fields)


def as_table(lines: list[Line], is_sheet: bool) -> Table:
    """The lines less their labels."""
    first = leading([any(line.fields) for line in lines])
    last = len(lines) - 1 - leading([any(line.fields) for line in reversed(lines)])
    for above, below in ((True, True), (True, False), (False, True)) if first < len(lines) else ():
        headers = [lines[first]] * above + [lines[last]] * below
        body = lines[first + 1 if above else 0 : last if below else None]
        labels = column_labels(headers[0].fields)
        if body and labels and labels == column_labels(headers[-1].fields):
            table = _under(headers[0], body, is_sheet)
            if table:
                return table
    return _without_row_labels(lines, is_sheet, has_header=False)


def _under(header: Line, body: list[Line], is_sheet: bool) -> Table | None:
    """The table, if the header labels just its columns. If not, a header that could be a row is one."""
    labels = column_labels(header.fields)
    could_be_row = set(labels) <= JANKO.keys()
    has_corner = len(header.fields) == len(body[0].fields)
    table = _without_row_labels(body, is_sheet, has_header=not has_corner or header.fields[0] != labels[0])
    if is_sheet and (len(labels) > SMALLEST or not could_be_row):
        # Labels say which empty columns are spare.
        start = header.fields.index(labels[0]) - (table.offset if has_corner else 0)
        end = start + len(labels)
        is_outside = start < 0 or any(any(row.fields[:start] + row.fields[end:]) for row in table.rows)
        table = table.sliced(slice(None), slice(0) if is_outside else slice(start, end))
    if table.width == len(labels) and (len(labels) >= SMALLEST or table.has_row_labels):
        return table._replace(has_column_labels=True)
    if could_be_row or len(labels) < SMALLEST:
        return None
    message = _("these {count} labels do not stand over the rows' cells; give each row one cell under each label")
    raise header.error(message.format(count=len(labels)))


def _without_row_labels(lines: list[Line], is_sheet: bool, has_header: bool) -> Table:
    filled = [any(line.fields) for line in lines]
    rows = lines[leading(filled) : len(lines) - leading(filled[::-1])]
    is_labelled = False
    offset = 0
    for side in ("left", "right"):
        at = min((leading(row.fields) for row in rows), default=0)
        labels = ["".join(row.fields[at : at + 1]) for row in rows if len(rows[0].fields) > at + 1]
        is_plain = len(rows) > SMALLEST or not set(labels) <= JANKO.keys() or has_header
        if counts(labels) and (is_plain or len(rows) == SMALLEST == sum(rows[0].shape) - 1):
            rows = [row._replace(fields=row.fields[at + 1 :]) for row in rows]
            is_labelled = True
            offset += (at + 1) * (side == "left")
        rows = [row._replace(fields=row.fields[::-1]) for row in rows]
    rows = rows if is_labelled else lines
    return Table(rows if is_sheet else list(map(cut_into_cells, rows)), is_sheet, is_labelled, offset)


def typed_board(table: Table, has_size: bool) -> Board:
    used = {cell for row in table.rows for cell in row.fields}
    zero_or_lamp = _("{symbol!r} may be a zero or a lamp; type 0 or *")
    block_or_cross = _("{symbol!r} beside another kind of block may be a block or a cross; type # or +")
    doubts = {"O": zero_or_lamp}
    if "." in used or not (has_size or "-" in used):
        doubts["o"] = zero_or_lamp
    if table.is_sheet or len(used & OPEN_SYMBOLS) > 1:
        doubts["-"] = _("'-' among other open cells may be an open cell or a block; type . or #")
    if not table.is_sheet:
        doubts[""] = _("the field is empty, though other open cells are typed; type . or #")
    if not used.isdisjoint("#Bb■█") or {"x", "X"} <= used or any(row.has_cell_word for row in table.rows):
        doubts |= {"x": block_or_cross, "X": block_or_cross}
    meanings = {symbol: cell for symbol, cell in (JANKO | {"": OPEN}).items() if symbol not in doubts}
    return to_board(table.rows, meanings, doubts)


def to_board(rows: list[Line], meanings: dict[str, str], doubts: dict[str, str]) -> Board:
    """`doubts` says of some symbols why they are no cells."""
    width = Table(rows, False).width
    for number, row in enumerate(rows, 1):
        for column, symbol in enumerate(row.fields, 1):
            if symbol not in meanings:
                place = _("line {line}, row {row}, column {column}").format(line=row.number, row=number, column=column)
                raise BoardError(f"{place}: {(doubts.get(symbol) or _why_no_cell(symbol)).format(symbol=symbol[:30])}")
        if len(row.fields) != width:
            message = _("this row has {count} cells where others have {width}; make the rows equally long")
            raise row.error(message.format(count=len(row.fields), width=width))
    check_size(len(rows), width)
    return Board.from_marked("".join(map(meanings.__getitem__, row.fields)) for row in rows)


def _why_no_cell(symbol: str) -> str:
    with suppress(UnicodeError):  # a Cyrillic letter, in a file that was taken for Windows-1252
        if (
            "\N{CYRILLIC CAPITAL LETTER A}" <= symbol.encode("cp1252").decode("cp1251")[0] <= "я"
            and symbol[0].isalpha()
        ):
            return _("{symbol!r} is no cell; if the file is in Windows-1251, save it as UTF-8 (in Excel, CSV UTF-8)")
    return _("{symbol!r} is no cell; use '.' for open, '#' for a block and 0-4 for a clue")
