"""One grid in one frame. A known board has only its marks read; any other is pooled and decided on as a photo is."""

from dataclasses import dataclass, replace
from functools import lru_cache, partial

import numpy as np

from solver import Board, Result, solve
from solver.board import BLOCK, Cell
from vision.cells.likeness import SURE
from vision.cells.reading import Reading
from vision.grids.grid import Grid
from vision.grids.lattice import Lattice
from vision.live import covering
from vision.live.landmarks import landmarks_of
from vision.live.marks import Marks, unlike
from vision.live.memory import Memory
from vision.live.pooling import WITNESSES, Glimpse, pooled
from vision.networks.features import VIEWS, upright, viewed
from vision.trust.found import Found
from vision.trust.trials import MOST_TRIALS
from vision.trust.verdict import Verdict, decide

SECONDS_TO_DECIDE = 2.0
TRIALS_A_FRAME = 10  # what is left untried counts as doubt, which the next frame settles sooner than the solver would
WORTH_SOLVING = 0.1  # the chance that every look is as read; below it, another frame is cheaper than the solver


@dataclass(frozen=True, eq=False)
class Sighting:
    grid: Grid
    reading: Reading  # pooled
    key: str | None  # of the memory that it goes on from
    memory: Memory
    verdict: Verdict | None  # None while too many cells are doubtful
    is_turned: bool = False  # that its rows and columns run another way than in the memory that it goes on from

    @property
    def is_solved(self) -> bool:
        """With no cell in doubt, even one that cannot change the answer."""
        found = self.verdict.found if self.verdict else None
        return found is not None and found.status == "solved" and not found.doubtful

    @property
    def doubtful(self) -> list[Cell]:
        """The cells that keep it from being taken."""
        if self.verdict:
            return self.verdict.found.doubtful
        return [(r, c) for r, c in np.argwhere(self.reading.values.max(-1) < SURE).tolist()]


def sighting_of(
    grid: Grid, readings: list[Reading], memories: dict[str, Memory], is_whole: bool, is_screen: bool
) -> Sighting | None:
    """None for a part of a board that has been taken. `is_whole` if there is room around the grid in the frame."""
    taken = {key: memory for key, memory in memories.items() if memory.taken}
    known = _as_known(grid, readings, taken, is_screen, exactly=True)
    if known:
        return known
    alike = _as_known(grid, readings, taken, is_screen, exactly=False)
    if not alike and any(memory.has_part(Glimpse.of(readings[0])) for memory in taken.values()):
        return None
    untaken = {key: memory for key, memory in memories.items() if not memory.taken}
    fresh = _as_unknown(grid, readings, untaken, is_screen)
    if alike and not _is_another_puzzle(fresh, alike):
        return alike
    if not fresh.verdict or fresh.verdict.objection or not fresh.is_solved:
        return fresh
    rows = fresh.verdict.found.board.rows
    for key, memory in taken.items():
        if memory.taken == rows:  # in an app that counts its clues down, or hides those that are met
            return _taken(
                replace(fresh, key=key, memory=replace(memory, glimpses=fresh.memory.glimpses)), rows, is_screen
            )
    is_agreed = fresh.key is not None and not fresh.is_turned
    is_sure = fresh.memory.glimpses[-1].has_no_doubt and not fresh.verdict.found.corrections
    is_plain = is_sure and is_whole and not alike
    return _taken(fresh, rows, is_screen) if is_agreed or (is_plain and not fresh.key) else fresh


def unclaimed(memories: dict[str, Memory], sightings: list[Sighting]) -> dict[str, Memory]:
    return {key: memory for key, memory in memories.items() if all(each.key != key for each in sightings)}


def _as_known(
    grid: Grid, readings: list[Reading], taken: dict[str, Memory], is_screen: bool, exactly: bool
) -> Sighting | None:
    for reading in readings:
        for key, memory in taken.items():
            view = memory.matching_view(Glimpse.of(reading), exactly)
            if view is not None and memory.taken:
                # It stays the way up that it was, so that what is drawn on it stays in place.
                own = _turned_back(reading, view)
                sighting = Sighting(grid, own, key, replace(memory, glimpses=[Glimpse.of(own)]), None)
                return _taken(sighting, memory.taken, is_screen)
    return None


