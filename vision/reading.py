"""Reads a layout's cells: every value that each might have, with its probability."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from solver.board import Board, Cell
from vision.arrays import Numbers
from vision.digits import UNDER_A_BLOT, DigitReader
from vision.features import Kind
from vision.lattice import Lattice
from vision.layout import Layout
from vision.likeness import by_ground, by_ink, pooled

VALUES = ".#01234"
MARKS = ".*+"
HIDDEN_PRIOR = np.array([0.35, *(0.65 * UNDER_A_BLOT)])
BESIDE_HIDDEN = 10  # how many times likelier that makes a cell to be hidden too
MAYBE_BLOCK = 0.001
LAYOUT_SAY = 0.35  # the weight of the layout network's view of whether a block has a digit


@dataclass(frozen=True)
class Reading:
    """The way up that the digits are."""

    lattice: Lattice
    values: Numbers  # each cell's probability of each of VALUES
    marks: Numbers  # and, if it is open, of each of MARKS

    def board(self, changes: dict[Cell, str] | None = None) -> Board:
        """The likeliest board, with the player's marks, and with some puzzle cells changed."""
        cells = np.array(list(VALUES))[self.values.argmax(-1)]
        for cell, value in (changes or {}).items():
            cells[cell] = value
        cells = np.where(cells == ".", np.array(list(MARKS))[self.marks.argmax(-1)], cells)
        return Board.from_marked(map("".join, cells.tolist()))

    def overruled(self, settings: dict[Cell, str]) -> "Reading":
        values, marks = self.values.copy(), self.marks.copy()
        for cell, value in settings.items():
            values[cell] = np.arange(len(VALUES)) == (0 if value in MARKS else VALUES.index(value))
            marks[cell] = np.arange(len(MARKS)) == max(MARKS.find(value), 0)
        return replace(self, values=values, marks=marks)


def read_cells(layout: Layout, read_digits: DigitReader) -> Reading:
    cells, kinds = layout.cells[layout.box], layout.kinds[layout.box] + 1e-12
    marks, blocks = kinds[..., Kind.OPEN : Kind.CROSS + 1], kinds[..., [Kind.BLOCK, Kind.CLUE]]
    groups = by_ground(cells, pooled(cells, widely_hidden(layout.groups[layout.box] + 1e-12)))
    is_open, is_block, is_hidden = np.moveaxis(groups, -1, 0)
    maybe_blocks = is_block > MAYBE_BLOCK
    digits = read_digits(cells[maybe_blocks])
    second_view = (_normalised(blocks[maybe_blocks])[:, [0, 1, 1, 1, 1, 1]] + 1e-3) ** LAYOUT_SAY
    on_blocks = by_ink(cells[maybe_blocks], _normalised(digits.chances * second_view))
    values = is_hidden[..., None] * HIDDEN_PRIOR
    values[..., 0] += is_open
    values[maybe_blocks, 1:] += is_block[maybe_blocks, None] * on_blocks
    return Reading(
        layout.board_lattice.turned(digits.turns),
        np.rot90(_normalised(values), digits.turns),
        np.rot90(_normalised(marks), digits.turns),
    )


def widely_hidden(groups: Numbers) -> Numbers:
    """What hides one cell often reaches over the next, and may be of the very colour of an open cell."""
    is_hidden = (groups[..., 2] > 0.5).astype(np.uint8)
    is_beside = cv2.dilate(is_hidden, cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))) > is_hidden
    return _normalised(np.where(is_beside[..., None], groups * (1, 1, BESIDE_HIDDEN), groups))


def _normalised(weights: Numbers) -> Numbers:
    return np.asarray(weights / weights.sum(-1, keepdims=True))
