"""Draws a typed board from nothing."""

import numpy as np

from solver import Board
from solver.board import OPEN
from vision.arrays import Pixels
from vision.drawing.figures import Style, Symbols, styled
from vision.drawing.lettering import lettering
from vision.drawing.placing import placed
from vision.drawing.raster import paint
from vision.drawing.sprites import write
from vision.files.limits import check_picture
from vision.grids.lattice import Lattice

LARGEST_DRAWN_CELL = 72  # pixels
SMALLEST_DRAWN_CELL = 20  # pixels
WIDTH = 1600  # pixels; cells shrink to fit this
PAPER = (250, 253, 255)  # blue, green, red
INK = (38, 32, 30)  # blue, green, red
LINE = (175, 170, 168)  # blue, green, red


def clean_boards(boards: list[Board], style: Style) -> tuple[Pixels, list[Lattice]]:
    """One above the other."""
    check_picture(WIDTH, sum((board.height + 2) * _cell_size(board) for board in boards))
    drawn = [clean_board(board, style) for board in boards]
    tops = np.cumsum([0, *(len(pixels) for pixels, _ in drawn)])
    page = np.full((tops[-1], max(pixels.shape[1] for pixels, _ in drawn), 3), PAPER, np.uint8)
    for (pixels, _), top in zip(drawn, tops, strict=False):
        page[top : top + len(pixels), : pixels.shape[1]] = pixels
    return page, [Lattice(lattice.nodes + np.array([0, top])) for (_, lattice), top in zip(drawn, tops, strict=False)]


def _cell_size(board: Board) -> int:
    return max(SMALLEST_DRAWN_CELL, min(LARGEST_DRAWN_CELL, WIDTH // (max(board.height, board.width) + 2)))


def clean_board(board: Board, style: Style = "glow") -> tuple[Pixels, Lattice]:
    """The puzzle and the player's marks, in a margin of one cell."""
    cell = _cell_size(board)
    right = (board.width + 1) * cell
    bottom = (board.height + 1) * cell
    pixels = np.full((bottom + cell, right + cell, 3), PAPER, np.uint8)
    is_block = np.array([list(row) for row in board.rows]) != OPEN
    pixels[cell:bottom, cell:right][is_block.repeat(cell, 0).repeat(cell, 1)] = INK
    pixels[cell:bottom:cell, cell:right] = pixels[cell:bottom, cell:right:cell] = LINE
    frame = max(2, cell // 20)
    ruled = pixels[cell + 1 : bottom, cell + 1 : right].copy()
    pixels[cell - frame + 1 : bottom + frame, cell - frame + 1 : right + frame] = INK
    pixels[cell + 1 : bottom, cell + 1 : right] = ruled
    digits = {clue: lettering(str(clue), cell * 0.66) for clue in set(board.clues().values())}
    for (r, c), clue in board.clues().items():
        write(pixels, digits[clue], ((c + 1.5) * cell, (r + 1.5) * cell), PAPER)
    corners = np.array([(cell, cell), (right, cell), (right, bottom), (cell, bottom)])
    lattice = Lattice.from_corners(corners, board.height, board.width)
    paint(pixels, placed(styled([Symbols("bulb", board.lamps), Symbols("cross", board.crosses)], style), lattice))
    return pixels, lattice
