"""One frame's stages in their order."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial, reduce
from itertools import filterfalse

import numpy as np

from vision.arrays import Pixels
from vision.cells.reading import Reading, read_grid
from vision.cells.teaching import with_legend
from vision.grids.find import find_grids, suppress_overlaps, with_second_pass
from vision.grids.grid import CLEAR, Grid, grid_exactly_on
from vision.grids.lattice import Lattice
from vision.grids.pyramid import Pyramid
from vision.grids.squaring import squared_up
from vision.legend import Legend
from vision.live import advice
from vision.live.detection import Detection, Tracks, detected
from vision.live.landmarks import is_in_place
from vision.trust.verdict import reported, why_not_read

LEAST_CONFIDENCE = 0.5  # of a grid that is worth following

Detect = Callable[[Grid, list[Reading], Tracks], Detection | None]


@dataclass(frozen=True)
class FrameResult:
    detections: list[Detection]  # of what may well be boards
    advice: str | None  # in English; None when all that is in view has been taken


def look(
    pixels: Pixels, tracks: Tracks, is_screen: bool = False, is_still: bool = False, legend: Legend | None = None
) -> FrameResult:
    """The boards in a frame, with the tracks that they go on from. A still is searched as closely as a photo is."""
    pyramid = Pyramid(pixels)
    unmoved = _unmoved(pyramid, tracks, legend) if is_screen else []
    if any(_shows_a_move(each, tracks) for each in unmoved):
        return FrameResult(unmoved, None)  # the player is waiting, and other boards can wait
    # A glance lays a rough lattice, and a camera that is held still gets the same one again and again.
    for is_thorough in (is_still, True):
        grids = _on_a_screen(pyramid, is_thorough) if is_screen and not unmoved else find_grids(pyramid, is_thorough)[0]
        grids = [grid for grid in grids if _is_free(grid.board_lattice, unmoved)]
        grids = with_second_pass(grids, settled=()) if is_thorough else grids
        grids = [with_legend(squared_up(grid) if is_screen else grid, legend) for grid in grids]
        detections = _with_those_on(grids, unmoved, tracks, partial(detected, is_screen=is_screen, is_still=is_still))
        if is_thorough or not any(each.track.is_stuck for each in detections):
            break
    boards = _boards_among(detections)
    waiting = [each for each in detections if not each.track.puzzle]
    if detections and not waiting:
        return FrameResult(boards, None)
    sentence = advice.on_nearest(pyramid, waiting) if waiting else advice.on_unread(pyramid, grids)
    return FrameResult(boards, advice.ON_A_SCREEN.get(sentence, sentence) if is_screen else sentence)


def _on_a_screen(pyramid: Pyramid, is_thorough: bool) -> list[Grid]:
    """The grids in a window, which is searched again without colour if none is clear."""
    # Beams on a pale floor all but vanish in each pixel's brightest colour, and on a dark one in its darkest.
    grids = list(map(squared_up, find_grids(pyramid, is_thorough)[0]))
    for pick in (np.maximum, np.minimum):
        if grids and not any(min(grid.extent_score, grid.confidence.min()) > CLEAR for grid in grids):
            blue, green, red = pyramid.level(0).transpose(2, 0, 1)
            grey = Pyramid(np.dstack([pick(pick(blue, green), red)] * 3))
            again = (squared_up(grid_exactly_on(pyramid, each.board_lattice)) for each in find_grids(grey, False)[0])
            grids = reduce(suppress_overlaps, again, grids)
    return grids


def _with_those_on(grids: list[Grid], known: list[Detection], tracks: Tracks, detect: Detect) -> list[Detection]:
    detections = list(known)
    for grid in filterfalse(why_not_read, grids):
        unclaimed = {key: track for key, track in tracks.items() if all(each.key != key for each in detections)}
        detections += filter(None, [detect(grid, read_grid(grid), unclaimed)])
    return detections


def _unmoved(pyramid: Pyramid, tracks: Tracks, legend: Legend | None) -> list[Detection]:
    """The taken boards on a screen that are exactly where they were, and so need no finder."""
    detections = list[Detection]()
    for key, track in tracks.items():
        if track.place and is_in_place(pyramid.level(0), track.landmarks) and _is_free(track.place, detections):
            grid = with_legend(grid_exactly_on(pyramid, track.place), legend)
            detection = detected(grid, read_grid(grid, is_size_given=True), {key: track}, is_screen=True)
            detections += [detection] if detection and detection.key == key else []
    return detections


def _shows_a_move(detection: Detection, tracks: Tracks) -> bool:
    """Whether a mark is coming or going, or has just done so."""
    both = (detection.track.marks, tracks[detection.key or ""].marks)
    return any(marks and marks.is_awaiting_a_frame for marks in both)


def _is_free(lattice: Lattice, detections: list[Detection]) -> bool:
    return not any(each.reading.lattice.holds(lattice.corners.mean(0)) for each in detections)


def _boards_among(detections: list[Detection]) -> list[Detection]:
    """Those that a photo would report, and those whose doubtful cells later frames may yet show."""
    verdicts = reported([each.verdict for each in detections])
    return [each for each in detections if each.verdict in verdicts and each.track.confidence >= LEAST_CONFIDENCE]
