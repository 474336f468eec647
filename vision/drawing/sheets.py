"""Lays titled boards out on pages, in their order, and several to a page where they fit."""

from dataclasses import dataclass, field
from typing import NamedTuple

from reportlab.lib.units import mm

from solver import Board
from vision.drawing.figures import Coordinates, Figure
from vision.drawing.paper import MARGIN, Paper
from vision.drawing.placing import placed
from vision.drawing.printed import NUMBERS_ROOM, Excerpt, in_cells, printed
from vision.drawing.typesetting import put, shortened
from vision.drawing.vector import draw

MOST_UNEVEN = 2.5  # heights in one row; beyond that it no longer reads as a row
WORTH_SHRINKING = 0.85  # of its size that a row must keep, to be one of three on a page
WORTH_TURNING = 1.15  # how much larger its cells must get, for a wide board to have a page on its side


@dataclass(frozen=True)
class Panel:
    board: Board  # its marks are printed too
    title: str
    note: str = ""  # in small type, under the title
    figures: list[Figure] = field(default_factory=list)

    @property
    def is_numbered(self) -> bool:
        return any(isinstance(figure, Coordinates) for figure in self.figures)

    @property
    def size(self) -> tuple[float, float]:
        """Its width and height, in cells."""
        numbers = NUMBERS_ROOM * self.is_numbered
        return self.board.width + numbers, self.board.height + numbers


class Scale(NamedTuple):
    """In points. Only a board that would not fit a page gets cells under the smallest."""

    smallest_cell: float
    largest_cell: float
    most_abreast: int
    title_size: float
    heading: float  # the room over a board
    gap: float


FOR_PENCIL = Scale(7.5 * mm, 11 * mm, 2, 12, 11 * mm, 11 * mm)
FOR_COPYING = Scale(5 * mm, 8 * mm, 3, 10, 10 * mm, 10 * mm)
COMPACT = Scale(3.6 * mm, 5 * mm, 4, 9, 6 * mm, 9 * mm)


def lay_out(paper: Paper, head: str, panels: list[Panel], scale: Scale, goes_on: bool = False) -> list[float]:
    """Begins on a new page, unless it `goes_on` under what is there. Gives the size of each board's cells."""
    cells = list[float]()
    on_page = dict[tuple[float, float], float]()  # the cell of each size of board, since like boards should look alike
    while len(cells) < len(panels):
        waiting = panels[len(cells) : len(cells) + scale.most_abreast]
        is_sideways = _is_better_sideways(paper, waiting[0], scale)
        can_go_on = (cells or goes_on) and not is_sideways and not paper.is_sideways
        row = _next_row(paper, waiting, scale) if can_go_on else []
        if not row or any(cell < on_page.get(panel.size, 0) for panel, cell in zip(waiting, row, strict=False)):
            paper.new_page(head, is_sideways)
            on_page.clear()
            row = _next_row(paper, waiting, scale) or [_cell(waiting[0], *paper.space(is_sideways), scale)]
        row = [on_page.setdefault(panel.size, cell) for panel, cell in zip(waiting, row, strict=False)]
        _print_row(paper, list(zip(waiting, row, strict=False)), scale)
        cells += row
    return cells


def _is_better_sideways(paper: Paper, panel: Panel, scale: Scale) -> bool:
    upright, sideways = (_cell(panel, *paper.space(turned), scale) for turned in (False, True))
    return upright < scale.smallest_cell and sideways > WORTH_TURNING * upright


def _next_row(paper: Paper, panels: list[Panel], scale: Scale) -> list[float]:
    """It keeps to half a page if it can, or to a third if that costs little, to leave room for more."""
    width, height = paper.space(paper.is_sideways)
    half = min((height - scale.gap) / 2, paper.height_left)
    row = max(_row(panels, width, half, scale), _row(panels, width, paper.height_left, scale), key=len)
    lower = _row(panels, width, min((height - 2 * scale.gap) / 3, paper.height_left), scale)
    return lower if row and len(lower) == len(row) and min(lower) >= WORTH_SHRINKING * min(row) else row


def _cell(panel: Panel, width: float, height: float, scale: Scale) -> float:
    return min(width / panel.size[0], (height - scale.heading) / panel.size[1], scale.largest_cell)


def _row(panels: list[Panel], width: float, height: float, scale: Scale) -> list[float]:
    """The cells of as many of the first panels as fit side by side."""
    for count in range(len(panels), 0, -1):
        cells = [_cell(panel, _share(width, count, scale), height, scale) for panel in panels[:count]]
        heights = [panel.size[1] * cell for panel, cell in zip(panels, cells, strict=False)]
        if min(cells) >= scale.smallest_cell and max(heights) <= MOST_UNEVEN * min(heights):
            return cells
    return []


def _share(width: float, count: int, scale: Scale) -> float:
    return (width + scale.gap) / count - scale.gap


def _print_row(paper: Paper, row: list[tuple[Panel, float]], scale: Scale) -> None:
    canvas = paper.canvas
    width = paper.space(paper.is_sideways)[0]
    widest = max(panel.size[0] * cell for panel, cell in row)
    # A last row that is not full keeps to the columns of the rows above it.
    columns = max(len(row), min(scale.most_abreast, int((width + scale.gap) / (widest + scale.gap))))
    share = _share(width, columns, scale)
    note_size = 0.7 * scale.title_size
    for index, (panel, cell) in enumerate(row):
        left = MARGIN + index * (share + scale.gap)
        baseline = paper.top - scale.title_size
        put(canvas, shortened(panel.title, scale.title_size, share), left, baseline, scale.title_size)
        put(canvas, shortened(panel.note, note_size, share), left, baseline - 1.4 * note_size, note_size)
        inset = NUMBERS_ROOM * cell * panel.is_numbered
        corner = left + inset, paper.top - scale.heading - inset
        with printed(canvas, panel.board, Excerpt.whole(panel.board), corner, cell, panel.is_numbered):
            draw(canvas, placed([f for f in panel.figures if not isinstance(f, Coordinates)], in_cells(panel.board)))
    paper.top -= scale.heading + max(panel.size[1] * cell for panel, cell in row) + 0.7 * scale.gap
