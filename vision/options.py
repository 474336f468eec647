"""What the user says about how an input is read."""

from dataclasses import dataclass, field
from typing import Literal, get_args

from solver.board import Board, Cell
from solver.language import _
from solver.search import DEFAULT_TIMEOUT
from vision.errors import UsageError
from vision.legend import Legend

Reader = Literal["auto", "builtin", "tesseract"]


@dataclass(frozen=True)
class Options:
    ocr: Reader = "auto"
    timeout: float = DEFAULT_TIMEOUT
    board: int | None = None  # from 1, counted through all the pages
    settings: dict[Cell, str] = field(default_factory=dict)
    size: tuple[int, int] | None = None
    corners: tuple[float, ...] | None = None  # x and y, four times
    page: int | None = None  # from 1, to read just that one
    most_pages: int | None = None  # a limit lower than the usual one
    accept: bool = False  # the best guess for every doubt that is left
    known: tuple[Board, ...] = ()  # the puzzles that the pictures are expected to show
    tiles: dict[Cell, str] = field(default_factory=dict)  # the value of every cell that looks like one of these
    legend: Legend | None = None  # the tiles that were taught before; with one, a confirmed board teaches its own

    def __post_init__(self) -> None:
        if self.ocr not in get_args(Reader):
            raise UsageError(
                _("there is no digit reader {name!r}; use one of {choices}").format(
                    name=self.ocr, choices=", ".join(get_args(Reader))
                )
            )

    @property
    def is_size_given(self) -> bool:
        return bool(self.size or self.corners)

    @property
    def is_corrected(self) -> bool:
        return bool(self.settings or self.tiles)

    @property
    def is_confirmed(self) -> bool:
        return self.is_corrected or self.accept

    def check_count(self, count: int, is_final: bool = True) -> None:
        """Whether these options make sense for an input with this many boards, or with this many so far."""
        if is_final and self.board and self.board > count:
            raise UsageError(
                _("there is no board {number}; choose a number up to {count}").format(number=self.board, count=count)
            )
        if self.is_corrected and count > 1 and not self.board:
            raise UsageError(_("a correction is for one board, and there are {count}; choose one").format(count=count))

    def settings_for(self, height: int, width: int) -> dict[Cell, str]:
        for r, c in self.settings | self.tiles:
            if not (0 <= r < height and 0 <= c < width):
                raise UsageError(
                    _("row {row} column {column} is off this {height}x{width} board").format(
                        row=r + 1, column=c + 1, height=height, width=width
                    )
                )
        return self.settings
