"""The boards in a shared window. Play draws lines on them, such as beams of light, that mislead the finder."""

from dataclasses import replace
from itertools import filterfalse

import numpy as np

from solver import Board
from vision.cells.reading import read_grid
from vision.grids.find import find_grids
from vision.grids.grid import Grid, grid_exactly_on
from vision.grids.lattice import Lattice
from vision.grids.pyramid import Pyramid
from vision.live import advice
from vision.live.landmarks import is_in_place
from vision.live.marks import unlike
from vision.live.memory import Memory
from vision.live.sighting import Sighting, sighting_of, unclaimed
from vision.live.squaring import is_square_on, squared
from vision.trust.verdict import why_not_read

IN_PLACE = 0.1  # cells
MOST_UNLIKE = 1  # cell, which may be selected or under the pointer


def unmoved(pyramid: Pyramid, memories: dict[str, Memory]) -> list[Sighting]:
    """The taken boards that are exactly where they were."""
    seen = list[Sighting]()
    for key, memory in memories.items():
        if memory.place and is_in_place(pyramid.level(0), memory.landmarks) and _is_free(memory.place, seen):
            grid = grid_exactly_on(pyramid, memory.place)
            readings = read_grid(grid, "builtin", is_size_given=True, thorough=False)
            sighting = sighting_of(grid, readings, {key: memory}, is_whole=False, is_screen=True)
            seen += [sighting] if sighting and sighting.key == key else []
    return seen


def shows_a_move(sighting: Sighting, memories: dict[str, Memory]) -> bool:
    """Whether a mark is coming or going, or has just done so."""
    both = (sighting.memory.marks, memories[sighting.key or ""].marks)
    return any(marks and marks.is_awaiting_a_frame for marks in both)


def with_the_others(
    pyramid: Pyramid, found: list[Grid], known: list[Sighting], memories: dict[str, Memory]
) -> list[Sighting]:
    seen = _with_those_on(found, known, memories)
    for pick in (np.maximum, np.minimum):
        if found and not any(each.is_solved for each in seen):
            again = _with_those_on(_found_without_colour(pyramid, pick), [], memories)
            seen = again if any(each.is_solved for each in again) else seen
    return seen


def _with_those_on(grids: list[Grid], known: list[Sighting], memories: dict[str, Memory]) -> list[Sighting]:
    seen = list(known)
    elsewhere = (_squared(grid) for grid in grids if _is_free(grid.board_lattice, known))
    for grid in filterfalse(why_not_read, elsewhere):
        readings = read_grid(grid, "builtin", is_size_given=False, thorough=False)
        is_whole = not advice.meets_the_edge(grid.pyramid, readings[0].lattice)
        sighting = sighting_of(grid, readings, unclaimed(memories, seen), is_whole, is_screen=True)
        seen += [sighting] if sighting and not _is_astray(sighting, memories) else []
    return seen


def _found_without_colour(pyramid: Pyramid, pick: np.ufunc) -> list[Grid]:
    """Beams on a pale floor all but vanish in each pixel's brightest colour, and on a dark one in its darkest."""
    blue, green, red = pyramid.level(0).transpose(2, 0, 1)
    grey = Pyramid(np.dstack([pick(pick(blue, green), red)] * 3))
    return [grid_exactly_on(pyramid, grid.board_lattice) for grid in find_grids(grey, thorough=False)[0]]


def _is_astray(sighting: Sighting, memories: dict[str, Memory]) -> bool:
    """Whether a board that has moved is now askew, or fits its puzzle only in part. Its marks would be misread."""
    before = memories.get(sighting.key or "")
    if not before or not before.taken or not before.place:
        return False
    is_askew = is_square_on(before.place) and not is_square_on(sighting.reading.lattice)
    return is_askew or unlike(sighting.memory.glimpses[-1], Board(before.taken)).sum() > MOST_UNLIKE


def _is_free(lattice: Lattice, seen: list[Sighting]) -> bool:
    return not any(each.reading.lattice.holds(lattice.corners.mean(0)) for each in seen)


def _squared(grid: Grid) -> Grid:
    found = grid.board_lattice
    square = squared(grid.pyramid.level(0), found) if is_square_on(found) else found
    if np.abs(square.nodes - found.nodes).max() < IN_PLACE * found.pitch:
        return grid
    return replace(grid_exactly_on(grid.pyramid, square), rivals=grid.rivals, is_scrap=grid.is_scrap)
