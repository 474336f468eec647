"""The public Python calls. They take what the commands take, write nothing unasked, and raise AkariError."""

import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from akari_lens import driver
from akari_lens.asking.options import (
    OPTIONS,
    BookOptions,
    CheckOptions,
    HintOptions,
    NewOptions,
    PathName,
    ReadOptions,
    SolveOptions,
    Values,
    parsed,
)
from akari_lens.asking.sources import Source, Sources, as_input, each_of, known_inputs
from akari_lens.asking.values import as_path
from akari_lens.commands.answer import Command
from akari_lens.commands.check import Checked
from akari_lens.commands.choosing import command_of, options_of
from akari_lens.commands.read import Puzzle
from akari_lens.commands.solve import Solution
from akari_lens.known import knowing
from akari_lens.languages import LANGUAGES, _, naming_flags, speaking
from akari_lens.report import Report
from akari_lens.saving.destinations import Book, check_apart
from akari_lens.saving.legends import LegendFile
from solver.board import Board, BoardError
from vision.errors import NoBoardError, UsageError

if TYPE_CHECKING:
    from akari_lens.commands.hint import Hints


def solve(source: Source, **options: Unpack[SolveOptions]) -> Report[Solution]:
    """Solve every board. The source is a path, a link, board text or rows, a file or its bytes, or a picture."""
    return _answer("solve", source, options)


def read(source: Source, **options: Unpack[ReadOptions]) -> Report[Puzzle]:
    """Give each puzzle as text, without giving anything away."""
    return _answer("read", source, options)


def hint(source: Source, **options: Unpack[HintOptions]) -> "Report[Hints]":
    """Give the player's next steps: so many, all of them, or those to one more lamp or to the crux."""
    return _answer("hint", source, options)


def check(source: Source, **options: Unpack[CheckOptions]) -> Report[Checked]:
    """Say which of the player's marks are wrong."""
    return _answer("check", source, options)


def new(**options: Unpack[NewOptions]) -> list[Board]:
    """Make puzzles, each with one solution. A repeat among them is told of with a warning."""
    from solver.making import about_repeats, new_puzzles

    with _asking("new", options) as values:
        try:
            boards = list(new_puzzles(*(values[name] for name in ("size", "difficulty", "symmetry", "count", "seed"))))
        except BoardError as error:
            raise UsageError(str(error)) from None
        if repeats := about_repeats(boards):
            warnings.warn(f"{repeats}.", stacklevel=2)
    return boards


def book(sources: Sources, output: PathName, **options: Unpack[BookOptions]) -> Path:
    """Print every sound puzzle of the sources, and a key. What is left out is told of with a warning."""
    with _asking("book", options) as values:
        wanted = Book(as_path(output), values["key"], values["title"], values["paper"])
        sound = list[Solution]()
        for source in each_of(sources):
            report = _report(source, command_of("book", values), values).without_key()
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


@contextmanager
def _asking(name: str, options: Mapping[str, Any]) -> Iterator[Values]:
    """Gives the options' values, and speaks their language."""
    if unknown := sorted(options.keys() - OPTIONS[name].keys()):
        raise TypeError(f"{name}() got an unexpected keyword argument {unknown[0]!r}")
    with speaking(options["lang"] if options.get("lang") in LANGUAGES else "en"):
        yield parsed(OPTIONS[name], options)


def _answer(name: str, source: Source, options: Mapping[str, Any]) -> Report[Any]:
    with _asking(name, options) as values:
        return _report(source, command_of(name, values), values)


def _report(source: Source, command: Command[Any], values: Values) -> Report[Any]:
    # The keywords are named as the flags are, and the report is the one that the command prints.
    with naming_flags(), warnings.catch_warnings():
        warnings.filterwarnings("ignore", module=r"PIL\.")  # about details that no user can mend
        known, skipped = known_inputs(values["known"])
        file = values["legend"] and LegendFile.open(values["legend"])
        options, notes = knowing(options_of(values, file.legend if file else None), known, command.language)
        report = driver.run(as_input(source), command, options, values["debug"])
        if file:
            report = report.taught_to(file, options)
            notes += file.warnings(options.is_confirmed)
    if report.error:
        raise type(report.error)(report.sentence(str(report.error)))
    return replace(report, warnings=skipped + notes + report.warnings, known_inputs=known)
