"""What stands on a tile: a numeral of any system, an icon, or a drawn mark."""

from dataclasses import dataclass, replace
from random import Random

import cv2
import numpy as np

from tools.generator.materials import assets, fonts
from tools.generator.materials.paint import Colour, resized, stamp
from vision.arrays import Pixels

# The numerals 0 to 4, and a type face that has them. A reader is taught the first kind, and must work out the second.
TAUGHT = (
    ("〇一二三四", "ipag"),
    ("零一二三四", "Mplus1-"),
    ("٠١٢٣٤", "NotoSansArabic-"),
    ("۰۱۲۳۴", "NotoNaskhArabic-"),
)
UNTAUGHT = (("०१२३४", "NotoSansDevanagari-"), ("๐๑๒๓๔", "NotoSansThai-"), ("౦౧౨౩౪", "NotoSansTelugu-"))
HELD_OUT = (("០១២៣៤", "NotoSansKhmer-"), ("၀၁၂၃၄", "NotoSansMyanmar-"))
PIPS: tuple[list[tuple[int, int]], ...] = (
    [],
    [(2, 2)],
    [(1, 3), (3, 1)],
    [(1, 3), (2, 2), (3, 1)],
    [(1, 1), (1, 3), (3, 1), (3, 3)],
)  # in quarters of a die's face
SIDE = 64  # pixels


@dataclass(frozen=True, eq=False)
class Sign:
    """Lengths are in cells."""

    picture: Pixels  # a bare shape, or red, green, blue and alpha
    ink: Colour
    size: float
    shift: tuple[float, float] = (0, 0)
    edge: Colour | None = None

    def draw_on(self, tile: Pixels) -> None:
        """The tile has red, green, blue and alpha."""
        height, width = tile.shape[:2]
        tall, wide = self.picture.shape[:2]
        scale = min(self.size * min(width, height) / max(tall, 0.7 * wide), 0.98 * width / wide)
        picture = resized(self.picture, wide * scale, tall * scale)
        cover = picture if picture.ndim == 2 else picture[..., 3]
        left = (0.5 + self.shift[0]) * width - cover.shape[1] / 2
        top = (0.5 + self.shift[1]) * height - cover.shape[0] / 2
        if self.edge:
            _stamp_over(tile, cv2.dilate(np.pad(cover, 1), np.ones((3, 3))), self.edge, left - 1, top - 1)
        _stamp_over(tile, cover, self.ink if picture.ndim == 2 else picture[..., :3], left, top)

    def showing(self, picture: Pixels) -> "Sign":
        return replace(self, picture=picture)


def _stamp_over(tile: Pixels, cover: Pixels, ink: Colour | Pixels, left: float, top: float) -> None:
    stamp(tile[..., :3], cover, ink, left, top)
    alpha = cv2.cvtColor(tile[..., 3], cv2.COLOR_GRAY2RGB)
    stamp(alpha, cover, (255, 255, 255), left, top)
    tile[..., 3] = alpha[..., 0]


def icon(rng: Random, named: str, held_out: bool) -> Pixels:
    picture, is_bare = assets.icon(rng, named, held_out)
    return np.ascontiguousarray(picture[..., 3]) if is_bare else picture


def taught_numerals(rng: Random, font: str) -> list[Pixels | None]:
    """Of a system besides 0 to 4. None stands where it has no zero."""
    match rng.choice(("script", "script", "roman", "pips", "strokes")):
        case "script":
            return [*_in_script(rng, TAUGHT)]
        case "roman":
            return [None, *(fonts.glyph(font, text) for text in ("I", "II", "III", rng.choice(("IV", "IV", "IIII"))))]
        case "pips":
            radius = rng.randint(5, 10)
            return [None, *(_pips(count, radius) for count in range(1, 5))]
    width = rng.randint(2, 7)
    turn = rng.randrange(2)
    return [None, *(np.rot90(_strokes(count, width), turn).copy() for count in range(1, 5))]


def untaught_numerals(rng: Random, held_out: bool) -> list[Pixels]:
    if rng.random() < 0.5:
        return _in_script(rng, HELD_OUT if held_out else UNTAUGHT)
    return [icon(rng, assets.ANYTHING, held_out) for _ in range(5)]


def _in_script(rng: Random, scripts: tuple[tuple[str, str], ...]) -> list[Pixels]:
    """Each on a square of one size, so that a dot stays a dot."""
    numerals, family = rng.choice(scripts)
    font = rng.choice(fonts.files(family))
    glyphs = [fonts.glyph(font, numeral) for numeral in numerals]
    side = max(max(glyph.shape) for glyph in glyphs)
    return [np.pad(glyph, [((side - length) // 2,) * 2 for length in glyph.shape]) for glyph in glyphs]


def _pips(count: int, radius: int) -> Pixels:
    face = np.zeros((SIDE, SIDE), np.uint8)
    for x, y in PIPS[count]:
        cv2.circle(face, (12 + 20 * (x - 1), 12 + 20 * (y - 1)), radius, 255, -1, cv2.LINE_AA)
    return face


def _strokes(count: int, width: int) -> Pixels:
    face = np.zeros((SIDE, SIDE), np.uint8)
    for x in SIDE // 2 + 16 * np.arange(count) - 8 * (count - 1):
        cv2.line(face, (int(x), 4), (int(x), SIDE - 4), 255, width)
    return face
