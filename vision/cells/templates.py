"""Compares the cells of a screenshot pixel by pixel. An app draws a tile alike each time, at whatever size."""

from itertools import product

import cv2
import numpy as np

from vision.arrays import Numbers, Pixels
from vision.grids.grid import Grid
from vision.grids.rectify import cells, rectified
from vision.grids.squaring import evened
from vision.networks.features import CELL

RIM = 5  # pixels of a cell in which lines and neighbours show
REACH = 2  # pixels by which two lattices may differ
FLAT = 7  # levels by which two copies of a blank tile may differ, as after a JPEG
TOLERANCE = 0.27  # and the share of a tile's own contrast that is added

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
    allowed = FLAT + TOLERANCE * np.minimum(contrast(soft), contrast(template))
    inner = soft[:, INNER, INNER]
    is_near = np.abs(inner.mean((1, 2)) - template[INNER, INNER].mean((0, 1))).max(1) < FLAT + allowed / 3
    result = np.full(len(soft), np.inf)
    if is_near.any():
        starts = range(RIM - REACH, RIM + REACH + 1)
        side = CELL - 2 * RIM
        shifted = np.array([template[y : y + side, x : x + side].ravel() for y, x in product(starts, starts)])
        near = inner[is_near].reshape(-1, shifted.shape[1])
        best = np.argmax(2 * near @ shifted.T - np.square(shifted).sum(1), 1)
        result[is_near] = np.abs(near - shifted[best]).max(1) / allowed[is_near]
    return result
