"""Checks what the routes are sent."""

from functools import cache
from typing import Any

from pydantic import Base64Bytes, BaseModel, TypeAdapter

from akari_lens.asking import arguments
from akari_lens.languages import _
from akari_lens.playing.opening import MAX_OPENED_PAGES
from akari_lens.playing.plays import SECONDS_A_BOARD
from akari_lens.playing.requests import Json, Language, Name, Number, Steps
from vision.errors import TooLargeError, UsageError
from vision.options import Options

MAX_CELLS = 128 * 128  # of a given size; more would fill the memory, and then miss the deadline


def validated(kind: type, body: bytes) -> Json:
    """One of `playing.requests`, with only its own fields."""
    return dict(_adapter(kind).validate_json(body))


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def check_cells(size: tuple[int, int] | None) -> None:
    if size and size[0] * size[1] > MAX_CELLS:
        sentence = _("a grid of {size} has over {most} cells; use the command line")
        raise TooLargeError(sentence.format(size=f"{size[0]}x{size[1]}", most=f"{MAX_CELLS:,}"))


class WithFrame(BaseModel):
    frame: Base64Bytes  # a picture file


class Query(BaseModel):
    """The command line's options, for a file in the request's body."""

    lang: Language = "en"
    steps: Steps = 1
    crux: bool = False
    name: Name = "upload"
    board: Number | None = None
    page: Number = 1
    size: str | None = None
    corners: str | None = None

    def options(self) -> Options:
        try:
            size = arguments.size(self.size) if self.size else None
            corners = arguments.corners(self.corners) if self.corners else None
        except ValueError as error:
            raise UsageError(str(error)) from None
        check_cells(size)
        # Not "auto": Tesseract works through files, and no part of a picture may touch the disk.
        return Options("builtin", SECONDS_A_BOARD, self.board, {}, size, corners, most_pages=MAX_OPENED_PAGES)
