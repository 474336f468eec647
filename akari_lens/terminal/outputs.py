"""Names the answers, so that no two share a name and none replaces a file of the user's."""

import os
from itertools import count
from pathlib import Path

from akari_lens.asking.inputs import Input
from akari_lens.languages import _
from akari_lens.saving.destinations import FORMATS, Destination, default_suffix, file_key, named_file, origin_of
from vision.errors import UsageError
from vision.files.atomic import is_free

LONGEST_STEM = 225  # bytes, which leaves room for the rest within a file system's 255


def plan(inputs: list[Input], tag: str, output: str | None) -> dict[Input, Destination]:
    """Where each input's answer goes. `output` is the -o option, without which text gets no picture."""
    if output is not None and not _is_folder(output):
        if len(inputs) > 1:
            raise UsageError(
                _("-o {path} names one file for {count} inputs; give a folder").format(path=output, count=len(inputs))
            )
        return {given: named_file(given, Path(output)) for given in inputs}
    taken = {file_key(given.content) for given in inputs if isinstance(given.content, Path)}
    return {given: _in_folder(given, tag, output, taken) for given in inputs if given.format or output is not None}


def _is_folder(output: str) -> bool:
    return (
        os.path.isdir(output) or output.endswith(("/", os.sep)) or not (Path(output).suffix or os.path.exists(output))
    )


def _in_folder(given: Input, tag: str, output: str | None, taken: set[str]) -> Destination:
    source = given.content if isinstance(given.content, Path) else Path()
    folder = source.parent if output is None else Path(output)
    suffix = default_suffix(given.format)
    suffix = source.suffix if FORMATS.get(source.suffix.lower()) == FORMATS[suffix] else suffix
    stem = os.fsencode(given.name)[:LONGEST_STEM].decode(errors="ignore")
    origin = origin_of(given, folder)
    for number in count(1):
        name = f"{stem}{f'-{number}' * (number > 1)}.{tag}"
        paths = [folder / (name + end) for end in (suffix, default_suffix(given.format, has_pages=True))]
        if all(file_key(path) not in taken and is_free(path, origin) for path in paths):
            break
    taken.update(map(file_key, paths))
    return Destination(paths[0], paths[1], origin, stem)
