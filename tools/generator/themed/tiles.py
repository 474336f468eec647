"""Draws a grid of tiles in a theme. It knows nothing of any puzzle's rules."""

from dataclasses import dataclass
from itertools import cycle
from random import Random

import cv2
import numpy as np
from PIL import Image, ImageDraw

from tools.generator.materials import fonts
from tools.generator.materials.marks import Mark, draw_mark
from tools.generator.materials.paint import BLACK, WHITE, Colour, flat, mix, resized, stamp, textured
from tools.generator.materials.patterns import patterned
from tools.generator.themed.themes import Theme
from vision.arrays import Numbers, Pixels

GLOW = (255, 225, 110)


@dataclass(frozen=True)
class Tile:
    fill: Colour
    is_block: bool = False
    text: str = ""
    ink: Colour = BLACK
    note: str = ""  # small print in a corner
    diagonal: bool = False
    mark: Mark | None = None
    mark_shift: tuple[float, float] = (0, 0)
    beams: str = ""  # "-", "|" or both
    shines: bool = False


def draw_grid(rng: Random, tiles: list[list[Tile]], theme: Theme, cell: tuple[int, int], box: int = 0) -> Pixels:
    """The grid without its frame. Every `box`-th line is heavy, as in a sudoku."""
    drawn = {tile: _draw_tile(tile, theme, *cell) for row in tiles for tile in set(row)}
    pixels = np.vstack([np.hstack([drawn[tile] for tile in row]) for row in tiles])
    if theme.texture:
        pixels = textured(rng, pixels, theme.texture, theme.texture_strength)
    if theme.line_width:
        lines = _lines(theme, len(tiles), len(tiles[0]), cell, box)
        if not theme.lines_on_blocks and not theme.block_inset:
            lines *= np.array([[not t.is_block for t in row] for row in tiles]).repeat(cell[1], 0).repeat(cell[0], 1)
        stamp(pixels, lines, theme.line, 0, 0)
    if theme.halo:
        lamps = np.array([[tile.shines for tile in row] for row in tiles], np.float32).repeat(4, 0).repeat(4, 1)
        glow = (255 * theme.halo * cv2.GaussianBlur(lamps, (0, 0), 2.2)).astype(np.uint8)
        stamp(pixels, resized(glow, pixels.shape[1], pixels.shape[0]), GLOW, 0, 0)
    return pixels


def _lines(theme: Theme, rows: int, columns: int, cell: tuple[int, int], box: int) -> Pixels:
    def cover(count: int, pitch: int) -> Numbers:
        at = np.arange(count * pitch) + 0.5
        nearest = np.rint(at / pitch)
        half = theme.line_width * min(cell) / 2 * (1 + 2 * (nearest % box == 0) if box else 1)
        return np.asarray(np.clip(half + 0.5 - abs(at - nearest * pitch), 0, np.minimum(1, 2 * half)), np.float32)

    def dashes(length: int) -> Numbers:
        runs = cycle(theme.dashes or (1, 0))
        pattern = list[int]()
        while len(pattern) < length * 4:
            pattern += [255] * round(next(runs) * min(cell) * 4) + [0] * round(next(runs) * min(cell) * 4)
        return np.asarray(np.reshape(pattern[: length * 4], (-1, 4)).mean(1), np.float32)

    across = cover(columns, cell[0])
    down = cover(rows, cell[1])
    return np.asarray(np.maximum(np.outer(down, dashes(len(across))), np.outer(dashes(len(down)), across)), np.uint8)


