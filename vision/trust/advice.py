"""Says why no board was read, and what to do about it."""

import cv2
import numpy as np

from solver.language import N_, _
from vision.grids.grid import SMALLEST_BOARD
from vision.grids.pyramid import Pyramid

SMALLEST_CELL = 9  # pixels
BLURRED = 0.8  # the share of its steepness that an edge keeps through BLUR_TEST, when it was soft already
BLUR_TEST = 2.0  # pixels

# A grid's objection is one of these, in English until it is said.
CUT_OFF = N_("a board is cut off, by the picture's edge or something over it; show all of it, with a margin")
TOO_SMALL = N_("a grid is too small to read; move closer, or use a larger picture")
TOO_BLURRED = N_("the picture is too blurred to read; take it again in more light, holding still")
UNREADABLE = N_("too many of the grid's cells cannot be told apart; uncover it, or try a plainer theme")
OTHER_GAME = N_("the grid looks like another kind of puzzle; if it is an Akari, give its corners and size")
NO_GRID = N_("show the whole grid, flat and well lit, or say where its corners are")
FRAGMENT = N_("another grid is partly out of sight, and was left out; show all of it to have it read")

# Beside a board that was read, these are no fault of the picture: a book's page has neighbours.
LEFT_OUT = {
    FRAGMENT: FRAGMENT,
    CUT_OFF: N_("another grid is cut off, and was left out"),
    UNREADABLE: N_("another grid could not be read, and was left out"),
    TOO_SMALL: N_("another grid is too small to read, and was left out"),
}


def advice(pyramid: Pyramid, objections: list[str], saw_fine_grid: bool) -> str:
    """For a page on which no board was read."""
    if min(pyramid.height, pyramid.width) < SMALLEST_BOARD * SMALLEST_CELL:
        return _("the picture is only {width}x{height} pixels; use a larger one").format(
            width=pyramid.width, height=pyramid.height
        )
    if CUT_OFF in objections:
        return _(CUT_OFF)
    if is_blurred(pyramid):
        return _(TOO_BLURRED)
    seen = [*objections, *[TOO_SMALL] * saw_fine_grid]
    for objection in (OTHER_GAME, UNREADABLE, TOO_SMALL):
        if objection in seen:
            return _(objection)
    return _(NO_GRID)


def is_blurred(pyramid: Pyramid) -> bool:
    """Blurring a blurred picture changes its edges little."""
    pixels = pyramid.level(pyramid.halvings_to(1_000_000))
    grey = cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY).astype(np.float32)
    steepest, softened = (
        float(np.percentile(np.hypot(*np.gradient(plane)), 99.5))
        for plane in (grey, cv2.GaussianBlur(grey, (0, 0), BLUR_TEST))
    )
    return steepest > 1 and softened > BLURRED * steepest
