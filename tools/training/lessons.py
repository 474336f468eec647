"""For each network: how an example is varied, and how a mistake is scored."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from tools.generator.materials.paint import clouds, resized
from tools.generator.mishaps import accidents
from tools.generator.scene import DrawnGrid
from tools.training import networks
from tools.training.cuts import cover_beyond, lay_pen, narrowed
from tools.training.examples import CROP
from vision.arrays import Numbers, Pixels
from vision.networks import features
from vision.networks.features import DIGITS, GOES_ON, LAYOUT_CELL, NO_DIGIT, VIEWS, Kind

Pairs = list[tuple[Pixels, Numbers]]


@dataclass(frozen=True)
class Lesson:
    network: Callable[[], nn.Module]
    prepare: Callable[[Random, Pairs], tuple[Numbers, Numbers]]
    loss: Callable[[Tensor, Tensor], Tensor]
    batch: int  # pixels, since sheets come in many sizes
    steps: int


def _recoloured(rng: Random, pixels: Pixels) -> Pixels:
    """In other hues, in negative, or under a night filter. What lies beyond the picture's edge stays grey."""
    mixing = np.eye(3, 4)
    if rng.random() < 0.15:
        mixing = mixing[rng.sample(range(3), 3)]
    if rng.random() < 0.08:
        # A dark mode may keep the hues, and turn only the brightness over.
        mixing[:, :3] = rng.choice((-mixing[:, :3], mixing[:, :3] - 2 / 3))
        mixing[:, 3] = 255
    if rng.random() < 0.1:
        mixing *= np.array([[rng.uniform(0.15, 1)], [rng.uniform(0.6, 1)], [1]]) * rng.uniform(0.35, 1)
    if pixels.shape[-1] == 3:
        return cv2.transform(np.ascontiguousarray(pixels), mixing)
    pixels = np.ascontiguousarray(pixels)
    mixed = cv2.transform(pixels, np.vstack([np.insert(mixing, 3, 0, 1), (0, 0, 0, 1, 0)]))
    return cv2.copyTo(mixed, pixels[..., 3], pixels.copy())


def _varied(rng: Random, pairs: Pairs, upright: float) -> Pairs:
    views = [rng.choice((0, 4)) if rng.random() < upright else rng.randrange(VIEWS) for _ in pairs]
    return [
        (_recoloured(rng, _viewed(pixels, view)), features.viewed(truth, view))
        for (pixels, truth), view in zip(pairs, views, strict=True)
    ]


def _viewed(pixels: Pixels, view: int) -> Pixels:
    """As `features.viewed`, whose result takes ten times as long to copy."""
    pixels = cv2.flip(pixels, 1) if view >= 4 else pixels
    turns = (cv2.ROTATE_90_COUNTERCLOCKWISE, cv2.ROTATE_180, cv2.ROTATE_90_CLOCKWISE)
    return cv2.rotate(pixels, turns[view % 4 - 1]) if view % 4 else pixels


def _finder_batch(rng: Random, pairs: Pairs) -> tuple[Numbers, Numbers]:
    pairs = _varied(rng, pairs, upright=0.3)
    truth = np.stack([y.transpose(2, 0, 1) for _, y in pairs]) / np.float32(255)
    return np.stack([features.finder_input(x) for x, _ in pairs]), truth


def _finder_loss(output: Tensor, truth: Tensor) -> Tensor:
    errors = functional.binary_cross_entropy_with_logits(
        functional.pixel_shuffle(output, 2), truth[:, :3], reduction="none"
    )
    return ((4 * errors[:, 0] + 0.6 * errors[:, 1]) * truth[:, 3] + 0.4 * errors[:, 2]).mean()


def _relit(rng: Random, sheet: Pixels) -> Pixels:
    """Under a patch of glare or a shadow, which is much cheaper than drawing another picture."""
    field = clouds(rng, 36, 36, rng.uniform(14, 40), rng.uniform(14, 40))
    if rng.random() < 0.55:
        cover = rng.uniform(0.3, 0.75) * np.exp(rng.uniform(0.5, 1.5) * (field - field.max()))
        level = 255
    else:
        cover = rng.uniform(0.2, 0.55) * np.clip((field - field.mean()) * rng.uniform(2, 20), 0, 1)
        level = 0
    cover = resized(cover, *sheet.shape[1::-1]) * (sheet[..., 3] > 0)
    return cv2.blendLinear(sheet, np.full_like(sheet, (level, level, level, 255)), 1 - cover, cover)


