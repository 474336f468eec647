"""Turns the arguments into inputs: files, a folder's files, links, standard input and the clipboard."""

import glob
import io
import os
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from solver.board import MAX_TEXT
from solver.links import is_link
from vision import limits
from vision.errors import AkariError, MissingProgramError, NoBoardError, TooLargeError, UnreadableError
from vision.files import sniff
from vision.files.atomic import is_ours

PICTURE_NAME = re.compile(r".*\.(jpe?g|png|gif|bmp|tiff?|webp|avif|hei[cf]|pdf)", re.IGNORECASE | re.DOTALL)
ANSWER_NAME = re.compile(r".*\.(solved|hint|check)\.\w+", re.DOTALL)


@dataclass(frozen=True)
class Input:
    label: str  # as typed
    content: Path | bytes | AkariError
    format: str | None = None  # None for text
    name: str = "board"  # what its answer is named after
    is_earlier_answer: bool = False

    def text(self) -> str:
        assert not isinstance(self.content, AkariError)
        longest = 4 * MAX_TEXT
        try:
            with io.BytesIO(self.content) if isinstance(self.content, bytes) else self.content.open("rb") as file:
                return sniff.as_text(file.read(longest + 8))
        except OSError as error:
            raise UnreadableError.because(error) from error


def gather(arguments: tuple[str, ...], clipboard: bool) -> list[Input]:
    inputs = [found for argument in arguments for found in _from_argument(argument, len(arguments) > 1)]
    return inputs + _from_clipboard() if clipboard else inputs


def from_bytes(label: str, data: bytes, name: str) -> Input:
    try:
        limits.check_file(len(data))
    except TooLargeError as error:
        return Input(label, error)
    return Input(label, data, sniff.format_of(data), name)


def _from_argument(argument: str, is_one_of_many: bool) -> Iterator[Input]:
    if argument == "-":
        yield from_bytes(argument, sys.stdin.buffer.read(limits.MAX_FILE + 1) if sys.stdin else b"", "stdin")
    elif os.path.isdir(argument):
        yield from _from_folder(argument)
    elif os.name == "nt" and not os.path.exists(argument) and (matches := glob.glob(argument)):
        yield from (_from_file(match, True) for match in sorted(matches, key=_natural))  # no shell does this there
    elif not os.path.exists(argument) and is_link(argument.strip().strip("<>")):
        yield Input(argument, argument.encode(errors="replace"))
    else:
        yield _from_file(argument, is_one_of_many)


def _from_file(label: str, skip_answers: bool = False) -> Input:
    path = Path(label)
    try:
        with path.open("rb") as file:
            if not path.is_file():  # a pipe can be read only once
                return from_bytes(label, file.read(limits.MAX_FILE + 1), "board")
            kind = sniff.format_of(file.read(sniff.HEAD))
    except OSError as error:
        return Input(label, UnreadableError.because(error))
    return Input(
        label, path, kind, path.stem, skip_answers and bool(ANSWER_NAME.fullmatch(path.name)) and is_ours(path)
    )


def _from_folder(folder: str) -> list[Input]:
    try:
        names = [entry.name for entry in os.scandir(folder) if entry.is_file()]
    except OSError as error:
        return [Input(folder, UnreadableError.because(error))]
    shown = sorted((name for name in names if not name.startswith(".")), key=_natural)
    files = [file for name in shown if not (file := _from_file(os.path.join(folder, name), True)).is_earlier_answer]
    # A damaged picture is reported; notes and other files that lie about are passed over.
    pictures = [file for file in files if file.format or PICTURE_NAME.fullmatch(file.label)]
    return pictures or [Input(folder, NoBoardError("the folder holds no picture or PDF; name one that does"))]


def _natural(name: str) -> list[str]:
    """Sorts page2 before page10."""
    return [*(part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", name.casefold())), name]


def _from_clipboard() -> list[Input]:
    from PIL import Image, ImageGrab

    label = "clipboard"
    try:
        content = ImageGrab.grabclipboard()
        if isinstance(content, Image.Image):
            content.save(encoded := io.BytesIO(), "PNG", compress_level=1)
            return [from_bytes(label, encoded.getvalue(), label)]
    except OSError as error:
        cause = " ".join(str(error).split())
        return [Input(label, UnreadableError(f"it cannot be read ({cause}); save the picture, and give that file"))]
    except NotImplementedError:
        return [Input(label, MissingProgramError("reading it needs a helper; install wl-clipboard or xclip"))]
    except Image.DecompressionBombError:
        return [Input(label, TooLargeError("its picture is too large; save it to a file, and give that"))]
    if content:
        return [_from_file(name) for name in content]
    return [Input(label, UnreadableError("it holds no picture; take or copy a screenshot first"))]
