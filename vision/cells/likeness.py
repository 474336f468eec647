"""One board is drawn with a handful of looks. So a cell is surer among its twins, and doubtful when it has none."""

import cv2
import numpy as np

from vision.arrays import Numbers, Pixels

THUMBNAIL = 5  # pixels a side
INSET = 5  # pixels of a cell's rim that are left out, since lines and neighbours show there
TWINS = 0.1  # the largest difference between twins, as a share of the board's contrast
STRANGERS = 0.3  # and the least between cells that are unlike
LEAST_CONTRAST = 40  # grey levels
MOST_COMPARED = 400  # cells that each is compared with, the nearest in reading order
SETTLED = 0.99999  # a cell this sure needs no twins
MOST_AGREEMENT = 2  # the highest power to which twins raise their odds


def differences(cells: Pixels) -> tuple[Numbers, Numbers]:
    """For each cell, some other cells (cells, compared), and how unlike it each is, as a share of the contrast."""
    thumbnails = _thumbnails(cells)
    count, contrast = len(thumbnails), max(float(np.ptp(thumbnails.mean(1))), LEAST_CONTRAST)
    compared = min(count, MOST_COMPARED)
    starts = np.clip(np.arange(count) - compared // 2, 0, count - compared)
    apart = [cv2.absdiff(thumbnails[start : start + compared], np.tile(own, (compared, 1))).max(1)
             for start, own in zip(starts, thumbnails, strict=True)]  # fmt: skip
    return starts[:, None] + np.arange(compared), np.array(apart, np.float32) / contrast


def pooled(chances: Numbers, others: Numbers, apart: Numbers) -> Numbers:
    """Each cell's probabilities (cells, classes), made surer where its twins agree with it.

    Twins only confirm, since a block under glare can look like an open cell in shadow.
    """
    asked, surer = np.flatnonzero(chances.max(1) < SETTLED), chances.copy()
    is_twin, evidence = apart[asked] < TWINS, np.log(np.maximum(chances, 1e-6), dtype=np.float32)
    counts = is_twin.sum(1, keepdims=True)
    mean = (is_twin[:, None].astype(np.float32) @ evidence[others[asked]])[:, 0] / counts
    # Twins are often right or wrong together, so many are worth no more than a few.
    together = np.exp(mean * np.minimum(counts**0.35, MOST_AGREEMENT))
    together /= together.sum(1, keepdims=True)
    is_confirmed = (together.argmax(1) == chances[asked].argmax(1)) & (together.max(1) > chances[asked].max(1))
    surer[asked[is_confirmed]] = together[is_confirmed]
    return surer


def strangers(labels: Numbers, others: Numbers, apart: Numbers) -> Numbers:
    """Which cells look like none of those that were read as they were, though those look like each other."""
    is_peer = (labels[others] == labels[:, None]) & (others != np.arange(len(labels))[:, None])
    nearest = np.where(is_peer, apart, np.inf).min(1)
    is_stranger = np.zeros(len(labels), bool)
    for label in np.unique(labels):
        if (group := labels == label).sum() > 2:
            is_stranger[group] = nearest[group] > STRANGERS + np.median(nearest[group])
    return is_stranger


def _thumbnails(cells: Pixels) -> Pixels:
    """(cells, THUMBNAIL * THUMBNAIL * 3)"""
    middles = cells[:, :, INSET:-INSET, INSET:-INSET]
    column = middles.reshape(-1, *middles.shape[3:])
    count = cells.shape[0] * cells.shape[1]
    small = cv2.resize(column, (THUMBNAIL, THUMBNAIL * count), interpolation=cv2.INTER_AREA)
    return np.ascontiguousarray(small[..., :3]).reshape(count, -1)
