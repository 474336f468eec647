"""Cuts boards out of their picture, flat and upright."""

import math

import cv2
import numpy as np

from vision.arrays import Pixels
from vision.grids.lattice import Lattice
from vision.grids.pyramid import Pyramid, scaled

RIM = 0.15  # cells kept around a board, so that its frame shows
SMALLEST_CELL = 32  # pixels; a smaller one is enlarged, for its lamp's sake
LONGEST_SIDE = 4096  # pixels
GAP = 1.5  # cells around each of several boards, which leaves room for its numbers and its notice
WHITE = (255, 255, 255)


def cropped(pixels: Pixels, lattices: list[Lattice]) -> tuple[Pixels, list[Lattice]]:
    """The boards in rows, with cells of one size, and their places there."""
    across = math.ceil(math.sqrt(len(lattices)))
    most_cells = max(max(lattice.shape) for lattice in lattices)
    wanted = min(max(*map(_longest_pitch, lattices), SMALLEST_CELL), LONGEST_SIDE / most_cells / across)
    cell = 2 * math.ceil(wanted / 2)
    rim = round(RIM * cell)
    gap = round(GAP * cell) if len(lattices) > 1 else 0
    pyramid = Pyramid(pixels)
    boards = [_flat(pyramid, lattice, cell, rim) for lattice in lattices]
    step = np.max([board.shape[:2] for board in boards], axis=0) + gap
    height, width = step * (math.ceil(len(boards) / across), across) + gap
    page = np.full((height, width, 3), WHITE, np.uint8)
    places = []
    for index, (board, lattice) in enumerate(zip(boards, lattices, strict=True)):
        top, left = step * divmod(index, across) + gap
        page[top : top + board.shape[0], left : left + board.shape[1]] = board
        rows, columns = lattice.shape
        corners = np.array([(0, 0), (columns, 0), (columns, rows), (0, rows)]) * cell + (left, top) + rim - 0.5
        places.append(Lattice.from_corners(corners, rows, columns))
    return page, places


def _longest_pitch(lattice: Lattice) -> float:
    return float((np.linalg.norm(lattice.axes, axis=1) / 2 / lattice.shape[::-1]).max())


def _flat(pyramid: Pyramid, lattice: Lattice, cell: int, rim: int) -> Pixels:
    halvings = max(0, math.floor(math.log2(lattice.pitch / cell)))  # or fine print would be skipped over
    inner = slice(cell - rim, rim - cell)
    x, y = cv2.split(scaled(lattice.widened(1).pixel_map(cell)[inner, inner], 0.5**halvings))
    return cv2.remap(pyramid.level(halvings), x, y, cv2.INTER_CUBIC, borderValue=WHITE)
