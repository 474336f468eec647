"""Reads a grid's cells: every value and mark that each might have, with its probability."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from solver.board import Board, Cell
from vision.arrays import Numbers, Pixels
from vision.cells import likeness, tesseract
from vision.grids import sheet
from vision.grids.grid import SURER_IN_LIFE, Grid
from vision.grids.lattice import Lattice
from vision.networks.digits import SLIP, UNDER_A_BLOT, BuiltinReader, DigitReader
from vision.networks.features import CELL, VIEWS, Kind, upright, viewed

VALUES = ".#01234"
PLAIN_BLOCK = VALUES.index("#")
FOREIGN = len(VALUES)  # the index of one value more: what no Akari has, such as a 5, or no cell at all
MARKS = ".*+"
UNSEEN_VALUES = np.array([0.5, *(0.5 * UNDER_A_BLOT)])  # for a cell of which nothing can be told
UNSEEN_MARKS = np.array([0.8, 0.1, 0.1])
HOLES_IN_LIFE = 0.03  # how common a board that is no rectangle is, against in training
STANDS_OUT = 80  # levels of grey between a thing beside the board and the rest of that side
NO_EDGE = 10  # levels of grey
SELECTED = 3  # the odds that a blank block in a colour of its own is an open cell
MAYBE_BLOCK = 0.001
MAYBE_MARK = 0.1  # the chance from which a look takes the mark that the user gives one of its cells


@dataclass(frozen=True)
class Reading:
    """The chances of a board's cells at one extent, the way up that its digits are."""

    lattice: Lattice
    values: Numbers  # (rows, columns, 8): each cell's probability of each of VALUES, and of FOREIGN
    marks: Numbers  # (rows, columns, 3): and, if it is open, of each of MARKS
    chance: float = 1  # that the board's cells in sight are just these
    goes_on: float = 0  # the odds that it has more, out of sight
    looks: Numbers | None = None  # (rows, columns): a number that the cells of one look share; else each has its own
    is_too_high: Numbers | None = None  # (rows, columns): whether it shows a number above 4
    told: frozenset[Cell] = frozenset()  # the cells that the user has named
    is_size_given: bool = False

    def board(self, changes: dict[Cell, str] | None = None) -> Board:
        """The likeliest puzzle, with some cells changed."""
        cells = np.array(list(VALUES))[self.values[..., :FOREIGN].argmax(-1)]
        for cell, value in (changes or {}).items():
            cells[cell] = value
        return Board(tuple(map("".join, cells.tolist())))

    @property
    def look_numbers(self) -> Numbers:
        rows, columns = self.lattice.shape
        return np.arange(rows * columns).reshape(rows, columns) if self.looks is None else self.looks

    def by_look(self) -> list[list[Cell]]:
        cells: dict[int, list[Cell]] = {}
        for r, row in enumerate(self.look_numbers.tolist()):
            for c, number in enumerate(row):
                cells.setdefault(number, []).append((r, c))
        return list(cells.values())

    def overruled(self, settings: dict[Cell, str], alike: dict[Cell, str], counted_on: Lattice) -> "Reading":
        """With the user's word on some cells, and on those like them. They are counted on another lattice, perhaps."""
        values = self.values.copy()
        marks = self.marks.copy()
        looks = self.look_numbers.copy()
        told = set[Cell]()
        for cell, value in (alike | settings).items():
            is_it = np.linalg.norm(self.lattice.centres - counted_on.centres[cell], axis=-1) < counted_on.pitch / 4
            told.update((r, c) for r, c in np.argwhere(is_it).tolist())
            values[is_it] = np.arange(FOREIGN + 1) == (0 if value in MARKS else VALUES.index(value))
            mark = max(MARKS.find(value), 0)
            if cell in settings or (marks[is_it, mark] > MAYBE_MARK).all():
                marks[is_it] = np.arange(len(MARKS)) == mark
                looks[is_it] = looks.max() + 1
        return replace(self, values=values, marks=marks, looks=looks, told=frozenset(told))

    def facing(self, other: Lattice) -> "Reading":
        """Turned so that its rows and columns run as those of the other do."""
        view = max(range(VIEWS), key=lambda view: (Lattice(viewed(self.lattice.nodes, view)).axes * other.axes).sum())
        return replace(
            self,
            lattice=Lattice(viewed(self.lattice.nodes, view)),
            values=viewed(self.values, view),
            marks=viewed(self.marks, view),
            looks=viewed(self.look_numbers, view),
            is_too_high=None if self.is_too_high is None else viewed(self.is_too_high, view),
        )


