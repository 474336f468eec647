"""A file for an answer's picture: its format, and the number by which it is signed."""

import os
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from akari_lens.inputs import Input
from solver.language import _
from vision.errors import UsageError

FORMATS = {
    ".jpg": "JPEG",
    ".jpeg": "JPEG",
    ".png": "PNG",
    ".gif": "GIF",
    ".bmp": "BMP",
    ".webp": "WEBP",
    ".tif": "TIFF",
    ".tiff": "TIFF",
    ".pdf": "PDF",
}
DEFAULT_SUFFIXES = {"JPEG": ".jpg", "HEIF": ".jpg", "AVIF": ".jpg", "GIF": ".gif", "BMP": ".bmp", "PDF": ".pdf"}


@dataclass(frozen=True)
class Destination:
    path: Path
    path_for_pages: Path  # used instead when the input turns out to have several
    origin: int  # stands for the input in the answer's signature
    stem: str | None = None  # of a name that we chose, and so may number; None for the user's own

    def other_names(self, path: Path) -> Iterator[Path] | None:
        """In case another run takes the name first."""
        if self.stem is None:
            return None
        ending = ".".join(path.name.split(".")[-2:])  # as in solved.jpg
        return (path.with_name(f"{self.stem}-{number}.{ending}") for number in count(2))

    def path_for(self, page_count: int) -> Path:
        return self.path if page_count == 1 else self.path_for_pages

    def format_for(self, page_count: int) -> str:
        return FORMATS[self.path_for(page_count).suffix.lower()]


def named_file(given: Input, path: Path) -> Destination:
    check_apart(path, given)
    if path.suffix.lower() not in FORMATS:
        raise UsageError(
            _("{path} names no format that can be written; end it with one of {endings}").format(
                path=path, endings=", ".join(FORMATS)
            )
        )
    return Destination(path, path, origin_of(given, path.parent))


def check_apart(path: Path, given: Input) -> None:
    if _is_the_input(path, given):
        raise UsageError(_("{path} would replace the input; give another name").format(path=path))


def _is_the_input(path: Path, given: Input) -> bool:
    with suppress(OSError):
        if given.label == "-":
            return os.path.samestat(os.fstat(0), path.stat())
        return isinstance(given.content, Path) and path.samefile(given.content)
    return False


def default_suffix(kind: str | None, has_pages: bool = False) -> str:
    return ".tif" if kind == "TIFF" and has_pages else DEFAULT_SUFFIXES.get(kind or "", ".png")


def origin_of(given: Input, folder: Path) -> int:
    """A file beside its answer is known by its name alone, so that their folder may move."""
    if isinstance(given.content, Path):
        is_beside = file_key(given.content.parent) == file_key(folder)
        return zlib.crc32(os.fsencode(given.content.name if is_beside else file_key(given.content)))
    return zlib.crc32(given.content) if isinstance(given.content, bytes) else 0


def file_key(path: Path) -> str:
    """Alike for two names of one file, also where the file system ignores case."""
    return os.path.realpath(path).casefold()
