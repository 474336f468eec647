"""Lays grids out on a flat page or in an app's window."""

import math
from dataclasses import dataclass
from random import Random

import cv2
import numpy as np

from tools.generator.materials.paint import flat, textured
from tools.generator.scene import DrawnGrid, Scene
from tools.generator.themed import clutter
from tools.generator.themed.themes import Theme
from tools.generator.themed.tiles import Tile, draw_grid


@dataclass(frozen=True)
class Puzzle:
    tiles: list[list[Tile]]
    rows: list[str] | None
    box: int = 0


def lay_out(rng: Random, puzzles: list[Puzzle], theme: Theme, pitch: int, margin: float, gap: float) -> Scene:
    """The puzzles in reading order. `margin` and `gap` are in cells."""
    cell = (round(pitch * max(1, theme.aspect)), round(pitch * max(1, 1 / theme.aspect)))
    pictures = [draw_grid(rng, puzzle.tiles, theme, cell, puzzle.box) for puzzle in puzzles]
    frame = round(theme.frame_width * pitch)
    space = round(gap * pitch) + 2 * frame
    border = round(margin * pitch) + frame
    across = math.ceil(math.sqrt(len(puzzles))) if rng.random() < 0.7 else max(1, len(puzzles) // 2)
    step_y, step_x = (max(picture.shape[axis] for picture in pictures) + space for axis in (0, 1))
    height = math.ceil(len(puzzles) / across) * step_y
    width = across * step_x
    canvas = flat(height - space + 2 * border, width - space + 2 * border, theme.background)
    if rng.random() < 0.12 and theme.background != theme.open:
        canvas = textured(rng, canvas, rng.choice(("wood", "stone", "glow")), rng.uniform(0.03, 0.3))
    if rng.random() < 0.15:
        clutter.prose(rng, canvas, theme, max(9, pitch * rng.uniform(0.4, 1)))
    clutter.scatter(rng, canvas, theme, pitch)
    boxes = [
        (border + i % across * step_x, border + i // across * step_y, picture.shape[1], picture.shape[0])
        for i, picture in enumerate(pictures)
    ]
    clear = frame + round(pitch * rng.uniform(0.1, 0.8))
    for x, y, w, h in boxes:
        cv2.rectangle(canvas, (x - clear, y - clear), (x + w + clear, y + h + clear), theme.background, -1)
    for box in boxes:
        clutter.trim(rng, canvas, theme, box, cell)
    grids = []
    for (x, y, w, h), picture, puzzle in zip(boxes, pictures, puzzles, strict=True):
        if frame:
            cv2.rectangle(canvas, (x - frame, y - frame), (x + w + frame - 1, y + h + frame - 1), theme.frame, -1)
        canvas[y : y + h, x : x + w] = picture
        nodes = np.stack(np.meshgrid(np.arange(x, x + w + 1, cell[0]), np.arange(y, y + h + 1, cell[1])), -1)
        grids.append(DrawnGrid(puzzle.rows, nodes - 0.5))
    return Scene(canvas, grids)
