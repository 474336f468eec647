"""Says why no board was read, and what to do about it."""

import cv2
import numpy as np

from vision.arrays import Pixels
from vision.grids.pyramid import Pyramid

SMALLEST_BOARD = 4  # cells a side
SMALLEST_CELL = 9  # pixels
BLURRED = 0.8  # the share of its steepness that an edge keeps through BLUR_TEST, when it was soft already
BLUR_TEST = 2.0  # pixels

CUT_OFF = "a board is cut off, by the picture's edge or something over it; show all of it, with a little margin"
TOO_SMALL = "a grid is too small to read; move closer, or use a larger picture"
TOO_BLURRED = "the picture is too blurred to read; take it again in more light, holding still"
UNREADABLE = "too many of the grid's cells cannot be told apart; uncover it, or try a plainer theme"
OTHER_GAME = "the grid looks like another kind of puzzle; an Akari has blocks, some with a digit from 0 to 4"
NO_GRID = "show the whole grid, flat and well lit, or say where its corners are (--corners on the command line)"

# Beside a board that was read, these are no fault of the picture: a book's page has neighbours.
LEFT_OUT = {
    CUT_OFF: "another grid is cut off, and was left out",
    UNREADABLE: "another grid could not be read, and was left out",
    TOO_SMALL: "another grid is too small to read, and was left out",
}


def advice(pyramid: Pyramid, objections: list[str], saw_fine_grid: bool) -> str:
    """For a page on which no board was read."""
    if min(pyramid.height, pyramid.width) < SMALLEST_BOARD * SMALLEST_CELL:
        return f"the picture is only {pyramid.width}x{pyramid.height} pixels; use a larger one"
    if CUT_OFF in objections:
        return CUT_OFF
    if _is_blurred(pyramid.level(pyramid.halvings_to(1_000_000))):
        return TOO_BLURRED
    seen = [*objections, *[TOO_SMALL] * saw_fine_grid]
    return next((known for known in (OTHER_GAME, UNREADABLE, TOO_SMALL) if known in seen), NO_GRID)


def _is_blurred(pixels: Pixels) -> bool:
    """Blurring a blurred picture changes its edges little."""
    grey = cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY).astype(np.float32)
    steepest, softened = (
        float(np.percentile(np.hypot(*np.gradient(plane)), 99.5))
        for plane in (grey, cv2.GaussianBlur(grey, (0, 0), BLUR_TEST))
    )
    return steepest > 1 and softened > BLURRED * steepest
