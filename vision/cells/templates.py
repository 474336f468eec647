"""Compares the cells of a screenshot pixel by pixel. An app draws a tile alike each time, at whatever size."""

from itertools import product

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from vision.arrays import Numbers, Pixels
from vision.grids.grid import Grid
from vision.grids.rectify import cells, rectified
from vision.grids.squaring import evened
from vision.networks.features import CELL

RIM = 5  # pixels of a cell in which lines and neighbours show
REACH = 2  # pixels by which two lattices may differ
FLAT = 7  # levels by which two copies of a blank tile may differ, as after a JPEG
TOLERANCE = 0.18  # and the share of the contrast around a pixel that is added

INNER = slice(RIM, CELL - RIM)


def pictures_of(grid: Grid) -> Pixels:
    """The board's cells, row by row as the picture shows them: (cells, CELL, CELL, 3)."""
    return np.concatenate(list(cells(rectified(grid.pyramid, evened(grid.board_lattice))[..., :3])))


def softened(pictures: Pixels) -> Numbers:
    """So that a rescale changes them little."""
    return cv2.GaussianBlur(np.concatenate(list(pictures)), (0, 0), 1.1).reshape(pictures.shape).astype(np.float32)


def contrast(soft: Numbers) -> Numbers:
    """Of what is inside each picture's rim, in levels."""
    inner = soft[..., INNER, INNER, :]
    return np.asarray(np.ptp(inner, (-3, -2)).max(-1))


def differences(soft: Numbers, template: Numbers) -> Numbers:
    """How unlike the template each picture is, where under 1 is a copy. Both have been softened."""
    inner = soft[:, INNER, INNER]
    in_colour = np.abs(inner.mean((1, 2)) - template[INNER, INNER].mean((0, 1))).max(1)
    is_near = in_colour < FLAT + TOLERANCE * contrast(template)
    result = np.full(len(soft), np.inf)
    if is_near.any():
        result[is_near] = _worst_pixels(inner[is_near].reshape(is_near.sum(), -1), template)
    return result


def _worst_pixels(inners: Numbers, template: Numbers) -> Numbers:
    """The most by which each picture differs, against what is allowed there, once the template is aligned with it."""
    # A bold edge is allowed more than a small digit beside it.
    around = sliding_window_view(np.pad(template, [(2, 2), (2, 2), (0, 0)], "edge"), (5, 5), (0, 1))
    allowed = FLAT + TOLERANCE * np.ptp(around, (2, 3, 4))[..., None].repeat(3, -1)
    down, across = np.gradient(template, axis=(0, 1))
    planes = np.array([template, allowed, down, across, np.gradient(down, axis=0) + np.gradient(across, axis=1)])
    starts = range(RIM - REACH, RIM + REACH + 1)
    side = CELL - 2 * RIM
    shifted = np.array([planes[:, y : y + side, x : x + side].reshape(5, -1) for y, x in product(starts, starts)])
    nearest = np.argmax(2 * inners @ shifted[:, 0].T - np.square(shifted[:, 0]).sum(1), 1)
    worst = np.empty(len(inners))
    for shift in set(nearest.tolist()):
        # A step of Lucas-Kanade takes up the part of a pixel that is left, and any difference in sharpness.
        rest, slopes = inners[nearest == shift] - shifted[shift, 0], shifted[shift, 2:]
        steps = np.linalg.solve(slopes @ slopes.T + np.eye(3), slopes @ rest.T).clip(-1, 1)
        worst[nearest == shift] = np.abs((rest - steps.T @ slopes) / shifted[shift, 1]).max(1)
    return worst
