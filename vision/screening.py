"""Tells a whole Akari from a cut-off one and from other grids, and says why none was found."""

from collections.abc import Callable
from dataclasses import replace

import cv2
import numpy as np

from solver.board import OPEN, Board
from vision.arrays import Pixels
from vision.edges import Edge, has_stubs, judge_edges
from vision.found import Found
from vision.layout import CLEAR, SURELY_OTHER_GAME, Layout
from vision.pyramid import Pyramid

SMALLEST_BOARD = 4  # cells a side
SMALLEST_CELL = 9  # pixels
LIKELY_OTHER_GAME = 0.3  # enough to turn away a grid that also lacks a single solution
SURELY_CUT_OFF = 0.5
LIKELY_CUT_OFF = 0.18  # likewise
MAYBE_CUT_OFF = 0.3  # enough to doubt any board whose side also looks like its inside
MOST_DOUBTFUL = 0.35  # share of the cells
BANNER = 2.5  # times as wide as high
LOGO_CELL = 0.8  # of the cells of any other board
FAINT = 0.4  # of another grid's contrast
BLURRED = 0.8  # the share of its steepness that an edge keeps through BLUR_TEST, when it was soft already
BLUR_TEST = 2.0  # pixels

CUT_OFF = "a board is cut off by the picture's edge; take it again with the whole board and a little margin"
TOO_SMALL = "a grid is too small to read; move closer, or use a larger picture"
TOO_BLURRED = "the picture is too blurred to read; take it again in more light, holding still"
OTHER_GAME = "the grid looks like another kind of puzzle; an Akari has dark blocks, some with a digit from 0 to 4"
NO_GRID = "show the whole grid, flat and well lit, or say where its corners are (--corners on the command line)"
MENDABLE = (CUT_OFF, TOO_BLURRED, TOO_SMALL)  # by taking the picture again


def screen(
    layouts: list[Layout], solve: Callable[[Layout], Found], is_size_given: bool
) -> tuple[list[tuple[Found, Layout]], list[str]]:
    """The boards, and the objection to each other grid."""
    kept, objections = [], []
    for layout in layouts:
        if objection := _plain_objection(layout):
            objections.append(objection)
            continue
        found, edge = solve(layout), judge_edges(layout)
        if objection := _objection(layout, found, edge):
            objections.append(objection)
        elif not is_size_given and _may_go_on(layout, found, edge):
            # Cut along a line, what is left may have one solution and still not be the puzzle.
            kept.append((replace(found, status="uncertain", doubtful_size=True), layout))
        else:
            kept.append((found, layout))
    boards, solved = [found for found, _ in kept], [layout for found, layout in kept if found.status == "solved"]
    return [
        (found, layout)
        for found, layout in kept
        if not (_is_logo(found, boards) or _shows_through(layout, solved, layouts))
    ], objections


def _plain_objection(layout: Layout) -> str | None:
    """Why this grid is not worth reading."""
    if min(layout.board_lattice.shape) < SMALLEST_BOARD:
        return CUT_OFF if layout.cut_off > SURELY_CUT_OFF else NO_GRID
    if layout.board_lattice.pitch < SMALLEST_CELL:
        return TOO_SMALL
    if layout.other_game > SURELY_OTHER_GAME:
        return OTHER_GAME
    return CUT_OFF if layout.cut_off > SURELY_CUT_OFF else None


def _objection(layout: Layout, found: Found, edge: Edge) -> str | None:
    """Why this grid, now read and solved, is not to be reported."""
    board = found.board
    if not board.open_cells():
        return OTHER_GAME
    if found.status == "solved":
        return None
    if not board.clues() or layout.other_game > LIKELY_OTHER_GAME:
        return OTHER_GAME
    if layout.cut_off > LIKELY_CUT_OFF or edge == Edge.INSIDE:
        return CUT_OFF
    return TOO_BLURRED if len(found.doubtful) > MOST_DOUBTFUL * board.height * board.width else None


def _may_go_on(layout: Layout, found: Found, edge: Edge) -> bool:
    """A tight crop looks much like a cut, so the puzzle itself gets a say in whether it is whole."""
    is_regular = _is_regular(found.board)
    if found.status == "solved" and is_regular:
        return edge == Edge.INSIDE and layout.cut_off > MAYBE_CUT_OFF
    return edge != Edge.END or layout.cut_off > LIKELY_CUT_OFF or (not is_regular and has_stubs(layout))


def _is_regular(board: Board) -> bool:
    """Square, or with blocks that look the same upside down. Most puzzles are, and a cut spoils both."""
    is_open = np.array([list(row) for row in board.rows]) == OPEN
    return board.height == board.width or np.array_equal(is_open, np.rot90(is_open, 2))


def _is_logo(found: Found, others: list[Found]) -> bool:
    """A banner drawn as a finished game, in smaller cells than the page's real boards."""
    board, pitches = found.board, [other.lattice.pitch for other in others if other.lattice and other is not found]
    is_banner = board.width >= BANNER * board.height and bool(board.lamps)
    return bool(is_banner and pitches and found.lattice and found.lattice.pitch < LOGO_CELL * min(pitches))


def _shows_through(layout: Layout, solved: list[Layout], grids: list[Layout]) -> bool:
    """A grid with no single solution is printed on the other side if it is far fainter than a solved one.

    If its outline is unclear too, any grid will do for the comparison.
    """
    others = solved if layout.clarity > CLEAR else grids
    return layout not in solved and any(_contrast(layout) < FAINT * _contrast(other) for other in others)


def _contrast(layout: Layout) -> float:
    """How much darker its blocks are than their neighbours, so that a shadow counts for nothing."""
    brightness = layout.cells[layout.box][:, :, 4:-4:4, 4:-4:4, :3].mean((2, 3, 4), np.float32) + 1
    darkness = 1 - brightness / cv2.dilate(brightness, np.ones((3, 3), np.uint8))
    return float(np.percentile(darkness, 92))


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
