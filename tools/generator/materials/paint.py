"""Colours, textures and stamping: what every part of the generator paints with."""

import colorsys
from random import Random

import cv2
import numpy as np

from vision.arrays import Numbers, Pixels

Colour = tuple[int, ...]  # red, green, blue
BLACK = (0, 0, 0)
WHITE = (255, 255, 255)
RED = (235, 30, 30)


def hsv(hue: float, saturation: float, value: float) -> Colour:
    return tuple(round(255 * part) for part in colorsys.hsv_to_rgb(hue % 1, saturation, value))


def grey(level: float) -> Colour:
    return (round(level),) * 3


def mix(one: Colour, other: Colour, share: float) -> Colour:
    return tuple(round(a + (b - a) * share) for a, b in zip(one, other, strict=True))


def brightness(colour: Colour) -> float:
    return 0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2]


def apart(one: Colour, other: Colour) -> int:
    return max(abs(a - b) for a, b in zip(one, other, strict=True))


def black_or_white(ground: Colour) -> Colour:
    return WHITE if brightness(ground) < 135 else BLACK


def unlike(rng: Random, wanted: Colour, others: list[Colour], by: int) -> Colour:
    """The wanted colour, or another if a player could not tell it from these."""
    while min(apart(wanted, other) for other in others) < by:
        wanted = mix(wanted, any_colour(rng), 0.25)
    return wanted


def any_colour(rng: Random) -> Colour:
    return hsv(rng.random(), rng.choice((0, 0.2, 0.6, 1)) * rng.uniform(0.6, 1), rng.random() ** 0.7)


def standing_out(rng: Random, *grounds: Colour, by: float = 70) -> Colour:
    """A random colour that shows on each ground."""
    candidates = [rng.choice((BLACK, WHITE, any_colour(rng), any_colour(rng))) for _ in range(12)]
    return max(candidates, key=lambda c: min(by, *(abs(brightness(c) - brightness(g)) for g in grounds)))


def arrays(rng: Random) -> np.random.Generator:
    return np.random.default_rng(rng.getrandbits(32))


def flat(height: int, width: int, colour: Colour) -> Pixels:
    canvas = np.empty((height, width, 3), np.uint8)
    return cv2.rectangle(canvas, (0, 0), (width, height), colour, -1)


def clouds(rng: Random, height: int, width: int, across: float, down: float) -> Numbers:
    """Smooth noise of about unit spread, with features of the given size in pixels."""
    shape = (int(height / max(down, 1)) + 2, int(width / max(across, 1)) + 2)
    return cv2.resize(arrays(rng).standard_normal(shape, np.float32), (width, height), interpolation=cv2.INTER_CUBIC)


def shaded(pixels: Pixels, gain: Numbers) -> Pixels:
    return cv2.multiply(pixels, cv2.merge([gain.astype(np.float32)] * 3), dtype=cv2.CV_8U)


def textured(rng: Random, pixels: Pixels, texture: str, strength: float) -> Pixels:
    height, width = pixels.shape[:2]
    grain = rng.uniform(1, 4)
    sizes = {"wood": (grain * rng.uniform(8, 40), grain), "stone": (grain * 2, grain * 2), "glow": (width / 2,) * 2}
    across, down = sizes[texture] if rng.random() < 0.6 else sizes[texture][::-1]
    return shaded(pixels, 1 + strength * clouds(rng, height, width, across, down))


def stamp(canvas: Pixels, cover: Pixels, ink: Colour | Pixels, left: float, top: float) -> None:
    """Paint `ink` through the 8-bit mask `cover`, clipped to the canvas."""
    x = round(left)
    y = round(top)
    x0 = max(x, 0)
    y0 = max(y, 0)
    x1 = min(x + cover.shape[1], canvas.shape[1])
    y1 = min(y + cover.shape[0], canvas.shape[0])
    if x0 < x1 and y0 < y1:
        window = np.s_[y0 - y : y1 - y, x0 - x : x1 - x]
        alpha = cover[window].astype(np.float32) / 255
        colour = flat(y1 - y0, x1 - x0, ink) if isinstance(ink, tuple) else np.ascontiguousarray(ink[window])
        canvas[y0:y1, x0:x1] = cv2.blendLinear(colour, canvas[y0:y1, x0:x1], alpha, 1 - alpha)


def resized(pixels: Pixels, width: float, height: float) -> Pixels:
    method = cv2.INTER_AREA if width < pixels.shape[1] else cv2.INTER_LINEAR
    return cv2.resize(pixels, (max(1, round(width)), max(1, round(height))), interpolation=method)
