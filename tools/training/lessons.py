"""For each network: how an example is varied, and how a mistake is scored."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from tools.generator.paint import clouds, resized
from tools.training import networks
from vision.arrays import Numbers, Pixels
from vision.networks import features
from vision.networks.features import NO_DIGIT, Kind

Pairs = list[tuple[Pixels, Numbers]]


@dataclass(frozen=True)
class Lesson:
    network: Callable[[], nn.Module]
    prepare: Callable[[Random, Pairs], tuple[Numbers, Numbers]]
    loss: Callable[[Tensor, Tensor], Tensor]
    batch: int
    steps: tuple[int, int]  # in the first round, and the second


def _recoloured(rng: Random, pixels: Pixels) -> Pixels:
    order = rng.sample(range(3), 3) if rng.random() < 0.25 else [0, 1, 2]
    return np.ascontiguousarray(pixels if order == [0, 1, 2] else pixels[..., order + list(range(3, pixels.shape[-1]))])


def _varied(rng: Random, pairs: Pairs, upright: float) -> Pairs:
    turns = [0 if rng.random() < upright else rng.randrange(4) for _ in pairs]
    return [(_recoloured(rng, np.rot90(x, k)), np.rot90(y, k)) for (x, y), k in zip(pairs, turns, strict=True)]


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
        cover, level = rng.uniform(0.3, 0.75) * np.exp(rng.uniform(0.5, 1.5) * (field - field.max())), 255
    else:
        cover, level = rng.uniform(0.2, 0.55) * np.clip((field - field.mean()) * rng.uniform(2, 20), 0, 1), 0
    cover = resized(cover, *sheet.shape[1::-1]) * (sheet[..., 3] > 0)
    return cv2.blendLinear(sheet, np.full_like(sheet, (level, level, level, 255)), 1 - cover, cover)


def _layout_batch(rng: Random, pairs: Pairs) -> tuple[Numbers, Numbers]:
    pairs = [(_relit(rng, x) if rng.random() < 0.16 else x, y) for x, y in _varied(rng, pairs, upright=0.6)]
    return np.stack([features.layout_input(x) for x, _ in pairs]), np.stack([y for _, y in pairs]).astype(np.int64)


def _layout_loss(output: Tensor, truth: Tensor) -> Tensor:
    # Every cell of another game says the same thing, so each counts for less.
    weights = torch.where(truth == Kind.OTHER_GAME, 0.4, 1.0)
    return (functional.cross_entropy(output, truth, reduction="none") * weights).mean()


def _digit_batch(rng: Random, pairs: Pairs) -> tuple[Numbers, Numbers]:
    crops, truth = np.stack([x for x, _ in pairs]), np.array([y for _, y in pairs], np.int64)
    for turn in range(4):
        crops[turn::4] = _recoloured(rng, np.rot90(crops[turn::4], turn, (1, 2)))
    crops[: len(crops) // 6] = 255 - crops[: len(crops) // 6]
    return features.digit_input(crops), np.where(truth < NO_DIGIT, truth + 5 * (np.arange(len(truth)) % 4), truth)


def _digit_loss(output: Tensor, truth: Tensor) -> Tensor:
    return functional.cross_entropy(output.flatten(1), truth)


LESSONS = {
    "layout": Lesson(networks.Layout, _layout_batch, _layout_loss, batch=16, steps=(19_000, 26_000)),
    "finder": Lesson(networks.Finder, _finder_batch, _finder_loss, batch=16, steps=(15_000, 9000)),
    "digits": Lesson(networks.digits, _digit_batch, _digit_loss, batch=128, steps=(24_000, 20_000)),
}
