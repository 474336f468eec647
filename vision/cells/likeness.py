"""Within one board, cells that look the same are the same. So a doubtful cell is surer when its twins agree."""

import math

import cv2
import numpy as np

from vision.arrays import Numbers, Pixels

THUMBNAIL = 5  # pixels a side
INSET = 6  # pixels of a cell's rim that are left out, since lines and neighbours show there
ALIKE = 0.12  # the largest difference between twins, as a share of the board's range of brightness
SETTLED = 0.999
IDENTICAL = 5  # grey levels, as between the cells of a screenshot
UNDECIDED = 0.9
MOST_ASKED = 1500  # cells, the most doubtful first
MOST_TWINS = 24
AGREEMENT = 0.5  # how much surer many twins are together than one is alone
MOST_AGREEMENT = 3  # the highest power to which copies raise their odds
GROUND = ([7, 7, 24, 24, 6, 25, 16, 16], [7, 24, 7, 24, 16, 16, 6, 25])  # pixels clear of a digit and a tile's corners
EXEMPLARY = 0.99
UNLIKE = 15  # grey levels
SAME_GROUND = 200  # how many times likelier it makes a block
GHOST = 0.2  # of the contrast of a board's sure digits
NO_INK = 500  # how many times likelier that makes a block without a digit


def pooled(cells: Pixels, chances: Numbers) -> Numbers:
    """Each cell's probabilities, made surer where its twins agree with it."""
    flat = chances.reshape(-1, chances.shape[-1])
    asked = np.argsort(flat.max(1))[: min(MOST_ASKED, int((flat.max(1) < SETTLED).sum()))]
    if not len(asked):
        return chances
    thumbnails, evidence, result = _thumbnails(cells), np.log(np.maximum(flat, 1e-5)), flat.copy()
    brightness = thumbnails.mean(1)
    reach = ALIKE * max(float(np.ptp(brightness)), 40)
    for cell in asked:
        near = np.flatnonzero(abs(brightness - brightness[cell]) < reach / 2)
        near = near[np.argsort(abs(near - cell))[: 8 * MOST_TWINS]]
        difference = abs(thumbnails[near] - thumbnails[cell]).max(1)
        twins, copies = (evidence[near[difference < most][:MOST_TWINS]] for most in (reach, IDENTICAL))
        agreed = _verdict(twins, 1 + AGREEMENT * (1 - 1 / len(twins)))
        # Copies are right or wrong together, so the more there are, the less one of them alone is worth doubting.
        copied = _verdict(copies, min(math.sqrt(len(copies)), MOST_AGREEMENT))
        # Twins only confirm, since a block under glare can look like an open cell in shadow. Copies may overrule.
        confirming = [view for view in (flat[cell], agreed, copied) if view.argmax() == flat[cell].argmax()]
        is_overruled = flat[cell].max() < UNDECIDED and copied.max() > SETTLED
        result[cell] = copied if is_overruled else max(confirming, key=np.max)
    return result.reshape(chances.shape)


def by_ground(cells: Pixels, chances: Numbers) -> Numbers:
    """Makes a block likelier where a cell is the very colour of sure blocks, clues included, and of no sure open cell.

    A plain block has no twin among the clues, and in a dark theme little else tells it from an unlit cell.
    """
    is_open, is_block = chances[..., 0] > EXEMPLARY, chances[..., 1] > EXEMPLARY
    asked = np.argwhere(~is_open & (chances[..., 1] < SETTLED))[:MOST_ASKED]
    if not (len(asked) and is_open.any() and is_block.any()):
        return chances
    grounds, result = np.median(cells[:, :, *GROUND, :3], 2), chances.copy()
    opens, blocks = (np.unique(grounds[is_sure], axis=0) for is_sure in (is_open, is_block))
    for r, c in asked:
        from_open, from_block = (abs(others - grounds[r, c]).max(1).min() for others in (opens, blocks))
        if from_block < IDENTICAL and from_open > UNLIKE:
            result[r, c, 1] *= SAME_GROUND
    return np.asarray(result / result.sum(-1, keepdims=True))


def by_ink(blocks: Pixels, chances: Numbers) -> Numbers:
    """Makes a doubtful digit less likely where it is far fainter than the sure ones, as JPEG's ripples are.

    To drop a real clue by mistake can add solutions, but cannot change a single one.
    """
    is_digit, is_doubtful = chances[:, 1:].max(1, initial=0) > EXEMPLARY, chances.max(1, initial=0) < SETTLED
    if not (is_digit.any() and is_doubtful.any()):
        return chances
    # Against the other clues' ground, so that a blot or a glare does not pass for a bare block.
    ground = np.median(blocks[is_digit][:, *GROUND, :3], (0, 1))
    contrast, result = np.sqrt(np.square(blocks[:, 9:-9:2, 9:-9:2, :3] - ground).mean((1, 2, 3))), chances.copy()
    result[is_doubtful & (contrast < GHOST * np.median(contrast[is_digit])), 0] *= NO_INK
    return np.asarray(result / result.sum(-1, keepdims=True))


def _verdict(evidence: Numbers, power: float) -> Numbers:
    weights = np.exp(evidence.mean(0) * power)
    return np.asarray(weights / weights.sum())


def _thumbnails(cells: Pixels) -> Numbers:
    middles = cells[:, :, INSET:-INSET, INSET:-INSET]
    column = middles.reshape(-1, *middles.shape[3:])
    count = cells.shape[0] * cells.shape[1]
    small = cv2.resize(column, (THUMBNAIL, THUMBNAIL * count), interpolation=cv2.INTER_AREA)
    return small[..., :3].reshape(count, -1).astype(np.float32)
