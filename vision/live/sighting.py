"""One grid in one frame: its reading is pooled with what is remembered of it, and decided on as a photo's is."""

from dataclasses import dataclass, replace

import numpy as np

from vision.cells.reading import Reading
from vision.grids.grid import Grid
from vision.grids.lattice import Lattice
from vision.live.memory import Memory
from vision.live.pooling import Glimpse, pooled
from vision.networks.features import upright
from vision.trust.verdict import Verdict, decide

SECONDS_TO_DECIDE = 2.0
MOST_TRIALS = 10  # what is left untried counts as doubt, which the next frame settles sooner than the solver would
WORTH_SOLVING = 0.1  # the chance that every cell is as read; below it, another frame is cheaper than the solver


@dataclass(frozen=True, eq=False)
class Sighting:
    grid: Grid
    reading: Reading  # pooled
    key: str | None  # of the memory that it goes on from
    memory: Memory
    verdict: Verdict | None  # None while too many cells are doubtful
    is_sure: bool = False  # that separate frames agree on this verdict
    is_turned: bool = False  # that its rows and columns run another way than in the memory that it goes on from

    @property
    def is_solved(self) -> bool:
        """With no cell in doubt, even one that cannot change the answer."""
        found = self.verdict.found if self.verdict else None
        return found is not None and found.status == "solved" and not found.doubtful


def sighting_of(grid: Grid, readings: list[Reading], memories: dict[str, Memory]) -> Sighting:
    for reading in readings:
        for key, memory in memories.items():
            view = memory.matching_view(Glimpse.of(reading))
            if view is not None and (sighting := _going_on(grid, readings, reading, key, memory, view)):
                return sighting
    verdict, chosen = _decided(grid, readings)
    return Sighting(grid, chosen, None, Memory([Glimpse.of(chosen)]), verdict)


def _going_on(
    grid: Grid, readings: list[Reading], matched: Reading, key: str, memory: Memory, view: int
) -> Sighting | None:
    """None if the verdict is for another extent than the one that matched."""
    # A board that was taken stays the way up that it was, so that what is drawn on it stays in place.
    own, memory = (_turned_back(matched, view), memory) if memory.taken else (matched, memory.viewed(view))
    together = pooled(own, memory.glimpses)
    verdict, chosen = _decided(grid, [together if each is matched else each for each in readings])
    if chosen is not together:
        return None
    is_turned = bool(view) and not memory.taken
    sighting = Sighting(grid, together, key, memory.with_glimpse(Glimpse.of(own)), verdict, is_turned=is_turned)
    if not verdict or verdict.objection or not sighting.is_solved:
        return sighting
    rows = verdict.found.board.rows
    if view or memory.taken not in (None, rows):  # the frames differ on which way is up, or on the puzzle
        return sighting
    return replace(sighting, memory=replace(sighting.memory, taken=rows), is_sure=True)


def _decided(grid: Grid, readings: list[Reading]) -> tuple[Verdict | None, Reading]:
    """The verdict, and the reading that it is for."""
    if np.prod(readings[0].values.max(-1)) < WORTH_SOLVING:
        return None, readings[0]
    verdict = decide(grid, readings, SECONDS_TO_DECIDE, most_trials=MOST_TRIALS)
    return verdict, next(reading for reading in readings if reading.lattice is verdict.found.lattice)


def _turned_back(reading: Reading, view: int) -> Reading:
    nodes, values, marks = (upright(array, view) for array in (reading.lattice.nodes, reading.values, reading.marks))
    return replace(reading, lattice=Lattice(nodes), values=values, marks=marks, looks=None)
