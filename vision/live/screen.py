"""Where the boards in a shared window are. Play draws lines on them, such as beams, that mislead the finder."""

from dataclasses import replace

import numpy as np

from vision.cells.reading import read_grid
from vision.grids.grid import Grid, grid_exactly_on
from vision.grids.lattice import Lattice
from vision.grids.pyramid import Pyramid
from vision.live.landmarks import is_in_place
from vision.live.memory import Memory
from vision.live.sighting import Sighting, sighting_of

BENT = 0.1  # cells


def unmoved(pyramid: Pyramid, memories: dict[str, Memory]) -> list[Sighting]:
    """The taken boards that are exactly where they were."""
    sightings = list[Sighting]()
    for key, memory in memories.items():
        if memory.place and is_in_place(pyramid.level(0), memory.landmarks) and _is_free(memory.place, sightings):
            sightings += _where_it_was(pyramid, key, memory)
    return sightings


def others(found: list[Grid], sightings: list[Sighting]) -> list[Grid]:
    """The grids that are elsewhere, made as flat as a screen is."""
    return [_flat(grid) for grid in found if _is_free(grid.board_lattice, sightings)]


def with_one_that_was_lost(pyramid: Pyramid, sightings: list[Sighting], key: str, memory: Memory) -> list[Sighting]:
    """It may be there though every clue has changed its looks, as at a game's end."""
    if not memory.place:
        return sightings
    rivals = [each for each in sightings if memory.place.holds(each.reading.lattice.corners.mean(0))]
    again = [] if any(each.is_solved for each in rivals) else _where_it_was(pyramid, key, memory)
    return [*again, *(each for each in sightings if each not in rivals)] if again else sightings


def _where_it_was(pyramid: Pyramid, key: str, memory: Memory) -> list[Sighting]:
    """Nothing, if that is not the same puzzle."""
    assert memory.place
    grid = grid_exactly_on(pyramid, memory.place)
    readings = read_grid(grid, "builtin", is_size_given=True, thorough=False)
    sighting = sighting_of(grid, readings, {key: memory}, is_whole=False, is_screen=True)
    return [sighting] if sighting and sighting.key == key else []


def _is_free(lattice: Lattice, sightings: list[Sighting]) -> bool:
    return not any(each.reading.lattice.holds(lattice.corners.mean(0)) for each in sightings)


def _flat(grid: Grid) -> Grid:
    found = grid.board_lattice
    flat = found.unbent()
    if np.abs(flat.nodes - found.nodes).max() < BENT * found.pitch:
        return grid
    return replace(grid_exactly_on(grid.pyramid, flat), rivals=grid.rivals, is_scrap=grid.is_scrap)
