"""The face of one tile: its colour, its finish, its rim and its shape."""

from dataclasses import dataclass, replace
from functools import lru_cache
from random import Random

import cv2
import numpy as np

from tools.generator.materials import assets
from tools.generator.materials.paint import BLACK, WHITE, Colour, any_colour, flat, mix, standing_out
from tools.generator.materials.patterns import BLOCK_PATTERNS, OPEN_PATTERNS, Pattern, patterned
from vision.arrays import Numbers, Pixels


@dataclass(frozen=True, eq=False)
class Surface:
    """Lengths are in cells."""

    colour: Colour
    pattern: Pattern | None = None
    texture: Pixels | None = None  # its grain is laid over the colour
    inset: float = 0
    narrowing: float = 0  # a further inset at the left and the right; or, if negative, above and below
    radius: float = 0  # a negative one cuts the corner straight
    rim: Colour | None = None
    rim_width: float = 0.04
    bevel: float = 0
    opacity: float = 1

    def tinted(self, colour: Colour, share: float = 1) -> "Surface":
        return replace(self, colour=mix(self.colour, colour, share), opacity=max(self.opacity, share))

    def sprite(self, width: int, height: int) -> Pixels:
        """Red, green, blue and alpha."""
        pixels = flat(height, width, self.colour)
        if self.pattern:
            pixels = patterned(pixels, self.pattern)
        if self.texture is not None:
            grain = cv2.resize(self.texture, (width, height), interpolation=cv2.INTER_NEAREST_EXACT)
            pixels = np.clip(pixels + (grain - np.array(cv2.mean(grain)[:3], np.float32)), 0, 255).astype(np.uint8)
        depth = _depth(width, height, self.inset, self.narrowing, self.radius)
        if self.rim or self.bevel:
            on_rim = np.clip(self.rim_width * min(width, height) + 0.5 - depth, 0, 1)
            pixels = cv2.blendLinear(self._rim_colours(width, height), pixels, on_rim, 1 - on_rim)
        cover = np.clip(depth + 0.5, 0, 1) * (255 * self.opacity)
        return np.dstack([pixels, cover.astype(np.uint8)])

    def _rim_colours(self, width: int, height: int) -> Pixels:
        if self.rim:
            return flat(height, width, self.rim)
        shaded = flat(height, width, mix(self.colour, BLACK, self.bevel))
        lit_half = np.array([(0, 0), (width, 0), (0, height)])
        return cv2.fillConvexPoly(shaded, lit_half, mix(self.colour, WHITE, self.bevel))


@lru_cache(8)
def _depth(width: int, height: int, inset: float, narrowing: float, radius: float) -> Numbers:
    """How far each pixel lies inside a rounded rectangle."""
    side = min(width, height)
    corner = min(abs(radius), 0.5 - inset) * side
    y, x = (
        np.abs(np.arange(n, dtype=np.float32) + 0.5 - n / 2) - n / 2 + inset * side + corner for n in (height, width)
    )
    x += max(narrowing, 0) * width
    y -= min(narrowing, 0) * height
    outside = (np.add if radius < 0 else np.hypot)(np.maximum(x, 0), np.maximum(y, 0)[:, None])
    return np.asarray(corner - outside - np.minimum(np.maximum(x, y[:, None]), 0), np.float32)


def finished(rng: Random, surface: Surface, is_block: bool, richness: float, held_out: bool) -> Surface:
    """With a pattern, a texture, a rim or a bevel, each as often as `richness` says."""
    if rng.random() < richness * 0.6:
        name = rng.choice(BLOCK_PATTERNS if is_block else OPEN_PATTERNS)
        surface = replace(surface, pattern=Pattern(name, rng.uniform(-50, 50), rng.getrandbits(20)))
    elif rng.random() < richness:
        texture = cv2.convertScaleAbs(assets.texture(rng, held_out), alpha=rng.uniform(0.4, 1.7))
        surface = replace(surface, texture=texture)
    if rng.random() < richness * 0.7:
        rim = rng.choice((any_colour(rng), standing_out(rng, surface.colour), mix(surface.colour, BLACK, 0.4)))
        return replace(surface, rim=rim, rim_width=rng.uniform(0.02, 0.09))
    if rng.random() < richness * 0.6:
        return replace(surface, rim=None, bevel=rng.uniform(0.15, 0.6), rim_width=rng.uniform(0.04, 0.14))
    return surface
