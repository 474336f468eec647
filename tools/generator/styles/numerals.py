"""How clues are written: their size and place, their decoration, and their system of numerals."""

from dataclasses import replace
from functools import partial
from random import Random

import cv2
import numpy as np

from tools.generator.materials import assets, handwriting, signs
from tools.generator.materials.paint import any_colour, apart, black_or_white, resized
from tools.generator.styles.style import Style
from vision.arrays import Pixels


def add_lettering(rng: Random, style: Style, fancy: float) -> None:
    """Each decoration comes as often as `fancy` says. The inks must have been chosen."""
    size = rng.choices((rng.uniform(0.35, 0.72), rng.uniform(0.12, 0.35), rng.uniform(0.7, 0.95)), (70, 20, 10))[0]
    is_busy = style.surface("clue").texture is not None or "under-clue" in style.signs
    size = max(size, 0.4) if is_busy or style.surface("clue").pattern else size
    size = min(size, 1 - 2 * style.surface("clue").inset - 0.05)
    size = min(size, 0.7 * style.signs["badge"][0].size) if "badge" in style.signs else size
    is_free = "badge" not in style.signs and not style.surface("clue").radius > 0.25
    room = min(0.36, 0.52 - size / 2 - style.surface("clue").inset) if is_free and rng.random() < 0.18 else 0.03
    shift = (rng.uniform(-room, room) * rng.randrange(2), rng.uniform(-room, room))
    style.numeral = replace(style.numeral, size=size, shift=shift)
    ink = style.ink("clue")
    if size > 0.38 and rng.random() < (0.7 if is_busy else 0.2 * fancy):
        edge = rng.choice((black_or_white(ink), black_or_white(ink), any_colour(rng)))
        edge = edge if apart(edge, ink) > 110 else black_or_white(ink)
        drop = rng.uniform(0.02, 0.06) * (rng.random() < 0.35)
        style.numeral = replace(style.numeral, edge=edge, edge_width=rng.uniform(0.015, 0.045), edge_drop=drop)
    ways = ("", "dots", "hollow", "bold", "faded", "striped", "glowing")
    way = rng.choices(ways, (1 / fancy, 0.07, 0.04, 0.05, 0.04, 0.02, 0.08))[0]
    way = way if size > 0.38 and not is_busy else ""
    stretch = rng.uniform(0.6, 1.45) if rng.random() < 0.15 * fancy else rng.uniform(0.88, 1.12)
    slant = rng.uniform(-0.12, 0.3) * (rng.random() < 0.08 * fancy)
    style.lettering = partial(_lettered, way, rng.randint(8, 14), rng.uniform(1, 3), stretch, slant)


def _lettered(way: str, rows: int, glow: float, stretch: float, slant: float, glyph: Pixels) -> Pixels:
    height, width = glyph.shape
    match way:
        case "dots":
            dots = resized(glyph, rows * width / height, rows)
            dots = np.where(dots > 0.35 * dots.max(), 255, 0).astype(np.uint8)
            glyph = cv2.resize(dots, (width, height), interpolation=cv2.INTER_NEAREST)
        case "hollow" | "bold":
            glyph = np.pad(glyph, 3)
            grown = cv2.dilate(glyph, np.ones((7, 7) if way == "hollow" else (3, 4), np.uint8))
            glyph = cv2.subtract(grown, glyph) if way == "hollow" else grown
        case "glowing":
            glyph = np.pad(glyph, rows)
            glyph = np.maximum(glyph, cv2.convertScaleAbs(cv2.GaussianBlur(glyph, (0, 0), rows / 2), alpha=glow))
        case "faded":
            glyph = (glyph * np.linspace(1, 0.5, height)[:, None]).astype(np.uint8)
        case "striped":
            glyph = glyph * (np.arange(height) % 8 > 1)[:, None]
    height, width = glyph.shape
    shear = np.array([[stretch, -slant, max(slant, 0) * height], [0, 1, 0]])
    return cv2.warpAffine(glyph, shear, (round(width * stretch + abs(slant) * height) + 1, height))


def add_numerals(rng: Random, style: Style, held_out: bool) -> None:
    """Now and then, something else than the type face's 0 to 4."""
    way = rng.choices(("type", "hand", "segments", "taught", "untaught"), (82, 2, 2, 10, 4))[0]
    # Where plain blocks carry pictures, a picture could not be known for a numeral.
    may_be_icons = "block" not in style.signs
    if way == "hand":
        style.numerals = handwriting.any_hand(rng, held_out, 1)
    elif way == "segments":
        style.numerals = handwriting.segments(rng)
    elif way == "taught" or (way == "untaught" and may_be_icons):
        own = signs.taught_numerals(rng, style.font) if way == "taught" else signs.untaught_numerals(rng, held_out)
        style.numerals = {str(digit): [picture] for digit, picture in enumerate(own) if picture is not None}
        style.systems = dict.fromkeys(style.numerals, way)
    if may_be_icons and rng.random() < (0.3 if way == "taught" else 0.005):
        style.numerals["0"] = [signs.icon(rng, assets.ANYTHING, held_out)]
        style.systems["0"] = "untaught"
    if may_be_icons and rng.random() < 0.025:  # a clue that is met shows only that
        style.numerals["met"] = [signs.icon(rng, assets.TICKS, held_out)]
        style.systems["met"] = "untaught"
    if style.numerals and style.numeral.size < 0.42:
        style.numeral = replace(style.numeral, size=rng.uniform(0.42, 0.55), shift=(0, 0))
