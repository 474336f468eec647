"""One board is drawn with a handful of looks. So a cell is surer among its twins, and doubtful when it has none."""

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from vision.arrays import Numbers, Pixels, percentile

THUMBNAIL = 5  # pixels a side
INSET = 5  # pixels of a cell's rim that are left out, since lines and neighbours show there
TWINS = 0.1  # the largest difference between twins, as a share of the board's contrast
COPIES = 0.005  # and between copies
STRANGERS = 0.3  # and the least between cells that are unlike
LEAST_CONTRAST = 40  # grey levels
MOST_COMPARED = 400  # cells that each is compared with, the nearest in reading order
MOST_LOOKS = 12
SURE = 0.95  # a cell or mark less likely than this is doubtful; no other is ever corrected
SETTLED = 0.99999  # a cell this sure needs no twins
COPIES_SAY = 200  # the most by which copies multiply a cell's odds
MOST_AGREEMENT = 2  # the highest power to which twins raise their odds


def differences(thumbnails: Pixels) -> tuple[Numbers, Numbers]:
    """For each cell, some other cells (cells, compared), and how unlike it each is, as a share of the contrast."""
    count = len(thumbnails)
    compared = min(count, MOST_COMPARED)
    starts = np.clip(np.arange(count) - compared // 2, 0, count - compared)
    others, apart = starts[:, None] + np.arange(compared), np.zeros((count, compared), np.uint8)
    for plane in np.ascontiguousarray(thumbnails.T):
        theirs, own = sliding_window_view(plane, compared)[starts], plane[:, None]
        np.maximum(apart, np.maximum(theirs, own) - np.minimum(theirs, own), out=apart)
    return others, apart / np.float32(_contrast(thumbnails))


def pooled(chances: Numbers, others: Numbers, apart: Numbers) -> Numbers:
    """Each cell's probabilities (cells, classes), made surer where its twins agree with it.

    Twins only confirm, since a block under glare can look like an open cell in shadow.
    """
    asked, surer = np.flatnonzero(chances.max(1) < SETTLED), chances.copy()
    is_twin = apart[asked] < TWINS
    mean, counts = _mean_evidence(chances, others[asked], is_twin), is_twin.sum(1, keepdims=True)
    # Twins are often right or wrong together, so many are worth no more than a few.
    together = np.exp(mean * np.minimum(counts**0.35, MOST_AGREEMENT))
    together /= together.sum(1, keepdims=True)
    is_confirmed = (together.argmax(1) == chances[asked].argmax(1)) & (together.max(1) > chances[asked].max(1))
    surer[asked[is_confirmed]] = together[is_confirmed]
    return surer


def settled_by_copies(odds: Numbers, others: Numbers, apart: Numbers) -> Numbers:
    """An app draws copies, pixel for pixel. An unsure cell's odds (cells, classes) lean to theirs, and keep their sum.

    Their say is bounded, since a cell may differ from them in its rim.
    """
    is_copy, totals = apart < COPIES, odds.sum(1, keepdims=True)
    asked, settled = np.flatnonzero((is_copy.sum(1) > 2) & (odds.max(1) < SURE * totals[:, 0])), odds.copy()
    theirs = np.exp(_mean_evidence(odds, others[asked], is_copy[asked]))
    together = odds[asked] * np.maximum(theirs, theirs.max(1, keepdims=True) / COPIES_SAY)
    settled[asked] = together / together.sum(1, keepdims=True) * totals[asked]
    return settled


def looks(thumbnails: Pixels, is_blank: Numbers) -> Numbers:
    """A number for each blank cell, which those that look like it share. The other cells have -1."""
    numbers, left, reach = np.full(len(thumbnails), -1), np.flatnonzero(is_blank), TWINS * _contrast(thumbnails)
    for number in range(MOST_LOOKS):
        is_alike = np.abs(thumbnails[left].astype(np.int16) - thumbnails[left[:1]]).max(1) < 2 * reach
        numbers[left[is_alike]], left = number, left[~is_alike]
    return numbers


def strangers(labels: Numbers, others: Numbers, apart: Numbers) -> Numbers:
    """Which cells look like none of those that were read as they were, though those look like each other."""
    is_peer = (labels[others] == labels[:, None]) & (others != np.arange(len(labels))[:, None])
    nearest = np.where(is_peer, apart, np.inf).min(1)
    is_stranger = np.zeros(len(labels), bool)
    for label in set(labels.tolist()):
        if (group := labels == label).sum() > 2:
            is_stranger[group] = nearest[group] > STRANGERS + percentile(nearest[group], 50)
    is_stranger[np.isinf(nearest)] = False  # on a large board, a cell's peers may all be too far off to compare
    return is_stranger


def thumbnails(cells: Pixels) -> Pixels:
    """(cells, THUMBNAIL * THUMBNAIL * 3)"""
    middles = cells[:, :, INSET:-INSET, INSET:-INSET]
    column = middles.reshape(-1, *middles.shape[3:])
    count = cells.shape[0] * cells.shape[1]
    small = cv2.resize(column, (THUMBNAIL, THUMBNAIL * count), interpolation=cv2.INTER_AREA)
    return np.ascontiguousarray(small[..., :3]).reshape(count, -1)


def _mean_evidence(chances: Numbers, others: Numbers, counts: Numbers) -> Numbers:
    """For each row of `others`, the mean logarithm of the chances of those cells that count."""
    evidence = np.log(np.maximum(chances, 1e-6), dtype=np.float32).take(others, axis=0)
    return np.asarray((counts[:, None].astype(np.float32) @ evidence)[:, 0] / counts.sum(1, keepdims=True))


def _contrast(thumbnails: Pixels) -> float:
    return max(float(np.ptp(thumbnails.mean(1))), LEAST_CONTRAST)
