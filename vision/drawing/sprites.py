"""The symbols that go on cells: squares of blue, green, red and alpha, the colours already multiplied by alpha.

Every symbol has a light edge and a dark one, so that it shows on paper, wood and dark themes alike.
"""

from collections.abc import Callable
from functools import lru_cache, partial

import cv2
import numpy as np

from vision.arrays import Numbers, Pixels, Points
from vision.drawing.lettering import lettering

SIDE = 256  # pixels

Colour = tuple[int, int, int]  # blue, green, red
WHITE = (255, 255, 255)
BLACK = (0, 0, 0)
INK = (20, 42, 74)
AMBER = (10, 176, 255)
PALE_GOLD = (190, 248, 255)
GLOW = (70, 215, 255)
STEEL = (150, 140, 132)
ORANGE = (0, 125, 255)
RED = (40, 40, 220)
GREEN = (80, 150, 0)
BLUE = (225, 110, 20)
VIOLET = (200, 40, 170)
INKS = (WHITE, BLACK, INK, AMBER, GLOW, ORANGE, RED, GREEN, BLUE, VIOLET)
TICK = np.array([(-0.17, 0.01), (-0.05, 0.14), (0.18, -0.13)])


@lru_cache(maxsize=128)
def sprite(name: str) -> Pixels:
    """A symbol by name, "label TEXT" or "question NUMBER"."""
    kind, _, text = name.partition(" ")
    if kind.endswith("question"):
        image = np.zeros((SIDE, SIDE, 4), np.uint8)
        _badge(image, text, VIOLET if kind == "question" else BLACK)
    elif text:
        image = sprite(kind).copy()
        ink = lettering(text, SIDE * (0.52 if len(text) < 3 else 0.36))
        write(image, ink, (SIDE / 2, SIDE / 2), (30, 30, 30, 255))
    else:
        image = np.zeros((SIDE, SIDE, 4), np.uint8)
        draw = _label if kind == "label" else SYMBOLS[kind]
        draw(image)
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


def write(image: Pixels, ink: Pixels, middle: tuple[float, float], colour: tuple[int, ...]) -> None:
    """Put lettering on a picture that has room for it, around a point given as x and y."""
    top = round(middle[1] - ink.shape[0] / 2)
    left = round(middle[0] - ink.shape[1] / 2)
    region = image[top : top + ink.shape[0], left : left + ink.shape[1]]
    if region.size:
        cover = ink / np.float32(255)
        plain = np.empty_like(region)
        region[:] = cv2.blendLinear(cv2.rectangle(plain, (0, 0), ink.shape[::-1], colour, -1), region, cover, 1 - cover)


def _disc(image: Pixels, colour: Colour) -> None:
    """It is opaque, so what goes on it looks the same on every ground, and over any mark of the player's."""
    for ink, radius in ((WHITE, 0.455), (INK, 0.41), (colour, 0.355)):
        _fill(image, _arc(radius), ink)


def _glow(image: Pixels) -> None:
    away = np.hypot(*np.mgrid[-0.5 : 0.5 : SIDE * 1j, -0.5 : 0.5 : SIDE * 1j])
    image[:] = np.clip((0.49 - away) / 0.22, 0, 1)[..., None] ** 1.4 * 0.9 * np.array([*GLOW, 255])


def _bulb_shape(image: Pixels, size: float, rim: Colour, heart: Colour) -> None:
    neck = np.array([(0.125, 0.15), (0.11, 0.2), (-0.11, 0.2), (-0.125, 0.15)])
    glass = np.vstack([neck[-1:], _arc(0.265, -135, 135, -0.095), neck])
    base = np.array([(-0.105, 0.2), (0.105, 0.2), (0.105, 0.3), (0.05, 0.355), (-0.05, 0.355), (-0.105, 0.3)])
    _fill(image, base * size, STEEL)
    _stroke(image, np.vstack([base, base[:1]]) * size, INK, 0.034)
    _stroke(image, np.array([(-0.1, 0.275), (0.1, 0.275)]) * size, INK, 0.018)
    _fill(image, glass * size, rim)
    for share in np.linspace(0, 1, 12):
        blue, green, red = (round(outer + (inner - outer) * share) for outer, inner in zip(rim, heart, strict=True))
        _fill(image, _arc(0.25 * (1 - 0.85 * share), y=-0.095 - 0.02 * share) * size, (blue, green, red))
    _stroke(image, glass * size, INK, 0.036)
    _stroke(image, _arc(0.18, -80, -25, -0.095) * size, WHITE, 0.04)


def _bulb(image: Pixels) -> None:
    """The player's lamp, on a board that is drawn from nothing."""
    _glow(image)
    _bulb_shape(image, 1, AMBER, PALE_GOLD)


