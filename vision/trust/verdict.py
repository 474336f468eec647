"""Tells a whole Akari from a cut-off one, and from other grids."""

from dataclasses import dataclass

from vision.cells.reading import Reading
from vision.grids.grid import SMALLEST_BOARD, Grid
from vision.trust.advice import CUT_OFF, NO_GRID, OTHER_GAME, SCRAP, SMALLEST_CELL, TOO_SMALL, UNREADABLE
from vision.trust.found import Found
from vision.trust.reconcile import CLEARLY, reconcile
from vision.trust.shape import looks_whole
from vision.trust.trials import MOST_TRIALS

LIKELY_OTHER_GAME = 0.3  # enough to turn away a grid that also lacks a single solution
FAULTS = ("multiple", "unsolvable")
MOST_DOUBTFUL = 0.25  # questions a cell


@dataclass(frozen=True)
class Verdict:
    grid: Grid
    found: Found
    objection: str | None  # why the grid is not to be reported


def why_not_read(grid: Grid, may_be_known: bool = False) -> str | None:
    """Why this grid is not worth reading."""
    if min(grid.board_lattice.shape) < SMALLEST_BOARD:
        return NO_GRID
    if grid.board_lattice.pitch < SMALLEST_CELL:
        return TOO_SMALL
    return OTHER_GAME if grid.is_other_game and not may_be_known else None


def decide(
    grid: Grid, readings: list[Reading], timeout: float, keep_first: bool = False, most_trials: int = MOST_TRIALS
) -> Verdict:
    found = reconcile(readings, timeout, keep_first, most_trials)
    return Verdict(grid, found, _objection(grid, found, readings[0]))


def _objection(grid: Grid, found: Found, reading: Reading) -> str | None:
    board = found.board
    if not board.open_cells():
        return OTHER_GAME
    if found.status == "solved":
        return None
    if grid.is_scrap and found.result.status in FAULTS:
        return SCRAP
    if not board.clues() or grid.other_game > LIKELY_OTHER_GAME:
        return OTHER_GAME
    if found.result.status in FAULTS and not _shows_clues(found):
        return OTHER_GAME
    if reading.goes_on > looks_whole(board) * (CLEARLY if found.result.status == "solved" else 1):
        return CUT_OFF
    return UNREADABLE if len(found.questions) > MOST_DOUBTFUL * board.height * board.width else None


def _shows_clues(found: Found) -> bool:
    """Whether digits from 0 to 4 are the rule on its blocks, and not unknown signs or higher numbers."""
    sureness = [found.confidence[r][c] for r, c in found.board.clues()]
    digits = sum(each > 0.5 for each in sureness)
    return 2 * digits > len(sureness) and digits > 2 * len(found.too_high)


def reported(verdicts: list[Verdict]) -> list[Verdict]:
    """The page's boards. One that is faint, and the mirror image of how the boldest reads, is on the page's back."""
    kept = [verdict for verdict in verdicts if not verdict.objection]
    if len({verdict.found.mirrored for verdict in kept}) < 2:
        return kept
    front = max(kept, key=_contrast)
    return [
        each for each in kept if each.found.mirrored == front.found.mirrored or 2 * _contrast(each) > _contrast(front)
    ]


def _contrast(verdict: Verdict) -> float:
    return float(verdict.grid.cells[verdict.grid.box][:, :, ::4, ::4, :3].mean((2, 3, 4)).std())
