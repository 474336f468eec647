"""What a Python caller may give as an input."""

import os
import re
from collections.abc import Iterable, Sequence
from typing import IO, TYPE_CHECKING, Any, TypeAlias, Union, cast

from akari_lens.asking import inputs
from akari_lens.asking.inputs import Input
from akari_lens.languages import _
from solver.board import Board
from solver.formats import WRITERS
from vision.errors import UsageError

if TYPE_CHECKING:
    from vision.files.load import Source as Picture

Source: TypeAlias = Union["Picture", Board, IO[bytes], Sequence[str]]  # the last is a board's rows
Sources: TypeAlias = Source | Iterable[Source]

ROW = re.compile(r"[.#0-4*+]+")


def as_input(source: Source) -> Input:
    if _are_rows(source):
        source = "\n".join(cast(Sequence[str], source)) + "\n"
    if isinstance(source, Board):
        return Input("text", WRITERS["text"](source).encode())
    if isinstance(source, str) and "\n" in source and not os.path.exists(source):
        return Input("text", source.encode(errors="replace"))
    if isinstance(source, str | os.PathLike):
        if os.path.isdir(source):
            raise UsageError(
                _("{source} is a folder, which only the command takes; give its files").format(source=source)
            )
        return inputs.from_argument(os.fspath(source))
    if hasattr(source, "read"):
        return inputs.from_open_file(cast(IO[bytes], source))
    if isinstance(source, bytes):
        return inputs.from_bytes("bytes", source)
    if not _is_pixels(source):
        raise UsageError(
            _("a {kind} is no source; give a path, text, rows, a Board, an open file, bytes or a picture").format(
                kind=type(source).__name__
            )
        )
    return Input("picture", cast(inputs.Content, source), "PNG")


def known_inputs(sources: Iterable[Source]) -> tuple[list[Input], list[str]]:
    """A folder gives its files. Each that was skipped gets a note."""
    known = []
    skipped = []
    for source in sources:
        if isinstance(source, str | os.PathLike) and os.path.isdir(source):
            files, notes = inputs.from_folder(os.fspath(source), with_texts=True)
            known += files
            skipped += notes
        else:
            known.append(as_input(source))
    return known, skipped


def each_of(given: object) -> list[Any]:
    """One source or several, as a list. Some single sources can be iterated over too."""
    if given is None:
        return []
    if isinstance(given, str | bytes) or hasattr(given, "read") or _is_pixels(given):
        return [given]
    if _are_rows(given) and given not in (["."], (".",)):  # which names a folder
        return [given]
    return list(given) if isinstance(given, Iterable) else [given]


def _are_rows(source: object) -> bool:
    rows = source if isinstance(source, list | tuple) else ()
    return bool(rows) and all(isinstance(row, str) and ROW.fullmatch(row) for row in rows)


def _is_pixels(source: object) -> bool:
    """Whether it is an array or a Pillow image, without importing either library."""
    return hasattr(type(source), "__array_interface__")
