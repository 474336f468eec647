"""Lays grids out on a flat page or in an app's window."""

import math
from dataclasses import replace
from random import Random

import cv2
import numpy as np

from tools.generator.boards import clutter
from tools.generator.boards.painter import Painter
from tools.generator.boards.pieces import Puzzle
from tools.generator.materials.paint import WHITE, apart, black_or_white, flat, hsv, mix, textured, unlike
from tools.generator.scene import HOLE, Scene
from tools.generator.styles.style import Style
from vision.arrays import Pixels, Points


def lay_out(rng: Random, puzzles: list[Puzzle], painter: Painter, margin: float, gap: float) -> Scene:
    """The puzzles in reading order. `margin` and `gap` are in cells."""
    style = painter.style
    pitch = painter.pitch
    sizes = [(len(puzzle.pieces[0]) * painter.width, len(puzzle.pieces) * painter.height) for puzzle in puzzles]
    space = round(gap * pitch) + 2 * painter.frame
    border = round(margin * pitch) + painter.frame
    across = math.ceil(math.sqrt(len(puzzles))) if rng.random() < 0.7 else max(1, min(len(puzzles) // 2, 4))
    step_x, step_y = (max(lengths) + space for lengths in zip(*sizes, strict=True))
    height = math.ceil(len(puzzles) / across) * step_y
    canvas = flat(height - space + 2 * border, across * step_x - space + 2 * border, style.background)
    if rng.random() < 0.12 and style.background != style.colour("floor"):
        canvas = textured(rng, canvas, rng.choice(("wood", "stone", "glow")), rng.uniform(0.03, 0.3))
    if rng.random() < 0.15:
        clutter.prose(rng, canvas, style, max(9, pitch * rng.uniform(0.4, 1)))
    clutter.scatter(rng, canvas, style, pitch)
    boxes = [(border + i % across * step_x, border + i // across * step_y, *size) for i, size in enumerate(sizes)]
    # A board with no edge of its own needs clear space to end in.
    is_edgeless = "floor" in style.signs
    clear = painter.frame + round(pitch * (rng.uniform(0.1, 0.8) + is_edgeless))
    for x, y, w, h in boxes:
        cv2.rectangle(canvas, (x - clear, y - clear), (x + w + clear, y + h + clear), style.background, -1)
    for box, puzzle in zip(boxes, puzzles, strict=True):
        clutter.trim(rng, canvas, style, box, painter.height, HOLE not in "".join(puzzle.rows or []))
    if len(puzzles) == 1 and rng.random() < style.labelled:
        clutter.labels(rng, canvas, painter, boxes[0])
    grids = [painter.paint(rng, canvas, puzzle, *box[:2]) for box, puzzle in zip(boxes, puzzles, strict=True)]
    return Scene(_ruled(rng, canvas, grids[0].nodes[0, 0], style.ruling * pitch) if style.ruling else canvas, grids)


def _ruled(rng: Random, canvas: Pixels, origin: Points, step: float) -> Pixels:
    """Squared paper, which goes on past the board."""
    ink = rng.choice((hsv(rng.uniform(0.5, 0.65), rng.uniform(0.1, 0.35), rng.uniform(0.8, 0.95)), hsv(0, 0, 0.8)))
    ink = mix(WHITE, ink, rng.uniform(0.3, 1))
    paper = np.full_like(canvas, 255)
    thickness = 1 + (step > 36 and rng.random() < 0.5)
    for view, start in ((paper, origin[1]), (paper.swapaxes(0, 1), origin[0])):
        lines = np.arange((start + rng.gauss(0, 0.04 * step)) % step, len(view) - 1, step).astype(int)
        view[np.add.outer(lines, range(thickness))] = ink
    return cv2.multiply(canvas, paper, scale=1 / 255)


def showing_holes(rng: Random, style: Style, rows: list[str]) -> Style:
    """The style, changed as far as it must be for a hole to look like neither a block nor the floor."""
    floor = style.colour("floor")
    style = replace(style, texture="", is_scenic=False, halo=0)
    taken = [style.colour(role) for role in ("block", "clue", "lamp")]
    if min(apart(style.background, colour) for colour in taken) < 40:
        style.background = unlike(rng, floor, taken, 40)
    if min(apart(style.background, style.colour(role)) for role in ("floor", "lit")) < 25:
        holes = np.array([list(row) for row in rows]) == HOLE
        sizes = cv2.connectedComponentsWithStats(
            np.pad(holes, 1, constant_values=True).astype(np.uint8), None, None, None, 4
        )[2]
        is_faint = apart(style.line, floor) < 60 or style.dashes != (1, 0) or not style.line_width
        is_heavy = is_faint or sizes[:, cv2.CC_STAT_AREA].min() == 1 or rng.random() < 0.6
        style.frame = mix(floor, black_or_white(floor), rng.uniform(0.7, 1)) if is_heavy else style.line
        style.frame_width = max(style.frame_width, 0.07, 2 * style.line_width) if is_heavy else style.line_width / 2
    return style
