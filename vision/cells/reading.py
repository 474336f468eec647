"""Reads a grid's cells: every value that each might have, with its probability."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from solver.board import Board, Cell
from vision.arrays import Numbers
from vision.cells import tesseract
from vision.cells.likeness import by_ground, by_ink, pooled
from vision.grids.grid import Grid
from vision.grids.lattice import Lattice
from vision.networks.digits import UNDER_A_BLOT, DigitReader, read_builtin
from vision.networks.features import Kind

VALUES = ".#01234"
MARKS = ".*+"
HIDDEN_PRIOR = np.array([0.35, *(0.65 * UNDER_A_BLOT)])
BESIDE_HIDDEN = 10  # how many times likelier that makes a cell to be hidden too
MAYBE_BLOCK = 0.001
LAYOUT_SAY = 0.35  # the weight of the layout network's view of whether a block has a digit

DIGIT_READERS: dict[str, DigitReader] = {
    "auto": tesseract.read_with_both,
    "builtin": read_builtin,
    "tesseract": tesseract.read_with_tesseract,
}


@dataclass(frozen=True)
class Reading:
    """The odds of a board's cells, the way up that its digits are."""

    lattice: Lattice
    values: Numbers  # (rows, columns, 7): each cell's probability of each of VALUES
    marks: Numbers  # (rows, columns, 3): and, if it is open, of each of MARKS
    chance: float = 1  # that the board has this extent

    def board(self, changes: dict[Cell, str] | None = None) -> Board:
        """The likeliest board, with the player's marks, and with some puzzle cells changed."""
        cells = np.array(list(VALUES))[self.values.argmax(-1)]
        for cell, value in (changes or {}).items():
            cells[cell] = value
        cells = np.where(cells == ".", np.array(list(MARKS))[self.marks.argmax(-1)], cells)
        return Board.from_marked(map("".join, cells.tolist()))

    def overruled(self, settings: dict[Cell, str], counted_on: Lattice) -> "Reading":
        """With the user's word on some cells. They counted those on a lattice that may have another extent."""
        values, marks = self.values.copy(), self.marks.copy()
        for cell, value in settings.items():
            is_it = np.linalg.norm(self.lattice.centres - counted_on.centres[cell], axis=-1) < counted_on.pitch / 4
            values[is_it] = np.arange(len(VALUES)) == (0 if value in MARKS else VALUES.index(value))
            marks[is_it] = np.arange(len(MARKS)) == max(MARKS.find(value), 0)
        return replace(self, values=values, marks=marks)


def read_grid(grid: Grid, ocr: str, is_size_given: bool) -> list[Reading]:
    """One reading for each extent that the board may well have, the likeliest first."""
    rivals = [] if is_size_given else grid.rival_boxes()
    extents = [(grid.box, 1 - max((chance for _, chance in rivals), default=0)), *rivals]
    return [replace(read_cells(replace(grid, box=box), DIGIT_READERS[ocr]), chance=chance) for box, chance in extents]


def read_cells(grid: Grid, read_digits: DigitReader) -> Reading:
    cells, kinds = grid.cells[grid.box], grid.kinds[grid.box] + 1e-12
    marks, blocks = kinds[..., Kind.OPEN : Kind.CROSS + 1], kinds[..., [Kind.BLOCK, Kind.CLUE]]
    groups = by_ground(cells, pooled(cells, widely_hidden(grid.groups[grid.box] + 1e-12)))
    is_open, is_block, is_hidden = np.moveaxis(groups, -1, 0)
    maybe_blocks = is_block > MAYBE_BLOCK
    digits = read_digits(cells[maybe_blocks])
    second_view = (_normalised(blocks[maybe_blocks])[:, [0, 1, 1, 1, 1, 1]] + 1e-3) ** LAYOUT_SAY
    on_blocks = by_ink(cells[maybe_blocks], _normalised(digits.chances * second_view))
    values = is_hidden[..., None] * HIDDEN_PRIOR
    values[..., 0] += is_open
    values[maybe_blocks, 1:] += is_block[maybe_blocks, None] * on_blocks
    return Reading(
        grid.board_lattice.turned(digits.turns),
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
