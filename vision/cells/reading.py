"""Reads a grid's cells: every value and mark that each might have, with its probability."""

from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, repeat

import numpy as np

from solver.board import Board, Cell
from vision.arrays import Numbers
from vision.cells import likeness, tesseract
from vision.cells.borders import Borders
from vision.grids.grid import Grid
from vision.grids.lattice import Lattice
from vision.networks.digits import UNDER_A_BLOT, BuiltinReader, DigitReader, Digits
from vision.networks.features import Kind, upright

VALUES = ".#01234"
PLAIN_BLOCK = VALUES.index("#")
FOREIGN = len(VALUES)  # the index of one value more: what no Akari has, such as a 5, or no cell at all
MARKS = ".*+"
UNSEEN_VALUES = np.array([0.5, *(0.5 * UNDER_A_BLOT)])  # for a cell of which nothing can be told
UNSEEN_MARKS = np.array([0.8, 0.1, 0.1])
STRANGE = 0.06  # the chance that a cell which looks like none of its kind is not what it was read as
HOLES_IN_LIFE = 0.03  # how common a board that is no rectangle is, against in training
MAYBE_BLOCK = 0.001
LAYOUT_SAY = 0.35  # the weight of the layout network's view of whether a block has a digit

WITH_TESSERACT = {"auto": tesseract.read_with_both, "tesseract": tesseract.read_with_tesseract}


@dataclass(frozen=True)
class Reading:
    """The odds of a board's cells at one extent, the way up that its digits are."""

    lattice: Lattice
    values: Numbers  # (rows, columns, 8): each cell's probability of each of VALUES, and of FOREIGN
    marks: Numbers  # (rows, columns, 3): and, if it is open, of each of MARKS
    chance: float = 1  # that the board's cells in sight are just these
    goes_on: float = 0  # the odds that it has more, out of sight
    looks: Numbers | None = None  # (rows, columns): as `likeness.looks` numbers the blank cells

    def board(self, changes: dict[Cell, str] | None = None) -> Board:
        """The likeliest puzzle, with some cells changed."""
        cells = np.array(list(VALUES))[self.values[..., :FOREIGN].argmax(-1)]
        for cell, value in (changes or {}).items():
            cells[cell] = value
        return Board(tuple(map("".join, cells.tolist())))

    def overruled(self, settings: dict[Cell, str], counted_on: Lattice) -> "Reading":
        """With the user's word on some cells. They counted those on a lattice that may have another extent."""
        values, marks = self.values.copy(), self.marks.copy()
        looks = None if self.looks is None else self.looks.copy()
        for cell, value in settings.items():
            is_it = np.linalg.norm(self.lattice.centres - counted_on.centres[cell], axis=-1) < counted_on.pitch / 4
            values[is_it] = np.arange(FOREIGN + 1) == (0 if value in MARKS else VALUES.index(value))
            marks[is_it] = np.arange(len(MARKS)) == max(MARKS.find(value), 0)
            if looks is not None:
                looks[is_it] = -1
        return replace(self, values=values, marks=marks, looks=looks)


def read_grid(grid: Grid, ocr: str, is_size_given: bool, thorough: bool = True) -> list[Reading]:
    """One reading for each extent that the board may well have, the likeliest first."""
    builtin = BuiltinReader(thorough)
    reader = partial(WITH_TESSERACT[ocr], builtin) if ocr in WITH_TESSERACT else builtin
    if is_size_given:
        return [read_cells(grid, reader)]
    # A wrong extent cuts digits in half, and each would be worth a slow second opinion.
    readers = chain([reader], repeat(builtin if ocr == "auto" else reader))
    return [
        replace(read_cells(extent, next(readers)), chance=chance, goes_on=extent.goes_on)
        for extent, chance in sorted(grid.extents(), key=lambda extent: -extent[1])
    ]


def read_cells(grid: Grid, read_digits: DigitReader) -> Reading:
    shape, cells = grid.board_lattice.shape, grid.cells[grid.box]
    thumbnails = likeness.thumbnails(cells)
    compared = likeness.differences(thumbnails)
    kinds = grid.kinds[grid.box].reshape(-1, len(Kind)) + 1e-9
    sorts = np.column_stack([grid.groups[grid.box].reshape(-1, 3), HOLES_IN_LIFE * kinds[:, Kind.OUTSIDE]]) + 1e-9
    sorts = likeness.pooled(_normalised(sorts), *compared)
    is_open, is_block = likeness.settled_by_copies(sorts[:, :2], *compared).T
    is_hidden, is_missing = sorts[:, 2:].T

    maybe_blocks = is_block > MAYBE_BLOCK
    digits = read_digits(cells.reshape(-1, *cells.shape[2:])[maybe_blocks])
    on_blocks = likeness.pooled(_on_blocks(kinds, maybe_blocks, digits), *compared)
    values = np.column_stack([is_open, is_block[:, None] * on_blocks]) + is_hidden[:, None] * UNSEEN_VALUES
    values[:, FOREIGN] += is_missing
    values[:, PLAIN_BLOCK] += values[:, FOREIGN] / 100  # the best guess at a foreign cell
    marks = likeness.pooled(_normalised(kinds[:, Kind.OPEN : Kind.BLOCK]), *compared)

    labels = np.where(values.argmax(1) == 0, -marks.argmax(1), values.argmax(1))
    doubt = STRANGE * likeness.strangers(labels, *compared)
    marks = _normalised(marks * is_open[:, None] + (is_hidden + doubt + 1e-9)[:, None] * UNSEEN_MARKS)
    # A digit, a `?` or a mark that was read accounts for its own cell's look.
    doubt[np.flatnonzero(maybe_blocks)[digits.is_question]] = 0
    doubt *= (is_blank := (labels == 0) | (labels == PLAIN_BLOCK))
    in_rows = (each.reshape(shape) for each in (labels, doubt, is_hidden))
    doubt = _with_borders(Borders.of(grid.ringed_cells), *in_rows).reshape(-1, 1)
    values = (1 - doubt) * _normalised(values) + doubt * UNSEEN_VALUES
    return Reading(
        Lattice(upright(grid.board_lattice.nodes, digits.view)),
        upright(values.reshape(*shape, -1), digits.view),
        upright(marks.reshape(*shape, -1), digits.view),
        looks=upright(likeness.looks(thumbnails, is_blank).reshape(shape), digits.view),
    )


def _on_blocks(kinds: Numbers, were_read: Numbers, digits: Digits) -> Numbers:
    """What each cell would hold if it were a block (cells, 7), by both networks."""
    plain_or_clue = _normalised(kinds[were_read, Kind.BLOCK : Kind.HIDDEN])
    chances = np.tile(UNDER_A_BLOT, (len(kinds), 1))
    chances[were_read] = _normalised(digits.chances * (plain_or_clue[:, [0, 1, 1, 1, 1, 1, 1]] + 1e-3) ** LAYOUT_SAY)
    return chances


def _with_borders(borders: Borders, labels: Numbers, doubt: Numbers, is_hidden: Numbers) -> Numbers:
    """Each cell's doubt (rows, columns), raised where something lies across its borders."""
    is_open = labels <= 0
    doubt = np.maximum(doubt, STRANGE * borders.washed_out(is_open))
    # A cell that is mostly hidden counts as open. One that still counts as a block may be part of a long wall.
    return np.maximum(doubt, borders.carried(np.maximum(doubt, is_hidden * is_open), labels == PLAIN_BLOCK))


def _normalised(weights: Numbers) -> Numbers:
    return np.asarray(weights / weights.sum(-1, keepdims=True))
