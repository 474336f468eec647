"""A PDF that is filled from the top of each page down, under a running head."""

from typing import BinaryIO

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import mm

from vision.drawing.typesetting import put, shortened, width_of
from vision.drawing.vector import new_canvas

PAPER_SIZES = {"a4": A4, "letter": LETTER}
MARGIN = 14 * mm  # points, as every length here is
HEAD = 10 * mm
HEAD_SIZE = 11
PAGE_NUMBER_ROOM = 15 * mm
NAME_ROOM = 50 * mm


class Paper:
    def __init__(self, file: BinaryIO, size: str, title: str) -> None:
        self.canvas = new_canvas(file)
        self._size = PAPER_SIZES[size]
        self.canvas.setTitle(title.encode(errors="replace").decode())
        self.top = 0.0  # of what is still empty on this page
        self.is_sideways = self._is_begun = False
        self.name_label = ""  # with one, each new page has a line for a name

    def space(self, is_sideways: bool = False) -> tuple[float, float]:
        """The width and height that an empty page offers."""
        width, height = self._size[::-1] if is_sideways else self._size
        return width - 2 * MARGIN, height - 2 * MARGIN - HEAD

    @property
    def height_left(self) -> float:
        return self.top - MARGIN

    def new_page(self, head: str, is_sideways: bool = False) -> None:
        if self._is_begun:
            self.canvas.showPage()
        self.canvas.setPageSize(self._size[::-1] if is_sideways else self._size)
        width, height = self.space(is_sideways)
        self.top = MARGIN + height
        self.is_sideways = is_sideways
        self._is_begun = True
        baseline = self.top + HEAD - HEAD_SIZE
        room = width - PAGE_NUMBER_ROOM
        if self.name_label:
            room -= self._name_line(MARGIN + room, baseline)
        put(self.canvas, shortened(head, HEAD_SIZE, room), MARGIN, baseline, HEAD_SIZE)
        put(self.canvas, str(self.canvas.getPageNumber()), MARGIN + width, baseline, HEAD_SIZE - 2, anchor=1)

    def _name_line(self, right: float, baseline: float) -> float:
        """Gives the width that it takes."""
        put(self.canvas, self.name_label, right - NAME_ROOM - 2 * mm, baseline, HEAD_SIZE - 2, anchor=1)
        self.canvas.setLineWidth(0.5)
        self.canvas.line(right - NAME_ROOM, baseline, right, baseline)
        return NAME_ROOM + width_of(self.name_label, HEAD_SIZE) + 4 * mm

    def finish(self) -> None:
        self.canvas.save()
