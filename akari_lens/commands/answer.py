"""What every command and every answer has."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field, replace
from itertools import product
from typing import Any, ClassVar, Generic, TypeVar

from akari_lens.languages import N_, _
from solver import Board
from solver.board import OPEN, Cell
from solver.tutor.faults import Fault
from solver.tutor.mistakes import Mistake
from vision.drawing.figures import Coordinates, Figure, Notice, Slide, Style, Symbols, styled
from vision.options import Options
from vision.trust.found import Correction, Found, Point, Question, Status, Tile

STATUSES = (N_("solved"), N_("multiple"), N_("unsolvable"), N_("uncertain"), N_("timeout"))
# Beside a hint or a check, "solved" would seem to speak of the player.
OF_THE_PUZZLE = {"solved": N_("one solution"), "multiple": N_("several solutions")}

MOST_ASKED = 4  # questions at a time
BADGE = 1.5  # cells: a question's number lies on its cell's corner, and leaves the cell in sight


@dataclass(frozen=True, repr=False)
class Answer:
    """What a command says about one board. Its public attributes are named as the JSON's fields are."""

    found: Found
    believed: Board  # the board without the doubtful marks that would be mistakes
    summary: str = ""
    mistakes: list[Mistake] = field(default_factory=list)
    fault: Fault | None = None
    is_out_of_time: bool = False  # the tutor's
    title: str = ""  # the line above a typed board
    style: Style = "glow"  # of its drawing
    crop: bool = False  # whether its picture is to be just the board
    told: Options | None = None  # what it was read with, if the user has answered questions on the way

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.size}, {self.heading}>"

    @property
    def board(self) -> Board:
        """With the player's marks."""
        return self.found.board

    @property
    def rows(self) -> list[str]:
        return self.found.rows

    @property
    def status(self) -> Status:
        return "timeout" if self.is_out_of_time else self.found.status

    @property
    def lamps(self) -> list[Cell]:
        """Only `solve` gives them away."""
        return []

    @property
    def lamp_pixels(self) -> list[Point]:
        return self.found.pixels_of(self.lamps)

    @property
    def corners(self) -> list[Point]:
        return self.found.corners

    @property
    def mirrored(self) -> bool:
        return self.found.mirrored

    @property
    def page(self) -> int | None:
        return self.found.page

    @property
    def doubtful(self) -> list[Cell]:
        return self.found.doubtful

    @property
    def doubtful_size(self) -> bool:
        return self.found.doubtful_size

    @property
    def doubtful_marks(self) -> list[Cell]:
        return self.found.doubtful_marks

    @property
    def corrections(self) -> list[Correction]:
        return self.found.corrections

    @property
    def questions(self) -> list[Question]:
        return self.found.questions

    @property
    def tiles(self) -> list[Tile]:
        return self.found.tiles

    @property
    def known(self) -> int | None:
        return self.found.known

    @property
    def exit_code(self) -> int:
        return int(self.status != "solved")

    def to_json(self) -> dict[str, Any]:
        own = {"status": self.status, "lamps": self.lamps, "lamp_pixels": self.lamp_pixels, "summary": self.summary}
        return self.found.to_json() | own | {"fault": self.fault and asdict(self.fault)}

    def mistakes_json(self) -> list[dict[str, Any]]:
        return [{"cell": mistake.cell, "text": mistake.text} for mistake in self.mistakes]

    # In words

    @property
    def size(self) -> str:
        return f"{self.board.height}x{self.board.width}"

    @property
    def heading(self) -> str:
        return _(OF_THE_PUZZLE.get(self.status, self.status))

    @property
    def outcome(self) -> str:
        """What a batch's totals count it as."""
        return self.status

    @property
    def verdict(self) -> str:
        """The outcome in a few words."""
        return self.heading

    @property
    def shown(self) -> Board:
        """The board to print."""
        return self.believed

    @property
    def alerts(self) -> set[Cell]:
        """Its cells that are doubtful or at fault."""
        return {*self.doubtful, *(mistake.cell for mistake in self.mistakes), *(self.fault.cells if self.fault else ())}

    @property
    def focus(self) -> set[Cell]:
        """Its cells that the player is to mark."""
        return set()

    def sentences(self, has_picture: bool) -> Iterator[str]:
        yield self.summary
        yield from (mistake.text for mistake in self.mistakes)

    # As a drawing

    def own_figures(self) -> list[Figure]:
        return []

    def figures(self) -> list[Figure]:
        """All that is drawn on the board, the lowest layer first."""
        return self._around(self.own_figures())

    def standing_figures(self) -> list[Figure]:
        """What is to be shown of the reading and of the puzzle, whatever was asked."""
        return self._around([])

    def _around(self, own: list[Figure]) -> list[Figure]:
        trouble = [Symbols("trouble", self.fault.cells)] if self.fault else []
        ringed = {*self.doubtful, *self.doubtful_marks}
        figures = [*_changes(self.found), *own, *trouble, Symbols("doubt", ringed), *_numbered(self.questions)]
        if (self.questions or self.doubtful_size) and Coordinates() not in own:
            figures.append(Coordinates())
        return styled(figures, self.style)

    @property
    def stamp(self) -> Notice | None:
        """What is written beside the board in a picture."""
        return None

    # As a walk-through

    @property
    def is_walk(self) -> bool:
        """Whether a GIF or a PDF is to show it step by step."""
        return False

    @property
    def is_whole_walk(self) -> bool:
        """Whether every step was asked for."""
        return False

    def legends(self) -> list[str]:
        """What the symbols on its slides mean."""
        return []

    def slides(self) -> Iterator[Slide]:
        yield Slide(self.heading.capitalize(), [self.summary], [], self.standing_figures())


