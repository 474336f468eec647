"""Cuts a lattice out of a picture and lays it flat, every cell the same size."""

import math

import cv2
import numpy as np

from vision.arrays import Numbers, Pixels
from vision.grids.lattice import Lattice
from vision.grids.pyramid import Pyramid, scaled
from vision.networks.features import CELL

FINEST_SOURCE = 7 / 8  # a picture is halved while it keeps this many pixels for each of the rectified grid's


def rectified(pyramid: Pyramid, lattice: Lattice, cell: int = CELL) -> Pixels:
    """Blue, green, red, and a fourth plane that is 0 beyond the picture's edge."""
    halvings = max(0, math.floor(math.log2(max(lattice.pitch, 1) / (FINEST_SOURCE * cell))))
    pixels = pyramid.level(halvings)
    x, y = cv2.split(Lattice(scaled(lattice.nodes, 0.5**halvings)).pixel_map(cell))
    rows, columns = _reach(y, pixels.shape[0]), _reach(x, pixels.shape[1])  # in the app, OpenCV copies what it is given
    places = x - columns.start, y - rows.start
    colours = cv2.remap(pixels[rows, columns], *places, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    flat = cv2.cvtColor(colours, cv2.COLOR_BGR2BGRA)
    beyond = (x < -0.5) | (y < -0.5) | (x > pixels.shape[1] - 0.5) | (y > pixels.shape[0] - 0.5)
    flat.view(np.uint32)[..., 0][beyond] = np.array([128, 128, 128, 0], np.uint8).view(np.uint32)[0]
    return flat


def _reach(places: Numbers, length: int) -> slice:
    """The lines of pixels that it takes to sample these places."""
    first, last = np.clip([places.min(), places.max() + 1], 0, length - 1).astype(int).tolist()
    return slice(first, last + 1)


def cells(flat: Pixels) -> Pixels:
    """A rectified grid indexed by row and column."""
    return flat.reshape(flat.shape[0] // CELL, CELL, flat.shape[1] // CELL, CELL, -1).swapaxes(1, 2)
