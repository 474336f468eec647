"""Reads boards as people type them, by the grammar in docs/formats.md.

text  = { title | gap | board }
board = [ number ] [ size ] [ column labels ] row { [ gap ] row }
row   = [ row label ] cell { cell }
"""

import re
from itertools import groupby, pairwise
from typing import NamedTuple

from solver.board import Board, BoardError
from solver.formats.doubts import NUMBER, SMALLEST, SURE_TITLE, check_rows, check_title, may_be_numbered
from solver.formats.labels import is_header, without_labels
from solver.formats.lines import Line, classify
from solver.formats.parsed import Parsed
from solver.formats.symbols import TYPED
from solver.formats.table import Row, cut_into_cells, typed_board, usual_width
from solver.language import _

_SIZE = re.compile(r"\s*([0-9]{1,9})(?:\s*[x×,;]\s*|\s+)([0-9]{1,9})[\s,;]*", re.IGNORECASE)


class _Table(NamedTuple):
    lines: list[Line]  # as typed
    rows: list[Row]  # without the size and the labels
    size: tuple[int, int] | None  # as stated

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), usual_width(self.rows)

    @property
    def has_its_size(self) -> bool:
        return self.size is not None and sorted(self.size) == sorted(self.shape)

    @property
    def is_whole(self) -> bool:
        """Whether it looks like all of a board, and not like a few of its rows."""
        height, width = self.shape
        return self.has_its_size or (self.size is None and height >= max(width, SMALLEST))


def to_text(board: Board) -> str:
    """Board text, with a size line where an outer row or column could be taken for a number."""
    text = str(board)
    return f"{board.height}x{board.width}\n{text}" if has_number_at_end(text.split()) else text


def has_number_at_end(rows: list[str]) -> bool:
    is_large_enough = min(len(rows), len(rows[0])) >= SMALLEST
    return is_large_enough and (may_be_numbered(rows) or any(NUMBER.fullmatch(row) for row in (rows[0], rows[-1])))


def parse_typed(texts: list[str]) -> Parsed:
    warnings: list[str] = []
    items: list[Line | _Table] = []  # titles and tables, in order
    for is_title, group in groupby(classify(texts), lambda line: line.kind == "title" and not is_header(line)):
        lines = list(group)
        items += lines if is_title else _split_at_gaps(lines, warnings)

    boards, titles = [], {}
    earlier = None
    for before, table, after in zip([None, *items], items, [*items[1:], None], strict=False):
        if isinstance(table, _Table):
            above, below = (item if isinstance(item, Line) else None for item in (before, after))
            boards.append(_read(table, above, below, warnings))
            title = texts[above.number - 1].strip(" \t,;|#") if above else ""
            if title[:1].isalnum():  # unlike a fence or an underline
                titles[len(boards)] = title
            if earlier and above and _may_be_one_board(earlier, above, table):
                warnings.append(_("line {line} was read as the title of another board").format(line=above.number))
            earlier = table
    if not boards:
        raise BoardError(_("the text holds no board; type one row a line, with '.' for open, '#' for a block and 0-4"))
    return Parsed(boards, warnings, titles)


def _may_be_one_board(first: _Table, title: Line, second: _Table) -> bool:
    is_alike = first.shape[1] == second.shape[1]
    return is_alike and not (first.is_whole and second.is_whole) and not SURE_TITLE.match(title.text)


def _read(table: _Table, above: Line | None, below: Line | None, warnings: list[str]) -> Board:
    if not table.rows:
        raise table.lines[0].error(_("this holds no cell; delete it, or type '.' for each open cell"))
    board = typed_board(table.rows, has_size=table.size is not None)
    if table.has_its_size:
        return board
    if table.size:
        stated = f"{table.size[0]}x{table.size[1]}"
        raise table.lines[0].error(
            _("the size is given as {size}, but {height} rows of {width} follow; mend one").format(
                size=stated, height=board.height, width=board.width
            )
        )
    for title in filter(None, (above, below)):
        check_title(title, table.lines)
    warnings += check_rows(table.rows, above, below)
    return board


def _table(lines: list[Line]) -> _Table:
    """Take off what stands above and beside the rows."""
    if len(lines) > 1 and _is_puzzle_number(lines[0], lines[1]):
        lines = lines[1:]
    unsized = _Table(lines, cut_into_cells(without_labels(lines)), None)
    stated = _SIZE.fullmatch(lines[0].text)
    if not stated or len(lines) == 1:
        return unsized
    sized = _Table(lines, cut_into_cells(lines[1:]), (int(stated[1]), int(stated[2])))
    if not sized.has_its_size:
        sized = sized._replace(rows=cut_into_cells(without_labels(lines[1:])))
    first = cut_into_cells(lines)[0].cells
    could_be_a_row = len(first) == unsized.shape[1] and all(cell.text in TYPED for cell in first if cell.text)
    is_typed_alike = len(lines[0].fields) == len(lines[1].fields)
    return unsized if could_be_a_row and is_typed_alike and sized.size != sized.shape else sized


def _is_puzzle_number(line: Line, next_line: Line) -> bool:
    """A number is no row if it has a digit that no clue has, and another length."""
    text = line.text.strip()
    is_number = NUMBER.fullmatch(text) or re.fullmatch(r"#?[0-9]+\.?", text)
    return bool(is_number and re.search("[5-9/]", text)) and len(line.text) != len(next_line.text)


def _is_heading(line: Line, next_line: Line) -> bool:
    return bool(_SIZE.fullmatch(line.text)) or _is_puzzle_number(line, next_line) or is_header(line)


def _split_at_gaps(lines: list[Line], warnings: list[str]) -> list[_Table]:
    """The tables in the lines between two titles."""
    at = [index for index, line in enumerate(lines) if line.kind != "gap"]
    if not at:
        return []
    spacing = min((after - before for before, after in pairwise(at)), default=1)  # 2 in double-spaced text
    parts = [[lines[at[0]]]]
    for before, after in pairwise(at):
        if after - before > spacing and not (len(parts[-1]) == 1 and _is_heading(lines[before], lines[after])):
            parts.append([])
        parts[-1].append(lines[after])

    joined = _table([lines[index] for index in at])
    if len(parts) == 1 or joined.has_its_size:
        return [joined]
    tables = [_table(part) for part in parts]
    could_be_boards = all(len(table.lines) >= SMALLEST for table in tables)
    if could_be_boards and len({table.shape[1] for table in tables}) > 1:
        return tables
    if all(table.is_whole for table in tables):
        if len({table.shape for table in tables}) > 1 and not all(table.size for table in tables):
            warnings.append(_("line {line} was read as the start of another board").format(line=parts[1][0].number))
        return tables
    height, width = joined.shape
    if could_be_boards and height > width:
        raise parts[1][0].error(
            _("this may go on with the board above or start another; close the gap, or add a title")
        )
    warnings.append(
        _("line {line} was read as part of the board above it, in spite of the gap").format(line=parts[1][0].number)
    )
    return [joined]