def _lamp(image: Pixels) -> None:
    """A lamp that we add."""
    _disc(image, ORANGE)
    _bulb_shape(image, 0.82, GLOW, WHITE)


def _kept(image: Pixels) -> None:
    """A lamp that the player has already. The tick tells it from ours where there is no colour."""
    _disc(image, GREEN)
    _bulb_shape(image, 0.82, GLOW, WHITE)
    corner = np.array([0.26, 0.26])
    _fill(image, _arc(0.22) + corner, INK)
    _fill(image, _arc(0.19) + corner, WHITE)
    _stroke(image, TICK * 0.6 + corner, INK, 0.06)


def _guess(image: Pixels) -> None:
    """A lamp that is only supposed, or not sure."""
    _bulb(image)
    image[:] = image * 0.6


def _plain_lamp(image: Pixels) -> None:
    """Its rim is wide, so that on a dark ground it is not taken for a 0."""
    _fill(image, _arc(0.44), WHITE)
    _fill(image, _arc(0.3), BLACK)


def _plain_kept(image: Pixels) -> None:
    _plain_lamp(image)
    _stroke(image, TICK * 0.9, WHITE, 0.08)


def _plain_guess(image: Pixels) -> None:
    _edged(image, [_arc(0.27)], BLACK, 0.05)


def _in_black(draw: Callable[[Pixels], None], image: Pixels) -> None:
    """Its white edge stays, and the rest turns black."""
    draw(image)
    image[..., :3] = np.where(image[..., :3].min(-1, keepdims=True) > image[..., 3:] / 2, image[..., 3:], 0)


def _cross(image: Pixels) -> None:
    _edged(image, [np.array([(-0.17, y), (0.17, -y)]) for y in (-0.17, 0.17)], INK, 0.07)


def _wrong(image: Pixels) -> None:
    _edged(image, [_arc(0.4), np.array([(-0.28, 0.28), (0.28, -0.28)])], RED, 0.08)


def _doubt(image: Pixels) -> None:
    _edged(image, [_arc(0.43, start, start + 27) for start in range(0, 360, 45)], VIOLET, 0.08)


def _target(image: Pixels) -> None:
    _edged(image, [_arc(0.42)], GREEN, 0.105)


def _dark(image: Pixels) -> None:
    """A crescent moon, since a ring or a dot would pass for a player's lamp or cross."""
    back = _arc(0.33, 150, 390)
    hollow = _arc(0.286, 360, 180) * (0.85, 1) + (0.165, 0)
    moon = np.vstack([back, hollow]) + np.array([0.06, 0])
    _stroke(image, moon, WHITE, 0.09)
    _fill(image, moon, BLUE)


def _reason(image: Pixels) -> None:
    _edged(image, [_box(-0.435, -0.435, 0.435, 0.435)], BLUE, 0.08)


def _ruled_out(image: Pixels) -> None:
    _edged(image, [np.array([(-0.14, 0), (0.14, 0)])], BLUE, 0.1)


def _place(image: Pixels) -> None:
    _edged(image, [_arc(0.06)], BLUE, 0.14)


def _trouble(image: Pixels) -> None:
    corners = [
        np.array([(0.2 * x, 0.44 * y), (0.44 * x, 0.44 * y), (0.44 * x, 0.2 * y)]) for x in (-1, 1) for y in (-1, 1)
    ]
    _edged(image, corners, RED, 0.08)


def _label(image: Pixels) -> None:
    """On a square, so that it is not taken for a lamp."""
    _fill(image, _box(-0.3, -0.26, 0.3, 0.26), WHITE)
    _stroke(image, _box(-0.3, -0.26, 0.3, 0.26), WHITE, 0.16)


def _badge(image: Pixels, text: str, colour: Colour) -> None:
    """A number in the top left corner."""
    middle = -0.31
    for ink, radius in ((WHITE, 0.18), (colour, 0.16)):
        _fill(image, _arc(radius) + middle, ink)
    write(image, lettering(text, SIDE * 0.25), ((middle + 0.5) * SIDE,) * 2, (*WHITE, 255))


_MARKS: dict[str, Callable[[Pixels], None]] = {
    "cross": _cross,
    "wrong": _wrong,
    "doubt": _doubt,
    "target": _target,
    "dark": _dark,
    "reason": _reason,
    "place": _place,
    "ruled-out": _ruled_out,
    "trouble": _trouble,
}
SYMBOLS: dict[str, Callable[[Pixels], None]] = {
    "bulb": _bulb,
    "lamp": _lamp,
    "kept": _kept,
    "guess": _guess,
    **_MARKS,
    "plain-bulb": _plain_lamp,
    "plain-lamp": _plain_lamp,
    "plain-kept": _plain_kept,
    "plain-guess": _plain_guess,
    **{f"plain-{name}": partial(_in_black, draw) for name, draw in _MARKS.items()},
}
