"""Animates drawings of one board as a GIF, each with its sentences underneath."""

import textwrap
from collections.abc import Iterable
from typing import BinaryIO

import cv2
import numpy as np
from PIL import GifImagePlugin, Image, ImageDraw, ImageFont

from vision.arrays import Pixels
from vision.drawing.figures import Figure
from vision.drawing.placing import placed
from vision.drawing.raster import paint
from vision.files.save import as_pillow
from vision.grids.lattice import Lattice

LARGEST_FRAME_CELL, SMALLEST_FRAME_CELL, LONGEST_FRAME = 56, 14, 900  # pixels
NARROWEST = 560  # pixels, so that the sentences have room
TYPE_SIZE, LINE_HEIGHT, PADDING = 18, 24, 14  # pixels
MILLISECONDS_A_LETTER, SHORTEST_PAUSE, LONGEST_PAUSE = 45, 2000, 40_000


def write_walkthrough(
    file: BinaryIO, pixels: Pixels, lattice: Lattice, texts: list[list[str]], drawings: Iterable[list[Figure]]
) -> None:
    """`texts` has the lines for each drawing."""
    board, flat = _straightened(pixels, lattice)
    width = max(board.shape[1], NARROWEST)
    letters = int((width - 2 * PADDING) / (TYPE_SIZE * 0.52))
    captions = [_wrapped(lines, letters) for lines in texts]
    size = (width, board.shape[0] + LINE_HEIGHT * max(map(len, captions)) + 2 * PADDING)
    font = ImageFont.load_default(TYPE_SIZE)
    for shown, (caption, figures) in enumerate(zip(captions, drawings, strict=True)):
        drawn, frame = board.copy(), Image.new("RGB", size, "white")
        paint(drawn, placed(figures, flat))
        frame.paste(as_pillow(drawn), ((width - board.shape[1]) // 2, 0))
        for index, line in enumerate(caption):
            ImageDraw.Draw(frame).text((PADDING, board.shape[0] + PADDING + index * LINE_HEIGHT), line, "black", font)
        # Frame by frame, because Pillow's own `save_all` holds every frame in memory.
        frame = frame.quantize(256, Image.Quantize.FASTOCTREE)
        if not shown:
            file.writelines(GifImagePlugin.getheader(frame, info={"loop": 0})[0])
        pause = min(max(MILLISECONDS_A_LETTER * sum(map(len, caption)), SHORTEST_PAUSE), LONGEST_PAUSE)
        file.writelines(GifImagePlugin.getdata(frame, duration=pause, include_color_table=True))
    file.write(b";")


def _wrapped(lines: list[str], letters: int) -> list[str]:
    return [row for line in lines for row in textwrap.wrap(line, letters, subsequent_indent="    ")]


def _straightened(pixels: Pixels, lattice: Lattice) -> tuple[Pixels, Lattice]:
    """The user's own board, flat and upright, in a margin of one cell."""
    rows, columns = lattice.shape
    cell = max(SMALLEST_FRAME_CELL, min(LARGEST_FRAME_CELL, LONGEST_FRAME // (max(rows, columns) + 2))) // 2 * 2
    x, y = cv2.split(lattice.widened(1).pixel_map(2 * cell))
    large = cv2.remap(pixels, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_CONSTANT, borderValue=(255, 255, 255))
    corners = np.array([(1, 1), (columns + 1, 1), (columns + 1, rows + 1), (1, rows + 1)]) * cell - 0.5
    return cv2.resize(large, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA), Lattice.from_corners(
        corners, rows, columns
    )
