"""One input, in whichever form it was given: a file, a link, text, bytes or pixels."""

import io
import os
import re
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, TYPE_CHECKING, TypeAlias

from akari_lens.languages import _, catalogues
from solver.board import MAX_TEXT, BoardError
from solver.formats import is_link, parse
from vision.errors import AkariError, NoBoardError, TooLargeError, UnreadableError, UsageError
from vision.files import limits, sniff
from vision.files.atomic import is_ours

if TYPE_CHECKING:
    from PIL import Image

    from vision.arrays import Pixels

Content: TypeAlias = "Path | bytes | Image.Image | Pixels"

PICTURE_NAME = re.compile(r".*\.(jpe?g|png|gif|bmp|tiff?|webp|avif|hei[cf]|pdf)", re.IGNORECASE | re.DOTALL)
TEXT_NAME = re.compile(r".*\.(txt|[ct]sv|md|url|webloc|sav|xlsx?|ods|numbers)", re.IGNORECASE | re.DOTALL)
ANSWER_NAME = re.compile(r".*\.(solved|hint|check)\.\w+", re.DOTALL)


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


def from_folder(folder: str, with_texts: bool) -> tuple[list[Input], list[str]]:
    """Its pictures and PDFs, and its text boards if those are wanted. Also a note on each text that was skipped."""
    try:
        names = [entry.name for entry in os.scandir(folder) if entry.is_file() and not entry.name.startswith(".")]
    except OSError as error:
        return [Input(folder, UnreadableError.because(error))], []
    taken = []
    notes = []
    for name in sorted(names, key=natural_order):
        file = from_file(os.path.join(folder, name))
        if is_earlier_answer(file):
            continue
        if file.format or PICTURE_NAME.fullmatch(name):  # a damaged picture is reported in its turn
            taken.append(file)
        elif with_texts:
            try:
                parse(file.text(), catalogues())
                taken.append(file)
            except (AkariError, BoardError) as error:
                if TEXT_NAME.fullmatch(name):  # it may be a note or a mistyped board, so it fails nothing
                    notes.append(_("{path}: skipped: {cause}").format(path=file.label, cause=error))
    nothing = Input(folder, NoBoardError(_("the folder holds no picture or PDF; name one that does")))
    return taken or [nothing], notes


def is_earlier_answer(given: Input) -> bool:
    path = given.content
    return isinstance(path, Path) and bool(ANSWER_NAME.fullmatch(path.name)) and is_ours(path)


def natural_order(name: str) -> list[str]:
    """Sorts page2 before page10."""
    return [*(part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", name.casefold())), name]
