"""One input, in whichever form it was given: a file, a link, text, bytes or pixels."""

import io
import os
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, TYPE_CHECKING, TypeAlias

from solver.board import MAX_TEXT
from solver.formats import is_link
from solver.language import _
from vision.errors import AkariError, TooLargeError, UnreadableError, UsageError
from vision.files import limits, sniff

if TYPE_CHECKING:
    from PIL import Image

    from vision.arrays import Pixels

Content: TypeAlias = "Path | bytes | Image.Image | Pixels"


@dataclass(frozen=True, eq=False)
class Input:
    label: str  # as typed
    content: "Content | AkariError"  # an error is kept, to be reported in its turn
    format: str | None = None  # None for text
    name: str = "board"  # what its answer is named after

    @property
    def source(self) -> Content:
        if isinstance(self.content, AkariError):
            raise self.content
        return self.content

    @property
    def file_name(self) -> str:
        """Without its folders. Empty if it is no file."""
        return self.content.name if isinstance(self.content, Path) else ""

    def text(self) -> str:
        source = self.source
        assert isinstance(source, Path | bytes)
        try:
            with io.BytesIO(source) if isinstance(source, bytes) else source.open("rb") as file:
                return sniff.as_text(file.read(4 * MAX_TEXT + 8))  # enough for the parser to see that it is too long
        except OSError as error:
            raise UnreadableError.because(error) from error


def from_argument(argument: str) -> Input:
    """A file's name, a link, or - for standard input."""
    if argument == "-":
        return from_bytes(argument, sys.stdin.buffer.read(limits.MAX_FILE + 1) if sys.stdin else b"", "stdin")
    if not os.path.exists(argument) and is_link(argument.strip().strip("<>")):
        return Input(argument, argument.encode(errors="replace"))
    return from_file(argument)


def from_file(label: str) -> Input:
    path = Path(label)
    try:
        with path.open("rb") as file:
            if not path.is_file():  # a pipe can be read only once
                return from_bytes(label, file.read(limits.MAX_FILE + 1))
            return Input(label, path, sniff.format_of(file.read(sniff.HEAD)), path.stem)
    except OSError as error:
        return Input(label, UnreadableError.because(error))


def from_open_file(file: IO[bytes]) -> Input:
    """All of it, from its start, as Pillow takes one. It is left open."""
    name = getattr(file, "name", None)
    label = name if isinstance(name, str) else "file"
    if isinstance(file, io.TextIOBase) or getattr(file, "closed", False):
        return Input(label, UsageError(_("it is closed, or open as text; open it with mode 'rb'")))
    try:
        with suppress(AttributeError, OSError):  # a pipe has no way back
            file.seek(0)
        return from_bytes(label, file.read(limits.MAX_FILE + 1))
    except OSError as error:
        return Input(label, UnreadableError.because(error))


def from_bytes(label: str, data: bytes, name: str = "board") -> Input:
    try:
        limits.check_file(len(data))
    except TooLargeError as error:
        return Input(label, error)
    return Input(label, data, sniff.format_of(data), name)
