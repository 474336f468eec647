"""Names the answers, so that no two share a name and none replaces a file of the user's."""

import os
import zlib
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from vision.errors import UsageError
from vision.files.atomic import is_free
from vision.jobs.inputs import Input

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
TAGS = {"solve": "solved", "hint": "hint", "check": "check"}
LONGEST_STEM = 225  # bytes, which leaves room for the rest within a file system's 255


@dataclass(frozen=True)
class Destination:
    path: Path
    path_for_pages: Path  # used instead when the input turns out to have several
    origin: int  # stands for the input in the answer's signature


def plan(inputs: list[Input], command: str, output: str | None) -> list[Destination | None]:
    """Where each input's answer goes. `output` is the -o option."""
    if output is not None and not _is_folder(output):
        return [_named_file(inputs, Path(output))]
    taken = {_key(given.content) for given in inputs if isinstance(given.content, Path) and not given.is_earlier_answer}
    return [_in_folder(given, TAGS[command], output, taken) for given in inputs]


def _is_folder(output: str) -> bool:
    return (
        os.path.isdir(output) or output.endswith(("/", os.sep)) or not (Path(output).suffix or os.path.exists(output))
    )


def _named_file(inputs: list[Input], path: Path) -> Destination:
    if len(inputs) > 1:
        raise UsageError(f"-o {path} names one file for {len(inputs)} inputs; give a folder")
    if _is_the_input(path, inputs[0]):
        raise UsageError(f"-o {path} would replace the input; give another name")
    if path.suffix.lower() not in FORMATS:
        raise UsageError(f"-o {path} names no format that can be written; end it with one of {', '.join(FORMATS)}")
    return Destination(path, path, _origin(inputs[0], path.parent))


def _is_the_input(path: Path, given: Input) -> bool:
    with suppress(OSError):
        if given.label == "-":
            return os.path.samestat(os.fstat(0), path.stat())
        return isinstance(given.content, Path) and path.samefile(given.content)
    return False


def default_suffix(kind: str | None, has_pages: bool = False) -> str:
    return ".tif" if kind == "TIFF" and has_pages else DEFAULT_SUFFIXES.get(kind or "", ".png")


def _in_folder(given: Input, tag: str, output: str | None, taken: set[str]) -> Destination | None:
    if given.is_earlier_answer or (given.format is None and output is None):
        return None
    source = given.content if isinstance(given.content, Path) else Path()
    folder = source.parent if output is None else Path(output)
    suffix = default_suffix(given.format)
    suffix = source.suffix if FORMATS.get(source.suffix.lower()) == FORMATS[suffix] else suffix
    stem = os.fsencode(given.name)[:LONGEST_STEM].decode(errors="ignore")
    origin = _origin(given, folder)
    for number in count(1):
        name = f"{stem}{f'-{number}' * (number > 1)}.{tag}"
        paths = [folder / (name + end) for end in (suffix, default_suffix(given.format, has_pages=True))]
        if all(_key(path) not in taken and is_free(path, origin) for path in paths):
            break
    taken.update(map(_key, paths))
    return Destination(paths[0], paths[1], origin)


def _origin(given: Input, folder: Path) -> int:
    """A file beside its answer is known by its name alone, so that their folder may move."""
    if isinstance(given.content, Path):
        is_beside = _key(given.content.parent) == _key(folder)
        return zlib.crc32(os.fsencode(given.content.name if is_beside else _key(given.content)))
    return zlib.crc32(given.content) if isinstance(given.content, bytes) else 0


def _key(path: Path) -> str:
    """Alike for two names of one file, also where the file system ignores case."""
    return os.path.realpath(path).casefold()
