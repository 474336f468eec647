"""A grid: a lattice laid flat, with what the board network says of each cell, and the box that the board takes up."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from solver.board import MAX_SIDE
from vision.arrays import Numbers, Pixels
from vision.grids import boxes, rectify
from vision.grids.boxes import Box
from vision.grids.lattice import Lattice
from vision.grids.pyramid import Pyramid
from vision.networks import board, features
from vision.networks.features import RING, Region
from vision.networks.runtime import log_softmax, sigmoid, softmax

CLEAR = 0.97  # a grid this clear needs no second opinion on its extent
BEYOND_DOUBT = 0.998
SURELY_TRUNCATED = 2.3  # the logarithm of ten to one
SKIPPED = 0.01  # the probability that a line inside the cells is one that the lattice skipped
AT_A_FRAME = -4.0  # the log odds that a board goes on past a heavy line
STUB = 0.2  # cells; less of a line than this shows nothing
SMALLEST_BOARD = 4  # cells a side
MOST_WIDENINGS = 4
VIEW_PRIOR = (1, *[0.2] * 3, 0.1, *[0.02] * 3)  # how common each is, against in training


class Sides(NamedTuple):
    """What shows beside a board."""

    truncation: float = -20  # the log odds that the board goes on past some side
    flush: int = 0  # how many sides lie along the picture's edge


@dataclass(frozen=True, eq=False)
class Grid:
    """What may be a board, with a ring of its surroundings."""

    pyramid: Pyramid
    lattice: Lattice
    in_sight: Numbers  # (rows, columns): the share of each cell that is in the picture
    outputs: Numbers  # (rows, columns, outputs): as `features` names them
    box: Box  # the board itself
    alternatives: tuple["Grid", ...] = ()  # the same board with more lines inside it
    is_fragment: bool = False  # it may be just the end of a neighbour of the page's board

    @cached_property
    def board_lattice(self) -> Lattice:
        return self.lattice.part(*self.box)

    def picture(self) -> Pixels:
        """The board laid flat."""
        return np.ascontiguousarray(rectify.rectified(self.pyramid, self.board_lattice)[..., :3])

    @cached_property
    def regions(self) -> Numbers:
        """Each cell's probability of each `Region`."""
        return softmax(self.outputs[..., features.REGION])

    @cached_property
    def inside(self) -> Numbers:
        return np.asarray(1 - self.regions[..., Region.OUTSIDE])

    @cached_property
    def extent_score(self) -> float:
        """From 0 to 1: how plainly the box is a grid, and the cells around it are not."""
        return float(min(self.inside[self.box].mean(), *(1 - chance / 2 for _, chance in self._other_boxes())))

    @cached_property
    def confidence(self) -> Numbers:
        """Of each cell in the box."""
        regions = self.regions[self.box]
        surest = softmax(self.outputs[self.box][..., features.VALUE]).max(-1)
        return np.asarray(regions[..., Region.CELL] * surest + regions[..., Region.OTHER_GAME : Region.CELL].max(-1))

    @cached_property
    def score(self) -> float:
        """For choosing between grids of one board: clear, sure of its cells, and if anything larger."""
        return self.extent_score * float(self.confidence.mean()) * math.pow(self.confidence.size, 0.1)

    @property
    def is_beyond_doubt(self) -> bool:
        return bool(min(self.confidence.min(), self.extent_score) > BEYOND_DOUBT)

    @property
    def other_game(self) -> float:
        return float(self.regions[self.box][..., Region.OTHER_GAME].sum() / self.inside[self.box].sum())

    @cached_property
    def view(self) -> int:
        """In which the picture shows the board. The clues vote on it."""
        outputs = self.outputs[self.box]
        is_clue = softmax(outputs[..., features.VALUE])[..., 2:].sum(-1, keepdims=True)
        votes = (log_softmax(outputs[..., features.VIEW]) * is_clue).sum((0, 1)) / max(is_clue.sum(), 1)
        return int(np.argmax(votes + np.log(VIEW_PRIOR)))

    @cached_property
    def sides(self) -> Sides:
        logits = [self.outputs[strip][..., features.AMODAL].mean() for strip in self._lines_beside()]
        return Sides(float(np.logaddexp.reduce(logits)), int((self._in_sight_beside() < STUB).sum()))

    @property
    def is_at_edge(self) -> bool:
        """Whether the picture ends within half a cell of some side of the box."""
        return bool(self._in_sight_beside().min() < 0.5)

    def vouched_for(self) -> "Grid":
        """With the user's word that the box is a board: what is in the picture there is not outside it."""
        outputs = self.outputs.copy()
        regions = outputs[self.box][..., features.REGION]
        is_shown = self.in_sight[self.box] > 0.5
        regions[is_shown, Region.CELL] = np.logaddexp(*regions[is_shown][:, [Region.OUTSIDE, Region.CELL]].T)
        regions[is_shown, Region.OUTSIDE] = -np.inf
        return replace(self, outputs=outputs)

    def extents(self) -> list[tuple["Grid", float]]:
        """This grid and its other boxes that are worth reading, with the probability of each, the likeliest first."""
        others = [(replace(self, box=box), chance) for box, chance in self._other_boxes() if chance > 1 - BEYOND_DOUBT]
        own = (self, 1 - max((chance for _, chance in others), default=0))
        return sorted(
            [own, *others, *((alternative, SKIPPED) for alternative in self.alternatives)],
            key=lambda extent: -extent[1],
        )

    def _other_boxes(self) -> list[tuple[Box, float]]:
        """The box with one side moved by a cell, and how likely that is instead."""
        log_odds = boxes.log_odds(self.inside)
        moves = ((box, log_odds[strip], grows) for box, strip, grows in boxes.moves(self.box) if log_odds[strip].size)
        return [(box, float(sigmoid(strip.mean() * (1 if grows else -1)))) for box, strip, grows in moves]

    def _in_sight_beside(self) -> Numbers:
        """The share of the line above, below, left and right that is in the picture."""
        return np.array([self.in_sight[strip].mean() for strip in self._lines_beside()])

    def _lines_beside(self) -> list[Box]:
        """Above, below, left and right. Where the lattice has no more lines, the box's own last line stands in."""
        beside = [strip for _box, strip, grows in boxes.moves(self.box) if grows]
        last = [strip for _box, strip, grows in boxes.moves(self.box) if not grows]
        return [strip if self.inside[strip].size else own for strip, own in zip(beside, last, strict=True)]


