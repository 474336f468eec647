"""Reads a grid's cells: every value and mark that each might have, with its probability."""

from dataclasses import dataclass, replace

import numpy as np

from solver.board import Board, Cell
from vision.arrays import Numbers
from vision.cells import likeness, tesseract
from vision.grids.grid import Grid
from vision.grids.lattice import Lattice
from vision.networks.digits import UNDER_A_BLOT, DigitReader, read_builtin
from vision.networks.features import Kind, upright

VALUES = ".#01234"
FOREIGN = len(VALUES)  # the index of one value more: what no Akari has, such as a 5, or no cell at all
MARKS = ".*+"
UNSEEN_VALUES = np.array([0.5, *(0.5 * UNDER_A_BLOT)])  # for a cell of which nothing can be told
UNSEEN_MARKS = np.array([0.8, 0.1, 0.1])
STRANGE = 0.06  # the chance that a cell which looks like none of its kind is not what it was read as
HOLES_IN_LIFE = 0.03  # how common a board that is no rectangle is, against in training
MAYBE_BLOCK = 0.001
LAYOUT_SAY = 0.35  # the weight of the layout network's view of whether a block has a digit

DIGIT_READERS: dict[str, DigitReader] = {
    "auto": tesseract.read_with_both,
    "builtin": read_builtin,
    "tesseract": tesseract.read_with_tesseract,
}


@dataclass(frozen=True)
class Reading:
    """The odds of a board's cells at one extent, the way up that its digits are."""

    lattice: Lattice
    values: Numbers  # (rows, columns, 8): each cell's probability of each of VALUES, and of FOREIGN
    marks: Numbers  # (rows, columns, 3): and, if it is open, of each of MARKS
    chance: float = 1  # that the board's cells in sight are just these
    goes_on: float = 0  # the odds that it has more, out of sight

    def board(self, changes: dict[Cell, str] | None = None) -> Board:
        """The likeliest puzzle, with some cells changed."""
        cells = np.array(list(VALUES))[self.values[..., :FOREIGN].argmax(-1)]
        for cell, value in (changes or {}).items():
            cells[cell] = value
        return Board(tuple(map("".join, cells.tolist())))

    def overruled(self, settings: dict[Cell, str], counted_on: Lattice) -> "Reading":
        """With the user's word on some cells. They counted those on a lattice that may have another extent."""
        values, marks = self.values.copy(), self.marks.copy()
        for cell, value in settings.items():
            is_it = np.linalg.norm(self.lattice.centres - counted_on.centres[cell], axis=-1) < counted_on.pitch / 4
            values[is_it] = np.arange(FOREIGN + 1) == (0 if value in MARKS else VALUES.index(value))
            marks[is_it] = np.arange(len(MARKS)) == max(MARKS.find(value), 0)
        return replace(self, values=values, marks=marks)


def read_grid(grid: Grid, ocr: str, is_size_given: bool) -> list[Reading]:
    """One reading for each extent that the board may well have, the likeliest first."""
    if is_size_given:
        return [read_cells(grid, DIGIT_READERS[ocr])]
    return [
        replace(read_cells(extent, DIGIT_READERS[ocr]), chance=chance, goes_on=extent.goes_on)
        for extent, chance in sorted(grid.extents(), key=lambda extent: -extent[1])
    ]


def read_cells(grid: Grid, read_digits: DigitReader) -> Reading:
    shape, cells = grid.board_lattice.shape, grid.cells[grid.box]
    compared = likeness.differences(cells)
    kinds = grid.kinds[grid.box].reshape(-1, len(Kind)) + 1e-9
    marks, blocks = _normalised(kinds[:, Kind.OPEN : Kind.BLOCK]), _normalised(kinds[:, Kind.BLOCK : Kind.HIDDEN])
    sorts = np.column_stack([grid.groups[grid.box].reshape(-1, 3), HOLES_IN_LIFE * kinds[:, Kind.OUTSIDE]]) + 1e-9
    is_open, is_block, is_hidden, is_missing = likeness.pooled(_normalised(sorts), *compared).T

    maybe_blocks = is_block > MAYBE_BLOCK
    digits = read_digits(cells.reshape(-1, *cells.shape[2:])[maybe_blocks])
    on_blocks = np.tile(UNDER_A_BLOT, (len(kinds), 1))
    second_view = (blocks[maybe_blocks][:, [0, 1, 1, 1, 1, 1, 1]] + 1e-3) ** LAYOUT_SAY
    on_blocks[maybe_blocks] = _normalised(digits.chances * second_view)

    on_blocks = likeness.pooled(on_blocks, *compared)
    values = np.column_stack([is_open, is_block[:, None] * on_blocks]) + is_hidden[:, None] * UNSEEN_VALUES
    values[:, FOREIGN] += is_missing
    values[:, VALUES.index("#")] += values[:, FOREIGN] / 100  # the best guess at a foreign cell
    marks = likeness.pooled(marks, *compared)
    labels = np.where(values.argmax(1) == 0, -marks.argmax(1), values.argmax(1))
    doubt = STRANGE * likeness.strangers(labels, *compared)[:, None]
    marks = _normalised(marks * is_open[:, None] + (is_hidden[:, None] + doubt + 1e-9) * UNSEEN_MARKS)
    # A digit, a `?` or a mark that was read accounts for its own cell's look.
    doubt[np.flatnonzero(maybe_blocks)[digits.is_question]] = 0
    doubt *= np.isin(labels, [VALUES.index("."), VALUES.index("#")])[:, None]
    values = (1 - doubt) * _normalised(values) + doubt * UNSEEN_VALUES
    return Reading(
        Lattice(upright(grid.board_lattice.nodes, digits.view)),
        upright(values.reshape(*shape, -1), digits.view),
        upright(marks.reshape(*shape, -1), digits.view),
    )


def _normalised(weights: Numbers) -> Numbers:
    return np.asarray(weights / weights.sum(-1, keepdims=True))
