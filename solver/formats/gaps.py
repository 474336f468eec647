"""Parts the rows between two titles into tables, at blank lines and rules."""

from contextlib import suppress
from itertools import groupby, pairwise
from typing import NamedTuple

from solver.board import BoardError
from solver.formats.labels import column_labels
from solver.formats.lines import Line
from solver.formats.table import SMALLEST, as_table
from solver.language import _

GROUP = 5  # rows; the most that people set apart within one board
WIDEST = 8  # of the gaps that are told apart


class Paragraph(NamedTuple):
    lines: list[Line]
    gap: int  # how wide the one above it is
    height: int
    width: int
    is_labelled: bool

    @property
    def is_whole(self) -> bool:
        """Whether it looks like all of a board, and not like a few of its rows."""
        return self.height > GROUP or self.height >= max(self.width, 2) or self.is_labelled


def parted(lines: list[Line], is_sheet: bool, size: tuple[int, int] | None) -> list[list[Line]]:
    """The rows of each table. The size is that of the first."""
    rows = [line for line in lines if line.kind in ("row", "empty")]
    if rows[-1].number - rows[0].number < len(rows):  # no gap
        return [rows]
    with suppress(BoardError):
        if as_table(rows, is_sheet).has_row_labels:  # one run of them goes through all the gaps
            return [rows]
    paragraphs = _paragraphs(lines, is_sheet)
    first = list[Line]()
    if size:
        height = size[1] if paragraphs[0].width == size[0] else size[0]
        paragraphs.reverse()
        while paragraphs and height > 0:
            height -= paragraphs[-1].height
            first += paragraphs.pop().lines
        paragraphs.reverse()
    runs = [list(run) for _width, run in groupby(paragraphs, lambda each: each.width)]
    return [first] * bool(first) + [table for run in runs for table in _tables(run)]


def _paragraphs(lines: list[Line], is_sheet: bool) -> list[Paragraph]:
    """A ruled line with joints lies within a table, and is no gap unless another follows it."""
    groups: list[tuple[int, list[Line]]] = []
    gap = 0
    for before, line in pairwise([lines[0], *lines]):
        if line.kind == "blank":
            gap += 2
        elif line.kind == "rule":
            gap += before.kind == "rule" or set(line.text).isdisjoint("|+")
        else:
            is_under_labels = groups and len(groups[-1][1]) == 1 and len(column_labels(groups[-1][1][0].fields)) > 3
            if not groups or (gap and not is_under_labels):
                groups.append((min(gap, WIDEST), []))
            groups[-1][1].append(line)
            gap = 0
    tables = [as_table(rows, is_sheet) for _gap, rows in groups]
    return [
        Paragraph(rows, gap, table.height, table.width, table.has_row_labels and table.has_column_labels)
        for (gap, rows), table in zip(groups, tables, strict=True)
    ]


def _tables(run: list[Paragraph]) -> list[list[Line]]:
    """Of paragraphs that are equally wide."""
    rows = [line for paragraph in run for line in paragraph.lines]
    heights = [paragraph.height for paragraph in run]
    is_square = sum(heights) == run[0].width
    are_whole = [paragraph.is_whole for paragraph in run]
    if len(run) == 1 or (is_square and not all(are_whole)):
        return [rows]
    if all(are_whole) and not is_square:
        return [paragraph.lines for paragraph in run]
    widest = max(paragraph.gap for paragraph in run[1:])
    cuts = [index for index, paragraph in enumerate(run) if index and paragraph.gap == widest]
    if len(cuts) < len(run) - 1:  # the narrower gaps lie within what the widest ones part
        pieces = [run[start:end] for start, end in pairwise([0, *cuts, len(run)])]
        inner = [_tables(piece) for piece in pieces]
        merged = [
            piece[0]._replace(lines=lines, height=len(lines), gap=widest)
            for piece, tables in zip(pieces, inner, strict=True)
            for lines in tables
        ]
        return _tables(merged)
    has_one_board = len(run) == 2 and min(heights) < SMALLEST and max(heights) < run[0].width
    if max(heights) == 1 or has_one_board:  # the first is double spacing
        return [rows]
    short = are_whole.index(False) if not all(are_whole) else 1
    message = _("the gap above may lie within a board or part two; delete it, or type a title in it")
    raise run[max(short, 1)].lines[0].error(message)
