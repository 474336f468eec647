"""Reads a grid's cells: every value and mark that each might have, with its probability."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from solver.board import Board, Cell
from vision.arrays import Numbers, Pixels
from vision.cells import symmetry, tesseract
from vision.cells.clusters import cluster_means, clustered
from vision.grids import rectify
from vision.grids.grid import Grid, Sides
from vision.grids.lattice import Lattice
from vision.grids.pyramid import Pyramid
from vision.networks import features
from vision.networks.features import MARKS, TOO_HIGH, USUAL_VALUES, VALUES, VIEWS, Region, upright, viewed
from vision.networks.parameters import FITTED, Weights
from vision.networks.runtime import log_softmax, sigmoid, softmax

MAYBE_MARK = 0.1  # the probability from which a cluster takes the mark that the user gives one of its cells
MAYBE_HIDDEN = 0.25  # and from which a cell has no cluster, since its look says nothing of what is under it
ONE_VALUE = np.eye(TOO_HIGH + 1)


@dataclass(frozen=True)
class Reading:
    """The probabilities of a board's cells at one extent, the way up that its digits are."""

    lattice: Lattice
    values: Numbers  # (rows, columns, 8): of each of VALUES, and of TOO_HIGH
    marks: Numbers  # (rows, columns, 3): and, if the cell is open, of each of MARKS
    hidden: Numbers  # (rows, columns): that something lies over the cell
    clusters: Numbers  # (rows, columns): a number that the cells of one tile share
    chance: float = 1  # that the board's cells in sight are just these
    sides: Sides | None = field(default_factory=Sides)  # None where the user has given its size
    told: frozenset[Cell] = frozenset()  # the cells that the user has named

    @cached_property
    def board(self) -> Board:
        """The likeliest puzzle."""
        return Board(tuple(map("".join, np.array(list(VALUES))[self.values[..., :TOO_HIGH].argmax(-1)].tolist())))

    @cached_property
    def by_cluster(self) -> list[list[Cell]]:
        cells: dict[int, list[Cell]] = {}
        for r, row in enumerate(self.clusters.tolist()):
            for c, number in enumerate(row):
                cells.setdefault(number, []).append((r, c))
        return list(cells.values())

    @property
    def tiles(self) -> list[list[Cell]]:
        """The clusters, with the cells that faint pencil has left in one set apart."""
        marks = self.marks.argmax(-1) * (self.values.argmax(-1) == 0)
        return replace(self, clusters=self.clusters * len(MARKS) + marks).by_cluster

    def pictures(self, pyramid: Pyramid) -> Pixels:
        """Of each cell, upright: (rows, columns, CELL, CELL, 4)."""
        return rectify.cells(rectify.rectified(pyramid, self.lattice))

    def viewed(self, view: int) -> "Reading":
        nodes, values, marks, hidden, clusters = (
            viewed(each, view) for each in (self.lattice.nodes, self.values, self.marks, self.hidden, self.clusters)
        )
        return Reading(Lattice(nodes), values, marks, hidden, clusters, self.chance, self.sides)

    def facing(self, other: Lattice) -> "Reading":
        """Turned so that its rows and columns run as those of the other do."""
        alignments = [(Lattice(viewed(self.lattice.nodes, view)).axes * other.axes).sum() for view in range(VIEWS)]
        return self.viewed(int(np.argmax(alignments)))

    def overruled(self, told: list[dict[Cell, str]], alike: dict[Cell, str], counted_on: Lattice) -> "Reading":
        """A copy with the user's values in groups of cells, and in those like them. Both refer to `counted_on`."""
        values, marks, clusters = self.values.copy(), self.marks.copy(), self.clusters.copy()
        named = set(self.told)
        for group in [alike, *told]:
            number = clusters.max() + 1
            for cell, value in group.items():
                is_it = np.linalg.norm(self.lattice.centres - counted_on.centres[cell], axis=-1) < counted_on.pitch / 4
                named.update((r, c) for r, c in np.argwhere(is_it).tolist())
                values[is_it] = ONE_VALUE[0 if value in MARKS else VALUES.index(value)]
                mark = max(MARKS.find(value), 0)
                if group is not alike or (marks[is_it, mark] > MAYBE_MARK).all():
                    marks[is_it] = np.arange(len(MARKS)) == mark
                if group is not alike:
                    clusters[is_it] = number
        return replace(self, values=values, marks=marks, clusters=clusters, told=frozenset(named))