def _as_unknown(grid: Grid, readings: list[Reading], memories: dict[str, Memory], is_screen: bool) -> Sighting:
    for reading in readings:
        for key, memory in memories.items():
            view = memory.matching_view(Glimpse.of(reading))
            if view is None:
                continue
            earlier = memory.viewed(view)
            together = pooled(reading, earlier.glimpses)
            verdict, chosen = _decided(grid, [together if each is reading else each for each in readings], is_screen)
            if chosen is together:  # or else the verdict is for another extent than the one that matched
                return Sighting(grid, together, key, earlier.with_glimpse(Glimpse.of(reading)), verdict, bool(view))
    verdict, chosen = _decided(grid, readings, is_screen)
    return Sighting(grid, chosen, None, Memory([Glimpse.of(chosen)]), verdict)


def _is_another_puzzle(fresh: Sighting, alike: Sighting) -> bool:
    """Two puzzles may differ in one clue. But what differs only by blocks more is a board with something dark on it.

    That holds for cells that have often been seen open. Any other may be a block that was taken under glare.
    """
    if not fresh.verdict or not fresh.is_solved or not alike.memory.marks:
        return False
    rows = np.array([list(row) for row in fresh.verdict.found.board.rows])
    known = np.array([list(row) for row in alike.memory.taken or ()])
    is_vouched_for = alike.memory.marks.frames_in_sight > WITNESSES
    views = (viewed(rows, view) for view in range(VIEWS))
    return not any(
        turned.shape == known.shape and ((turned == known) | ((turned == BLOCK) & is_vouched_for)).all()
        for turned in views
    )


def _taken(sighting: Sighting, rows: tuple[str, ...], is_screen: bool) -> Sighting:
    """With the puzzle as known, and its marks brought up to date."""
    puzzle = Board(rows)
    result = _solved(puzzle)
    memory = _followed(sighting, puzzle, is_screen)
    assert memory.marks
    doubtful = memory.marks.doubtful(puzzle)
    found = Found(memory.marks.on(puzzle), result.status, result, sighting.reading.lattice, doubtful_marks=doubtful)
    return replace(sighting, memory=memory, verdict=Verdict(sighting.grid, found, None))


def _followed(sighting: Sighting, puzzle: Board, is_screen: bool) -> Memory:
    """What there is to remember of a taken board after this frame."""
    before = sighting.memory
    glimpse = before.glimpses[-1]
    pyramid = sighting.grid.pyramid
    lattice = sighting.reading.lattice
    is_unlike = unlike(glimpse, puzzle)
    is_cut = covering.cut(pyramid, lattice)
    follow = partial(before.marks.after if before.marks else Marks.first, glimpse, puzzle)
    if is_screen:
        landmarks = landmarks_of(pyramid.level(0), lattice, puzzle)
        return Memory([glimpse], puzzle.rows, follow(is_unlike | is_cut), lattice, landmarks=landmarks)
    is_covered, surface = covering.covered(covering.surface_of(pyramid, lattice), before.surface, is_unlike)
    return Memory([glimpse], puzzle.rows, follow(is_covered | is_cut), lattice, surface)


@lru_cache(maxsize=8)
def _solved(puzzle: Board) -> Result:
    return solve(puzzle, SECONDS_TO_DECIDE)


def _decided(grid: Grid, readings: list[Reading], is_screen: bool) -> tuple[Verdict | None, Reading]:
    """The verdict, and the reading that it is for. A screen's next frame is no clearer, so it gets a photo's trials."""
    first = readings[0]
    if not is_screen and np.prod([first.values[cells[0]].max() for cells in first.by_look()]) < WORTH_SOLVING:
        return None, first
    verdict = decide(grid, readings, SECONDS_TO_DECIDE, most_trials=MOST_TRIALS if is_screen else TRIALS_A_FRAME)
    return verdict, next(reading for reading in readings if reading.lattice is verdict.found.lattice)


def _turned_back(reading: Reading, view: int) -> Reading:
    nodes, values, marks = (upright(array, view) for array in (reading.lattice.nodes, reading.values, reading.marks))
    return replace(reading, lattice=Lattice(nodes), values=values, marks=marks, looks=None, is_too_high=None)
