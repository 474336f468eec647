"""Writes a file whole or not at all, and signs it so that a later run knows it from the user's own."""

import filecmp
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import chain, count
from pathlib import Path
from typing import BinaryIO, NamedTuple

from solver.language import N_, _
from vision.errors import UnwritableError, cause_of

# It follows the picture's own end, where viewers ignore it and any editor's save drops it.
# Its number tells which input the file was made from.
SIGNATURE = b"\n%%akari-lens %08x\n"
SIGNED = re.compile(rb"\n%akari-lens ([0-9a-f]{8})\n")
# This comes before it, since another photo may later be saved under that input's name.
CHECKSUM = b"\n%%akari-input %08x"
BOOK = 0xB00CB00C  # in place of that number. A book may be the only copy of its puzzles, so it is never just replaced.
OTHER_OUTPUT = N_("choose another place")


class Fingerprint(NamedTuple):
    """Of an input file's content."""

    checksum: int
    changed_at: float


@dataclass
class Output:
    file: BinaryIO
    path: Path  # final once the writing is over
    kept_aside: Path | None = None  # where a file of the user's that had this name is now

    @property
    def notes(self) -> list[str]:
        moved = _("{path} was there already, and is now {other}").format(path=self.path, other=self.kept_aside)
        return [moved] if self.kept_aside else []


@contextmanager
def writing(
    path: Path,
    origin: int | None = 0,
    other_names: Iterator[Path] | None = None,
    remedy: str = OTHER_OUTPUT,
    made_from: Fingerprint | None = None,
    replaces: bool = False,
) -> Iterator[Output]:
    """If the name is taken, the file gets one of the other names. With none, a file of the user's is kept aside.

    With no origin it gets no signature, for a format that has no room for one.
    It `replaces` a file that the caller has read, and whose content it takes over.
    """
    partial = path.with_name(f".akari-{os.getpid()}-{os.urandom(4).hex()}.part")
    try:
        if path.exists() and not path.is_file():
            raise UnwritableError(_("{path} is not an ordinary file; {remedy}").format(path=path, remedy=_(remedy)))
        path.parent.mkdir(parents=True, exist_ok=True)
        with partial.open("x+b") as file:
            output = Output(file, path)
            yield output
            if origin is not None:
                file.seek(0, os.SEEK_END)
                file.write((CHECKSUM % made_from.checksum if made_from else b"") + SIGNATURE % origin)
        if other_names:
            names = chain([path], other_names)
            output.path = next(name for name in names if _take(partial, name, origin, made_from))
        else:
            output.kept_aside = None if replaces else _keep_aside(path, partial)
            partial.replace(path)
    except OSError as error:
        raise UnwritableError(
            _("{path} cannot be written ({cause}); {remedy}").format(path=path, cause=cause_of(error), remedy=_(remedy))
        ) from error
    finally:
        with suppress(OSError):
            partial.unlink()


def _take(partial: Path, name: Path, origin: int | None, made_from: Fingerprint | None) -> bool:
    """Only an earlier answer to the same input is replaced."""
    if origin is None or _origin(name) != origin or (made_from and not _was_made_from(name, made_from)):
        return _claim(partial, name)
    partial.replace(name)
    return True


def _was_made_from(answer: Path, source: Fingerprint) -> bool:
    """An answer of release 1.0 has no checksum, so it must be no older than the input."""
    expected = CHECKSUM % source.checksum
    stored = _ending(answer, len(expected + SIGNATURE % 0))[: len(expected)]
    return stored == expected if stored[:-8] == expected[:-8] else answer.stat().st_mtime >= source.changed_at


def _keep_aside(path: Path, successor: Path) -> Path | None:
    if not path.is_file() or not path.stat().st_size:
        return None
    if (is_ours(path) and not is_book(path)) or filecmp.cmp(path, successor, shallow=False):
        return None
    names = (path.with_suffix(f".old{f'-{n}' if n > 1 else ''}{path.suffix}") for n in count(1))
    return next(name for name in names if _claim(path, name))


def _claim(file: Path, name: Path) -> bool:
    """Move the file to a name that nothing has. In one step, so that no other run can slip in after a look."""
    try:
        try:
            os.link(file, name)
        except OSError:  # the name is taken, or the disk has no links, as on a memory card
            name.touch(exist_ok=False)
            file.replace(name)
    except FileExistsError:
        return False
    file.unlink(missing_ok=True)
    return True


def remove_partial_files(folder: Path, process: int) -> None:
    """Tidy up after a process that was killed."""
    with suppress(OSError):
        for partial in folder.glob(f".akari-{process}-*.part"):
            partial.unlink()


def is_ours(path: Path) -> bool:
    return _origin(path) is not None


def is_book(path: Path) -> bool:
    return _origin(path) == BOOK


def is_free(path: Path, origin: int = 0) -> bool:
    """Whether writing here loses nothing of the user's, and no answer to another input."""
    return not os.path.lexists(path) or _origin(path) == origin


def _origin(path: Path) -> int | None:
    signed = SIGNED.fullmatch(_ending(path, len(SIGNATURE % 0)))
    return int(signed[1], 16) if signed else None


def _ending(path: Path, length: int) -> bytes:
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                file.seek(-length, os.SEEK_END)
                return file.read()
    return b""