def _with_accident(rng: Random, sheet: Pixels, kinds: Numbers) -> Pixels:
    """A fresh one each time, so that none can be learnt by heart. The kinds are changed to suit."""
    lines = np.arange(len(kinds) + 1) * LAYOUT_CELL - 0.5
    rows = ["".join("#" if kind >= Kind.BLOCK else "." for kind in row) for row in kinds.tolist()]
    canvas = cv2.cvtColor(sheet, cv2.COLOR_BGRA2RGB)
    grid = DrawnGrid(rows, np.stack(np.meshgrid(lines, lines), -1))
    for cell in accidents.befall(rng, canvas, grid, accidents.any_accident(rng)).hidden:
        kinds[cell] = Kind.HIDDEN if kinds[cell] >= Kind.OPEN else kinds[cell]
    return cv2.copyTo(cv2.cvtColor(canvas, cv2.COLOR_RGB2BGRA), sheet[..., 3], sheet.copy())


def _layout_batch(rng: Random, pairs: Pairs) -> tuple[Numbers, Numbers]:
    inputs = []
    truths = []
    fewer_rows, fewer_columns = rng.choices((0, 1, 2, 3), (60, 28, 9, 3), k=2)
    for sheet, truth in _varied(rng, pairs, upright=0.75):
        truth = truth.copy()
        if rng.random() < 0.14:
            sheet = _with_accident(rng, sheet, truth[..., 0])
        elif rng.random() < 0.03:
            lay_pen(rng, sheet, truth[..., 0])
        sheet, truth = narrowed(rng, sheet, truth, fewer_columns)
        sheet, truth = narrowed(rng, sheet.swapaxes(0, 1), truth.swapaxes(0, 1), fewer_rows)
        sheet = np.ascontiguousarray(sheet.swapaxes(0, 1))
        kinds, is_boards = truth.T
        if rng.random() < 0.35:
            cover_beyond(rng, sheet, kinds)
        inputs.append(features.layout_input(_relit(rng, sheet) if rng.random() < 0.08 else sheet))
        is_in_sight = (kinds > 0).astype(np.uint8)
        is_asked = cv2.dilate(is_in_sight, cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3)))
        truths.append([kinds, is_boards, np.where(is_in_sight, 1, 10 * is_asked)])
    return np.stack(inputs), np.array(truths, np.int64)


def _layout_loss(output: Tensor, truth: Tensor) -> Tensor:
    kinds, is_boards, tenths = truth.unbind(1)
    # Every cell of another game says the same thing, so each counts for less.
    weights = torch.where(kinds == Kind.OTHER_GAME, 0.3, 1.0)
    of_kinds = functional.cross_entropy(output[:, :GOES_ON], kinds, reduction="none")
    of_ends = functional.binary_cross_entropy_with_logits(output[:, GOES_ON], is_boards.float(), reduction="none")
    return (of_kinds * weights + 0.05 * of_ends * tenths).mean()


def _digit_batch(rng: Random, pairs: Pairs) -> tuple[Numbers, Numbers]:
    crops = np.stack([x for x, _ in pairs])
    truth = np.array([y for _, y in pairs], np.int64)
    for view in range(VIEWS):
        shown = features.viewed(crops[view::VIEWS], view, (1, 2))
        crops[view::VIEWS] = _recoloured(rng, np.concatenate(list(shown))).reshape(shown.shape)
    views = np.arange(len(truth)) % VIEWS
    return features.digit_input(crops), np.where(truth < NO_DIGIT, truth + DIGITS * views, truth)


def _digit_loss(output: Tensor, truth: Tensor) -> Tensor:
    return functional.cross_entropy(output.flatten(1), truth)


# The longest first, since they share the cores.
LESSONS = {
    "layout": Lesson(networks.Layout, _layout_batch, _layout_loss, batch=2200 * LAYOUT_CELL**2, steps=28_000),
    "digits": Lesson(networks.digits, _digit_batch, _digit_loss, batch=128 * features.CELL**2, steps=24_000),
    "finder": Lesson(networks.Finder, _finder_batch, _finder_loss, batch=16 * CROP**2, steps=16_000),
}
