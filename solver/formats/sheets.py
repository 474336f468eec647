"""Says which of a spreadsheet's empty rows and columns are open cells. It writes its spare ones just the same."""

from solver.board import BoardError
from solver.formats.gaps import GROUP
from solver.formats.lines import Line, holds_word
from solver.formats.table import SMALLEST, Table, leading
from solver.language import N_, _

_ROWS = N_("if the empty rows from here on are spare, delete them; if they are open cells, put {size} above the board")
_COLUMN = N_("if the empty column {column} is spare, delete it; if it is open cells, put {size} above the board")
_BETWEEN = N_("if this empty row parts two boards, type a title in it; if it is open cells, put {size} above the board")
_BESIDE = N_("if boards stand side by side here, put one under the other; if it is one board, put {size} above it")


def without_notes(lines: list[Line]) -> list[Line]:
    """Words beside a square's rows, beyond an empty column, are no cells."""
    side = len(lines)
    beyond = [field for line in lines for field in line.fields[side + 1 :] if field]
    if beyond and all(map(holds_word, beyond)) and not any(any(line.fields[side : side + 1]) for line in lines):
        return [line._replace(fields=line.fields[:side]) for line in lines]
    return lines


def squares(table: Table, has_one_below: bool) -> list[Table]:
    """Its squares, if an empty row parts each from the next, which may lie below a title. Otherwise itself."""
    side = table.width
    starts = range(0, table.height, side + 1)
    has_gap_below = has_one_below and table.height % (side + 1) == 0 and any(table.columns[-1])
    are_apart = not any(any(row.fields) for row in table.rows[side :: side + 1])
    is_unlike_one_board = side > GROUP or len(starts) > 2
    if not (are_apart and is_unlike_one_board and (has_gap_below or starts[-1] + side == table.height)):
        return [table]
    found = [table.sliced(slice(start, start + side)) for start in starts]
    return found if all(any(map(any, each.columns)) for each in found) and not table.has_row_labels else [table]


def cut_to_size(table: Table, size: tuple[int, int]) -> Table:
    """Less what is spare, if that gives it the size. Otherwise as it is."""
    top, bottom, left, right = _margins(table)
    for height, width in sorted((size, size[::-1]), key=lambda each: each != (table.height, table.width)):
        down = table.height - height
        across = table.width - width
        if 0 <= down <= top + bottom and 0 <= across <= left + right:
            if (top and bottom and 0 < down < top + bottom) or (left and right and 0 < across < left + right):
                message = _("the board's {size} cells may lie in more than one place; delete what is spare")
                raise table.rows[0].error(message.format(size=f"{height}x{width}"))
            r = min(top, down)
            c = min(left, across)
            return table.sliced(slice(r, r + height), slice(c, c + width))
    return table


def check_margins(table: Table, follows_title: bool, precedes_title: bool) -> None:
    """Empty outer lines are open cells in a square, and where the opposite side has as many."""
    top, bottom, left, right = _margins(table)
    excess = table.height - table.width
    rows = table.rows
    is_shifted = (top - bottom) * (left - right) > 0  # as a smaller square is that starts at B2
    is_lopsided = max(abs(top - bottom), abs(left - right)) >= SMALLEST and table.height - top - bottom > SMALLEST
    if not excess and not (table.height > SMALLEST + 1 and (is_shifted or is_lopsided)):
        return
    is_spare_above = top > bottom or (top and follows_title)
    is_spare_below = bottom > top or (bottom and precedes_title) or 0 < excess <= bottom
    if (left != right or 0 < -excess <= right) and (excess < 0 or not (is_spare_above or is_spare_below)):
        raise _refusal(table, rows[0], _COLUMN, 1 if left > right else table.width)
    if is_spare_above or is_spare_below:
        raise _refusal(table, rows[0 if is_spare_above else -bottom], _ROWS)
    empty = [row for row in rows[SMALLEST:-SMALLEST] if not any(row.fields)]
    if excess > 0 and empty and not table.has_row_labels:
        raise _refusal(table, empty[0], _BETWEEN)
    has_gutter = not table.has_column_labels and not all(map(any, table.columns[SMALLEST:-SMALLEST]))
    if table.width > 2 * table.height and has_gutter:
        raise side_by_side(table)


def empty_last_column(table: Table) -> BoardError:
    return _refusal(table, table.rows[0], _COLUMN, table.width + 1)


def frame_or_cells(table: Table) -> BoardError:
    return _refusal(table, table.rows[0], _COLUMN, 1)


def side_by_side(table: Table) -> BoardError:
    return _refusal(table, table.rows[0], _BESIDE)


def _refusal(table: Table, line: Line, message: str, column: int = 0) -> BoardError:
    return line.error(_(message).format(size=f"{table.height}x{table.width}", column=column))


def _margins(table: Table) -> tuple[int, int, int, int]:
    """How many empty lines are at the top, bottom, left and right, and have no label."""
    rows = [table.has_row_labels or any(row.fields) for row in table.rows]
    columns = [table.has_column_labels or any(column) for column in table.columns]
    return leading(rows), leading(rows[::-1]), leading(columns), leading(columns[::-1])
