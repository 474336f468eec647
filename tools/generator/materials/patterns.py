"""What fills a tile that is not of one flat colour."""

import math
from dataclasses import dataclass
from random import Random

import numpy as np

from tools.generator.materials.paint import arrays, clouds
from vision.arrays import Numbers, Pixels

BLOCK_PATTERNS = ("hatch", "cross-hatch", "bricks", "speckle", "speckle", "slope", "slope", "dome", "panel", "pixels")
OPEN_PATTERNS = ("speckle", "slope", "slope", "dome", "panel", "pixels")


@dataclass(frozen=True)
class Pattern:
    name: str
    strength: float  # grey levels; a negative one darkens
    variant: int


def patterned(pixels: Pixels, pattern: Pattern) -> Pixels:
    relief = _relief(pattern.name, Random(pattern.variant), *pixels.shape[:2])
    return np.clip(pixels + pattern.strength * relief[..., None], 0, 255).astype(np.uint8)


def _relief(name: str, rng: Random, height: int, width: int) -> Numbers:
    """From about 0 to 1."""
    y, x = np.meshgrid(np.linspace(0, 1, height), np.linspace(0, 1, width), indexing="ij")
    repeats = rng.randint(3, 7)

    def stripes(along: Numbers) -> Numbers:
        return np.asarray(np.clip(2 * np.cos(math.tau * repeats * along) - 0.6, 0, 1))

    match name:
        case "hatch":
            return stripes(x + rng.choice((-1, 1)) * y)
        case "cross-hatch":
            return np.asarray(np.maximum(stripes(x + y), stripes(x - y)))
        case "bricks":
            return np.asarray(np.maximum(stripes(y), stripes((x + np.floor(y * repeats) / repeats) / 2) ** 3))
        case "speckle":
            grain = width * rng.uniform(0.03, 0.2)
            return 0.3 + 0.35 * clouds(rng, height, width, grain, grain)
        case "pixels":  # a few coarse dots, which may be symmetric
            dots = arrays(rng).integers(-1, 2, (16, 16))[
                (y * 2.2 * repeats).astype(int), (x * 2.2 * repeats).astype(int)
            ]
            return np.asarray(rng.choice((dots, dots + dots[::-1] + dots[:, ::-1] + dots[::-1, ::-1])) / 4)
        case "slope":
            return rng.choice((y, 1 - y, (x + y) / 2))
        case "dome":
            return np.asarray(1 - 2 * ((x - 0.5) ** 2 + (y - 0.5) ** 2))
    return np.asarray(np.maximum(abs(x - 0.5), abs(y - 0.5)) < rng.uniform(0.33, 0.44), float)