def _draw_tile(tile: Tile, theme: Theme, width: int, height: int) -> Pixels:
    pixels = _draw_ground(tile, theme, width, height)
    side = min(width, height)
    pattern = theme.block_pattern if tile.is_block else theme.open_pattern
    if pattern:
        pixels = np.where((pixels == tile.fill).all(-1, keepdims=True), patterned(pixels, pattern), pixels)
    for direction in tile.beams:
        ends = ((0, height // 2), (width, height // 2)) if direction == "-" else ((width // 2, 0), (width // 2, height))
        cv2.line(pixels, *ends, theme.lit or theme.open, max(1, round(side * theme.beams)))
    if tile.diagonal:
        cv2.line(pixels, (0, 0), (width, height), tile.ink, 1, cv2.LINE_AA)
    if tile.text:
        _draw_text(pixels, tile, theme)
    if tile.note:
        glyph = fonts.glyph(theme.font, tile.note)
        glyph = resized(glyph, glyph.shape[1] * side / 190, glyph.shape[0] * side / 190)
        _stamp_centred(pixels, glyph, tile.ink, (0.2 if tile.diagonal else -0.24, -0.27))
    if tile.mark:
        sprite = resized(draw_mark(tile.mark), tile.mark.size * side, tile.mark.size * side)
        _stamp_centred(pixels, sprite[..., 3], sprite[..., :3], tile.mark_shift)
    return pixels


def _draw_text(pixels: Pixels, tile: Tile, theme: Theme) -> None:
    height, width = pixels.shape[:2]
    side = min(width, height)
    ink = tile.ink
    shift = (0, 0) if theme.badge else theme.digit_shift
    if theme.badge and tile.is_block:
        cv2.circle(pixels, (width // 2, height // 2), round(side * 0.42), ink, -1, cv2.LINE_AA)
        ink = tile.fill
    glyph = fonts.glyph(theme.font, tile.text)
    if theme.digit_rows:
        dots = resized(glyph, theme.digit_rows * glyph.shape[1] / glyph.shape[0], theme.digit_rows)
        dots = np.where(dots > 0.3 * dots.max(), 255, 0).astype(np.uint8)
        glyph = cv2.resize(dots, glyph.shape[::-1], interpolation=cv2.INTER_NEAREST)
    scale = min(theme.digit_height * side / max(glyph.shape[0], 40), 0.8 * width / glyph.shape[1])
    glyph = resized(glyph, glyph.shape[1] * scale * theme.digit_width, glyph.shape[0] * scale)
    if theme.digit_edge and not theme.badge:
        reach = 1 + side // 30
        edge = cv2.dilate(np.pad(glyph, reach), np.ones((2 * reach + 1,) * 2))
        _stamp_centred(pixels, edge, theme.digit_edge, shift)
    _stamp_centred(pixels, glyph, ink, shift)


def _stamp_centred(pixels: Pixels, cover: Pixels, ink: Colour | Pixels, shift: tuple[float, float]) -> None:
    height, width = pixels.shape[:2]
    stamp(
        pixels,
        cover,
        ink,
        (0.5 + shift[0]) * width - cover.shape[1] / 2,
        (0.5 + shift[1]) * height - cover.shape[0] / 2,
    )


def _draw_ground(tile: Tile, theme: Theme, width: int, height: int) -> Pixels:
    if theme.scenery and tile.is_block:
        pixels = _draw_ground(Tile(theme.open), theme, width, height)
        sprite = resized(draw_mark(theme.scenery), theme.scenery.size * width, theme.scenery.size * height)
        _stamp_centred(pixels, sprite[..., 3], sprite[..., :3], (0, 0))
        return pixels
    inset = theme.gap / 2 + theme.block_inset * tile.is_block
    outline = theme.clue_outline if tile.is_block and tile.text.isdigit() else None
    outline = outline or theme.outline
    radius = max(abs(theme.corner), theme.block_corner * tile.is_block)
    if not inset and not outline and not radius:
        return flat(height, width, tile.fill)
    image = Image.new("RGB", (width * 4, height * 4), theme.gap_colour if theme.gap else theme.open)
    pen = ImageDraw.Draw(image)
    side = min(image.size)
    left = top = round(inset * side)
    right = image.width - 1 - left
    bottom = image.height - 1 - top
    corner = radius * side
    if theme.corner < 0:
        ends = [(left + corner, top), (right - corner, top), (right, top + corner), (right, bottom - corner)]
        pen.polygon(ends + [(image.width - 1 - x, image.height - 1 - y) for x, y in ends], tile.fill)
    else:
        pen.rounded_rectangle((left, top, right, bottom), corner, tile.fill, outline, max(2, side // 32))
    if theme.bevel:
        edge = side // 28 + 1
        left = left + edge
        top = top + edge
        right = right - edge
        bottom = bottom - edge
        for y, x, shade in ((top, left, WHITE), (bottom, right, BLACK)):
            colour = mix(tile.fill, shade, theme.bevel)
            pen.line((left + corner / 2, y, right - corner / 2, y), colour, 2 * edge)
            pen.line((x, top + corner / 2, x, bottom - corner / 2), colour, 2 * edge)
    return np.array(image.reduce(4))
