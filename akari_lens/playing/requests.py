"""What each call takes. static/types.js has the same shapes for the page."""

from collections.abc import Callable
from typing import Annotated, Any, Literal, Required

from typing_extensions import TypedDict  # the one that pydantic reads on Python 3.11

from akari_lens.languages import LANGUAGES
from solver.board import MAX_SIDE, Cell
from solver.tutor import Depth, Grade
from vision.files.limits import MAX_PICTURE_SIDE

Json = dict[str, Any]


class Limits:
    """What the server holds a value to. It is pydantic's `Field` for code that also runs where there is no pydantic."""

    def __init__(self, **limits: object) -> None:
        self._limits = limits

    def __get_pydantic_core_schema__(self, kind: type, schema_of: Callable[[type], Json]) -> Json:
        return schema_of(kind) | self._limits


Language = Annotated[str, Limits(pattern=f"^({'|'.join(LANGUAGES)})$")]
Name = Annotated[str, Limits(max_length=290)]
Number = Annotated[int, Limits(ge=1)]
Steps = Annotated[int, Limits(ge=1, le=100_000)]
Side = Annotated[int, Limits(ge=1, le=MAX_SIDE)]
Coordinate = Annotated[float, Limits(ge=-MAX_PICTURE_SIDE, le=2 * MAX_PICTURE_SIDE)]
Value = Literal[".", "#", "0", "1", "2", "3", "4", "*", "+"]
CommandName = Literal["solve", "read", "hint", "check"]


class Request(TypedDict, total=False):
    lang: Language


class OpenRequest(Request):
    text: str


class PracticeRequest(Request):
    size: tuple[Side, Side]
    level: Grade


class ReadRequest(Request, total=False):
    """All but the name are the user's word, as in `Options`."""

    name: Name
    page: Number | None
    board: Number | None
    size: tuple[Side, Side] | None
    corners: Annotated[list[Coordinate], Limits(min_length=8, max_length=8)] | None
    settings: list[tuple[Cell, Value]]
    tiles: list[tuple[Cell, Value]]
    accept: bool
    legend: list[str]  # the text of each taught app's


class PictureRequest(Request):
    page: int


class Play(Request, total=False):
    """One board as it stands in the page."""

    cells: Required[list[str]]  # board text, with the player's marks
    uncertain: bool
    doubtful: list[Cell]
    doubtful_marks: list[Cell]
    steps: Steps
    depth: Depth
    to_next_lamp: bool
    crux: bool


class OverlayRequest(Play):
    command: CommandName


class PlacedPlay(OverlayRequest, total=False):
    """With the board's place in a picture."""

    in_picture: Required[list[str]]  # the cells as the picture shows them
    nodes: Required[list[list[tuple[Coordinate, Coordinate]]]]
    page: int | None


class AnswerRequest(Request):
    boards: Annotated[list[PlacedPlay], Limits(min_length=1, max_length=1000)]


class LookRequest(Request, total=False):
    states: Annotated[dict[str, str], Limits(max_length=64)]  # of tracks, as earlier replies gave them, under any keys
    is_screen: bool  # a shared window, and no camera's view
    is_still: bool  # to be searched as closely as a photo
    legend: list[str]  # as for a reading
