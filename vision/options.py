"""What the user asks, and what they say about how a picture is read."""

from dataclasses import dataclass, field

from solver.board import Cell
from solver.search import DEFAULT_TIMEOUT
from vision.errors import UsageError
from vision.limits import MAX_PAGES

READERS = ("auto", "builtin", "tesseract")


@dataclass(frozen=True)
class Options:
    ocr: str = "auto"
    timeout: float = DEFAULT_TIMEOUT
    board: int | None = None  # from 1, counted through all the pages
    settings: dict[Cell, str] = field(default_factory=dict)
    size: tuple[int, int] | None = None
    corners: tuple[float, ...] | None = None  # x and y, four times
    most_pages: int = MAX_PAGES

    def __post_init__(self) -> None:
        if self.ocr not in READERS:
            raise UsageError(f"there is no digit reader {self.ocr!r}; use one of {', '.join(READERS)}")

    def pick(self, count: int) -> int | None:
        """The number of the one board that is wanted, if only one is."""
        if self.board and self.board > count:
            raise UsageError(f"there is no board {self.board}; give --board a number up to {count}")
        if self.settings and count > 1 and not self.board:
            raise UsageError(f"--set mends one board, and there are {count}; say which with --board")
        return self.board

    def settings_for(self, height: int, width: int) -> dict[Cell, str]:
        for r, c in self.settings:
            if not (0 <= r < height and 0 <= c < width):
                raise UsageError(f"--set {r + 1},{c + 1} is off this {height}x{width} board; give ROW,COL from 1")
        return self.settings


@dataclass(frozen=True)
class Question:
    command: str = "solve"  # or read, hint, check
    steps: int | None = 1  # None for all of them
    language: str = "en"
    difficulty: bool = False
    timeout: float = DEFAULT_TIMEOUT
