"""Tells a whole Akari from a cut-off one, and from other grids."""

from dataclasses import dataclass

from vision.cells.reading import Reading
from vision.grids import rectify
from vision.grids.grid import SMALLEST_BOARD, SURELY_TRUNCATED, Grid
from vision.networks.parameters import SURE
from vision.trust.advice import CUT_OFF, FRAGMENT, NO_GRID, OTHER_GAME, SMALLEST_CELL, TOO_SMALL, UNREADABLE
from vision.trust.decide import decide
from vision.trust.found import Found
from vision.trust.search import MOST_BOARDS

SURELY_OTHER_GAME = 0.9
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
    if grid.is_fragment and grid.sides.truncation > SURELY_TRUNCATED and not may_be_known:
        return FRAGMENT
    return OTHER_GAME if grid.other_game > SURELY_OTHER_GAME and not may_be_known else None


def verdict_on(
    grid: Grid, readings: list[Reading], timeout: float, keep_first: bool = False, most_boards: int = MOST_BOARDS
) -> Verdict:
    """A photo, a camera's frame and a watched window are all judged here."""
    found = decide(readings, timeout, keep_first, most_boards)
    return Verdict(grid, found, _objection(grid, found))


def _objection(grid: Grid, found: Found) -> str | None:
    board = found.board
    is_faulty = found.result.status in FAULTS
    if not board.open_cells():
        return OTHER_GAME
    if found.status == "solved":
        return None
    if grid.is_fragment and (is_faulty or found.doubtful_size or grid.sides.truncation > 0):
        return FRAGMENT
    if grid.other_game > LIKELY_OTHER_GAME or not board.clues() or (is_faulty and not _shows_clues(found)):
        return OTHER_GAME
    if found.cut_off > (0.5 if is_faulty else SURE["lamps"]) and (
        grid.sides.truncation > 0 or 0 < grid.sides.flush < 4
    ):
        return CUT_OFF
    if found.status == "uncertain" and _reaches_out_of_the_picture(grid, found):
        return CUT_OFF
    return UNREADABLE if len(found.questions) > MOST_DOUBTFUL * board.height * board.width else None


def _reaches_out_of_the_picture(grid: Grid, found: Found) -> bool:
    """Whether a third or more of a whole line of its cells is out of sight."""
    assert found.lattice
    is_out = grid.pyramid.lacks(found.lattice.centres, found.lattice.pitch / 6)
    return bool(is_out.all(0).any() or is_out.all(1).any())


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
    return float(rectify.cells(verdict.grid.picture()).mean((2, 3, 4)).std())
