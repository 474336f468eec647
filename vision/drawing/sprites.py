"""The symbols that go on cells: squares of blue, green, red and alpha, the colours already multiplied by alpha.

Every symbol has a light edge and a dark one, so that it shows on paper, wood and dark themes alike.
"""

from collections.abc import Callable
from functools import lru_cache

import cv2
import numpy as np

from vision.arrays import Numbers, Pixels, Points

SIDE = 256  # pixels

Colour = tuple[int, int, int]  # blue, green, red
WHITE, INK = (255, 255, 255), (20, 42, 74)
AMBER, PALE_GOLD, GLOW, STEEL = (10, 176, 255), (190, 248, 255), (70, 215, 255), (150, 140, 132)
RED, GREEN, BLUE, VIOLET = (40, 40, 220), (80, 150, 0), (225, 110, 20), (200, 40, 170)


@lru_cache(maxsize=128)
def sprite(name: str) -> Pixels:
    """A symbol by name, or "label TEXT"."""
    image = np.zeros((SIDE, SIDE, 4), np.uint8)
    kind, _, text = name.partition(" ")
    if kind == "label":
        _label(image, text)
    else:
        SYMBOLS[kind](image)
    return image


def _arc(radius: float, start: float = 0, end: float = 360, y: float = 0) -> Points:
    """In cells from the middle. Degrees run clockwise from the top."""
    angles = np.radians(np.linspace(start, end, 60))
    return np.column_stack([radius * np.sin(angles), y - radius * np.cos(angles)])


def _box(left: float, top: float, right: float, bottom: float) -> Points:
    return np.array([(left, top), (right, top), (right, bottom), (left, bottom), (left, top)])


def _fixed(points: Points) -> list[Numbers]:
    return [np.rint(((np.asarray(points) + 0.5) * SIDE - 0.5) * 16).astype(np.int32)]


def _fill(image: Pixels, points: Points, colour: Colour) -> None:
    cv2.fillPoly(image, _fixed(points), (*colour, 255), cv2.LINE_AA, 4)


def _stroke(image: Pixels, points: Points, colour: Colour, width: float) -> None:
    cv2.polylines(image, _fixed(points), False, (*colour, 255), round(width * SIDE), cv2.LINE_AA, 4)


def _edged(image: Pixels, lines: list[Points], colour: Colour, width: float) -> None:
    for ink, extra in ((WHITE, 0.045), (colour, 0)):
        for line in lines:
            _stroke(image, line, ink, width + extra)


def _lamp(image: Pixels) -> None:
    away = np.hypot(*np.mgrid[-0.5:0.5:32j, -0.5:0.5:32j])
    glow = np.clip((0.49 - away) / 0.22, 0, 1)[..., None] ** 1.4 * 0.9 * np.array([*GLOW, 255])
    image[:] = cv2.resize(glow.astype(np.uint8), (SIDE, SIDE))
    glass = np.vstack(
        [[(-0.11, 0.2), (-0.125, 0.15)], _arc(0.265, -135, 135, -0.095), [(0.125, 0.15), (0.11, 0.2), (-0.11, 0.2)]]
    )
    base = np.array(
        [(-0.105, 0.2), (0.105, 0.2), (0.105, 0.3), (0.05, 0.355), (-0.05, 0.355), (-0.105, 0.3), (-0.105, 0.2)]
    )
    _fill(image, base, STEEL)
    _stroke(image, base, INK, 0.034)
    _stroke(image, np.array([(-0.1, 0.275), (0.1, 0.275)]), INK, 0.018)
    _fill(image, glass, AMBER)
    for share in np.linspace(0, 1, 20):
        blue, green, red = (round(rim + (heart - rim) * share) for rim, heart in zip(AMBER, PALE_GOLD, strict=True))
        cv2.circle(
            image,
            (SIDE // 2, round(SIDE * (0.405 - 0.02 * share))),
            round(SIDE * 0.25 * (1 - 0.85 * share)),
            (blue, green, red, 255),
            -1,
        )
    _stroke(image, glass, INK, 0.036)
    _stroke(image, _arc(0.18, -80, -25, -0.095), WHITE, 0.04)


def _guess(image: Pixels) -> None:
    _lamp(image)
    image[:] = cv2.convertScaleAbs(image, alpha=0.5)


def _cross(image: Pixels) -> None:
    _edged(image, [np.array([(-0.17, y), (0.17, -y)]) for y in (-0.17, 0.17)], INK, 0.07)


def _wrong(image: Pixels) -> None:
    _edged(image, [_arc(0.4), np.array([(-0.28, 0.28), (0.28, -0.28)])], RED, 0.08)


def _doubt(image: Pixels) -> None:
    _edged(image, [_arc(0.43, start, start + 27) for start in range(0, 360, 45)], VIOLET, 0.08)


def _target(image: Pixels) -> None:
    _edged(image, [_arc(0.435)], GREEN, 0.08)


def _reason(image: Pixels) -> None:
    _edged(image, [_box(-0.44, -0.44, 0.44, 0.44)], BLUE, 0.065)


def _ruled_out(image: Pixels) -> None:
    _edged(image, [np.array([(-0.14, 0), (0.14, 0)])], BLUE, 0.1)


def _trouble(image: Pixels) -> None:
    corners = [
        np.array([(0.2 * x, 0.44 * y), (0.44 * x, 0.44 * y), (0.44 * x, 0.2 * y)]) for x in (-1, 1) for y in (-1, 1)
    ]
    _edged(image, corners, RED, 0.08)


def _label(image: Pixels, text: str) -> None:
    from PIL import Image, ImageDraw, ImageFont

    _fill(image, _arc(0.36), WHITE)
    _stroke(image, _arc(0.36), STEEL, 0.02)
    picture = Image.fromarray(image)
    font = ImageFont.load_default(SIDE * (0.48 if len(text) < 3 else 0.35))
    ImageDraw.Draw(picture).text((SIDE / 2, SIDE / 2), text, (30, 30, 30, 255), font, "mm", stroke_width=SIDE // 90)
    image[:] = np.asarray(picture)


SYMBOLS: dict[str, Callable[[Pixels], None]] = {
    "lamp": _lamp,
    "guess": _guess,
    "cross": _cross,
    "wrong": _wrong,
    "doubt": _doubt,
    "target": _target,
    "reason": _reason,
    "ruled-out": _ruled_out,
    "trouble": _trouble,
}
