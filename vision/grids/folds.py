"""Joins the two parts of a board whose lattice broke at a fold, or at a line of cells too narrow to mark."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, product

import numpy as np

from vision.grids.grid import Grid, grid_exactly_on
from vision.grids.lattice import Lattice
from vision.grids.pyramid import Pyramid


def joined_across_folds(pyramid: Pyramid, grids: list[Grid]) -> list[Grid]:
    """Two grids are one if they lie side by side, line for line, and neither of them ends."""
    for one, other in combinations(grids, 2):
        for lattices in _joins(one.board_lattice, other.board_lattice):
            if min(one.goes_on, other.goes_on) > 1:
                whole, rival = (grid_exactly_on(pyramid, lattice) for lattice in lattices)
                return [grid for grid in grids if grid not in (one, other)] + [replace(whole, rivals=(rival,))]
    return grids


def _joins(one: Lattice, other: Lattice) -> Iterator[tuple[Lattice, Lattice]]:
    """If a side of each is within a cell of the other's: with a line of cells in the gap, and with none."""
    for turn, other_turn in product(range(4), repeat=2):
        left, right = one.turned(turn).nodes, other.turned(other_turn).nodes
        if len(left) == len(right) and np.linalg.norm(left[:, -1] - right[:, 0], axis=1).max() < one.pitch:
            seam = (left[:, -1:] + right[:, :1]) / 2
            with_a_line, without = np.hstack([left, right]), np.hstack([left[:, :-1], seam, right[:, 1:]])
            yield Lattice(with_a_line).turned(-turn), Lattice(without).turned(-turn)
