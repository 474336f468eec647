"""A board is drawn with a handful of tiles. Cells that show the same tile have one look, and so one value."""

import cv2
import numpy as np

from vision.arrays import Numbers, Pixels
from vision.grids.sheet import RIM, grounds, inks

SURE = 0.95  # a cell or mark less likely than this is doubtful
FLAT_CONTRAST = 50  # levels that are added to a picture's own contrast, so that a blank one has some
ALIKE = 0.22  # the largest difference within a look, as a share of that contrast
STRANGE = 25  # levels between two grounds
MAYBE_COVERED = 0.03  # the chance from which a cell may be under something, where others of its look are not


def looks(pictures: Pixels, chances: Numbers, is_covered: Numbers) -> Numbers:
    """A number for each cell, which those of its look share. `chances` are what the networks say: (cells, classes).

    The more two pictures differ, the better the networks must agree on them.
    """
    column = _signs_centred(pictures)
    # Each pixel may be matched by any of its neighbours, since cells are never cut quite alike.
    layers = (cv2.erode(column, np.ones((3, 3))), column, cv2.dilate(column, np.ones((3, 3))))
    darkest, own, lightest = (layer.reshape(len(pictures), -1).astype(np.int16) for layer in layers)
    by_colour = np.ascontiguousarray(own.reshape(len(own), -1, 3).swapaxes(1, 2))
    contrasts = FLAT_CONTRAST + np.ptp(by_colour, axis=2).max(1)
    colours = by_colour.mean(2)
    numbers = np.full(len(pictures), -1)
    for first in np.argsort(-chances.max(1)):
        if numbers[first] >= 0:
            continue
        reach = ALIKE * np.minimum(contrasts, contrasts[first])
        others = np.flatnonzero((numbers < 0) & (np.abs(colours - colours[first]).max(1) < reach))
        beyond = np.maximum(own[others] - lightest[first], darkest[first] - own[others])
        short = np.maximum(own[first] - lightest[others], darkest[others] - own[first])
        apart = np.maximum(beyond, short).max(1).clip(0) / reach[others]
        agreement = np.sqrt(chances[others]) @ np.sqrt(chances[first])
        alike = others[(apart < 1) & (agreement > 0.02 + 0.7 * apart)]
        stands_alone = is_covered[alike] > min(0.5, MAYBE_COVERED + 5 * is_covered[alike].min())
        numbers[alike] = np.where(stands_alone, len(numbers) + alike, first)
    return numbers


def shared(chances: Numbers, numbers: Numbers) -> Numbers:
    """Each cell's probabilities (cells, classes), as those of its whole look. Twenty copies are one doubt."""
    evidence = np.zeros((numbers.max() + 1, chances.shape[1]))
    np.add.at(evidence, numbers, np.log(chances + 1e-9))
    weights = np.exp(evidence[numbers] / np.bincount(numbers)[numbers, None])
    return np.asarray(weights / weights.sum(1, keepdims=True))


def strangers(blocks: Pixels) -> Numbers:
    """Which blocks have a ground like no other's, on a board whose blocks mostly share one."""
    if len(blocks) < 3:
        return np.zeros(len(blocks), bool)
    colours, which, counts = np.unique(grounds(blocks), axis=0, return_inverse=True, return_counts=True)
    apart = np.zeros(len(colours))
    for index in np.flatnonzero(counts == 1):
        apart[index] = np.partition(np.abs(colours - colours[index]).max(1), 1)[1]
    nearest = apart[which.ravel()]
    return np.asarray((nearest > STRANGE) & (np.mean(nearest < STRANGE / 3) > 0.7))


def _signs_centred(pictures: Pixels) -> Pixels:
    """What is inside each rim, one under another. On raised blocks, a sign's place changes across the board."""
    middles = np.ascontiguousarray(pictures[:, RIM:-RIM, RIM:-RIM, :3])
    side = middles.shape[1]
    signs = inks(pictures)
    is_clear_of_rim = signs.sum((1, 2)) == signs[:, 1:-1, 1:-1].sum((1, 2))
    is_moved = signs.any((1, 2)) & is_clear_of_rim
    down, across = (_centring(signs[is_moved].sum(axis)) for axis in (2, 1))
    planes = middles[is_moved].transpose(3, 0, 1, 2)
    middles[is_moved] = np.rint(down @ planes @ across.swapaxes(1, 2)).transpose(1, 2, 3, 0)
    return middles.reshape(-1, side, 3)


def _centring(inked: Numbers) -> Numbers:
    """For each sign's ink along one axis, the matrix that shifts it to the middle: (signs, side, side)."""
    places = np.arange(inked.shape[1])
    shifts = inked @ places / inked.sum(1) - places.mean()
    sources = np.clip(places + shifts[:, None], 0, places[-1])
    return np.asarray(np.maximum(1 - np.abs(sources[..., None] - places), 0), np.float32)
