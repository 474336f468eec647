"""The public Python calls. They take what the commands take, write nothing unasked, and raise AkariError."""

import os
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, TypeAlias, TypedDict, TypeVar, Unpack, cast

from akari_lens import driver
from akari_lens.asking import arguments, inputs, values
from akari_lens.commands.answer import Answer, Command
from akari_lens.commands.check import Check, Checked
from akari_lens.commands.read import Puzzle, Read
from akari_lens.commands.solve import Solution, Solve
from akari_lens.known import knowing
from akari_lens.languages import LANGUAGES, _, naming_flags, speaking
from akari_lens.report import Report
from akari_lens.saving.destinations import Book, as_path, check_apart
from akari_lens.saving.legends import LegendFile
from solver.board import Board, Cell
from solver.formats import WRITERS
from solver.search import DEFAULT_TIMEOUT
from solver.turns import SYMMETRIES
from solver.tutor import DEPTHS, GRADES
from vision.drawing.figures import PAPERS, STYLES
from vision.errors import NoBoardError, UsageError
from vision.files.load import Source as Picture
from vision.options import Options

if TYPE_CHECKING:
    from akari_lens.commands.hint import Hints

Source: TypeAlias = "Picture | Board | IO[bytes]"
Sources: TypeAlias = "Source | Iterable[Source]"
A = TypeVar("A", bound=Answer)


class Keywords(TypedDict, total=False):
    """The options that every call takes, named as on the command line."""

    ocr: str
    board: int | None  # from 1
    set: Mapping[Cell, str] | Iterable[str]  # {(row, column): value} from 0, or "ROW,COL=VALUE" from 1
    tile: Mapping[Cell, str] | Iterable[str]  # likewise
    legend: str | os.PathLike[str] | None
    size: tuple[int, int] | str | None
    corners: Sequence[float] | Sequence[Sequence[float]] | str | None
    accept: bool
    known: "Sources | None"
    timeout: float
    lang: str
    debug: str | os.PathLike[str] | None


def solve(
    source: Source, *, difficulty: bool = False, style: str = "glow", crop: bool = False, **keywords: Unpack[Keywords]
) -> Report[Solution]:
    """Solve every board. The source is a path, link or board text, a file or its bytes, a Pillow image or an array."""
    language = _language(keywords)
    with speaking(language):
        return _report(source, Solve(language, difficulty, style=_one_of("style", style, STYLES), crop=crop), keywords)


def read(source: Source, *, format: str = "text", marks: bool = False, **keywords: Unpack[Keywords]) -> Report[Puzzle]:
    """Give each puzzle as text, without giving anything away."""
    language = _language(keywords)
    with speaking(language):
        return _report(
            source, Read(language, _one_of("format", format, WRITERS), marks, needs_every_cell=True), keywords
        )


def hint(
    source: Source,
    *,
    steps: int = 1,
    all: bool = False,
    next_lamp: bool = False,
    crux: bool = False,
    depth: str = "move",
    style: str = "glow",
    crop: bool = False,
    **keywords: Unpack[Keywords],
) -> "Report[Hints]":
    """Give the player's next steps: so many, all of them, or those to one more lamp or to the crux."""
    from akari_lens.commands.hint import Hint  # the tutor is slow to import

    language = _language(keywords)
    with speaking(language):
        wanted = _from_one("steps", steps)
        if sum(map(bool, (wanted > 1, all, next_lamp, crux))) > 1:
            raise UsageError(_("steps, all, next_lamp and crux contradict each other; give one"))
        count = None if all else wanted
        depth = _one_of("depth", depth, DEPTHS)
        style = _one_of("style", style, STYLES)
        return _report(source, Hint(language, count, depth, next_lamp, crux, style=style, crop=crop), keywords)


def check(source: Source, *, style: str = "glow", crop: bool = False, **keywords: Unpack[Keywords]) -> Report[Checked]:
    """Say which of the player's marks are wrong."""
    language = _language(keywords)
    with speaking(language):
        return _report(source, Check(language, style=_one_of("style", style, STYLES), crop=crop), keywords)


def new(
    *,
    size: tuple[int, int] | str = (7, 7),
    difficulty: str = "easy",
    symmetry: str = "half",
    count: int = 1,
    seed: int | None = None,
    lang: str = "en",
) -> list[Board]:
    """Make puzzles, each with one solution. A repeat among them is told of with a warning."""
    from solver.making import about_repeats, new_puzzles

    with speaking(_one_of("lang", lang, LANGUAGES)):
        level = _one_of("difficulty", difficulty, GRADES)
        symmetry = _one_of("symmetry", symmetry, SYMMETRIES)
        with _as_usage_errors():
            shape = _size(size)
            whole_seed = None if seed is None else values.whole_number(seed)
            boards = list(new_puzzles(shape, level, symmetry, _from_one("count", count), whole_seed))
        repeats = about_repeats(boards)
        if repeats:
            warnings.warn(f"{repeats}.", stacklevel=2)
    return boards


