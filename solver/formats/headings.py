"""Takes a table's number, size and labels off its rows."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from solver.board import Board
from solver.formats.labels import is_header, without_labels
from solver.formats.lines import Line
from solver.formats.symbols import TYPED
from solver.formats.table import Row, cut_into_cells, typed_board, usual_width
from solver.language import _

NUMBER = re.compile(
    r"#?[0-9]{1,4}\.?"  # a puzzle's number, a page or a year
    r"|[01]*[2-4][0-9]*"  # a longer one, which no puzzle has as its edge
    r"|[0-9]{4}([-./][0-9]{2}){2}|([0-9]{2}[-./]){2}([0-9]{2}){1,2}|([0-9]{1,2}/){2}[0-9]{2,4}"  # a date
)
_SIZE = re.compile(r'[\s"]*([0-9]{1,9})(?:\s*[x×,;]\s*|\s+)([0-9]{1,9})[\s,;"]*', re.IGNORECASE)


class Table(NamedTuple):
    lines: list[Line]  # as typed
    rows: list[Row]  # without the size and the labels
    size: tuple[int, int] | None  # as stated

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), usual_width(self.rows)

    @property
    def has_its_size(self) -> bool:
        return self.size is not None and sorted(self.size) == sorted(self.shape)

    def board(self) -> Board:
        if not self.rows:
            raise self.lines[0].error(_("this holds no cell; delete it, or type '.' for each open cell"))
        first = self.lines[0]
        if len(self.lines) == 1 and _SIZE.fullmatch(first.text) and "x" in first.text.lower():
            raise first.error(_("this is a size, but no row follows it; type the rows under it"))
        board = typed_board(self.rows, has_size=self.size is not None)
        if self.size and not self.has_its_size:
            message = _("the size is given as {size}, but {height} rows of {width} follow; mend one")
            stated = f"{self.size[0]}x{self.size[1]}"
            raise self.lines[0].error(message.format(size=stated, height=board.height, width=board.width))
        if not self.size and may_be_numbered(board.rows):
            message = _("the first column may be the rows' numbers; delete it, or put a space after each")
            raise self.rows[0].line.error(message)
        return board


def as_table(lines: list[Line]) -> Table:
    if len(lines) > 1 and _is_puzzle_number(lines[0], lines[1]):
        lines = lines[1:]
    unsized = Table(lines, cut_into_cells(without_labels(lines)), None)
    stated = _SIZE.fullmatch(lines[0].text)
    if not stated or len(lines) == 1:
        return unsized
    sized = Table(lines, cut_into_cells(lines[1:]), (int(stated[1]), int(stated[2])))
    if not sized.has_its_size:
        sized = sized._replace(rows=cut_into_cells(without_labels(lines[1:])))
    first = cut_into_cells(lines)[0].cells
    could_be_a_row = len(first) == unsized.shape[1] and all(cell.text in TYPED for cell in first if cell.text)
    is_typed_alike = len(lines[0].fields) == len(lines[1].fields)
    return unsized if could_be_a_row and is_typed_alike and sized.size != sized.shape else sized


def is_size(line: Line) -> bool:
    """For certain, as a spreadsheet's `2,1` is not."""
    return bool(_SIZE.fullmatch(line.text)) and not (line.is_delimited and any(field.text for field in line.fields[1:]))


def is_heading(line: Line, next_line: Line) -> bool:
    return bool(_SIZE.fullmatch(line.text)) or _is_puzzle_number(line, next_line) or is_header(line)


def may_be_numbered(rows: Sequence[str]) -> bool:
    """Whether the first column counts 1, 2, 3, as no puzzle's edge can, and the rest is square."""
    return len(rows[0]) == len(rows) + 1 and [row[0] for row in rows[:3]] == ["1", "2", "3"]


def _is_puzzle_number(line: Line, next_line: Line) -> bool:
    """A number is no row if it has a digit that no clue has, and another length."""
    text = line.text.strip()
    is_number = NUMBER.fullmatch(text) or re.fullmatch(r"#?[0-9]+\.?", text)
    return bool(is_number and re.search("[5-9/]", text)) and len(line.text) != len(next_line.text)
