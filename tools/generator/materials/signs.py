"""What stands on a tile: a numeral of any system, an icon, or a drawn mark."""

from dataclasses import dataclass, replace
from functools import lru_cache
from random import Random

import cv2
import numpy as np

from tools.generator.materials import assets, fonts
from tools.generator.materials.marks import Mark, draw_mark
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
    edge: Colour | None = None  # an outline or, where it drops, a shadow
    edge_width: float = 0.03
    edge_drop: float = 0
    stray: float = 0  # how far from its place a hand may put it
    fills: bool = False  # it is stretched to the cell's shape

    def by_hand(self, rng: Random) -> "Sign":
        x, y = (at + rng.uniform(-self.stray, self.stray) for at in self.shift)
        return replace(self, size=self.size * rng.uniform(0.93 if self.fills else 0.85, 1.08), shift=(x, y))

    def draw(self, canvas: Pixels, left: float, top: float, width: int, height: int) -> None:
        """In the cell with this box."""
        cover, ink, edge = _scaled(self, width, height)
        left += (0.5 + self.shift[0]) * width
        top += (0.5 + self.shift[1]) * height
        left, top = round(left - cover.shape[1] / 2), round(top - len(cover) / 2)
        if self.edge:
            offset = round(self.edge_drop * height) - (len(edge) - len(cover)) // 2
            stamp(canvas, edge, self.edge, left + offset, top + offset)
        stamp(canvas, cover, ink, left, top)


@lru_cache(64)
def _scaled(sign: Sign, width: int, height: int) -> tuple[Pixels, Colour | Pixels, Pixels]:
    """Its cover, its ink and its edge's cover."""
    tall, wide = sign.picture.shape[:2]
    scale = min(sign.size * min(width, height) / max(tall, 0.7 * wide), max(0.9, sign.size) * width / wide)
    size = (sign.size * width, sign.size * height) if sign.fills else (wide * scale, tall * scale)
    picture = resized(sign.picture, *size)
    edge = cover = picture if picture.ndim == 2 else picture[..., 3].copy()
    if sign.edge:
        reach = max(1, round(sign.edge_width * height))
        edge = cv2.dilate(np.pad(cover, reach), cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * reach + 1,) * 2))
    return cover, sign.ink if picture.ndim == 2 else picture[..., :3].copy(), edge


def marked(mark: Mark) -> list[Sign]:
    return [Sign(draw_mark(mark), mark.outline, mark.size)]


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
