"""A board as it was found, read and solved. It imports no imaging library, since typed boards end here too."""

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from solver import Board, Result
from solver.board import Cell
from vision.legend import App

if TYPE_CHECKING:
    from vision.grids.lattice import Lattice

Status = Literal["solved", "multiple", "unsolvable", "uncertain", "timeout"]
PLAYABLE = ("solved", "multiple")  # the statuses of a board that can be reasoned from
Point = tuple[float, float]


class Correction(NamedTuple):
    cell: Cell | None  # None when it is the grid's size that was corrected
    read: str
    used: str


class Tile(NamedTuple):
    cells: list[Cell]  # that look alike
    value: str


class Question(NamedTuple):
    cell: Cell
    like: list[Cell]  # the other cells that its answer would settle
    guesses: list[str]  # its likely values, best first


@dataclass(frozen=True)
class Found:
    board: Board  # with the player's marks
    status: Status
    result: Result = field(repr=False)  # the solver's own verdict on `board`, trusted or not
    lattice: "Lattice | None" = field(default=None, repr=False)
    page: int | None = None
    number: int = 1  # among its input's boards, in reading order
    confidence: list[list[float]] = field(default_factory=list, repr=False)  # of each cell as first read
    doubtful: list[Cell] = field(default_factory=list)  # on a solved board, they make no difference to the lamps
    doubtful_size: bool = False
    doubtful_marks: list[Cell] = field(default_factory=list)
    corrections: list[Correction] = field(default_factory=list)
    in_picture: Board | None = field(default=None, repr=False)  # what the picture shows, if the user has changed that
    questions: list[Question] = field(default_factory=list)  # of an uncertain board, the most useful first
    doubts: list[Question] = field(default_factory=list, repr=False)  # a question on every doubtful cell
    clusters: list[list[Cell]] = field(default_factory=list, repr=False)  # of cells that look alike
    cut_off: float = field(default=0, repr=False)  # the probability that an uncertain board goes on out of sight
    too_high: list[Cell] = field(default_factory=list)  # cells that show a number above 4
    known: int | None = None  # which of the known puzzles it is, from 1
    untaught: list[Cell] = field(default_factory=list, repr=False)  # covered or derived cells, which teach nothing
    taught: App | None = field(default=None, repr=False)  # its app's tiles, if the user has confirmed it for a legend

    def needing_every_cell(self) -> "Found":
        """As it stands for one who wants the puzzle itself, and not just its lamps."""
        return replace(self, status="uncertain", questions=self.doubts) if self.doubts else self

    @property
    def rows(self) -> list[str]:
        return list(self.board.rows)

    @property
    def tiles(self) -> list[Tile]:
        """Every cell of a board from a picture is in one."""
        return [
            Tile([cell for cell in cells if self.board[cell] == value], value)
            for cells in self.clusters
            for value in dict.fromkeys(self.board[cell] for cell in cells)
        ]

    @property
    def lamps(self) -> list[Cell]:
        return self.result.lamps

    @property
    def lamp_pixels(self) -> list[Point]:
        return self.pixels_of(self.lamps)

    def pixels_of(self, cells: list[Cell]) -> list[Point]:
        return [_rounded(*self.lattice.centres[cell]) for cell in cells] if self.lattice else []

    @property
    def corners(self) -> list[Point]:
        return [_rounded(*corner) for corner in self.lattice.corners] if self.lattice else []

    @property
    def mirrored(self) -> bool:
        return self.lattice is not None and self.lattice.is_mirrored

    def to_json(self) -> dict[str, Any]:
        return {
            "rows": self.rows,
            "status": self.status,
            "lamps": self.lamps,
            "lamp_pixels": self.lamp_pixels,
            "corners": self.corners,
            "mirrored": self.mirrored,
            "page": self.page,
            "player": {"lamps": sorted(self.board.lamps), "crosses": sorted(self.board.crosses)},
            "doubtful": self.doubtful,
            "doubtful_size": self.doubtful_size,
            "doubtful_marks": self.doubtful_marks,
            "corrections": [correction._asdict() for correction in self.corrections],
            "questions": [question._asdict() for question in self.questions],
            "tiles": [tile._asdict() for tile in self.tiles],
            "known": self.known,
        }


def _rounded(x: float, y: float) -> Point:
    """From the picture's top left corner, where a lattice counts from the centre of the first pixel."""
    return round(float(x) + 0.5, 1), round(float(y) + 0.5, 1)
