"""Refuses a table of no stated size that could be meant in two ways, and names the edit that settles it."""

import re
from collections.abc import Iterator

from solver.formats.lines import NUMBER, PLAIN_ROW, Line, is_fence, is_ours
from solver.formats.symbols import OPEN_SYMBOLS, TYPED
from solver.formats.table import GROUP, SMALLEST, Table, cut_into_cells
from solver.language import N_, _

_ROWS = N_("if the empty rows from here on are spare, delete them; if they are open cells, put {size} above the board")
_COLUMN = N_("if the empty column {column} is spare, delete it; if it is open cells, put {size} above the board")
_BETWEEN = N_("if this empty row parts two boards, type a title in it; if it is open cells, put {size} above the board")
_BESIDE = N_("if boards stand side by side here, put one under the other; if it is one board, put {size} above it")
_NO_ROW = N_("if this is no row, delete it; if it is one, put {size} above the board")
_NUMBERED = N_("the first column may be the rows' numbers; delete it, or put a space after each")
_TITLE = N_(
    "this may be a title, or row {row} with {symbol!r} in column {column}; mend it, or set it off by a blank line"
)

_TITLE_WORD = re.compile(
    r"\b(akari|light ?up|puzzle|board|title|level|no|easy|medium|hard|link)(?![a-z])", re.IGNORECASE
)
_NO_EDGE = re.compile("[2-4][0-9]|[0-9][2-4]")  # such a clue would have one open side

Doubts = Iterator[tuple[Line, str, int]]  # where, what to say, and of which column


def refuse_doubts(table: Table, title: Line | None, footer: Line | None) -> None:
    """The title and the footer are those that touch it."""
    doubts = _of_sheet(table, bool(title), bool(footer)) if table.is_sheet else _of_rows(table, title)
    for line, message, column in doubts:
        raise line.error(_(message).format(size=f"{table.height}x{table.width}", column=column))


def _of_sheet(table: Table, has_title: bool, has_footer: bool) -> Doubts:
    """Empty outer lines are open cells in a square, and where the opposite side has as many."""
    top, bottom, left, right = table.margins
    excess = table.height - table.width
    is_shifted = (top - bottom) * (left - right) > 0  # as a smaller square is that starts at B2
    is_lopsided = max(abs(top - bottom), abs(left - right)) >= SMALLEST and table.height - top - bottom > SMALLEST
    if not excess and not (table.height > SMALLEST + 1 and (is_shifted or is_lopsided)):
        return
    is_spare_above = top > bottom or (top and has_title)
    is_spare_below = bottom > top or (bottom and has_footer) or 0 < excess <= bottom
    if (left != right or 0 < -excess <= right) and (excess < 0 or not (is_spare_above or is_spare_below)):
        yield table.rows[0], _COLUMN, 1 if left > right else table.width
    if is_spare_above or is_spare_below:
        yield table.rows[0 if is_spare_above else -bottom], _ROWS, 0
    if excess > 0 and not table.has_row_labels:
        rows = [*table.rows[table.width : -SMALLEST][:1], *table.rows[SMALLEST:-SMALLEST]]  # first below a square
        yield from ((row, _BETWEEN, 0) for row in rows if not row.filled)
    if -excess > table.height and not table.has_column_labels and not all(map(any, table.columns[1:-1])):
        yield table.rows[0], _BESIDE, 0


def _of_rows(table: Table, title: Line | None) -> Doubts:
    """Of a table in which a symbol stands for open cells."""
    if table.height == table.width or table.height < SMALLEST or table.has_row_labels:
        return
    first, second, *_others, last = table.lines
    if table.height == table.width + 1 == len(last.fields) and not any(line.fields[-1] for line in table.lines):
        yield first, _COLUMN, table.width + 1
    runs = [len(run) for run in last.filled if set(run) <= TYPED.keys()]
    are_apart = (
        len(runs) == len(last.filled) > 1 and min(runs) >= SMALLEST and (runs[0] != GROUP or table.height == GROUP)
    )
    has_gutter = not all(map(any, table.columns)) or len(set(re.findall(r"(?<=\S) +(?=\S)", last.text))) > 1
    if are_apart or (has_gutter and table.width >= 2 * table.height):
        yield first, _BESIDE, 0
    if min(table.height - 1, table.width) >= SMALLEST:
        yield from ((line, _NO_ROW, 0) for line in (first, last) if is_no_edge(line.text.strip()))
    if title and not is_fence(title) and re.fullmatch(r"\s*([-_*+#])\1+\s*", first.text):  # an underline
        yield first, _NO_ROW, 0
    if re.fullmatch(r"\s*(\| *- *)+\|\s*", second.text):  # Markdown's rule
        yield second, _NO_ROW, 0
    if len(first.fields) == 1 and are_numbered([line.text.strip() for line in table.lines]):
        yield first, _NUMBERED, 0


def is_no_edge(row: str) -> bool:
    """Whether it is a number, such as a year, that no puzzle with a solution has as its first or last row."""
    return bool(NUMBER.fullmatch(row) and _NO_EDGE.search(row))


def are_numbered(rows: list[str]) -> bool:
    """Whether the first column counts 1, 2, 3, as no puzzle's edge can, and the rest is square."""
    return len(rows[0]) == len(rows) + 1 and [row[0] for row in rows[:3]] == ["1", "2", "3"]


def check_title(title: Line, table: Table, is_between: bool) -> list[str]:
    """A title that touches the rows may be one of them, with a slip or a note in it. Beside a square, it warns."""
    if is_ours(title) or is_fence(title) or _TITLE_WORD.search(title.text) or table.has_row_labels:
        return []
    line = table.lines[-1]
    cells = title.fields if title.separator else cut_into_cells(title).fields
    if len(line.fields) == 1:
        is_alike = abs(len(title.text.strip()) - table.width) <= 1
        has_cells = len(cells) == table.width < 2 * sum(cell in TYPED for cell in cells)
    else:
        is_alike = title.separator == line.separator and table.width in (
            len(cells),
            len(cells) - 2 * ("|" in line.text),
        )
        has_cells = table.is_sheet and (not cells[0] or not TYPED.keys().isdisjoint(cells))
    has_cells |= sum(map(title.text.count, OPEN_SYMBOLS)) > 1
    runs = [run for run in PLAIN_ROW.findall(title.text) if run.strip("#*+") and not NUMBER.fullmatch(run)]
    holds_row = is_alike and has_cells and not NUMBER.fullmatch(" ".join(title.filled))
    holds_row |= len(line.fields) == 1 and table.width in map(len, runs)
    lacks_rows = table.height + 1 == table.width or (is_between and table.height < table.width)
    if table.height == table.width:
        return [_("line {line} was read as a title, though it may be a row").format(line=title.number)] * holds_row
    if holds_row or (is_alike and lacks_rows):
        column, symbol = next(
            ((c, cell) for c, cell in enumerate(cells, 1) if cell and cell not in TYPED), (1, title.text)
        )
        row = table.height + 1 if title.number > line.number else 1
        raise title.error(_(_TITLE).format(row=row, column=column, symbol=symbol[:30]))
    return []
