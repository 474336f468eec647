"""The files for an answer's picture and for a book: their formats, and the numbers by which they are signed."""

import math
import os
import zlib
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from akari_lens.asking.inputs import Input
from akari_lens.commands.solve import Solution
from akari_lens.languages import N_, _
from vision.errors import AkariError, UsageError
from vision.files import atomic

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
CHUNK = 1 << 16  # bytes
DEFAULT_SUFFIXES = {"JPEG": ".jpg", "HEIF": ".jpg", "AVIF": ".jpg", "GIF": ".gif", "BMP": ".bmp", "PDF": ".pdf"}


@dataclass(frozen=True)
class Destination:
    path: Path
    path_for_pages: Path  # used instead when the input turns out to have several
    origin: int  # stands for the input in the answer's signature
    stem: str | None = None  # of a name that we chose, and so may number; None for the user's own

    def other_names(self, path: Path) -> Iterator[Path] | None:
        """In case another run takes the name first, or it holds the answer to another photo of the input's name."""
        if self.stem is None:
            return None
        ending = ".".join(path.name.split(".")[-2:])  # as in solved.jpg
        return (path.with_name(f"{self.stem}-{number}.{ending}") for number in count(2))

    def path_for(self, page_count: int) -> Path:
        return self.path if page_count == 1 else self.path_for_pages

    def format_for(self, page_count: int) -> str:
        return FORMATS[self.path_for(page_count).suffix.lower()]


@dataclass(frozen=True)
class Book:
    path: Path
    key: Path | None = None  # without one, the key is the book's last pages
    title: str | None = None
    paper: str = "a4"

    def __post_init__(self) -> None:
        for path in self.paths:
            if path.suffix.lower() != ".pdf":
                raise UsageError(_("{path} is no name for a PDF; end it with .pdf").format(path=path))
        if self.key and file_key(self.key) == file_key(self.path):
            raise UsageError(_("the key would replace the book; give it another name"))

    @property
    def paths(self) -> list[Path]:
        return [self.path, self.key] if self.key else [self.path]

    def write(self, solutions: Sequence[Solution]) -> list[str]:
        """Gives what the user should know."""
        from akari_lens.saving.printouts import print_book

        title = self.path.stem if self.title is None else self.title
        remedy = N_("choose another place for it")
        with ExitStack() as files:
            outputs = [files.enter_context(atomic.writing(path, atomic.BOOK, remedy=remedy)) for path in self.paths]
            notes = print_book(outputs[0].file, outputs[1].file if self.key else None, title, solutions, self.paper)
        return [note for output in outputs for note in output.notes] + [f"{self.path}: {note}" for note in notes]


def is_book(given: Input) -> bool:
    """Whether it is one that we made, unedited."""
    return isinstance(given.content, Path) and atomic.is_book(given.content)


def named_file(given: Input, path: Path) -> Destination:
    check_apart(path, given)
    format_of(path.suffix, path)
    return Destination(path, path, origin_of(given, path.parent))


def format_of(suffix: str, named: object) -> str:
    """`named` is what the user gave, for the refusal."""
    if suffix.lower() not in FORMATS:
        raise UsageError(
            _("{path} names no format that can be written; end it with one of {endings}").format(
                path=named, endings=", ".join(FORMATS)
            )
        )
    return FORMATS[suffix.lower()]


def check_apart(path: Path, *inputs: Input) -> None:
    if any(_is_the_input(path, given) for given in inputs):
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


def fingerprint(given: Input) -> atomic.Fingerprint | None:
    """Of a file. One that is no longer as it was read gets a fingerprint that no earlier answer has."""
    if not isinstance(given.content, Path):
        return None
    checksum = 0
    with suppress(OSError, AkariError), given.content.open("rb") as file:
        while chunk := file.read(CHUNK):
            checksum = zlib.crc32(chunk, checksum)
        given.check_unchanged()
        status = os.fstat(file.fileno())
        return atomic.Fingerprint(checksum, max(status.st_mtime, status.st_ctime))
    return atomic.Fingerprint(int.from_bytes(os.urandom(4)), math.inf)


def file_key(path: Path) -> str:
    """Alike for two names of one file, also where the file system ignores case."""
    return os.path.realpath(path).casefold()
