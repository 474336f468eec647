"""Cuts a lattice out of a picture and lays it flat, every cell the same size."""

import math

import cv2
import numpy as np

from vision.arrays import Numbers, Pixels
from vision.grids.lattice import Lattice
from vision.grids.pyramid import Pyramid, scaled
from vision.networks.features import CELL

FINEST_SOURCE = 7 / 8  # a picture is halved while it keeps this many pixels for each of the sheet's
RIM = 4  # pixels of a cell in which lines and neighbours show
FAINTEST_INK = 45  # levels, summed over the colours
SMALL_SIGN = 9  # pixels
CLOSE_UP = 0.22 * np.array([[(-1, -1), (1, -1)], [(-1, 1), (1, 1)]])  # its corners, in cells from the sign


def flatten(pyramid: Pyramid, lattice: Lattice, cell: int = CELL) -> Pixels:
    """Blue, green, red, and a fourth plane that is 0 beyond the picture's edge."""
    halvings = max(0, math.floor(math.log2(max(lattice.pitch, 1) / (FINEST_SOURCE * cell))))
    pixels = pyramid.level(halvings)
    x, y = cv2.split(Lattice(scaled(lattice.nodes, 0.5**halvings)).pixel_map(cell))
    rows, columns = _reach(y, pixels.shape[0]), _reach(x, pixels.shape[1])  # in the app, OpenCV copies what it is given
    places = x - columns.start, y - rows.start
    colours = cv2.remap(pixels[rows, columns], *places, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    sheet = cv2.cvtColor(colours, cv2.COLOR_BGR2BGRA)
    beyond = (x < -0.5) | (y < -0.5) | (x > pixels.shape[1] - 0.5) | (y > pixels.shape[0] - 0.5)
    sheet.view(np.uint32)[..., 0][beyond] = np.array([128, 128, 128, 0], np.uint8).view(np.uint32)[0]
    return sheet


def _reach(places: Numbers, length: int) -> slice:
    """The lines of pixels that it takes to sample these places."""
    first, last = np.clip([places.min(), places.max() + 1], 0, length - 1).astype(int).tolist()
    return slice(first, last + 1)


def grounds(pictures: Pixels) -> Numbers:
    """The colour of most of each cell's picture: (cells, 3)."""
    samples = pictures[:, RIM:-RIM:3, RIM:-RIM:3, :3].reshape(len(pictures), 64, 3)
    return np.sort(samples, 1)[:, 32].astype(np.int16)


def inks(pictures: Pixels) -> Numbers:
    """For each cell's picture, which pixels inside its rim show a sign: (cells, height, width)."""
    middles = pictures[:, RIM:-RIM, RIM:-RIM, :3].astype(np.int16)
    ground = grounds(pictures)
    blue, green, red = (np.abs(middles[..., colour] - ground[:, colour, None, None]) for colour in range(3))
    ink = blue + green + red
    strongest = ink.max((1, 2), keepdims=True)
    return np.asarray((3 * ink > strongest) & (strongest > FAINTEST_INK))


def framed(pyramid: Pyramid, lattice: Lattice, places: Numbers, pictures: Pixels) -> Pixels:
    """The pictures of the cells at these rows and columns. A small sign is cut again, from closer by."""
    framed = pictures.copy()
    for index, ink in enumerate(inks(pictures)):
        ys, xs = np.nonzero(ink)
        if len(ys) and max(np.ptp(ys), np.ptp(xs)) < SMALL_SIGN:
            middle = places[index, ::-1] + (np.array([xs.mean(), ys.mean()]) + RIM + 0.5) / CELL
            framed[index] = flatten(pyramid, Lattice(lattice.at(middle + CLOSE_UP)))
    return framed


def cells(sheet: Pixels) -> Pixels:
    """The sheet indexed by row and column."""
    return sheet.reshape(sheet.shape[0] // CELL, CELL, sheet.shape[1] // CELL, CELL, -1).swapaxes(1, 2)


def joined(cells: Pixels) -> Pixels:
    """Undoes `cells`."""
    return cells.swapaxes(1, 2).reshape(cells.shape[0] * CELL, cells.shape[1] * CELL, -1)
