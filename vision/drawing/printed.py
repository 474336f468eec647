"""A board as lines and type on a PDF's page."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import product

import numpy as np
from reportlab.pdfgen.canvas import Canvas

from solver import Board
from solver.board import BLOCK, CROSS, LAMP, OPEN
from vision.drawing.typesetting import BOLD, REGULAR
from vision.grids.lattice import Lattice

# In cells
LINE = 0.025
FRAME = 0.07
CLUE_SIZE = 0.62
NUMBER_SIZE = 0.5
LAMP_RADIUS = 0.3
CROSS_ARM = 0.15
NUMBERS_ROOM = 0.9  # on the left and above
BLOCK_GREY = 0.08
LINE_GREY = 0.4
NUMBER_GREY = 0.3


@dataclass(frozen=True)
class Excerpt:
    """The part of a board that is shown."""

    rows: range
    columns: range

    @classmethod
    def whole(cls, board: Board) -> "Excerpt":
        return cls(range(board.height), range(board.width))


def in_cells(board: Board) -> Lattice:
    """The lattice for strokes that go on a printed board."""
    return Lattice(np.stack(np.meshgrid(np.arange(board.width + 1.0), np.arange(board.height + 1.0)), -1))


@contextmanager
def printed(
    canvas: Canvas, board: Board, excerpt: Excerpt, corner: tuple[float, float], cell: float, is_numbered: bool
) -> Iterator[None]:
    """Prints it with its top left at the corner. Inside, the canvas counts in cells and is clipped to the excerpt."""
    rows = excerpt.rows
    columns = excerpt.columns
    canvas.saveState()
    canvas.transform(cell, 0, 0, -cell, corner[0] - columns.start * cell, corner[1] + rows.start * cell)
    if is_numbered:
        _numbers(canvas, excerpt)
    visible = canvas.beginPath()
    visible.rect(columns.start - FRAME, rows.start - FRAME, len(columns) + 2 * FRAME, len(rows) + 2 * FRAME)
    canvas.clipPath(visible, stroke=False)
    _cells(canvas, board, excerpt)
    canvas.setLineWidth(FRAME)
    canvas.rect(0, 0, board.width, board.height)  # so a side where the board goes on has no frame
    yield
    canvas.restoreState()


def _cells(canvas: Canvas, board: Board, excerpt: Excerpt) -> None:
    rows = excerpt.rows
    columns = excerpt.columns
    values = {cell: board[cell] for cell in product(rows, columns) if board[cell] != OPEN}
    canvas.setFillGray(BLOCK_GREY)
    for (r, c), value in values.items():
        if value == LAMP:
            canvas.circle(c + 0.5, r + 0.5, LAMP_RADIUS, stroke=False, fill=True)
        elif value != CROSS:
            canvas.rect(c, r, 1, 1, stroke=False, fill=True)
    canvas.setStrokeGray(LINE_GREY)
    canvas.setLineWidth(LINE)
    canvas.grid(range(columns.start, columns.stop + 1), range(rows.start, rows.stop + 1))
    canvas.setStrokeGray(BLOCK_GREY)
    canvas.setLineWidth(2 * LINE)
    canvas.setFillGray(1)
    for (r, c), value in values.items():
        if value == CROSS:
            for rise in (-CROSS_ARM, CROSS_ARM):
                canvas.line(c + 0.5 - CROSS_ARM, r + 0.5 + rise, c + 0.5 + CROSS_ARM, r + 0.5 - rise)
        elif value not in (LAMP, BLOCK):
            _centred(canvas, value, c + 0.5, r + 0.5, BOLD, CLUE_SIZE)


def _numbers(canvas: Canvas, excerpt: Excerpt) -> None:
    canvas.setFillGray(NUMBER_GREY)
    for r in excerpt.rows:
        _centred(canvas, str(r + 1), excerpt.columns.start - 0.55, r + 0.5, REGULAR, NUMBER_SIZE)
    for c in excerpt.columns:
        _centred(canvas, str(c + 1), c + 0.5, excerpt.rows.start - 0.45, REGULAR, NUMBER_SIZE)


def _centred(canvas: Canvas, digits: str, x: float, y: float, font: str, size: float) -> None:
    text = canvas.beginText()
    text.setFont(font, size)
    # The right way up, on a canvas whose y runs down. A digit is 0.73 of its type size high.
    text.setTextTransform(1, 0, 0, -1, x - canvas.stringWidth(digits, font, size) / 2, y + 0.365 * size)
    text.textOut(digits)
    canvas.drawText(text)