def book(
    sources: Sources,
    output: str | os.PathLike[str],
    *,
    key: str | os.PathLike[str] | None = None,
    title: str | None = None,
    paper: str = "a4",
    **keywords: Unpack[Keywords],
) -> Path:
    """Print every sound puzzle of the sources, and a key. What is left out is told of with a warning."""
    language = _language(keywords)
    with speaking(language):
        wanted = Book(
            as_path(output),
            key=None if key is None else as_path(key),
            title=None if title is None else str(title),
            paper=_one_of("paper", paper, PAPERS),
        )
        command = Solve(language, with_difficulty=True, with_mends=False, needs_every_cell=True)
        sound = list[Solution]()
        for source in _each(sources):
            report = _report(source, command, keywords).without_key()
            for path in wanted.paths:
                check_apart(path, report.given, *report.known_inputs)
            sound += (answer for answer in report.boards if answer.status == "solved")
            for note in report.warnings + _left_out(report):
                warnings.warn(report.sentence(note), stacklevel=2)
        if not sound:
            raise NoBoardError(_("no puzzle is fit to print, so {path} was not written.").format(path=output))
        for note in wanted.write(sound):
            warnings.warn(f"{note}.", stacklevel=2)
    return wanted.path


def _left_out(report: Report[Solution]) -> list[str]:
    note = _("board {number} is left out ({status})")
    unsound = (answer for answer in report.boards if answer.status != "solved")
    return [note.format(number=answer.found.number, status=answer.heading) for answer in unsound]


def _report(source: Source, command: Command[A], keywords: Keywords) -> Report[A]:
    unknown = sorted(keywords.keys() - Keywords.__annotations__.keys())
    if unknown:
        raise TypeError(f"{command.name}() got an unexpected keyword argument {unknown[0]!r}")
    debug = keywords.get("debug")
    # The keywords are named as the flags are, and the report is the one that the command prints.
    with speaking(command.language), naming_flags(), warnings.catch_warnings():
        warnings.filterwarnings("ignore", module=r"PIL\.")  # about details that no user can mend
        known, skipped = _known_inputs(keywords.get("known"))
        legend_path = keywords.get("legend")
        file = None if legend_path is None else LegendFile.open(as_path(legend_path))
        options, notes = knowing(
            replace(_options(keywords), legend=file.legend if file else None), known, command.language
        )
        report = driver.run(_input(source), command, options, as_path(debug) if debug else None)
        report = report.taught_to(file, options) if file else report
    if report.error:
        raise type(report.error)(report.sentence(str(report.error)))
    return replace(report, warnings=skipped + notes + report.warnings, known_inputs=known)


def _known_inputs(sources: "Sources | None") -> tuple[list[inputs.Input], list[str]]:
    """With a note on each file of a folder that was skipped."""
    known = []
    skipped = []
    for source in _each(sources):
        if isinstance(source, str | os.PathLike) and os.path.isdir(source):
            files, notes = inputs.from_folder(os.fspath(source), with_texts=True)
            known += files
            skipped += notes
        else:
            known.append(_input(source))
    return known, skipped


def _each(sources: "Sources | None") -> list[Any]:
    """Some single sources can be iterated over too."""
    if sources is None:
        return []
    if isinstance(sources, str | bytes) or hasattr(sources, "read") or _is_pixels(sources):
        return [sources]
    return list(sources) if isinstance(sources, Iterable) else [sources]


def _is_pixels(source: object) -> bool:
    """Whether it is an array or a Pillow image, without importing either library."""
    return hasattr(type(source), "__array_interface__")


def _input(source: Source) -> inputs.Input:
    if isinstance(source, Board):
        return inputs.Input("text", WRITERS["text"](source).encode())
    if isinstance(source, str) and "\n" in source and not os.path.exists(source):
        return inputs.Input("text", source.encode(errors="replace"))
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
            _("a {kind} is no source; give a path, text, an open file, bytes, a Pillow image or an array").format(
                kind=type(source).__name__
            )
        )
    return inputs.Input("picture", source, "PNG")


def _options(keywords: Keywords) -> Options:
    size = keywords.get("size")
    corners = keywords.get("corners")
    board = keywords.get("board")
    with _as_usage_errors():
        return Options(
            ocr=keywords.get("ocr", "auto"),
            timeout=values.seconds(keywords.get("timeout", DEFAULT_TIMEOUT)),
            board=None if board is None else _from_one("board", board),
            settings=_settings(keywords.get("set") or ()),
            tiles=_settings(keywords.get("tile") or ()),
            size=None if size is None else _size(size),
            corners=None if corners is None else _corners(corners),
            accept=bool(keywords.get("accept")),
        )


def _settings(given: Mapping[Cell, str] | Iterable[str]) -> dict[Cell, str]:
    if isinstance(given, Mapping):
        return dict(values.setting(cell, value) for cell, value in given.items())
    return dict(arguments.setting(str(text)) for text in _each(given))


def _size(given: object) -> tuple[int, int]:
    return arguments.size(given) if isinstance(given, str) else values.size(given)


def _corners(given: object) -> tuple[float, ...]:
    return arguments.corners(given) if isinstance(given, str) else values.corners(given)


@contextmanager
def _as_usage_errors() -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise UsageError(str(error)) from None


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
    with suppress(ValueError):
        number = values.whole_number(value)
        if number >= 1:
            return number
    raise UsageError(_("{name} cannot be {value!r}; give a whole number from 1").format(name=name, value=value))
