"""Examples for the sides network: one board's four sides, of which some are its ends and some are not."""

from random import Random

import numpy as np

from tools.generator.covers import bar_face
from vision.arrays import Numbers, Pixels
from vision.networks import features
from vision.networks.features import CELL

Box = tuple[slice, slice]
BEYOND_PICTURE = (128, 128, 128, 0)


def side_example(rng: Random, sheet: Pixels, ring: int, box: Box) -> tuple[Pixels, Numbers]:
    """`box` is the part of the board that shows. Gives the strips, and for each whether the board goes on past it."""
    sheet, (rows, columns) = sheet.copy(), (side // CELL - 2 * ring for side in sheet.shape[:2])
    # Lines of the board beyond each side, in the order of the strips: right, bottom, left, top.
    lost = [columns - box[1].stop, rows - box[0].stop, box[1].start, box[0].start]
    is_tight = rng.random() < 0.15
    for turn in rng.sample(range(4), 4):
        side = np.rot90(sheet, turn)
        lines_left = side.shape[1] // CELL - 2 * ring - lost[turn] - lost[turn - 2]
        if lost[turn]:
            continue
        if lines_left > 4 and rng.random() < 0.16:
            lost[turn] = rng.choice((1, 1, min(2, lines_left - 4)))
            cover = rng.choice((_crop, _crop, _crop, _bar, _bar, _bar, None))
            offset = rng.choice((rng.uniform(-0.15, 0.15), rng.uniform(-0.55, 0.65)))
        elif is_tight:
            cover, offset = _crop, rng.uniform(-0.03, 0.2)
        else:
            cover = rng.choices((None, _crop, _bar), (76, 16, 8))[0]
            offset = rng.choice((rng.uniform(-0.03, 0.15), rng.uniform(0, 0.8), rng.uniform(-0.55, 0.8)))
        if cover:
            line = side.shape[1] - (ring + lost[turn]) * CELL
            cover(rng, side, line + offset * CELL)
    right, bottom, left, top = ((ring - 1 + lines) * CELL for lines in lost)
    return features.side_strips(sheet[top:-bottom, left:-right]), np.array(lost) > 0


def _crop(rng: Random, side: Pixels, edge: float) -> None:
    slant = rng.choice((0, 0, rng.uniform(-0.7, 0.7))) * CELL * np.linspace(-0.5, 0.5, len(side))
    side[np.arange(side.shape[1]) >= (edge + slant)[:, None]] = BEYOND_PICTURE


def _bar(rng: Random, side: Pixels, edge: float) -> None:
    covered = side[:, round(edge) :]
    face = bar_face(rng, covered.shape[1], len(covered), CELL, tuple(map(int, side[len(side) // 2, -1, :3])))
    covered[..., :3] = np.where(covered[..., 3:] > 0, np.rot90(face), covered[..., :3])
