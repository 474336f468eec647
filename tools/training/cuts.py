"""Hides a board's sides by the picture's edge or by a bar: some beyond its end, and some short of it."""

from random import Random

import numpy as np

from tools.generator.mishaps.covers import bar_face
from tools.training.examples import Truth
from vision.arrays import Numbers, Pixels
from vision.networks.features import CELL, RING, Region

BEYOND_PICTURE = (128, 128, 128, 0)
CUT = 0.42  # the share of narrowed boards that go on out of sight


def narrowed(rng: Random, pixels: Pixels, truth: Numbers, lines: int) -> tuple[Pixels, Numbers]:
    """With fewer columns. Its ring stays as wide as the reader's, or that alone would show which side is cut."""
    columns = np.flatnonzero(truth[..., 0].any(0))
    width = truth.shape[1]
    if not lines or len(columns) < lines + 4 or truth[..., Truth.BOARD].max() > 1:
        return pixels[:, : (width - lines) * CELL], truth[:, : width - lines]
    if columns[0] > width - 1 - columns[-1] or (columns[0] == width - 1 - columns[-1] and rng.random() < 0.5):
        turned = _narrowed_on_right(rng, np.rot90(pixels, 2), np.rot90(truth, 2), lines)
        return np.rot90(turned[0], 2), np.rot90(turned[1], 2)
    return _narrowed_on_right(rng, pixels, truth, lines)


def _narrowed_on_right(rng: Random, pixels: Pixels, truth: Numbers, lines: int) -> tuple[Pixels, Numbers]:
    columns = np.flatnonzero(truth[..., 0].any(0))
    end = columns[-1] + 1
    kept = np.arange(truth.shape[1])
    lost = lines - max(len(kept) - end - RING, 0)
    if lost > 0 and end + RING <= len(kept) and rng.random() < CUT:
        offset = rng.choice((rng.uniform(-0.12, 0.14), rng.uniform(-0.45, 0.45), rng.uniform(0.1, 0.45)))
        cover = rng.choices((_crop, _bar, _out_of_step), (40, 48, 12))[0]
        cover(rng, pixels, (end - lost + offset) * CELL)
        truth[:, end - lost :, Truth.REGION] = Region.OUTSIDE
    elif lost > 0:  # whole, with lines taken from its middle
        first = rng.randint(columns[0] + 1, end - lost - 1)
        kept = np.delete(kept, range(first, first + lost))
    kept = kept[: truth.shape[1] - lines]
    by_cell = np.ascontiguousarray(pixels).view(np.uint32).reshape(len(pixels), -1, CELL)
    return by_cell.take(kept, 1).view(np.uint8).reshape(len(pixels), -1, 4), truth[:, kept]


def cover_beyond(rng: Random, pixels: Pixels, regions: Numbers) -> None:
    """Hides what is around the board, from near its ends."""
    is_tight = rng.random() < 0.3
    for turn in range(4):
        columns = np.flatnonzero(np.rot90(regions, turn).any(0))
        side = np.rot90(pixels, turn)
        if not len(columns) or (columns[-1] + 1) * CELL == side.shape[1]:
            continue
        near = rng.uniform(-0.12, 0.14)
        if is_tight:
            _crop(rng, side, (columns[-1] + 1 + near) * CELL)
        elif rng.random() < 0.3:
            offset = rng.choice((near, rng.uniform(0, 0.8), rng.uniform(-0.45, 0.65)))
            rng.choice((_crop, _crop, _bar))(rng, side, (columns[-1] + 1 + offset) * CELL)


def lay_pen(rng: Random, pixels: Pixels, truth: Numbers) -> None:
    """One in the blocks' own colour, along a line of cells from outside the board. Changes both."""
    blocks = np.argwhere(truth[..., Truth.VALUE] == 1)
    if not len(blocks):
        return
    colour = pixels[tuple(blocks[rng.randrange(len(blocks))] * CELL + CELL // 2)][:3].copy()
    turn = rng.randrange(4)
    side = np.rot90(pixels, turn)
    its_truth = np.rot90(truth, turn)
    row = rng.choice(np.flatnonzero(its_truth[..., Truth.BOARD].any(1)).tolist())
    start = np.flatnonzero(its_truth[..., Truth.BOARD].any(0))[0]
    stop = start + rng.randint(1, 4)
    top = row * CELL + rng.randint(-3, 4)
    pen = side[max(top, 0) : top + CELL - rng.randint(-3, 5), : stop * CELL + rng.randint(-4, 4)]
    if pen[..., 3].all():
        pen[..., :3] = colour
        its_truth[row, start:stop, Truth.HIDDEN] = 1


def _out_of_step(rng: Random, side: Pixels, edge: float) -> None:
    """As when a fold has swallowed part of a line."""
    start = round(edge)
    swallowed = round(rng.uniform(0.3, 0.75) * CELL)
    side[:, start:-swallowed] = side[:, start + swallowed :].copy()


def _crop(rng: Random, side: Pixels, edge: float) -> None:
    slant = rng.uniform(-0.7, 0.7) * CELL * (rng.random() < 0.15) * np.linspace(-0.5, 0.5, len(side))
    start = max(0, int(edge + slant.min()))
    side[:, start:][np.arange(start, side.shape[1]) >= (edge + slant)[:, None]] = BEYOND_PICTURE


def _bar(rng: Random, side: Pixels, edge: float) -> None:
    covered = side[:, round(edge) :]
    background = tuple(map(int, side[len(side) // 2, -1, :3]))
    face = bar_face(rng, covered.shape[1], len(covered), CELL, background)
    if rng.random() < 0.3:  # a divider, or the bar's own edge
        face[: rng.randint(1, CELL // 2)] = rng.choice((0, 0, rng.randrange(256)))
    covered[..., :3] = np.where(covered[..., 3:] > 0, np.rot90(face), covered[..., :3])
