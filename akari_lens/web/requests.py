"""What the routes accept."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BaseModel, Field, model_validator

from akari_lens import arguments
from akari_lens.languages import LANGUAGES
from akari_lens.playing.opening import MAX_PAGES
from akari_lens.playing.plays import SECONDS_A_BOARD
from solver.board import MAX_SIDE, Cell
from solver.language import _
from vision.errors import TooLargeError, UsageError
from vision.files.limits import MAX_PICTURE_SIDE
from vision.options import Options

MAX_CELLS = 128 * 128  # of a given size; more would fill the memory, and then miss the deadline


def _known(language: str) -> str:
    if language not in LANGUAGES:
        raise ValueError(" | ".join(LANGUAGES))
    return language


def _check_cells(size: tuple[int, int] | None) -> None:
    if size and size[0] * size[1] > MAX_CELLS:
        sentence = _("a grid of {size} has over {most} cells; use the command line")
        raise TooLargeError(sentence.format(size=f"{size[0]}x{size[1]}", most=f"{MAX_CELLS:,}"))


CommandName = Literal["solve", "read", "hint", "check"]
Coordinate = Annotated[float, Field(ge=-MAX_PICTURE_SIDE, le=2 * MAX_PICTURE_SIDE)]
Side = Annotated[int, Field(ge=1, le=MAX_SIDE)]


class Asking(BaseModel):
    lang: Annotated[str, AfterValidator(_known)] = "en"
    steps: int = Field(1, ge=1, le=100_000)


class Query(Asking):
    """The command line's options, for a file in the request's body."""

    name: str = Field("upload", max_length=290)
    board: int | None = Field(None, ge=1)
    page: int = Field(1, ge=1)
    size: str | None = None
    corners: str | None = None

    def options(self) -> Options:
        try:
            size = arguments.size(self.size) if self.size else None
            corners = arguments.corners(self.corners) if self.corners else None
        except ValueError as error:
            raise UsageError(str(error)) from None
        _check_cells(size)
        # Not "auto": Tesseract works through files, and no part of a picture may touch the disk.
        return Options("builtin", SECONDS_A_BOARD, self.board, {}, size, corners, most_pages=MAX_PAGES)


class Reading(Asking):
    name: str = Field("upload", max_length=290)
    page: int | None = Field(None, ge=1)
    size: tuple[Side, Side] | None = None
    corners: Annotated[list[Coordinate], Field(min_length=8, max_length=8)] | None = None

    @model_validator(mode="after")
    def _is_small_enough(self) -> Self:
        _check_cells(self.size)
        return self


class Text(Asking):
    text: str


class Practice(Asking):
    size: tuple[Side, Side]
    level: Literal["easy", "medium", "hard"]


class Play(Asking):
    """One board as it stands in the page."""

    cells: list[str]  # board text, with the player's marks
    uncertain: bool = False
    doubtful: list[Cell] = []
    doubtful_marks: list[Cell] = []
    to_next_lamp: bool = False


class PlacedPlay(Play):
    """With a command, and the board's place in a picture."""

    command: CommandName
    in_picture: list[str]  # the cells as the picture shows them
    nodes: list[list[tuple[Coordinate, Coordinate]]]
    page: int | None = None
    depth: Literal["nudge", "idea", "move"] = "move"


class Download(BaseModel):
    boards: list[PlacedPlay] = Field(min_length=1, max_length=200)


# What each of `playing.call`'s names takes.
CALLS: dict[str, type[Asking]] = {
    "open": Text,
    "practice": Practice,
    "hint": Play,
    "check": Play,
    "solve": Play,
}
