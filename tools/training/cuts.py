"""Hides a sheet's sides by the picture's edge or by a bar: some beyond the board's end, and some short of it."""

from random import Random

import numpy as np

from tools.generator.covers import bar_face
from vision.arrays import Numbers, Pixels
from vision.networks.features import LAYOUT_CELL, Kind

BEYOND_PICTURE = (128, 128, 128, 0)


def cut_short(rng: Random, sheet: Pixels, kinds: Numbers) -> None:
    """Changes both. The lines that are lost become outside."""
    first = rng.randrange(4)
    cut_sides = [first, (first + rng.choice((1, 1, 1, 2))) % 4][: rng.choices((0, 1, 2), (45, 40, 15))[0]]
    is_tight = rng.random() < 0.3
    for turn in range(4):
        side, its_kinds = np.rot90(sheet, turn), np.rot90(kinds, turn)
        columns = np.flatnonzero(its_kinds.any(0))
        if not len(columns) or columns[-1] + 1 == its_kinds.shape[1]:
            continue
        lost = min(rng.choice((1, 1, 1, 2, 3)), max(len(columns) - 4, 0)) * (turn in cut_sides)
        near, anywhere = rng.uniform(-0.06, 0.14), rng.uniform(-0.5, 0.65)
        if is_tight:
            cover, offset = _crop, near
        elif lost:
            cover, offset = rng.choice((_crop, _bar, _bar)), rng.choice((near, anywhere))
        elif rng.random() < 0.25:
            cover, offset = rng.choice((_crop, _crop, _bar)), rng.choice((near, rng.uniform(0, 0.8), anywhere))
        else:
            continue
        line = columns[-1] + 1 - lost
        cover(rng, side, (line + offset) * LAYOUT_CELL)
        its_kinds[:, line:] = Kind.OUTSIDE


def _crop(rng: Random, side: Pixels, edge: float) -> None:
    slant = rng.uniform(-0.7, 0.7) * LAYOUT_CELL * (rng.random() < 0.15) * np.linspace(-0.5, 0.5, len(side))
    start = max(0, int(edge + slant.min()))
    side[:, start:][np.arange(start, side.shape[1]) >= (edge + slant)[:, None]] = BEYOND_PICTURE


def _bar(rng: Random, side: Pixels, edge: float) -> None:
    covered = side[:, round(edge) :]
    background = tuple(map(int, side[len(side) // 2, -1, :3]))
    face = bar_face(rng, covered.shape[1], len(covered), LAYOUT_CELL, background)
    if rng.random() < 0.3:  # a divider, or the bar's own edge
        face[: rng.randint(1, LAYOUT_CELL // 2)] = rng.choice((0, 0, rng.randrange(256)))
    covered[..., :3] = np.where(covered[..., 3:] > 0, np.rot90(face), covered[..., :3])