def read_grid(grid: Grid, ocr: str, is_size_given: bool, thorough: bool = True) -> list[Reading]:
    """One reading for each extent that the board may well have, the likeliest first."""
    builtin = BuiltinReader(thorough, grid.board_lattice.pitch)
    reader = partial(tesseract.read_with_tesseract, builtin) if ocr == "tesseract" else builtin
    if is_size_given:
        return [replace(read_cells(grid, reader), is_size_given=True)]
    return [
        replace(read_cells(extent, reader), chance=chance, goes_on=extent.goes_on)
        for extent, chance in sorted(grid.extents(), key=lambda extent: -extent[1])
    ]


def read_cells(grid: Grid, read_digits: DigitReader) -> Reading:
    lattice = grid.board_lattice
    pictures, chances, view = _cell_by_cell(grid, read_digits)
    looks = likeness.looks(pictures, chances, is_covered=chances[:, -2:].sum(1))
    on_floor, on_blocks, is_hidden, is_missing = np.split(likeness.shared(chances, looks), [len(MARKS), -2, -1], 1)

    values = np.column_stack([on_floor.sum(1), on_blocks]) + is_hidden * UNSEEN_VALUES
    is_too_high = values[:, FOREIGN] > 0.5
    values[:, FOREIGN:] += is_missing
    values[:, PLAIN_BLOCK] += values[:, FOREIGN] / 100  # the best guess at a foreign cell
    # Faint pencil leaves a cell the look of a blank one, so a cell has as much say on its mark as its look has.
    marks = _normalised(on_floor + chances[:, : len(MARKS)] + (2 * is_hidden + 1e-9) * UNSEEN_MARKS)

    def as_read(flat: Numbers) -> Numbers:
        return upright(flat.reshape(*lattice.shape, *flat.shape[1:]), view)

    return Reading(
        Lattice(upright(lattice.nodes, view)),
        as_read(_normalised(values)),
        as_read(_erasures_doubted(marks, grid, is_open=values[:, 0] > 0.5)),
        looks=as_read(looks),
        is_too_high=as_read(is_too_high),
    )


