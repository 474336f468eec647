"""Draws a typed board from nothing."""

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from solver import Board
from solver.board import OPEN
from vision.arrays import Pixels
from vision.drawing.raster import paint
from vision.drawing.strokes import stamps
from vision.files.limits import check_picture
from vision.grids.lattice import Lattice

LARGEST_DRAWN_CELL, SMALLEST_DRAWN_CELL = 72, 20  # pixels
WIDTH = 1600  # pixels; cells shrink to fit this
PAPER, INK, LINE = (250, 253, 255), (38, 32, 30), (175, 170, 168)  # blue, green, red


def clean_boards(boards: list[Board]) -> tuple[Pixels, list[Lattice]]:
    """One above the other."""
    check_picture(WIDTH, sum((board.height + 2) * _cell_size(board) for board in boards))
    drawn = [clean_board(board) for board in boards]
    tops = np.cumsum([0, *(len(pixels) for pixels, _ in drawn)])
    page = np.full((tops[-1], max(pixels.shape[1] for pixels, _ in drawn), 3), PAPER, np.uint8)
    for (pixels, _), top in zip(drawn, tops, strict=False):
        page[top : top + len(pixels), : pixels.shape[1]] = pixels
    return page, [Lattice(lattice.nodes + np.array([0, top])) for (_, lattice), top in zip(drawn, tops, strict=False)]


def _cell_size(board: Board) -> int:
    return max(SMALLEST_DRAWN_CELL, min(LARGEST_DRAWN_CELL, WIDTH // (max(board.height, board.width) + 2)))


def clean_board(board: Board) -> tuple[Pixels, Lattice]:
    """The puzzle and the player's marks, in a margin of one cell."""
    cell = _cell_size(board)
    right, bottom = (board.width + 1) * cell, (board.height + 1) * cell
    image = Image.new("RGB", (right + cell, bottom + cell), PAPER)
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(cell * 0.68)
    for r, row in enumerate(board.rows, 1):
        for c, value in enumerate(row, 1):
            pen.rectangle((c * cell, r * cell, (c + 1) * cell, (r + 1) * cell), PAPER if value == OPEN else INK, LINE)
            if value.isdigit():
                pen.text(((c + 0.5) * cell, (r + 0.5) * cell), value, PAPER, font, "mm", stroke_width=cell // 50)
    frame = max(2, cell // 20)
    pen.rectangle((cell - frame + 1, cell - frame + 1, right + frame - 1, bottom + frame - 1), None, INK, frame)
    corners = np.array([(cell, cell), (right, cell), (right, bottom), (cell, bottom)])
    pixels, lattice = np.array(image), Lattice.from_corners(corners, board.height, board.width)
    paint(pixels, [stamps(lattice, "lamp", board.lamps), stamps(lattice, "cross", board.crosses)])
    return pixels, lattice
