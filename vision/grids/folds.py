"""Joins the two parts of a board whose lattice broke at a fold, or at a line of cells too narrow to mark."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, product

import numpy as np

from solver.board import MAX_SIDE
from vision.grids.grid import Grid, grid_exactly_on
from vision.grids.lattice import Lattice
from vision.grids.pyramid import Pyramid


def joined_across_folds(pyramid: Pyramid, grids: list[Grid]) -> list[Grid]:
    """Two grids are one if they lie side by side, line for line, and neither of them ends."""
    for one, other in combinations(grids, 2):
        for lattices in _joins(one.board_lattice, other.board_lattice):
            if min(one.goes_on, other.goes_on) > 1 and max(lattices[0].shape) <= MAX_SIDE:
                whole, *rivals = (grid_exactly_on(pyramid, lattice) for lattice in lattices)
                rest = [grid for grid in grids if grid not in (one, other)]
                return joined_across_folds(pyramid, [*rest, replace(whole, rivals=tuple(rivals))])
    return grids


def _joins(one: Lattice, other: Lattice) -> Iterator[list[Lattice]]:
    """If a side of each is within a cell of the other's: with a line of cells in the gap, if any, and with none."""
    for turn, other_turn in product(range(4), repeat=2):
        left, right = one.turned(turn).nodes, other.turned(other_turn).nodes
        if len(left) == len(right) and np.linalg.norm(gap := right[:, 0] - left[:, -1], axis=1).max() <= one.pitch:
            has_room = (gap * (left[:, -1] - left[:, -2])).sum(1).min() > 0
            seam = (left[:, -1:] + right[:, :1]) / 2
            joins = [[left, right]] * int(has_room) + [[left[:, :-1], seam, right[:, 1:]]]
            yield [Lattice(np.hstack(parts)).turned(-turn) for parts in joins]
