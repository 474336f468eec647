"""Cuts a lattice out of a picture and lays it flat, every cell the same size."""

import math

import cv2
import numpy as np

from vision.arrays import Pixels
from vision.grids.lattice import Lattice
from vision.grids.pyramid import Pyramid, scaled
from vision.networks.features import CELL

FINEST_SOURCE = 28  # pixels a cell; a picture is halved while it keeps this many


def flatten(pyramid: Pyramid, lattice: Lattice) -> Pixels:
    """Blue, green, red, and a fourth plane that is 0 beyond the picture's edge."""
    halvings = max(0, math.floor(math.log2(max(lattice.pitch, 1) / FINEST_SOURCE)))
    pixels = pyramid.level(halvings)
    x, y = cv2.split(Lattice(scaled(lattice.nodes, 0.5**halvings)).pixel_map(CELL))
    sheet = cv2.cvtColor(cv2.remap(pixels, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE), cv2.COLOR_BGR2BGRA)
    beyond = (x < -0.5) | (y < -0.5) | (x > pixels.shape[1] - 0.5) | (y > pixels.shape[0] - 0.5)
    sheet.view(np.uint32)[..., 0][beyond] = np.array([128, 128, 128, 0], np.uint8).view(np.uint32)[0]
    return sheet


def cells(sheet: Pixels) -> Pixels:
    """The sheet indexed by row and column."""
    return sheet.reshape(sheet.shape[0] // CELL, CELL, sheet.shape[1] // CELL, CELL, -1).swapaxes(1, 2)


def joined(cells: Pixels) -> Pixels:
    """Undoes `cells`."""
    return cells.swapaxes(1, 2).reshape(cells.shape[0] * CELL, cells.shape[1] * CELL, -1)
