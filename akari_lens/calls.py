"""The public Python calls. They take what the commands take, write nothing, and raise AkariError."""

import os
import warnings
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias, TypedDict, TypeVar, Unpack

from akari_lens import arguments, driver, inputs
from akari_lens.commands.answer import Answer, Command
from akari_lens.commands.check import Check, Checked
from akari_lens.commands.read import Puzzle, Read
from akari_lens.commands.solve import Solution, Solve
from akari_lens.languages import LANGUAGES, speaking
from akari_lens.report import Report
from solver.board import Board, Cell
from solver.formats import WRITERS
from solver.language import _, naming_flags
from solver.search import DEFAULT_TIMEOUT
from solver.tutor import DEPTHS
from vision.drawing.figures import STYLES
from vision.errors import UsageError
from vision.files.load import Source as Picture
from vision.options import Options

if TYPE_CHECKING:
    from akari_lens.commands.hint import Hints

Source: TypeAlias = "Picture | Board"
A = TypeVar("A", bound=Answer)


class Keywords(TypedDict, total=False):
    """The options that every call takes, named as on the command line."""

    ocr: str
    board: int | None  # from 1
    set: Mapping[Cell, str] | Iterable[str]  # {(row, column): value} from 0, or "ROW,COL=VALUE" from 1
    size: tuple[int, int] | str | None
    corners: Sequence[float] | Sequence[Sequence[float]] | str | None
    accept: bool
    timeout: float
    lang: str
    debug: str | os.PathLike[str] | None


def solve(
    source: Source, *, difficulty: bool = False, style: str = "glow", **keywords: Unpack[Keywords]
) -> Report[Solution]:
    """Solve every board. The source is a path, a link, board text, a file's bytes, a Pillow image or an array."""
    with speaking(language := _language(keywords)):
        return _report(source, Solve(language, difficulty, style=_one_of("style", style, STYLES)), keywords)


def read(source: Source, *, format: str = "text", marks: bool = False, **keywords: Unpack[Keywords]) -> Report[Puzzle]:
    """Give each puzzle as text, without giving anything away."""
    with speaking(language := _language(keywords)):
        return _report(source, Read(language, _one_of("format", format, WRITERS), marks), keywords)


def hint(
    source: Source,
    *,
    steps: int = 1,
    all: bool = False,
    next_lamp: bool = False,
    crux: bool = False,
    depth: str = "move",
    style: str = "glow",
    **keywords: Unpack[Keywords],
) -> "Report[Hints]":
    """Give the player's next steps: so many, all of them, or those to one more lamp or to the crux."""
    from akari_lens.commands.hint import Hint  # the tutor is slow to import

    with speaking(language := _language(keywords)):
        count = None if all else _from_one("steps", steps)
        depth, style = _one_of("depth", depth, DEPTHS), _one_of("style", style, STYLES)
        return _report(source, Hint(language, count, depth, next_lamp, crux, style=style), keywords)


def check(source: Source, *, style: str = "glow", **keywords: Unpack[Keywords]) -> Report[Checked]:
    """Say which of the player's marks are wrong."""
    with speaking(language := _language(keywords)):
        return _report(source, Check(language, style=_one_of("style", style, STYLES)), keywords)


def _report(source: Source, command: Command[A], keywords: Keywords) -> Report[A]:
    if unknown := sorted(keywords.keys() - Keywords.__annotations__.keys()):
        raise TypeError(f"{command.name}() got an unexpected keyword argument {unknown[0]!r}")
    debug = keywords.get("debug")
    # The keywords are named as the flags are, and the report is the one that the command prints.
    with speaking(command.language), naming_flags(), warnings.catch_warnings():
        warnings.filterwarnings("ignore", module=r"PIL\.")  # about details that no user can mend
        report = driver.run(_input(source), command, _options(keywords), Path(debug) if debug else None)
    if report.error:
        raise type(report.error)(report.sentence(str(report.error)))
    return report


def _input(source: Source) -> inputs.Input:
    if isinstance(source, Board) or (isinstance(source, str) and "\n" in source and not os.path.exists(source)):
        return inputs.Input("text", str(source).encode(errors="replace"))
    if isinstance(source, str | os.PathLike):
        if os.path.isdir(source):
            raise UsageError(
                _("{source} is a folder, and a report is of one input; call this for each of its files").format(
                    source=source
                )
            )
        return inputs.from_argument(os.fspath(source))
    if isinstance(source, bytes):
        return inputs.from_bytes("bytes", source)
    if not hasattr(type(source), "__array_interface__"):
        raise UsageError(
            _("a {kind} is no source; give a path, text, bytes, a Pillow image or an array").format(
                kind=type(source).__name__
            )
        )
    return inputs.Input("picture", source, "PNG")


def _options(keywords: Keywords) -> Options:
    """Each value is written as it would be typed, so that one set of checks serves both."""
    settings, size, corners, board = keywords.get("set") or (), *map(keywords.get, ("size", "corners", "board"))
    try:
        if isinstance(settings, Mapping):
            settings = [_as_typed(cell, value) for cell, value in settings.items()]
        return Options(
            ocr=keywords.get("ocr", "auto"),
            timeout=arguments.seconds(f"{keywords.get('timeout', DEFAULT_TIMEOUT)}"),
            board=None if board is None else _from_one("board", board),
            settings=dict(map(arguments.setting, [settings] if isinstance(settings, str) else map(str, settings))),
            size=None if size is None else arguments.size(_typed(size, "x")),
            corners=None if corners is None else arguments.corners(_typed(corners, ",")),
            accept=bool(keywords.get("accept")),
        )
    except ValueError as error:
        raise UsageError(str(error)) from None


def _as_typed(cell: Cell, value: str) -> str:
    if not isinstance(cell, tuple) or len(cell) != 2 or min(cell) < 0:
        raise UsageError(_("{cell!r} is no cell to set; give (row, column), counted from 0").format(cell=cell))
    return f"{cell[0] + 1},{cell[1] + 1}={value}"


def _typed(value: object, separator: str) -> str:
    if isinstance(value, str) or not isinstance(value, Iterable):
        return str(value)
    return separator.join(_typed(part, separator) for part in value)


def _language(keywords: Keywords) -> str:
    return _one_of("lang", keywords.get("lang", "en"), LANGUAGES)


def _one_of(name: str, value: str, choices: Iterable[str]) -> str:
    if value not in choices:
        raise UsageError(
            _("there is no {name} {value!r}; use one of {choices}").format(
                name=name, value=value, choices=", ".join(choices)
            )
        )
    return value


def _from_one(name: str, value: object) -> int:
    if not str(value).isdecimal() or not int(str(value)):
        raise UsageError(_("{name} cannot be {value!r}; give a whole number from 1").format(name=name, value=value))
    return int(str(value))
