"""One grid in one frame. A board that has been taken has only its marks read; any other is decided on as a photo is."""

from dataclasses import dataclass, replace
from functools import lru_cache, partial

import numpy as np

from solver import Board, Result, solve
from solver.board import BLOCK
from vision.cells.reading import Reading
from vision.grids.grid import BEYOND_DOUBT, Grid
from vision.live import covering
from vision.live.landmarks import landmarks_of
from vision.live.marks import Marks, unlike
from vision.live.pooling import WITNESSES, Observation, pooled
from vision.live.track import Track
from vision.networks.features import VALUES
from vision.trust.found import PLAYABLE, Found
from vision.trust.matching import Match, conflicts
from vision.trust.search import FEW_BOARDS, MOST_BOARDS
from vision.trust.verdict import Verdict, verdict_on

SECONDS_TO_DECIDE = 2.0
MOST_UNLIKE = 1  # cell on a screen, which may be selected or under the pointer

Tracks = dict[str, Track]


@dataclass(frozen=True, eq=False)
class Detection:
    grid: Grid
    reading: Reading  # pooled
    key: str | None  # of the track that it goes on from
    track: Track
    verdict: Verdict
    is_turned: bool = False  # that its rows and columns run another way than in the track that it goes on from

    @property
    def is_playable(self) -> bool:
        return self.verdict.found.status in PLAYABLE and not self.verdict.objection


def detected(
    grid: Grid, readings: list[Reading], tracks: Tracks, is_screen: bool, is_still: bool = False
) -> Detection | None:
    """None for a part of a board that has been taken. A still needs no second frame to agree, as a photo does not."""
    taken = {key: track for key, track in tracks.items() if track.puzzle}
    key, seen, match = _best_match(readings, taken) or (None, None, None)
    if key and seen and match and not match.conflicts:
        return _followed(grid, seen, key, taken[key], is_screen)
    if not key and any(track.has_part(readings[0]) for track in taken.values()):
        return None
    fresh = _pooled(
        grid, readings, {key: track for key, track in tracks.items() if not track.puzzle}, is_screen or is_still
    )
    found = fresh.verdict.found
    if key and seen and not (fresh.is_playable and _is_another_puzzle(seen, taken[key])):
        # On a screen nothing covers a board, so one that fits only in part is askew, and its marks would be misread.
        is_askew = is_screen and unlike(Observation.of(seen), taken[key].board).sum() > MOST_UNLIKE
        return None if is_askew else _followed(grid, seen, key, taken[key], is_screen)
    if not fresh.is_playable:
        return fresh
    for key, track in taken.items():
        if track.puzzle == found.board.rows:  # in an app that counts its clues down, or hides those that are met
            return _followed(grid, fresh.reading, key, track, is_screen)
    is_agreed = (fresh.key is not None and not fresh.is_turned) or (is_still and not seen)
    is_plain = fresh.reading.values.max(-1).min() > BEYOND_DOUBT and not found.corrections
    if is_agreed or (
        is_plain and not fresh.key and not seen and not covering.meets_the_edge(grid.pyramid, fresh.reading.lattice)
    ):
        track = replace(fresh.track, puzzle=found.board.rows, doubtful=tuple(found.doubtful))
        return _followed(grid, fresh.track.observations[-1].at(fresh.reading), fresh.key, track, is_screen)
    return fresh


def _best_match(readings: list[Reading], taken: Tracks) -> tuple[str, Reading, Match] | None:
    """The reading is turned the way up that its track is, so that what is drawn on the board stays in place."""
    found = [(key, each, match) for each in readings for key, track in taken.items() if (match := track.match(each))]
    if not found:
        return None
    key, reading, match = min(found, key=lambda each: each[2].conflicts)
    return key, reading.viewed(match.view), match


def _pooled(grid: Grid, readings: list[Reading], tracks: Tracks, is_thorough: bool) -> Detection:
    """Pools a reading with the track that it matches, and decides on the result."""
    # A camera's next frame settles a doubt sooner than a thorough search would, but a screen's is no clearer.
    decided = partial(
        verdict_on, grid, timeout=SECONDS_TO_DECIDE, most_boards=MOST_BOARDS if is_thorough else FEW_BOARDS
    )
    for reading in readings:
        for key, track in tracks.items():
            match = track.match(reading)
            if not match:
                continue
            earlier = track.facing(match.view)
            together = pooled(reading, earlier.observations)
            verdict = decided([together if each is reading else each for each in readings])
            if verdict.found.lattice is reading.lattice:  # or else the verdict is for another extent
                return Detection(grid, together, key, earlier.with_reading(reading), verdict, bool(match.view))
    verdict = decided(readings)
    chosen = next(reading for reading in readings if reading.lattice is verdict.found.lattice)
    return Detection(grid, chosen, None, Track([Observation.of(chosen)]), verdict)


def _is_another_puzzle(seen: Reading, track: Track) -> bool:
    """Whether the reading contradicts the track by more than something dark lying on cells often seen open."""
    # Two puzzles may differ in one clue, and a cell seldom seen may be a block that was under glare.
    assert track.marks
    differs = np.take_along_axis(conflicts(seen.values), track.known[..., None], -1)[..., 0]
    is_darkened = (seen.values.argmax(-1) == VALUES.index(BLOCK)) & (track.marks.frames_in_sight > WITNESSES)
    return bool((differs & ~is_darkened).any())


def _followed(grid: Grid, reading: Reading, key: str | None, before: Track, is_screen: bool) -> Detection:
    """With the puzzle as known, and its marks brought up to date."""
    before = _with_doubts_settled(before, reading)
    puzzle = before.board
    observation = Observation.of(reading)
    is_covered = is_unlike = unlike(observation, puzzle)
    track = Track([observation], puzzle.rows, before.doubtful, place=reading.lattice)
    if is_screen:
        track = replace(track, landmarks=landmarks_of(grid.pyramid.level(0), reading.lattice, puzzle))
    else:
        now = covering.surface_of(grid.pyramid, reading.lattice)
        is_covered, surface = covering.covered(now, before.surface, is_unlike)
        track = replace(track, surface=surface)
    follow = before.marks.after if before.marks else Marks.first
    marks = follow(observation, puzzle, is_covered | covering.cut(grid.pyramid, reading.lattice))
    result = _solved(puzzle)
    found = Found(marks.on(puzzle), result.status, result, reading.lattice, doubtful=list(before.doubtful))
    found = replace(found, doubtful_marks=marks.doubtful(puzzle))
    return Detection(grid, reading, key, replace(track, marks=marks), Verdict(grid, found, None))


def _with_doubts_settled(track: Track, reading: Reading) -> Track:
    """With the values that this frame shows of doubtful cells, as when a finger has moved."""
    shown = {cell: reading.board[cell] for cell in track.doubtful if reading.values[cell].max() > BEYOND_DOUBT}
    puzzle = track.board.changed(shown)
    if not shown or _solved(puzzle).status not in PLAYABLE:
        return track
    return replace(track, puzzle=puzzle.rows, doubtful=tuple(cell for cell in track.doubtful if cell not in shown))


@lru_cache(maxsize=8)
def _solved(puzzle: Board) -> Result:
    return solve(puzzle, SECONDS_TO_DECIDE)
