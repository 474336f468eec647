"""A board: its cells, and what the player has marked on them."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import ClassVar

from solver.language import _

Cell = tuple[int, int]  # row and column, from 0

OPEN = "."
BLOCK = "#"
CLUES = "01234"
LAMP = "*"
CROSS = "+"
MAX_SIDE = 256  # cells
MAX_TEXT = 1_000_000  # characters

_PUZZLE_CELLS = re.compile(r"[.#0-4]*")


class BoardError(ValueError):
    """Something is no valid board. The message is a sentence for the user."""


class BoardTooLargeError(BoardError):
    pass


def check_size(height: int, width: int) -> None:
    if height < 1 or width < 1:
        raise BoardError(_("a board needs at least one row and one column"))
    if height > MAX_SIDE or width > MAX_SIDE:
        raise BoardTooLargeError(
            _("the board is {height}x{width}; use one of at most {most}x{most} cells").format(
                height=height, width=width, most=MAX_SIDE
            )
        )


@dataclass(frozen=True)
class Board:
    rows: tuple[str, ...]  # the puzzle alone
    lamps: frozenset[Cell] = frozenset()
    crosses: frozenset[Cell] = frozenset()

    parse: ClassVar[Callable[[str], "Board"]]  # set in solver/__init__.py, as the formats build on this module

    def __post_init__(self) -> None:
        check_size(len(self.rows), len(self.rows[0]) if self.rows else 0)
        if len(set(map(len, self.rows))) > 1 or not _PUZZLE_CELLS.fullmatch("".join(self.rows)):
            raise BoardError(_("rows must be equally long, and hold only '.', '#' and 0-4"))
        if self.lamps & self.crosses or not all(map(self.is_open, self.lamps | self.crosses)):
            raise BoardError(_("each lamp and cross needs an open cell of its own"))

    @classmethod
    def from_marked(cls, rows: Iterable[str]) -> "Board":
        """The board from rows that may hold the player's `*` and `+`."""
        rows = tuple(rows)
        lamps, crosses = (
            frozenset((r, c) for r, row in enumerate(rows) if mark in row for c, cell in enumerate(row) if cell == mark)
            for mark in (LAMP, CROSS)
        )
        return cls(tuple(row.replace(LAMP, OPEN).replace(CROSS, OPEN) for row in rows), lamps, crosses)

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def width(self) -> int:
        return len(self.rows[0])

    def __getitem__(self, cell: Cell) -> str:
        """The cell as board text shows it."""
        return LAMP if cell in self.lamps else CROSS if cell in self.crosses else self.rows[cell[0]][cell[1]]

    def __str__(self) -> str:
        return "\n".join("".join(self[r, c] for c in range(self.width)) for r in range(self.height))

    def is_open(self, cell: Cell) -> bool:
        r, c = cell
        return 0 <= r < len(self.rows) and 0 <= c < len(self.rows[0]) and self.rows[r][c] == OPEN

    def open_cells(self) -> list[Cell]:
        return [(r, c) for r, row in enumerate(self.rows) for c, cell in enumerate(row) if cell == OPEN]

    def clues(self) -> dict[Cell, int]:
        return {(r, c): int(cell) for r, row in enumerate(self.rows) for c, cell in enumerate(row) if cell in CLUES}

    def sides(self, cell: Cell) -> list[Cell]:
        """The open cells that touch this one."""
        r, c = cell
        return [side for side in ((r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c)) if self.is_open(side)]

    def seen_from(self, cell: Cell) -> Iterator[Cell]:
        """The other cells that a lamp here would light."""
        for down, across in ((-1, 0), (0, -1), (0, 1), (1, 0)):
            r = cell[0] + down
            c = cell[1] + across
            while self.is_open((r, c)):
                yield r, c
                r = r + down
                c = c + across

    def changed(self, values: dict[Cell, str]) -> "Board":
        """The board with some cells set to other board-text characters."""
        cells = [list(row) for row in self.rows]
        for (r, c), value in ({cell: self[cell] for cell in self.lamps | self.crosses} | values).items():
            cells[r][c] = value
        return Board.from_marked(map("".join, cells))
