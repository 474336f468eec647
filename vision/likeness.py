"""Within one board, cells that look the same are the same. So a doubtful cell is surer when its twins agree."""

import cv2
import numpy as np

from vision.arrays import Numbers, Pixels

THUMBNAIL = 5  # pixels a side
INSET = 6  # pixels of a cell's rim that are left out, since lines and neighbours show there
ALIKE = 0.12  # the largest difference between twins, as a share of the board's range of brightness
DOUBTFUL = 0.999
IDENTICAL = 5  # grey levels, as between the cells of a screenshot
UNDECIDED = 0.9
MOST_ASKED = 1500  # cells, the most doubtful first
MOST_TWINS = 24
AGREEMENT = 0.5  # how much surer many twins are together than one is alone


def pooled(cells: Pixels, chances: Numbers) -> Numbers:
    """Each cell's probabilities, made surer where its twins agree with it."""
    flat = chances.reshape(-1, chances.shape[-1])
    asked = np.argsort(flat.max(1))[: min(MOST_ASKED, int((flat.max(1) < DOUBTFUL).sum()))]
    if not len(asked):
        return chances
    looks, evidence, result = _thumbnails(cells), np.log(np.maximum(flat, 1e-5)), flat.copy()
    brightness = looks.mean(1)
    reach = ALIKE * max(float(np.ptp(brightness)), 40)
    for cell in asked:
        near = np.flatnonzero(abs(brightness - brightness[cell]) < reach / 2)
        near = near[np.argsort(abs(near - cell))[: 8 * MOST_TWINS]]
        difference = abs(looks[near] - looks[cell]).max(1)
        agreed, copied = (_verdict(evidence[near[difference < most][:MOST_TWINS]]) for most in (reach, IDENTICAL))
        # Twins only confirm, since a block under glare can look like an open cell in shadow. Copies may overrule.
        if agreed.argmax() == flat[cell].argmax() and agreed.max() > flat[cell].max():
            result[cell] = agreed
        elif flat[cell].max() < UNDECIDED and copied.max() > DOUBTFUL:
            result[cell] = copied
    return result.reshape(chances.shape)


def _verdict(evidence: Numbers) -> Numbers:
    weights = np.exp(evidence.mean(0) * (1 + AGREEMENT * (1 - 1 / len(evidence))))
    return np.asarray(weights / weights.sum())


def _thumbnails(cells: Pixels) -> Numbers:
    middles = cells[:, :, INSET:-INSET, INSET:-INSET]
    column = middles.reshape(-1, *middles.shape[3:])
    count = cells.shape[0] * cells.shape[1]
    small = cv2.resize(column, (THUMBNAIL, THUMBNAIL * count), interpolation=cv2.INTER_AREA)
    return small[..., :3].reshape(count, -1).astype(np.float32)
