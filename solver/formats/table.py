"""Takes the labels off one table and makes a board of its cells, or says which cell or row is at fault."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import takewhile
from operator import not_
from typing import NamedTuple

from solver.board import OPEN, Board, BoardError, check_size
from solver.formats.lines import Line, holds_word
from solver.formats.symbols import OPEN_SYMBOLS, TYPED, column_labels, counts
from solver.language import _

SMALLEST = 3  # rows or columns of a board that people would label or set apart
GROUP = 5  # rows or columns; the most that people set apart within one board


class Table(NamedTuple):
    lines: list[Line]  # as typed
    rows: list[Line]  # without the labels, and each field one cell
    is_sheet: bool  # so an empty field is an open cell
    has_row_labels: bool = False
    has_column_labels: bool = False

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def width(self) -> int:
        return _usual_width(self.rows)

    @property
    def columns(self) -> list[tuple[str, ...]]:
        return list(zip(*(row.fields for row in self.rows), strict=False))

    @property
    def margins(self) -> tuple[int, int, int, int]:
        """How many empty lines are at the top, bottom, left and right, and have no label."""
        rows = [self.has_row_labels or any(row.fields) for row in self.rows]
        columns = [self.has_column_labels or any(column) for column in self.columns]
        return _leading(rows), _leading(rows[::-1]), _leading(columns), _leading(columns[::-1])

    def sliced(self, down: slice, across: slice = slice(None)) -> "Table":
        return self._replace(rows=[row._replace(fields=row.fields[across]) for row in self.rows[down]])

    def of_size(self, size: tuple[int, int], stated: Line) -> "Table":
        """Less its spare empty lines. The size may give the columns first."""
        self._replace(rows=self.rows[: max(*size, 1)]).board(has_size=True)  # a slip in a row comes first
        top, bottom, left, right = self.margins
        for height, width in sorted((size, size[::-1]), key=lambda each: each != (self.height, self.width)):
            down = self.height - height
            across = self.width - width
            if min(size) and 0 <= down <= top + bottom and 0 <= across <= left + right:
                if (top and bottom and 0 < down < top + bottom) or (left and right and 0 < across < left + right):
                    message = _("the board's {size} cells may lie in more than one place; delete what is spare")
                    raise self.rows[0].error(message.format(size=f"{height}x{width}"))
                r, c = min(top, down), min(left, across)
                return self.sliced(slice(r, r + height), slice(c, c + width))
        message = _("the size is given as {size}, but {height} rows of {width} follow; mend one")
        raise stated.error(message.format(size=f"{size[0]}x{size[1]}", height=self.height, width=self.width))

    def board(self, has_size: bool) -> Board:
        used = {cell for row in self.rows for cell in row.fields}
        is_janko = "." not in used and (has_size or "-" in used)
        doubts = dict.fromkeys("O" if is_janko else "Oo", _("{symbol!r} may be a zero or a lamp; type 0 or *"))
        if self.is_sheet or len(used & OPEN_SYMBOLS) > 1:
            doubts["-"] = _("'-' among other open cells may be an open cell or a block; type . or #")
        if not self.is_sheet:
            doubts[""] = _("the field is empty, though other open cells are typed; type . or #")
        if not used.isdisjoint("#Bb■█") or {"x", "X"} <= used or any(row.has_cell_word for row in self.rows):
            doubts["x"] = doubts["X"] = _(
                "{symbol!r} beside another kind of block may be a block or a cross; type # or +"
            )
        return to_board(self.rows, TYPED | {"": OPEN}, doubts)


def to_board(rows: list[Line], meanings: dict[str, str], doubts: dict[str, str]) -> Board:
    """`doubts` says of some symbols why they are no cells here."""
    width = _usual_width(rows)
    for number, row in enumerate(rows, 1):
        for column, symbol in enumerate(row.fields, 1):
            if symbol in doubts or symbol not in meanings:
                cause = _("{symbol!r} is no cell; use '.' for open, '#' for a block and 0-4 for a clue")
                if re.fullmatch("[À-ÖØ-ÿ]+", symbol):  # Cyrillic, in a file that was taken for Windows-1252
                    cause = _(
                        "{symbol!r} is no cell; if the file is in Windows-1251, save it as UTF-8 (in Excel, CSV UTF-8)"
                    )
                place = _("line {line}, row {row}, column {column}").format(line=row.number, row=number, column=column)
                raise BoardError(f"{place}: {doubts.get(symbol, cause).format(symbol=symbol[:30])}")
        if len(row.fields) != width:
            message = _("this row has {count} cells where others have {width}; make the rows equally long")
            raise row.error(message.format(count=len(row.fields), width=width))
    check_size(len(rows), width)
    return Board.from_marked("".join(map(meanings.__getitem__, row.fields)) for row in rows)


def as_table(lines: list[Line], is_sheet: bool) -> Table:
    side = len(lines)
    notes = [field for line in lines for field in line.fields[side + 1 :] if field]
    if notes and all(map(holds_word, notes)) and not any(any(line.fields[side : side + 1]) for line in lines):
        lines = [line._replace(fields=line.fields[:side]) for line in lines]  # beside a square, beyond an empty column
    first, *others = filled = [index for index, line in enumerate(lines) if any(line.fields)] or [0]
    above, below = (column_labels(lines[index].fields) for index in (first, filled[-1]))
    if above and others:
        body = lines[first + 1 : filled[-1] if below == above and others[1:] else None]
        table = _under(lines[first], body, is_sheet)
    else:
        table = _under(lines[filled[-1]], lines[: filled[-1]], is_sheet) if below and others else None
    return (table or _without_row_labels(lines, is_sheet, has_corner=False))._replace(lines=lines)


def _under(header: Line, body: list[Line], is_sheet: bool) -> Table | None:
    """The table, if the header labels just its columns. If not, a header that could be a row is one."""
    labels = column_labels(header.fields)
    could_be_row = set(labels) <= TYPED.keys()
    is_aligned = len(header.fields) == len(body[0].fields)
    table = _without_row_labels(body, is_sheet, has_corner=not is_aligned or header.fields[0] != labels[0])
    if is_sheet and (len(labels) > SMALLEST or not could_be_row):  # labels say which empty columns are spare
        start = header.fields.index(labels[0]) - (_leading(body[0].fields) + 1) * (table.has_row_labels and is_aligned)
        end = start + len(labels)
        is_outside = start < 0 or any(any(row.fields[:start] + row.fields[end:]) for row in table.rows)
        table = table.sliced(slice(None), slice(0) if is_outside else slice(start, end))
    if table.width == len(labels) and (len(labels) >= SMALLEST or (table.has_row_labels and len(header.fields) <= 3)):
        return table._replace(has_column_labels=True)
    if could_be_row or len(labels) < SMALLEST:
        return None
    message = _("these {count} labels do not stand over the rows' cells; give each row one cell under each label")
    raise header.error(message.format(count=len(labels)))


def _without_row_labels(lines: list[Line], is_sheet: bool, has_corner: bool) -> Table:
    filled = [any(line.fields) for line in lines]
    rows = lines[_leading(filled) : len(lines) - _leading(filled[::-1])]
    is_labelled = False
    for _side in ("left", "right") if rows and len(rows[0].fields) > 1 else ():
        at = min(_leading(row.fields) for row in rows)
        labels = ["".join(row.fields[at : at + 1]) for row in rows if len(rows[0].fields) > at + 1]
        is_plain = len(rows) > SMALLEST or not set(labels) <= TYPED.keys() or has_corner
        if counts(labels) and (is_plain or len(lines) == SMALLEST == sum(rows[0].shape) - 1):
            rows = [row._replace(fields=row.fields[at + 1 :]) for row in rows]
            is_labelled = True
        rows = [row._replace(fields=row.fields[::-1]) for row in rows]
    rows = rows if is_labelled else lines
    return Table(lines, rows if is_sheet else list(map(cut_into_cells, rows)), is_sheet, is_labelled)


def cut_into_cells(line: Line) -> Line:
    """For a row in which a symbol stands for open cells. Its cells may touch, and empty fields around it are spare."""
    fields = line.fields[_leading(line.fields) : len(line.fields) - _leading(line.fields[::-1])]
    are_runs = 2 * sum(len(field) > 1 for field in fields) >= len(fields)
    return line._replace(fields=[cell for field in fields for cell in field or [""]] if are_runs else fields)


def _usual_width(rows: list[Line]) -> int:
    return Counter(len(row.fields) for row in rows).most_common(1)[0][0]


def _leading(items: Iterable[object]) -> int:
    """How many empty ones come first."""
    return len(list(takewhile(not_, items)))
