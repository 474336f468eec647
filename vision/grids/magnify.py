"""Cuts a block's sign again from closer by, where it is too small to read at the board network's size."""

import numpy as np

from vision.arrays import Numbers, Pixels
from vision.grids import rectify
from vision.grids.lattice import Lattice
from vision.grids.pyramid import Pyramid
from vision.networks.features import CELL

RIM = 4  # pixels of a cell in which lines and neighbours show
FAINTEST_INK = 45  # levels, summed over the colours
SMALL_SIGN = 11  # pixels
CLOSE_UP = 0.27 * np.array([[(-1, -1), (1, -1)], [(-1, 1), (1, 1)]])  # its corners, in cells from the sign


def magnified(pyramid: Pyramid, lattice: Lattice, flat: Pixels, is_block: Numbers) -> Pixels:
    """The rectified grid, with each small sign on a block filling its cell."""
    closer = flat.copy()
    cells = rectify.cells(closer)
    for row, column in np.argwhere(is_block).tolist():
        middle = cells[row, column, RIM:-RIM, RIM:-RIM, :3].astype(np.int16)
        ink = np.abs(middle - np.sort(middle.reshape(-1, 3), 0)[middle[..., 0].size // 2]).sum(-1)
        ys, xs = np.nonzero(3 * ink > ink.max())
        if ink.max() > FAINTEST_INK and max(np.ptp(ys), np.ptp(xs)) < SMALL_SIGN:
            sign = (column, row) + (np.array([xs.mean(), ys.mean()]) + RIM + 0.5) / CELL
            cells[row, column] = rectify.rectified(pyramid, Lattice(lattice.at(sign + CLOSE_UP)))
    return closer
