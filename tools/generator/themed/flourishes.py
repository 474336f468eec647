"""Rarer touches, which a random theme gains now and then."""

from collections.abc import Callable
from dataclasses import replace
from random import Random

from tools.generator.materials.marks import Mark
from tools.generator.materials.paint import BLACK, RED, WHITE, any_colour, brightness, hsv, mix, standing_out
from tools.generator.materials.patterns import BLOCK_PATTERNS, OPEN_PATTERNS, Pattern
from tools.generator.themed.themes import Theme


def flourished(rng: Random, theme: Theme, on_paper: bool) -> Theme:
    for flourish, chances in FLOURISHES.items():
        if rng.random() < chances[on_paper]:
            theme = flourish(rng, theme)
    return theme


def _patterned_blocks(rng: Random, theme: Theme) -> Theme:
    strength = rng.uniform(15, 65) * (1 if brightness(theme.block) < rng.uniform(60, 150) else -1)
    return replace(theme, block_pattern=Pattern(rng.choice(BLOCK_PATTERNS), strength, rng.getrandbits(20)))


def _patterned_cells(rng: Random, theme: Theme) -> Theme:
    strength = rng.uniform(8, 35) * (1 if brightness(theme.open) < 128 else -1)
    return replace(theme, open_pattern=Pattern(rng.choice(OPEN_PATTERNS), strength, rng.getrandbits(20)))


def _scenery_blocks(rng: Random, theme: Theme) -> Theme:
    rock = Mark("rock", theme.block, mix(theme.block, BLACK, 0.4), rng.uniform(0.88, 1), variant=rng.getrandbits(20))
    return replace(theme, scenery=rock, clues=((theme.block, standing_out(rng, theme.block, by=110)),), block_text="")


def _edged_digits(rng: Random, theme: Theme) -> Theme:
    edge = BLACK if brightness(theme.clues[0][1]) > 110 else WHITE
    return replace(theme, digit_edge=edge) if theme.digit_height > 0.4 else theme


def _blocky_digits(rng: Random, theme: Theme) -> Theme:
    return replace(theme, digit_rows=rng.randint(8, 14))


def _typed_marks(rng: Random, theme: Theme) -> Theme:
    ink = standing_out(rng, theme.open, theme.lamp_cell or theme.lit or theme.open)
    lamp = Mark("letter", ink, ink, rng.uniform(0.35, 0.7), variant=rng.getrandbits(20))
    return replace(theme, lamp=lamp)


def _small_lamps(rng: Random, theme: Theme) -> Theme:
    shape = rng.choice(("bulb", "shining-bulb", "emoji", "sun"))
    lamp = replace(theme.lamp, shape=shape, size=rng.uniform(0.25, 0.45))
    return replace(theme, lamp=lamp, lamp_shift=rng.uniform(-0.27, 0.2), pencil=False)


def _large_crosses(rng: Random, theme: Theme) -> Theme:
    ink = rng.choice((RED, RED, standing_out(rng, theme.open, theme.lit or theme.open)))
    return replace(theme, cross=Mark("x", ink, ink, rng.uniform(0.45, 0.95), rng.uniform(0.03, 0.14)))


def _halos(rng: Random, theme: Theme) -> Theme:
    return replace(theme, halo=rng.uniform(0.3, 0.9))


def _brighter_crossings(rng: Random, theme: Theme) -> Theme:
    return replace(theme, lit_twice=theme.lit, lit=theme.lit and mix(theme.open, theme.lit, rng.uniform(0.4, 0.7)))


def _traced_light(rng: Random, theme: Theme) -> Theme:
    """Players rule a line from each lamp, or go over its light with a pencil or a marker."""
    if rng.random() < 0.6 or brightness(theme.block) > 90:
        return replace(theme, lit=theme.lamp.outline, beams=rng.uniform(0.02, 0.06))
    return replace(theme, lit=mix(theme.open, rng.choice((hsv(0.15, 1, 1), BLACK, any_colour(rng))), 0.22))


# The chance of each on a screen, and on paper.
FLOURISHES: dict[Callable[[Random, Theme], Theme], tuple[float, float]] = {
    _patterned_blocks: (0.13, 0.08),
    _patterned_cells: (0.1, 0),
    _scenery_blocks: (0.05, 0),
    _edged_digits: (0.07, 0.02),
    _blocky_digits: (0.06, 0.01),
    _typed_marks: (0.04, 0.02),
    _small_lamps: (0.05, 0.05),
    _large_crosses: (0.08, 0.04),
    _halos: (0.08, 0),
    _brighter_crossings: (0.08, 0),
    _traced_light: (0, 0.1),
}
