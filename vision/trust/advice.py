"""Says why no board was read, and what to do about it."""

import cv2
import numpy as np

from vision.arrays import Pixels
from vision.grids.pyramid import Pyramid

SMALLEST_BOARD = 4  # cells a side
SMALLEST_CELL = 9  # pixels
BLURRED = 0.8  # the share of its steepness that an edge keeps through BLUR_TEST, when it was soft already
BLUR_TEST = 2.0  # pixels

CUT_OFF = "a board is cut off by the picture's edge; take it again with the whole board and a little margin"
TOO_SMALL = "a grid is too small to read; move closer, or use a larger picture"
TOO_BLURRED = "the picture is too blurred to read; take it again in more light, holding still"
OTHER_GAME = "the grid looks like another kind of puzzle; an Akari has dark blocks, some with a digit from 0 to 4"
NO_GRID = "show the whole grid, flat and well lit, or say where its corners are (--corners on the command line)"
MENDABLE = (CUT_OFF, TOO_BLURRED, TOO_SMALL)  # by taking the picture again


def advice(pyramid: Pyramid, objections: list[str], saw_fine_grid: bool) -> str:
    for known in (CUT_OFF, TOO_BLURRED, OTHER_GAME, TOO_SMALL):
        if known in objections:
            return known
    if min(pyramid.height, pyramid.width) < SMALLEST_BOARD * SMALLEST_CELL:
        return f"the picture is only {pyramid.width}x{pyramid.height} pixels; use a larger one"
    if saw_fine_grid:
        return TOO_SMALL
    return TOO_BLURRED if _is_blurred(pyramid.level(pyramid.halvings_to(1_000_000))) else NO_GRID


def _is_blurred(pixels: Pixels) -> bool:
    """Blurring a blurred picture changes its edges little."""
    grey = cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY).astype(np.float32)
    steepest, softened = (
        float(np.percentile(np.hypot(*np.gradient(plane)), 99.5))
        for plane in (grey, cv2.GaussianBlur(grey, (0, 0), BLUR_TEST))
    )
    return steepest > 1 and softened > BLURRED * steepest
