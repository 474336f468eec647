"""Checks what the routes are sent."""

from functools import cache
from typing import Any

from pydantic import Base64Bytes, BaseModel, TypeAdapter

from akari_lens.languages import _
from akari_lens.playing.requests import Json
from vision.errors import TooLargeError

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