class Evidence(NamedTuple):
    """What is known of each cell's value, with a row for each cell. The cells of a cluster have the same row."""

    logits: Numbers
    is_alone: Numbers  # in its cluster
    partner: Numbers  # the logarithm of the odds that the cell opposite is open, on a symmetric board

    def calibrated(self, weights: Weights) -> Numbers:
        """The probabilities of the values."""
        logits = self.logits * np.where(self.is_alone, weights["alone"], weights["in_cluster"])
        logits[:, :1] += weights["symmetry"] * np.tanh(self.partner / weights["symmetry"])
        return softmax(logits)


def read_grid(grid: Grid, ocr: str = "builtin", is_size_given: bool = False) -> list[Reading]:
    """One reading for each extent that the board may well have, the likeliest first."""
    if is_size_given:
        return [replace(read_cells(grid.vouched_for(), ocr), sides=None)]
    return [replace(read_cells(extent, ocr), chance=chance) for extent, chance in grid.extents()]


def read_cells(grid: Grid, ocr: str) -> Reading:
    shape = grid.board_lattice.shape
    outputs = np.concatenate(list(grid.outputs[grid.box]))
    evidence, clusters = evidence_of(grid)
    values = evidence.calibrated(FITTED["values"])
    # Faint pencil leaves a cell in the cluster of the blank ones, so a cell has as much say on its mark as that has.
    marks = softmax(outputs[:, features.MARK])
    marks = (marks + softmax(cluster_means(outputs[:, features.MARK], clusters))) / 2
    per_cell = (
        values,
        marks,
        np.maximum(sigmoid(outputs[:, features.HIDDEN]), 1 - grid.inside[grid.box].ravel()),
        clusters,
    )
    values, marks, hidden, clusters = (upright(each.reshape(*shape, *each.shape[1:]), grid.view) for each in per_cell)
    reading = Reading(
        Lattice(upright(grid.board_lattice.nodes, grid.view)), values, marks, hidden, clusters, 1, grid.sides
    )
    if ocr != "tesseract":
        return reading
    read = tesseract.with_digits_read(
        np.concatenate(list(values)), np.concatenate(list(reading.pictures(grid.pyramid)))
    )
    return replace(reading, values=cluster_means(read, clusters.ravel()).reshape(values.shape))


def evidence_of(grid: Grid) -> tuple[Evidence, Numbers]:
    """With the cells' clusters, both in the order in which the picture shows the cells."""
    outputs = np.concatenate(list(grid.outputs[grid.box]))
    regions = np.concatenate(list(grid.regions[grid.box]))
    outside, missing = regions[:, Region.OUTSIDE, None], regions[:, Region.MISSING, None]
    # A cell that is missing from the outline is a plain block, and one that is lost from sight may be anything.
    values = softmax(outputs[:, features.VALUE]) * (1 - outside - missing).clip(1e-9)
    values += outside * USUAL_VALUES + missing * ONE_VALUE[VALUES.index("#")]
    is_in_view = sigmoid(outputs[:, features.HIDDEN]) + outside[:, 0] < MAYBE_HIDDEN
    clusters = clustered(outputs[:, features.EMBEDDING] * (missing < 0.5), values, is_in_view)
    logits = log_softmax(cluster_means(np.log(values), clusters))
    open_odds = (logits[:, 0] - np.logaddexp.reduce(logits[:, 1:], 1)).reshape(grid.board_lattice.shape)
    is_symmetric = symmetry.paired(symmetry.blocks_of(sigmoid(open_odds))) >= symmetry.PAIRS_A_SLIP
    partner = open_odds.ravel()[::-1, None] * (is_symmetric & (clusters != clusters[::-1]))[:, None]
    return Evidence(logits, np.bincount(clusters)[clusters, None] == 1, cluster_means(partner, clusters)), clusters