A = TypeVar("A", bound=Answer, covariant=True)


@dataclass(frozen=True)
class Command(ABC, Generic[A]):
    name: ClassVar[str]
    tag: ClassVar[str]  # in its picture's name, as in page.solved.jpg

    language: str = "en"  # which the driver speaks
    style: Style = field(default="glow", kw_only=True)
    crop: bool = field(default=False, kw_only=True)
    needs_every_cell: bool = field(default=False, kw_only=True)  # and not just the lamps

    @property
    def warnings(self) -> list[str]:
        """About what was asked, whatever the input."""
        return []

    def answer(self, found: Found, timeout: float) -> A:
        found = found.needing_every_cell() if self.needs_every_cell else found
        return replace(self._answer(found, timeout), style=self.style, crop=self.crop)

    @abstractmethod
    def _answer(self, found: Found, timeout: float) -> A: ...


def flagged(mistakes: list[Mistake]) -> list[Figure]:
    """A mark that must go is struck out. A clue, or a mark that only takes part in a clash, gets brackets."""
    return [Symbols("wrong" if mistake.must_go else "trouble", [mistake.cell]) for mistake in mistakes]


def _numbered(questions: list[Question]) -> list[Figure]:
    numbered = enumerate(questions[:MOST_ASKED], 1)
    return [Symbols(f"question {number}", [each.cell, *each.like], BADGE) for number, each in numbered]


def _changes(found: Found) -> list[Figure]:
    """What the user has corrected or played since the picture was taken. A blank label covers an old mark."""
    board = found.board
    before = found.in_picture
    if before is None:
        return []
    changed = {cell for cell in product(range(board.height), range(board.width)) if board[cell] != before[cell]}
    labels = {
        cell: "" if board.is_open(cell) else board[cell]
        for cell in changed
        if before[cell] != OPEN or not board.is_open(cell)
    }
    return [
        *(Symbols(f"label {text}", [cell], 1.2) for cell, text in labels.items()),
        Symbols("lamp", board.lamps & changed),
        Symbols("cross", board.crosses & changed, 0.8),
    ]
