"""One input, in whichever form it was given: a file, a link, text, bytes or pixels."""

import io
import os
import re
import sys
from collections.abc import Container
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

PICTURE_NAME = re.compile(
    r".*\.(jpe?g|png|gif|bmp|tiff?|webp|avif|hei[cf]|pdf|jxl|jp2|psd|dng)", re.IGNORECASE | re.DOTALL
)
TEXT_NAME = re.compile(r".*\.(txt|[ct]sv|md|url|webloc|sav|xlsx?|ods|numbers)", re.IGNORECASE | re.DOTALL)
UNSEEN_NAME = re.compile(r"\..*|~\$.*|Thumbs\.db|desktop\.ini", re.DOTALL)  # file managers hide these
ANSWER_NAME = re.compile(r".*\.(solved|hint|check)\.\w+", re.DOTALL)


@dataclass(frozen=True, eq=False)
class Input:
    label: str  # as typed
    content: "Content | AkariError"  # an error is kept, to be reported in its turn
    format: str | None = None  # None for text
    name: str = "board"  # what its answer is named after
    version: tuple[int, int] | None = None  # a file's size and time, when it was first opened

    @property
    def source(self) -> Content:
        if isinstance(self.content, AkariError):
            raise self.content
        self.check_unchanged()
        return self.content

    def check_unchanged(self) -> None:
        """A file is opened again to be drawn on, and must not get the answers of the one that had its name."""
        try:
            if self.version and isinstance(self.content, Path) and _version(self.content.stat()) != self.version:
                raise UnreadableError(_("it was changed while it was being read; try again"))
        except OSError as error:
            raise UnreadableError.because(error) from error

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
            version = _version(os.fstat(file.fileno()))
            return Input(label, path, sniff.format_of(file.read(sniff.HEAD)), path.stem, version)
    except OSError as error:
        if os.path.islink(path) and not os.path.exists(path):
            return Input(label, UnreadableError(_("it is a link that leads to no file; make it again")))
        return Input(label, UnreadableError.because(error))


def _version(status: os.stat_result) -> tuple[int, int]:
    return status.st_size, status.st_mtime_ns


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


def from_folder(folder: str, with_texts: bool, named: Container[str] = ()) -> tuple[list[Input], list[str]]:
    """Its pictures and PDFs, and its text boards if those are wanted. Also a note on whatever else may hold a puzzle.

    `named` has the real paths of the other inputs, which need no note.
    """
    try:
        names = [name for name in os.listdir(folder) if not UNSEEN_NAME.fullmatch(name)]
    except OSError as error:
        return [Input(folder, UnreadableError.because(error))], []
    taken = []
    notes = []
    for name in sorted(names, key=natural_order):
        path = os.path.join(folder, name)
        try:
            taken += _from_entry(path, with_texts)
        except (AkariError, BoardError) as error:  # it may be nothing of ours, so it fails nothing
            if os.path.realpath(path) not in named:
                notes.append(_("{path}: skipped: {cause}").format(path=path, cause=error))
    return taken or [empty_folder(folder)], notes


def empty_folder(folder: str) -> Input:
    return Input(folder, NoBoardError(_("the folder holds no picture or PDF; name one that does")))


def _from_entry(path: str, with_texts: bool) -> list[Input]:
    """One of a folder's entries, if it is to be taken. Raises why not, if the user should know."""
    if os.path.isdir(path) and not _holds_only_answers(path):
        raise UsageError(_("it is a subfolder, so name it too"))
    if os.path.exists(path) and not os.path.isfile(path):
        return []
    file = from_file(path)
    if is_earlier_answer(file):
        return []
    if file.format or PICTURE_NAME.fullmatch(path):  # one that cannot be read is reported in its turn
        return [file]
    text = file.text()
    try:
        return [file] if with_texts and parse(text, catalogues()) else []
    except BoardError:
        if TEXT_NAME.fullmatch(path):  # a note, or a mistyped board
            raise
        return []


def _holds_only_answers(folder: str) -> bool:
    with suppress(OSError):
        names = [name for name in os.listdir(folder) if not UNSEEN_NAME.fullmatch(name)]
        return bool(names) and all(map(ANSWER_NAME.fullmatch, names))
    return False


def is_earlier_answer(given: Input) -> bool:
    path = given.content
    return isinstance(path, Path) and bool(ANSWER_NAME.fullmatch(path.name)) and is_ours(path)


def natural_order(name: str) -> list[str]:
    """Sorts page2 before page10."""
    return [*(part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", name.casefold())), name]
