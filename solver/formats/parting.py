"""Parts the lines between two titles into tables, at gaps."""

import re
from itertools import accumulate, groupby, pairwise, takewhile

from solver.formats.lines import Line
from solver.formats.symbols import OPEN_SYMBOLS, TYPED, column_labels, counts
from solver.formats.table import GROUP, SMALLEST, Table, as_table
from solver.language import _


def tables_in(lines: list[Line], size: tuple[int, int] | None) -> list[Table]:
    """The size is that of the first."""
    lines = _without_frame(lines, has_size=size is not None)
    rows = [line for line in lines if line.kind == "row"] or [line for line in lines if line.kind == "empty"]
    is_sheet = rows[0].kind == "empty" or _is_sheet(rows)
    first = list(takewhile(lambda line: line.kind == "row", lines[lines.index(rows[0]) :]))
    has_labels = is_sheet and len(first) >= SMALLEST and as_table(first, is_sheet).has_row_labels
    separators = {row.separator for row in rows} - {""} if is_sheet and not has_labels else set()
    tables = [as_table(part, is_sheet) for part in _at_gaps(lines, separators)]
    count = 0
    if size:
        height = size[1] if tables[0].width == size[0] else size[0]
        count = 1 + sum(so_far < height for so_far in accumulate(table.height for table in tables))
    runs = [list(run) for _width, run in groupby(tables[count:], lambda table: table.width)]
    return ([_joined(tables[:count])] if size else []) + [table for run in runs for table in _joined_or_apart(run)]


def _at_gaps(lines: list[Line], separators: set[str]) -> list[list[Line]]:
    """The rows, with each empty line that has one of these separators. No gap parts a table from its labels."""
    lines = [line for line in lines if line.kind != "rule" or "|" not in line.text]  # Markdown's is no gap
    at = [i for i, line in enumerate(lines) if line.kind == "row" or (line.separator in separators and not line.filled)]
    spacing = min((below - above for above, below in pairwise(at[1:])), default=1)  # 2 in double-spaced or ruled text
    parts = [[lines[at[0]]]]
    for above, below in pairwise(at):
        if below - above > spacing:
            rows = parts[-1][len(column_labels(parts[-1][0].fields)) > SMALLEST :]
            labels = ["".join(line.filled[:1]) for line in [*rows[-SMALLEST:], lines[below]]]
            parts += [[]] if rows and not counts(labels) else []
        parts[-1].append(lines[below])
    return parts


def _joined_or_apart(run: list[Table]) -> list[Table]:
    """Of tables that are equally wide."""
    heights = [table.height for table in run]
    is_square = sum(heights) == run[0].width
    short = [table for table in run if table.height <= min(GROUP, table.width - 1) and not table.has_row_labels]
    if len(run) == 1 or not (short or is_square):
        return run
    is_one = len(run) == 2 and (max(heights) < run[0].width or (min(heights) > 1 and max(heights) > run[0].width))
    is_stray = min(heights) < SMALLEST and (is_square or is_one)  # as so few rows are no board
    are_halves = len(run) == 2 and heights[0] == heights[1]  # which may as well be two wide boards
    if is_stray or (is_square and max(heights) <= GROUP and not are_halves):
        return [_joined(run)]
    below = next((table for table in short[:1] if table is not run[0]), run[1])
    raise below.lines[0].error(_("the gap above may lie within a board or part two; delete it, or type a title in it"))


def _joined(tables: list[Table]) -> Table:
    return as_table([line for table in tables for line in table.lines], tables[0].is_sheet)


def _without_frame(lines: list[Line], has_size: bool) -> list[Line]:
    barred = [line for line in lines if line.separator == "|"]
    if any(row.kind != "rule" and (len(row.fields) < 3 or row.fields[0] or row.fields[-1]) for row in barred):
        return lines
    if barred and all(row.kind != "rule" and "||" in row.text and len(row.fields) == len(barred) for row in barred):
        if has_size:
            return lines
        raise barred[0].error(
            _("the outer bars may be a frame or stand beside open cells; put the size above the board")
        )
    return [line._replace(fields=line.fields[1:-1]) if line.separator == "|" else line for line in lines]


def _is_sheet(rows: list[Line]) -> bool:
    """Whether empty fields are the open cells. A few dashes among many of those may as well be blocks."""
    fields = [field for row in rows for field in row.fields]
    cells = [
        field for field in fields if set(field) <= TYPED.keys() and not re.fullmatch(r"-?[0-9]+\.?[0-9]+|-1", field)
    ]
    symbols = "".join(cells)
    empty = fields.count("")
    if not (OPEN_SYMBOLS - {"-"}).isdisjoint(symbols) or symbols.count("-") > min(empty, (len(fields) - empty) / 3):
        return False
    if any(row.separator and row.text.count("|") != 2 for row in rows):
        return empty > 0 or len(symbols) == len(cells)
    spaced = [row for row in rows if " " in row.text.rstrip()]
    layouts = {re.sub(r"\S", "#", row.text.rstrip()) for row in rows}
    if spaced and len(cells) == len(fields) and (len(layouts) > 1 or set(symbols).isdisjoint("*+o")):
        raise spaced[0].error(_("spaces cannot stand for open cells; type '.' for each"))
    return False