def _cell_by_cell(grid: Grid, read_digits: DigitReader) -> tuple[Pixels, Numbers, int]:
    """Each cell's picture; its chances of being open with each mark, a block with each value, hidden and missing.

    Last comes the view in which the picture shows the board.
    """
    lattice = grid.board_lattice
    pictures = np.concatenate(list(grid.cells[grid.box]))
    in_sight = pictures[:, ::4, ::4, 3].mean((1, 2))[:, None] / 255  # the less of a cell shows, the less it tells
    kinds = _normalised(grid.kinds[grid.box].reshape(-1, len(Kind)) ** (SURER_IN_LIFE * in_sight)) + 1e-9
    kinds[_run_into(grid).ravel(), Kind.HIDDEN] += 1
    is_block = kinds[:, Kind.BLOCK] + kinds[:, Kind.CLUE]
    maybe_blocks = np.flatnonzero(is_block > MAYBE_BLOCK)
    places = np.column_stack(np.divmod(maybe_blocks, lattice.shape[1]))
    pictures[maybe_blocks] = sheet.framed(grid.pyramid, lattice, places, pictures[maybe_blocks])
    digits = read_digits(pictures[maybe_blocks])

    on_blocks = np.tile(UNDER_A_BLOT, (len(kinds), 1))
    on_blocks[maybe_blocks] = digits.given(kinds[maybe_blocks, Kind.CLUE] / is_block[maybe_blocks])
    # A digit that reads backwards is on the page's back, so its cell is blank. So is any block as faint.
    kinds[maybe_blocks, Kind.LAMP : Kind.HIDDEN] *= digits.fits[:, None]
    is_block[maybe_blocks] *= digits.fits
    ghosts = maybe_blocks[_as_faint_as_backwards(pictures[maybe_blocks], digits.fits)]
    kinds[ghosts, Kind.OPEN] += is_block[ghosts]
    is_block[ghosts] *= SLIP
    # A blank block in a colour of its own is more often an open cell that is selected, or has something on it.
    blocks = np.flatnonzero(is_block > 0.5)
    selected = blocks[likeness.strangers(pictures[blocks]) & (on_blocks[blocks, 0] > 0.5)]
    kinds[selected, Kind.OPEN] += SELECTED
    kinds[selected, Kind.HIDDEN] += 1
    on_floor = kinds[:, Kind.OPEN : Kind.BLOCK]
    unseen = np.column_stack([kinds[:, Kind.HIDDEN], HOLES_IN_LIFE * kinds[:, Kind.OUTSIDE]])
    return pictures, _normalised(np.column_stack([on_floor, is_block[:, None] * on_blocks, unseen])), digits.view


def _as_faint_as_backwards(blocks: Pixels, fits: Numbers) -> Numbers:
    """One digit may read backwards by a slip, but several that are far paler than the print do not."""
    is_backwards = fits <= SLIP
    if is_backwards.sum() < 2:
        return np.zeros(len(blocks), bool)
    paleness = np.median(blocks[..., 1], (1, 2))
    paleness -= paleness.min()
    faint = np.median(paleness[is_backwards])
    return np.asarray((paleness > 0.75 * faint) & (faint > STANDS_OUT))


def _erasures_doubted(marks: Numbers, grid: Grid, is_open: Numbers) -> Numbers:
    """A lamp with under half the contrast of most may have been rubbed out."""
    lamps = np.flatnonzero(is_open & (marks[:, MARKS.index("*")] > 0.5))
    if len(lamps) > 2:
        pictures = grid.cells[grid.box][np.divmod(lamps, grid.board_lattice.shape[1])]
        contrasts = pictures[:, sheet.RIM : -sheet.RIM, sheet.RIM : -sheet.RIM, :3].std((1, 2)).max(1)
        faint = lamps[2 * contrasts < np.sort(contrasts)[len(lamps) * 3 // 4] - NO_EDGE / 2]
        marks[faint] = 0.96 * marks[faint] + (0.04, 0, 0)
    return marks


def _run_into(grid: Grid) -> Numbers:
    """The cells that something beside the board runs into with no edge, as a pen does."""
    rows, columns = grid.box
    is_run_into = np.zeros(grid.board_lattice.shape, bool)
    ringed = grid.cells[max(rows.start - 1, 0) : rows.stop + 1, max(columns.start - 1, 0) : columns.stop + 1]
    if ringed.shape[:2] != (len(is_run_into) + 2, is_run_into.shape[1] + 2):
        return is_run_into
    grey = sheet.joined(ringed)[..., 1]
    for turn in range(4):
        lines = np.rot90(grey, turn)[CELL + CELL // 2 : -CELL : CELL, CELL // 2 :].astype(int)
        is_odd = np.abs(lines[:, 0] - np.sort(lines[:, 0])[len(lines) // 2]) > STANDS_OUT
        is_unbroken = np.logical_and.accumulate(np.abs(lines - lines[:, :1]) < NO_EDGE, 1)
        np.rot90(is_run_into, turn)[:] |= is_odd[:, None] & is_unbroken[:, CELL:-CELL:CELL]
    return is_run_into


def _normalised(weights: Numbers) -> Numbers:
    return np.asarray(weights / weights.sum(-1, keepdims=True))