def grids_on(pyramid: Pyramid, lattice: Lattice, widenings: int = MOST_WIDENINGS) -> list[Grid]:
    """The boards on a lattice that may be too small, too large, or span two of them."""
    grid = grid_exactly_on(pyramid, lattice)
    found = boxes.boards_in(grid.inside, grid.outputs[..., features.EDGES], grid.box)
    grids = []
    for box in found:
        boxed = replace(grid, box=box)
        overflows = any(new.start < old.start or new.stop > old.stop for old, new in zip(grid.box, box, strict=True))
        if max(boxed.board_lattice.shape) <= MAX_SIDE:
            is_to_be_cut_again = widenings and (overflows or len(found) > 1)
            grids += grids_on(pyramid, boxed.board_lattice, widenings - 1) if is_to_be_cut_again else [boxed]
    return grids


def grid_exactly_on(pyramid: Pyramid, lattice: Lattice) -> Grid:
    widened = lattice.widened(RING)
    flat = rectify.rectified(pyramid, widened)
    rows, columns = lattice.shape
    box = (slice(RING, RING + rows), slice(RING, RING + columns))
    in_sight = rectify.cells(flat)[:, :, 1::3, 1::3, 3].mean((2, 3)) / 255
    return Grid(pyramid, widened, in_sight, board.outputs(flat), box)
