"""What to tell someone who is pointing a camera. Each sentence is said only where the frame shows its cause."""

import numpy as np

from solver.language import N_
from vision.grids.grid import Grid
from vision.grids.pyramid import Pyramid
from vision.live.covering import crosses_the_edge, meets_the_edge
from vision.live.detection import Detection
from vision.live.pooling import WITNESSES
from vision.trust import advice as for_photos
from vision.trust.verdict import LIKELY_OTHER_GAME, why_not_read

AIM = N_("Point the camera at an Akari puzzle.")
HOLD = N_("Hold it there.")
CUT_OFF = N_("A side is cut off. Get the whole grid into view.")
CLOSER = N_("Move closer.")
BLURRED = N_("The picture is blurred. Hold still, in more light.")
HIDDEN = N_("Some cells are hard to see. Uncover them, tilt the page away from glare, or take a photo.")
OTHER_GAME = N_("That grid looks like another kind of puzzle.")
NO_SOLUTION = N_("As read, this puzzle has no solution. Take a photo to check its cells.")
_ENLARGE = N_("The board is too small to read. Zoom in on it, or enlarge its window.")
ON_A_SCREEN = {
    AIM: N_("No board is in the shared window yet."),
    HOLD: N_("Reading the puzzle…"),
    CLOSER: _ENLARGE,
    BLURRED: _ENLARGE,
    HIDDEN: N_("Some cells are hard to read. Try a plainer theme, or take a photo to say what they are."),
}

EASY_PITCH = 20  # pixels a cell, below which digits are often doubtful
ROOM_TO_GROW = 0.75  # of the frame; a board that spans more would be cut off by moving closer


def on_nearest(pyramid: Pyramid, waiting: list[Detection]) -> str:
    """About the grid nearest the frame's middle, of those that have not been taken."""
    size = np.array([pyramid.width, pyramid.height])
    nearest = min(waiting, key=lambda each: np.linalg.norm(each.reading.lattice.corners.mean(0) - size / 2))
    lattice = nearest.reading.lattice
    verdict = nearest.verdict
    if nearest.is_playable:
        return HOLD
    may_be_truncated = nearest.grid.sides.truncation > 0 or verdict.found.doubtful_size
    is_blurred = _is_blurred(nearest.grid)
    if crosses_the_edge(pyramid, lattice) or (may_be_truncated and meets_the_edge(pyramid, lattice) and not is_blurred):
        return CUT_OFF
    if lattice.pitch < EASY_PITCH and (np.ptp(lattice.corners, axis=0) < ROOM_TO_GROW * size).all():
        return CLOSER
    if is_blurred:
        return BLURRED
    if nearest.grid.other_game > LIKELY_OTHER_GAME or verdict.objection == for_photos.OTHER_GAME:
        return OTHER_GAME
    if len(nearest.track.observations) <= WITNESSES and not verdict.objection:
        return HOLD
    return NO_SOLUTION if verdict.found.status == "unsolvable" else HIDDEN


def on_unread(pyramid: Pyramid, grids: list[Grid]) -> str:
    """When no grid was worth reading."""
    objections = list(map(why_not_read, grids))
    if for_photos.OTHER_GAME in objections:
        return OTHER_GAME
    if for_photos.TOO_SMALL in objections:
        return CLOSER
    return CUT_OFF if any(meets_the_edge(pyramid, grid.board_lattice) for grid in grids) else AIM


def _is_blurred(grid: Grid) -> bool:
    """Judged on the board laid flat, so against the size of its cells."""
    return for_photos.is_blurred(Pyramid(grid.picture()))
