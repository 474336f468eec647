"""Looks again at a board that was not plainly solved at first. It costs several times the first judgement."""

from collections.abc import Iterator
from dataclasses import replace

import cv2
import numpy as np

from vision.grids import rectify
from vision.grids.boxes import boards_in
from vision.grids.grid import CLEAR, Grid, grids_on
from vision.grids.grow import grow_lattices
from vision.grids.heatmap import heatmap_at
from vision.grids.lattice import Lattice
from vision.grids.magnify import magnified
from vision.grids.pyramid import Pyramid
from vision.networks import board
from vision.networks.features import EDGES, VALUE

SURROUNDINGS = 3  # cells
# Pixels a cell. At the second, lines pencilled through the cells are too close to pass for a finer grid.
REFIT_PITCHES = (16, 9)
TURNS = 4
LARGEST_GRID = 4000  # cells; a larger one would take most of a minute
SLACK = 0.99  # of the first grid's score, since a lattice that is fitted afresh is the more exact
BENT = 0.2  # cells


def refined(grid: Grid) -> Grid:
    """Cut more exactly, and judged from every side. The first grid stands if that finds no board in its place."""
    if grid.is_beyond_doubt or grid.is_fragment or grid.other_game > CLEAR or grid.inside.size > LARGEST_GRID:
        return grid
    best = _best_near(grid)
    if best.board_lattice.shape != grid.board_lattice.shape and not best.is_beyond_doubt:
        # The first lattice had strayed, so those that were cut from it are only nearly right.
        best = _best_near(best)
    return best if best.is_beyond_doubt else _from_every_side(best)


def _from_every_side(grid: Grid) -> Grid:
    flat = rectify.rectified(grid.pyramid, grid.lattice)
    is_block = (grid.outputs[..., VALUE].argmax(-1) > 0) & (grid.inside > 0.5)
    turned = replace(grid, outputs=board.outputs(flat, TURNS, magnified(grid.pyramid, grid.lattice, flat, is_block)))
    found = (replace(turned, box=box) for box in boards_in(turned.inside, turned.outputs[..., EDGES], grid.box))
    return max((each for each in found if _is_in_place_of(each, grid)), key=lambda each: each.score, default=grid)


def _best_near(grid: Grid) -> Grid:
    seen = list[Grid]()
    for lattice in _lattices(grid.pyramid, grid.board_lattice):
        seen += [each for each in grids_on(grid.pyramid, lattice) if _is_in_place_of(each, grid)]
        if any(each.is_beyond_doubt for each in seen):
            break
    best = max(seen, key=lambda each: each.score, default=grid)
    return best if best.score > SLACK * grid.score else grid


def _is_in_place_of(new: Grid, old: Grid) -> bool:
    return new.board_lattice.holds(old.board_lattice.corners.mean(0))


def _lattices(pyramid: Pyramid, first: Lattice) -> Iterator[Lattice]:
    # A bend may be the paper's, or the lattice may have strayed where the picture is poor.
    unbent = first.unbent()
    starts = [first, unbent] if np.abs(unbent.nodes - first.nodes).max() > BENT * first.pitch else [first]
    yield from (_refitted(pyramid, start, pitch) for pitch in REFIT_PITCHES for start in starts)
    yield from starts[1:]


def _refitted(pyramid: Pyramid, lattice: Lattice, pitch: int) -> Lattice:
    """Finds the lattice again on the rectified board, at this pitch."""
    wide = lattice.widened(SURROUNDINGS)
    size = np.array(wide.shape[::-1]) * pitch
    flat = cv2.resize(rectify.rectified(pyramid, wide), size.tolist(), interpolation=cv2.INTER_AREA)
    heatmap = heatmap_at(Pyramid(cv2.cvtColor(flat, cv2.COLOR_BGRA2BGR)), 0)
    grown = [each for each in grow_lattices(heatmap) if each.holds(size / 2)]
    if not grown or np.abs(np.subtract(grown[0].shape, lattice.shape)).max() > 2 * SURROUNDINGS:
        return lattice
    return Lattice(wide.at((grown[0].nodes + 0.5) / pitch))
