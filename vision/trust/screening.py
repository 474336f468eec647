"""Tells a whole Akari from a cut-off one and from other grids."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from solver.board import OPEN, Board
from vision.cells.reading import Reading
from vision.grids.edges import Edge, has_stubs, judge_edges
from vision.grids.grid import CLEAR, SURELY_OTHER_GAME, Grid
from vision.trust.advice import CUT_OFF, NO_GRID, OTHER_GAME, SMALLEST_BOARD, SMALLEST_CELL, TOO_BLURRED, TOO_SMALL
from vision.trust.found import Found
from vision.trust.reconcile import reconcile

LIKELY_OTHER_GAME = 0.3  # enough to turn away a grid that also lacks a single solution
SURELY_CUT_OFF = 0.5
LIKELY_CUT_OFF = 0.18  # likewise
MAYBE_CUT_OFF = 0.3  # enough to doubt any board whose side also looks like its inside
MOST_DOUBTFUL = 0.35  # share of the cells
BANNER = 2.5  # times as wide as high
LOGO_CELL = 0.8  # of the cells of any other board
FAINT = 0.4  # of another grid's contrast


@dataclass(frozen=True)
class Verdict:
    grid: Grid
    found: Found
    objection: str | None  # why the grid is not to be reported


def decide(grid: Grid, readings: list[Reading], timeout: float, is_size_given: bool) -> Verdict:
    found, edge = reconcile(readings, timeout), judge_edges(grid)
    # Cut along a line, what is left may have one solution and still not be the puzzle.
    may_go_on = not is_size_given and _may_go_on(grid, found, edge)
    doubted = replace(found, status="uncertain", doubtful_size=True)
    return Verdict(grid, doubted if may_go_on else found, _objection(grid, found, edge))


def reported(verdicts: list[Verdict], grids: list[Grid]) -> list[Verdict]:
    """Those that are the page's boards."""
    kept = [verdict for verdict in verdicts if not verdict.objection]
    boards, solved = [each.found for each in kept], [each.grid for each in kept if each.found.status == "solved"]
    return [each for each in kept if not (_is_logo(each.found, boards) or _shows_through(each.grid, solved, grids))]


def why_not_read(grid: Grid) -> str | None:
    """Why this grid is not worth reading."""
    if min(grid.board_lattice.shape) < SMALLEST_BOARD:
        return CUT_OFF if grid.cut_off > SURELY_CUT_OFF else NO_GRID
    if grid.board_lattice.pitch < SMALLEST_CELL:
        return TOO_SMALL
    if grid.other_game > SURELY_OTHER_GAME:
        return OTHER_GAME
    return CUT_OFF if grid.cut_off > SURELY_CUT_OFF else None


def _objection(grid: Grid, found: Found, edge: Edge) -> str | None:
    """Why this grid, now read and solved, is not to be reported."""
    board = found.board
    if not board.open_cells():
        return OTHER_GAME
    if found.status == "solved":
        return None
    if not board.clues() or grid.other_game > LIKELY_OTHER_GAME:
        return OTHER_GAME
    if grid.cut_off > LIKELY_CUT_OFF or edge == Edge.INSIDE:
        return CUT_OFF
    return TOO_BLURRED if len(found.doubtful) > MOST_DOUBTFUL * board.height * board.width else None


def _may_go_on(grid: Grid, found: Found, edge: Edge) -> bool:
    """A tight crop looks much like a cut, so the puzzle itself gets a say in whether it is whole."""
    is_regular = _is_regular(found.board)
    if found.status == "solved" and is_regular:
        return edge == Edge.INSIDE and grid.cut_off > MAYBE_CUT_OFF
    return edge != Edge.END or grid.cut_off > LIKELY_CUT_OFF or (not is_regular and has_stubs(grid))


def _is_regular(board: Board) -> bool:
    """Square, or with blocks that look the same upside down. Most puzzles are, and a cut spoils both."""
    is_open = np.array([list(row) for row in board.rows]) == OPEN
    return board.height == board.width or np.array_equal(is_open, np.rot90(is_open, 2))


def _is_logo(found: Found, others: list[Found]) -> bool:
    """A banner drawn as a finished game, in smaller cells than the page's real boards."""
    board, pitches = found.board, [other.lattice.pitch for other in others if other.lattice and other is not found]
    is_banner = board.width >= BANNER * board.height and bool(board.lamps)
    return bool(is_banner and pitches and found.lattice and found.lattice.pitch < LOGO_CELL * min(pitches))


def _shows_through(grid: Grid, solved: list[Grid], grids: list[Grid]) -> bool:
    """A grid with no single solution is printed on the other side if it is far fainter than a solved one.

    If its outline is unclear too, any grid will do for the comparison.
    """
    others = solved if grid.clarity > CLEAR else grids
    return grid not in solved and any(_contrast(grid) < FAINT * _contrast(other) for other in others)


def _contrast(grid: Grid) -> float:
    """How much darker its blocks are than their neighbours, so that a shadow counts for nothing."""
    brightness = grid.cells[grid.box][:, :, 4:-4:4, 4:-4:4, :3].mean((2, 3, 4), np.float32) + 1
    darkness = 1 - brightness / cv2.dilate(brightness, np.ones((3, 3), np.uint8))
    return float(np.percentile(darkness, 92))
