"""Looks again at a board that was not plain at first. It costs several times the first look."""

from collections.abc import Iterator

import cv2
import numpy as np

from vision import sheet
from vision.centres import look_at
from vision.grow import grow_lattices
from vision.lattice import Lattice
from vision.layout import CLEAR, SURELY_OTHER_GAME, Layout, lay_out
from vision.pyramid import Pyramid

SURROUNDINGS = 3  # cells
VIEWS = 4
BENT = 0.2  # cells
SLACK = 0.95  # of the first look's merit, since one view is often surer of itself than four


def looked_again(pyramid: Pyramid, layout: Layout) -> Layout:
    """Cut more exactly, and judged from every side. The first layout stands if that finds no board in its place."""
    if layout.is_plain or layout.other_game > SURELY_OTHER_GAME:
        return layout
    first, seen = layout.board_lattice, list[Layout]()
    for lattice in _lattices(pyramid, first):
        seen += [
            found
            for found in lay_out(pyramid, lattice, VIEWS)
            if found.board_lattice.holds(first.corners.mean(0))
            and (layout.clarity < CLEAR or found.board_lattice.shape == first.shape)
        ]
    best = max(seen, key=lambda found: found.merit, default=layout)
    return best if best.merit > SLACK * layout.merit else layout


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
    grown = [found.lattice for found in grow_lattices(look_at(flat, 1)) if found.lattice.holds(middle)]
    if not grown or np.abs(np.subtract(grown[0].shape, lattice.shape)).max() > 2 * SURROUNDINGS:
        return lattice
    return Lattice(wide.at((grown[0].nodes + 0.5) / sheet.CELL))
