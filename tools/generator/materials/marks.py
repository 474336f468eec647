"""The lamps and crosses that players and apps draw."""

import math
from dataclasses import dataclass
from random import Random

import cv2
import numpy as np
from PIL import Image, ImageDraw

from tools.generator.materials import fonts
from tools.generator.materials.paint import Colour, arrays
from vision.arrays import Pixels, Points

SIDE = 96  # pixels; a mark is drawn this large, then reduced
LAMPS = ("disc", "disc", "ring", "bulb", "bulb", "shining-bulb", "sun", "sun", "star", "asterisk", "emoji", "glow")
CROSSES = ("x", "x", "x", "dot", "dot", "square", "plus")


@dataclass(frozen=True)
class Mark:
    shape: str
    fill: Colour | None
    outline: Colour
    size: float  # cells
    stroke: float = 0.06  # of the mark's size
    variant: int = 0


def draw_mark(mark: Mark) -> Pixels:
    """The mark as a square of red, green, blue and alpha."""
    rng = Random(mark.variant)
    image = Image.new("RGBA", (SIDE, SIDE), (*mark.outline, 0))
    pen = ImageDraw.Draw(image)
    width = max(1, round(mark.stroke * SIDE))
    match mark.shape:
        case "disc" | "ring" | "dot":
            pen.ellipse((1, 1, 94, 94), None if mark.shape == "ring" else mark.fill, mark.outline, width)
        case "square":
            pen.rectangle((4, 4, 91, 91), mark.outline)
        case "x" | "plus" | "asterisk":
            arms = rng.choice((5, 6, 8)) if mark.shape == "asterisk" else 4
            _rays(pen, mark.outline, width, arms, 0, 62 if mark.shape == "x" else 46, 0.5 * (mark.shape == "x"))
        case "sun":
            core = rng.uniform(18, 32)
            _rays(pen, mark.outline, width, rng.choice((8, 8, 10, 12)), core + rng.choice((0, 6)), 47)
            pen.ellipse((48 - core, 48 - core, 48 + core, 48 + core), mark.fill, mark.outline, width)
        case "star" | "diamond":
            tips, waist = (2, 40.0) if mark.shape == "diamond" else (rng.choice((4, 5, 5, 8, 10)), rng.uniform(18, 32))
            points = [_polar(waist if i % 2 else 47, i / tips / 2) for i in range(2 * tips)]
            pen.polygon(points, mark.fill, mark.outline, width)
        case "bulb" | "shining-bulb":
            _bulb(rng, pen, mark, width)
        case "glow":
            for radius in range(47, 4, -3):
                alpha = min(255, (50 - radius) * 12)
                pen.ellipse((48 - radius, 48 - radius, 48 + radius, 48 + radius), (*(mark.fill or mark.outline), alpha))
        case "emoji":
            picture = fonts.emoji(rng.choice("💡💡💡💡💡☀⭐🌟🔥🔆🏮🌞")).copy()
            picture.thumbnail((SIDE, SIDE))
            image.paste(picture, ((SIDE - picture.width) // 2, (SIDE - picture.height) // 2))
        case "rock":
            pen.polygon([_polar(rng.uniform(39, 54), i / 11) for i in range(11)], mark.fill, mark.outline, width)
        case "pencil-sun":
            _rays(pen, mark.outline, width, rng.randint(6, 9), rng.uniform(28, 34), 47, rng.random())
            pen.ellipse([edge + rng.uniform(-3, 3) for edge in (25, 25, 71, 71)], None, mark.outline, width)
        case "pencil-asterisk" | "pencil-dash":
            count = rng.choice((3, 4)) if mark.shape == "pencil-asterisk" else 1
            for turn in np.arange(count) / count / 2 + rng.uniform(0.1, 0.3):
                line = [_polar(rng.uniform(38, 47), turn + half + rng.gauss(0, 0.012)) for half in (0, 0.5)]
                pen.line(line, mark.outline, width)
        case "pencil-ring" | "pencil-disc":
            _pencil_loop(rng, pen, mark, width)
        case "pencil-star":
            start = rng.uniform(-0.05, 0.05)
            path = [_polar(rng.uniform(38, 47), start + 0.4 * i + rng.uniform(-0.02, 0.02)) for i in range(6)]
            pen.line(path, mark.outline, width)
        case "pencil-x":
            for ends in ((10, 10, 86, 86), (86, 10, 10, 86)):
                pen.line([end + rng.uniform(-10, 10) for end in ends], mark.outline, width)
    return np.asarray(image)


def shading(rng: Random, ways: str, stroke: float, spacing: float, angle: float) -> Pixels:
    """How a hand marks a block, as a bare shape. Lengths are in cells."""
    picture = np.zeros((SIDE // 2, SIDE // 2), np.uint8)
    noise = arrays(rng)
    square = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)]) * 0.45

    def draw(path: Points, width: float, shake: float = 0.02, tone: float = 255) -> None:
        points = (path + noise.normal(0, shake, path.shape) + 0.5) * len(picture) * 16 - 8
        cv2.polylines(picture, [points.astype(np.int32)], False, tone, max(1, round(width * 44)), cv2.LINE_AA, 4)

    for way in ways.split():
        if way in ("box", "ring"):
            turns = np.linspace(0, math.tau * 1.05, 16) + rng.uniform(0, 6)
            draw(
                square if way == "box" else 0.45 * np.column_stack([np.cos(turns), np.sin(turns)]), 1.6 * stroke, 0.012
            )
        elif way == "x":
            draw(square[[0, 2, 1, 3]], stroke)
        else:
            is_dense = way in ("shade", "solid")
            turn = angle + rng.gauss(0, 0.08) + (way == "cross") * math.pi / 2
            step = 0.07 if is_dense else spacing
            along = np.array([math.cos(turn), -math.sin(turn)])
            lines = np.arange(rng.uniform(0, step) - 0.62, 0.62, step)[:, None, None] * along[::-1] * (1, -1)
            # Each stroke runs from one side of the square to another.
            limits = (np.array([-0.44, 0.44])[:, None] * np.sign(along) - lines) / (along + 1e-9)
            spans = np.column_stack([limits[:, 0].max(1), limits[:, 1].min(1)])
            strokes = (lines + spans[..., None] * along)[spans[:, 0] < spans[:, 1]]
            for path in [strokes.reshape(-1, 2)] if way == "zigzag" else strokes:
                draw(path, 0.11 if is_dense else 0.8 * stroke, tone=rng.uniform(170 if way == "shade" else 235, 255))
    return picture


def _polar(radius: float, turn: float) -> tuple[float, float]:
    return 48 + radius * math.sin(turn * math.tau), 48 - radius * math.cos(turn * math.tau)


def _rays(
    pen: ImageDraw.ImageDraw, colour: Colour, width: int, count: int, start: float, end: float, phase: float = 0
) -> None:
    for i in range(count):
        pen.line([_polar(start, (i + phase) / count), _polar(end, (i + phase) / count)], colour, width)


def _bulb(rng: Random, pen: ImageDraw.ImageDraw, mark: Mark, width: int) -> None:
    shining = mark.shape == "shining-bulb"
    radius, top = (rng.uniform(19, 25), 20) if shining else (rng.uniform(24, 34), 2)
    neck = radius * rng.uniform(0.35, 0.55)
    waist = rng.uniform(68, 78)
    if shining:
        for i in range(-3, 4):
            pen.line([_polar(36, i / 10), _polar(47, i / 10)], mark.outline, width)
    arc = [math.radians(degrees) for degrees in range(-125, 126, 10)]
    glass = [(48 + radius * math.sin(a), top + radius * (1 - math.cos(a))) for a in arc]
    pen.polygon([(48 - neck, waist), *glass, (48 + neck, waist)], mark.fill, mark.outline, width)
    base = rng.choice((mark.outline, (130, 130, 130), (60, 60, 60), (190, 190, 190)))
    pen.rounded_rectangle((48 - neck, waist + rng.choice((0, 3)), 48 + neck, 94), 5, base)
    if rng.random() < 0.35:
        pen.line([(46, waist), (40, top + radius), (56, top + radius), (50, waist)], mark.outline, 2)


def _pencil_loop(rng: Random, pen: ImageDraw.ImageDraw, mark: Mark, width: int) -> None:
    start = rng.random()
    wobble = rng.uniform(0, 5)
    sweep = rng.uniform(0.9, 1.2)
    turns = [start + sweep * i / 30 for i in range(31)]
    pen.line([_polar(38 + wobble * math.sin(turn * 12 + start * 9), turn) for turn in turns], mark.outline, width)
    if mark.shape == "pencil-disc":
        pen.line([_polar(35, rng.random()) for _ in range(30)], mark.outline, width * 2)
