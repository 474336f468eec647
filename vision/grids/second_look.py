"""Looks again at a board that was not beyond doubt at first. It costs several times the first judgement."""

from collections.abc import Iterator

import cv2
import numpy as np

from vision.grids import sheet
from vision.grids.grid import CLEAR, SURELY_OTHER_GAME, Grid, grids_on
from vision.grids.grow import grow_lattices
from vision.grids.heatmap import heatmap_at
from vision.grids.lattice import Lattice
from vision.grids.pyramid import Pyramid
from vision.networks.features import CELL

SURROUNDINGS = 3  # cells
VIEWS = 4
BENT = 0.2  # cells
SLACK = 0.95  # of the first look's merit, since one view is often surer of itself than four


def looked_again(pyramid: Pyramid, grid: Grid) -> Grid:
    """Cut more exactly, and judged from every side. The first grid stands if that finds no board in its place."""
    if grid.is_beyond_doubt or grid.other_game > SURELY_OTHER_GAME:
        return grid
    first, seen = grid.board_lattice, list[Grid]()
    for lattice in _lattices(pyramid, first):
        seen += [
            found
            for found in grids_on(pyramid, lattice, VIEWS)
            if found.board_lattice.holds(first.corners.mean(0))
            and (grid.clarity < CLEAR or found.board_lattice.shape == first.shape)
        ]
    best = max(seen, key=lambda found: found.merit, default=grid)
    return best if best.merit > SLACK * grid.merit else grid


def _lattices(pyramid: Pyramid, first: Lattice) -> Iterator[Lattice]:
    yield _refitted(pyramid, first)
    # A bend may be the paper's, or the lattice may have strayed where the picture is poor.
    if np.abs((unbent := first.unbent()).nodes - first.nodes).max() > BENT * first.pitch:
        yield _refitted(pyramid, unbent)
        yield unbent


def _refitted(pyramid: Pyramid, lattice: Lattice) -> Lattice:
    """Once the board is nearly flat, with cells of the size that suits it best, the finder places them better."""
    wide = lattice.widened(SURROUNDINGS)
    flat = Pyramid(cv2.cvtColor(sheet.flatten(pyramid, wide), cv2.COLOR_BGRA2BGR))
    middle = np.array([flat.width, flat.height]) / 2
    grown = [found.lattice for found in grow_lattices(heatmap_at(flat, 1)) if found.lattice.holds(middle)]
    if not grown or np.abs(np.subtract(grown[0].shape, lattice.shape)).max() > 2 * SURROUNDINGS:
        return lattice
    return Lattice(wide.at((grown[0].nodes + 0.5) / CELL))
