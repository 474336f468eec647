"""Writes a file whole or not at all, and signs it so that a later run knows it from the user's own."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

from vision.errors import UnwritableError

# It follows the picture's own end, where viewers ignore it and any editor's save drops it.
# Its number tells which input the file was made from.
SIGNATURE = b"\n%%akari-lens %08x\n"
SIGNED = re.compile(rb"\n%akari-lens ([0-9a-f]{8})\n")
OTHER_OUTPUT = "choose another place with -o, or use --no-image"


@contextmanager
def writing(
    path: Path, origin: int = 0, on_moving_aside: Callable[[Path], None] | None = None, remedy: str = OTHER_OUTPUT
) -> Iterator[BinaryIO]:
    """A file of the user's that has this name is kept, as NAME.old.EXT."""
    partial = path.with_name(f".akari-{os.getpid()}-{os.urandom(4).hex()}.part")
    try:
        if path.exists() and not path.is_file():
            raise UnwritableError(f"{path} is not an ordinary file; {remedy}")
        path.parent.mkdir(parents=True, exist_ok=True)
        with partial.open("x+b") as file:
            yield file
            file.seek(0, os.SEEK_END)
            file.write(SIGNATURE % origin)
        if path.is_file() and path.stat().st_size and not is_ours(path):
            names = (path.with_suffix(f".old{f'-{n}' if n > 1 else ''}{path.suffix}") for n in count(1))
            kept = path.rename(next(name for name in names if not os.path.lexists(name)))
            if on_moving_aside:
                on_moving_aside(kept)
        partial.replace(path)
    except OSError as error:
        raise UnwritableError(f"{path} cannot be written ({error.strerror or error}); {remedy}") from error
    finally:
        with suppress(OSError):
            partial.unlink()


def remove_partial_files(folder: Path, process: int) -> None:
    """Tidy up after a process that was killed."""
    with suppress(OSError):
        for partial in folder.glob(f".akari-{process}-*.part"):
            partial.unlink()


def is_ours(path: Path) -> bool:
    return _origin(path) is not None


def is_free(path: Path, origin: int = 0) -> bool:
    """Whether writing here loses nothing of the user's, and no answer to another input."""
    return not os.path.lexists(path) or _origin(path) == origin


def _origin(path: Path) -> int | None:
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                file.seek(-len(SIGNATURE % 0), os.SEEK_END)
                return int(signed[1], 16) if (signed := SIGNED.fullmatch(file.read())) else None
    return None
