"""Animates a walk-through as a GIF, with each step's sentences under the board.

All frames share one palette, and each holds only the pixels that differ from the frame before.
"""

import textwrap
from typing import BinaryIO

import cv2
import numpy as np
from PIL import GifImagePlugin, Image, ImageDraw

from vision.arrays import Pixels
from vision.drawing import sprites
from vision.drawing.figures import Coordinates, Figure, Slide
from vision.drawing.lettering import font
from vision.drawing.placing import placed
from vision.drawing.raster import paint
from vision.files.save import as_pillow
from vision.grids.lattice import Lattice

LARGEST_FRAME_CELL = 56  # pixels
SMALLEST_FRAME_CELL = 14  # pixels
LONGEST_FRAME = 900  # pixels
NARROWEST = 620  # pixels, so that the sentences have room
TYPE_SIZE = 16  # pixels
LINE_HEIGHT = 22  # pixels
PADDING = 14  # pixels
LETTER_WIDTH = 0.56  # of the type size, with some to spare
MILLISECONDS_A_LETTER = 45
SHORTEST_PAUSE = 2000
LONGEST_PAUSE = 40_000
# The palette: the board's colours, then the greys of the type from white to black, and last "as it was".
PALETTE_COLOURS = 247
GREYS = 8
UNCHANGED = 255
KEEP_FRAME = 1  # the GIF's disposal method: the next frame is drawn over this one


def write_animation(
    file: BinaryIO, pixels: Pixels, lattice: Lattice, standing: list[Figure], slides: list[Slide]
) -> None:
    """The standing figures are in every frame."""
    board, flat = _straightened(pixels, lattice)
    paint(board, placed([*standing, Coordinates()], flat))
    width = max(board.shape[1], NARROWEST)
    captions = [_wrapped(slide, int((width - 2 * PADDING) / (TYPE_SIZE * LETTER_WIDTH))) for slide in slides]
    height = len(board) + LINE_HEIGHT * max(map(len, captions)) + 2 * PADDING
    palette = _palette(board, flat, slides)
    left = (width - board.shape[1]) // 2
    before = np.full((height, width), UNCHANGED, np.uint8)
    screen = Image.new("P", (width, height))
    screen.putpalette([*(palette.getpalette() or []), *np.linspace(255, 0, GREYS).astype(int).repeat(3), 0, 0, 0])
    file.writelines(GifImagePlugin.getheader(screen, info={"loop": 0})[0])
    for slide, caption in zip(slides, captions, strict=True):
        paint(board, placed(slide.settled, flat))
        drawn = board.copy()
        paint(drawn, placed(slide.passing, flat))
        frame = np.full_like(before, PALETTE_COLOURS)
        indices = as_pillow(drawn).quantize(palette=palette, dither=Image.Dither.NONE)
        frame[: len(board), left : left + board.shape[1]] = np.asarray(indices)
        _write(frame[len(board) :], caption)
        pause = min(max(MILLISECONDS_A_LETTER * sum(map(len, caption)), SHORTEST_PAUSE), LONGEST_PAUSE)
        # Frame by frame, because Pillow's own `save_all` holds every frame in memory.
        changes = Image.fromarray(np.where(frame == before, np.uint8(UNCHANGED), frame))
        file.writelines(GifImagePlugin.getdata(changes, duration=pause, transparency=UNCHANGED, disposal=KEEP_FRAME))
        before = frame
    file.write(b";")


def _palette(board: Pixels, lattice: Lattice, slides: list[Slide]) -> Image.Image:
    """From the board as it begins and ends, and as some of the steps show it."""
    ended = board.copy()
    stepped = board.copy()
    paint(ended, placed([figure for slide in slides for figure in slide.settled], lattice))
    paint(stepped, placed([figure for slide in slides[:: len(slides) // 40 + 1] for figure in slide.passing], lattice))
    # A symbol that only one step has must not lose its colour.
    inks = np.resize(np.array(sprites.INKS, np.uint8).repeat(2, 0), (60, board.shape[1], 3))
    found = as_pillow(np.vstack([board, ended, stepped, inks])[::2, ::2]).quantize(
        PALETTE_COLOURS, Image.Quantize.MEDIANCUT
    )
    palette = Image.new("P", (1, 1))
    palette.putpalette(np.resize(np.array(found.getpalette(), np.uint8), 3 * PALETTE_COLOURS).tobytes())
    return palette


def _wrapped(slide: Slide, letters: int) -> list[str]:
    return [row for line in (slide.title, *slide.lines) for row in textwrap.wrap(line, letters, subsequent_indent="  ")]


def _write(strip: Pixels, caption: list[str]) -> None:
    ink = Image.new("L", (strip.shape[1], LINE_HEIGHT * len(caption) + PADDING))
    for index, line in enumerate(caption):
        ImageDraw.Draw(ink).text((PADDING, PADDING + index * LINE_HEIGHT), line, 255, font(TYPE_SIZE))
    strip[: ink.height] += np.asarray(ink) // (256 // GREYS)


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
