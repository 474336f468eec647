"""What to draw on a board, in terms of its cells. This needs no picture, and no imaging library."""

from collections.abc import Collection
from dataclasses import dataclass

from solver.board import Board, Cell


@dataclass(frozen=True)
class Symbols:
    sprite: str  # a name from `sprites.SYMBOLS`, or "label TEXT"
    cells: Collection[Cell]
    size: float = 1  # cells


@dataclass(frozen=True)
class Light:
    board: Board
    lamps: Collection[Cell]


@dataclass(frozen=True)
class SupposedLight:
    """The beams of the lamps that a what-if supposes."""

    board: Board
    lamps: Collection[Cell]


@dataclass(frozen=True)
class Lines:
    """A beam along each run of cells."""

    runs: list[list[Cell]]


@dataclass(frozen=True)
class Coordinates:
    """Row numbers down the left side, and column numbers along the top."""


Figure = Symbols | Light | SupposedLight | Lines | Coordinates
