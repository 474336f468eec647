"""Writes a file whole or not at all, and signs it so that a later run knows it from the user's own."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

from vision.errors import UnwritableError

# It follows the picture's own end, where viewers ignore it and any editor's save drops it.
SIGNATURE = b"\n%akari-lens\n"


@contextmanager
def writing(path: Path, on_moving_aside: Callable[[Path], None] | None = None) -> Iterator[BinaryIO]:
    """A file of the user's that has this name is kept, as NAME.old.EXT."""
    partial = path.with_name(f".akari-{os.getpid()}-{os.urandom(4).hex()}.part")
    try:
        if path.exists() and not path.is_file():
            raise UnwritableError(f"{path} is not an ordinary file; choose another name with -o")
        path.parent.mkdir(parents=True, exist_ok=True)
        with partial.open("x+b") as file:
            yield file
            file.seek(0, os.SEEK_END)
            file.write(SIGNATURE)
        if path.is_file() and path.stat().st_size and not is_ours(path):
            names = (path.with_suffix(f".old{f'-{n}' if n > 1 else ''}{path.suffix}") for n in count(1))
            kept = path.rename(next(name for name in names if not os.path.lexists(name)))
            if on_moving_aside:
                on_moving_aside(kept)
        partial.replace(path)
    except OSError as error:
        raise UnwritableError.because(error, path) from error
    finally:
        with suppress(OSError):
            partial.unlink()


def remove_partial_files(folder: Path, process: int) -> None:
    """Tidy up after a process that was killed."""
    with suppress(OSError):
        for partial in folder.glob(f".akari-{process}-*.part"):
            partial.unlink()


def is_ours(path: Path) -> bool:
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                file.seek(-len(SIGNATURE), os.SEEK_END)
                return file.read() == SIGNATURE
    return False


def is_free(path: Path) -> bool:
    """Whether writing here loses nothing of the user's."""
    return not os.path.lexists(path) or is_ours(path)
