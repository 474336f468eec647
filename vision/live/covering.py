"""Which cells of a board are out of sight: cut by the frame's edge or, on paper, under a hand or a pen.

The networks see past a pen to the cells under it, and take its tip for a mark. But a pen changes the surface of a whole
chain of cells, which reaches in from a hand or from beyond the board, where a mark changes one.
"""

import cv2
import numpy as np

from vision.arrays import Numbers
from vision.grids import rectify
from vision.grids.lattice import Lattice
from vision.grids.pyramid import Pyramid

SIDE = 8  # pixels a cell, so few that blur changes little
DARK = 20  # levels that are added, or the noise in a black cell would be great contrast
CONTRAST_FACTOR, CONTRAST_STEP = 1.25, 0.03  # by which a cell must exceed its usual contrast
WARMTH_STEP = 0.15
SIGN_REACH = 0.3  # cells from a cell's middle
SMALLEST_HAND = 3  # cells; fewer are blots or heavy marks
FORGETTING = 0.03  # in each frame, so that what stays long enough with no hand counts as part of the page
SETTLING = 0.3  # and towards less contrast, which may be only a blurred frame's


def surface_of(pyramid: Pyramid, lattice: Lattice) -> Numbers:
    """The contrast and warmth of each cell, and of a ring around the board, in any light. NaN is out of the frame."""
    ringed = lattice.widened(1)
    rows, columns = ringed.shape
    fine = rectify.rectified(pyramid, ringed, 2 * SIDE)
    flat = cv2.resize(fine, (columns * SIDE, rows * SIDE), interpolation=cv2.INTER_AREA)
    middles = flat.reshape(rows, SIDE, columns, SIDE, -1)[:, 1:-1, :, 1:-1]
    colours = np.log(middles[..., :3] + np.float32(DARK))
    warmth = (colours[..., 2] - colours[..., 0]).mean((1, 3))
    surface = np.dstack([colours.std((1, 3)).max(-1), warmth - np.median(warmth)])
    surface[middles[..., 3].min((1, 3)) < 255] = np.nan
    return surface


def covered(now: Numbers, usual: Numbers | None, is_unlike: Numbers) -> tuple[Numbers, Numbers]:
    """The cells that something lies on or beside, and the usual surface from now on.

    `is_unlike` are the cells that do not read as the puzzle has them.
    """
    usual = np.full_like(now, np.nan) if usual is None else usual
    is_busier = now[..., 0] > CONTRAST_FACTOR * usual[..., 0] + CONTRAST_STEP
    is_tinted = np.abs(now[..., 1] - usual[..., 1]) > WARMTH_STEP
    is_unlike = np.pad(is_unlike, 1)
    is_link = is_busier | is_tinted | is_unlike
    # Over a clue or a mark a pen adds no contrast, so a chain may skip a cell.
    chains = cv2.connectedComponentsWithStats(cv2.dilate(is_link.astype(np.uint8), np.ones((2, 2))))[1] * is_link
    is_in_hand = np.isin(chains, chains[is_unlike & (_around(is_unlike) >= SMALLEST_HAND)])
    is_from_beyond = np.isin(chains, chains[_at_crossings(is_link, is_unknown=np.isnan(now + usual)[..., 0])])
    is_near = _around(is_in_hand | is_from_beyond) > 0

    rate = np.select([is_in_hand, is_from_beyond, now[..., 0] < usual[..., 0]], [0, FORGETTING, SETTLING], 1)
    blended = np.where(np.isnan(now), usual, usual + rate[..., None] * (now - usual))
    return is_near[1:-1, 1:-1], np.where(np.isnan(usual) & ~is_near[..., None], now, blended)


def cut(pyramid: Pyramid, lattice: Lattice) -> Numbers:
    """The cells whose middles the frame does not show whole. Half a lamp passes for another mark."""
    return pyramid.lacks(lattice.centres, SIGN_REACH * lattice.pitch)


def meets_the_edge(pyramid: Pyramid, lattice: Lattice) -> bool:
    """Whether some cell beside the grid would not be wholly in the frame."""
    return crosses_the_edge(pyramid, lattice.widened(1))


def crosses_the_edge(pyramid: Pyramid, lattice: Lattice) -> bool:
    return bool(pyramid.lacks(lattice.nodes).any())


def _at_crossings(is_link: Numbers, is_unknown: Numbers) -> Numbers:
    """The board's cells at which a chain crosses its edge. Where the ring is out of the frame, any of two links may."""
    is_ring = np.pad(np.zeros_like(is_link[1:-1, 1:-1]), 1, constant_values=True)
    may_cross = (_around(is_unknown & is_ring) > 0) & (_around(is_link) > 1)
    return np.asarray(is_link & ~is_ring & ((_around(is_link & is_ring) > 0) | may_cross))


def _around(cells: Numbers) -> Numbers:
    """How many of the nine cells around each are set."""
    return np.asarray(np.lib.stride_tricks.sliding_window_view(np.pad(cells, 1), (3, 3)).sum((2, 3)))
