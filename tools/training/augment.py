"""Varies examples afresh each time that they are used, and stacks them into a batch: its inputs, then its truth."""

from random import Random

import cv2
import numpy as np

from tools.generator.materials.paint import clouds, resized
from tools.generator.mishaps import accidents, sharing
from tools.generator.scene import DrawnGrid
from tools.training.cuts import cover_beyond, lay_pen, narrowed
from tools.training.examples import Example, Truth
from vision.arrays import Numbers, Pixels
from vision.networks import features
from vision.networks.features import CELL, VIEWS

UPRIGHT = 0.6  # the share of boards that are not given a random view


def finder_batch(rng: Random, examples: list[Example]) -> list[Numbers]:
    inputs = []
    truths = []
    for pixels, truth in examples:
        view = rng.randrange(VIEWS)
        inputs.append(features.finder_input(_recoloured(rng, _viewed(pixels, view))))
        truths.append(features.viewed(truth, view).transpose(2, 0, 1))
    return [np.stack(inputs), np.stack(truths) / np.float32(255)]


def board_batch(rng: Random, examples: list[Example]) -> list[Numbers]:
    """The truth gains a last plane, of the view."""
    fewer_rows, fewer_columns = rng.choices((0, 1, 2, 3), (72, 21, 5, 2), k=2)
    varied = []
    for pixels, truth in examples:
        view = 0 if rng.random() < UPRIGHT else rng.randrange(VIEWS)
        pixels = _recoloured(rng, _viewed(pixels, view))
        truth = features.viewed(truth, view).copy()
        if rng.random() < 0.17:
            pixels = _with_accident(rng, pixels, truth)
        elif rng.random() < 0.03:
            lay_pen(rng, pixels, truth)
        pixels, truth = narrowed(rng, pixels, truth, fewer_columns)
        if fewer_rows:
            pixels, truth = narrowed(rng, _transposed(pixels), truth.swapaxes(0, 1), fewer_rows)
            pixels, truth = _transposed(pixels), truth.swapaxes(0, 1)
        pixels = np.ascontiguousarray(pixels)
        if rng.random() < 0.28:
            cover_beyond(rng, pixels, truth[..., Truth.REGION])
        pixels = _relit(rng, pixels) if rng.random() < 0.08 else pixels
        pixels = _degraded(rng, pixels) if rng.random() < 0.05 else pixels
        varied.append((features.board_input(pixels), pixels, np.dstack([truth, np.full(truth.shape[:2], view)])))
    return [np.stack(each) for each in zip(*varied, strict=True)]


def _transposed(pixels: Pixels) -> Pixels:
    return cv2.transpose(np.ascontiguousarray(pixels))


def _recoloured(rng: Random, pixels: Pixels) -> Pixels:
    """In other hues, in negative, or under a night filter. What lies beyond the picture's edge stays grey."""
    mixing = np.eye(3, 4)
    if rng.random() < 0.15:
        mixing = mixing[rng.sample(range(3), 3)]
    if rng.random() < 0.06:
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


def _viewed(pixels: Pixels, view: int) -> Pixels:
    """As `features.viewed`, whose result takes ten times as long to copy."""
    pixels = cv2.flip(pixels, 1) if view >= 4 else pixels
    turns = (cv2.ROTATE_90_COUNTERCLOCKWISE, cv2.ROTATE_180, cv2.ROTATE_90_CLOCKWISE)
    return cv2.rotate(pixels, turns[view % 4 - 1]) if view % 4 else pixels


def _relit(rng: Random, pixels: Pixels) -> Pixels:
    """Under a patch of glare or a shadow, which is much cheaper than drawing another picture."""
    field = clouds(rng, 36, 36, rng.uniform(14, 40), rng.uniform(14, 40))
    if rng.random() < 0.55:
        cover = rng.uniform(0.3, 0.75) * np.exp(rng.uniform(0.5, 1.5) * (field - field.max()))
        level = 255
    else:
        cover = rng.uniform(0.2, 0.55) * np.clip((field - field.mean()) * rng.uniform(2, 20), 0, 1)
        level = 0
    cover = resized(cover, *pixels.shape[1::-1]) * (pixels[..., 3] > 0)
    return cv2.blendLinear(pixels, np.full_like(pixels, (level, level, level, 255)), 1 - cover, cover)


def _degraded(rng: Random, pixels: Pixels) -> Pixels:
    """Shaken or shrunk, often past reading, so that the network learns what it cannot know."""
    colours = cv2.cvtColor(pixels, cv2.COLOR_BGRA2BGR)
    if rng.random() < 0.5:
        end = np.rint(accidents.heading(rng) * rng.uniform(2, CELL / 4)).astype(int)
        path = cv2.line(np.zeros((CELL // 2 + 1,) * 2, np.float32), CELL // 4 - end, CELL // 4 + end, 1)
        colours = cv2.filter2D(colours, -1, path / path.sum())
    else:
        scale = rng.uniform(9, 18) / CELL
        small = cv2.resize(colours, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        colours = cv2.resize(sharing.as_jpeg(small, rng.randint(25, 80)), colours.shape[1::-1])
    return cv2.copyTo(cv2.cvtColor(colours, cv2.COLOR_BGR2BGRA), pixels[..., 3], pixels.copy())


def _with_accident(rng: Random, pixels: Pixels, truth: Numbers) -> Pixels:
    """A fresh one each time, so that none can be learnt by heart. The truth is changed to suit."""
    lines = np.arange(len(truth) + 1) * CELL - 0.5
    rows = ["".join(".#"[value > 0] for value in row) for row in truth[..., Truth.VALUE].tolist()]
    canvas = cv2.cvtColor(pixels, cv2.COLOR_BGRA2RGB)
    grid = DrawnGrid(rows, np.stack(np.meshgrid(lines, lines), -1))
    grid = accidents.befall(rng, canvas, grid, accidents.any_accident(rng))
    for cell in grid.hidden + grid.blotted:
        truth[cell][Truth.HIDDEN] = 1
    return cv2.copyTo(cv2.cvtColor(canvas, cv2.COLOR_RGB2BGRA), pixels[..., 3], pixels.copy())
