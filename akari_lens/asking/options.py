"""Every option, defined once: it is a flag of the command, a keyword of the Python call and a query of the API."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, TypedDict, get_args

from akari_lens.asking import values
from akari_lens.asking.sources import Sources, each_of
from akari_lens.languages import LANGUAGES, N_, _
from solver.board import Cell
from solver.formats import TextFormat
from solver.search import DEFAULT_TIMEOUT
from solver.turns import Symmetry
from solver.tutor import Depth, Grade
from vision.drawing.figures import Paper, Style
from vision.errors import UsageError
from vision.options import Reader

Settings = Mapping[Cell, str | int] | Iterable[str]  # {(row, column): value} from 0, or "ROW,COL=VALUE" from 1
Size = tuple[int, int] | str
PathName = str | os.PathLike[str]
Values = dict[str, Any]  # of all a command's options, parsed


@dataclass(frozen=True)
class Option:
    """With no `metavar` and no `choices`, it is a flag."""

    help: str
    metavar: str | None = None
    parse: Callable[[Any], Any] = bool
    default: Any = None
    choices: tuple[str, ...] = ()
    is_repeated: bool = False

    @property
    def is_flag(self) -> bool:
        return not self.metavar and not self.choices

    def value_of(self, given: Any) -> Any:
        """What has no default is left out by None, False or an empty text. A title may be empty."""
        is_empty = given is None or given is False or (isinstance(given, str) and not given and self.parse is not str)
        if is_empty and self.default is None:
            return [] if self.is_repeated else None
        if self.is_repeated:
            has_cells = isinstance(given, Mapping) and self.parse is values.setting
            return list(map(self.parse, given.items() if has_cells else each_of(given)))
        if self.choices and given not in self.choices:
            sentence = _("there is no {value!r}; use one of {choices}")
            raise ValueError(sentence.format(value=given, choices=", ".join(self.choices)))
        return given if self.choices else self.parse(given)


def _choice(help: str, literal: object, default: str) -> Option:
    return Option(help, default=default, choices=get_args(literal))


def _cells(help: str) -> Option:
    return Option(help, N_("ROW,COL=VALUE"), values.setting, is_repeated=True)


LANGUAGE = Option(N_("The language of every sentence."), default="en", choices=LANGUAGES)
FORMAT = _choice(N_("The form to print."), TextFormat, "text")


class Reading(TypedDict, total=False):
    ocr: Annotated[Reader, _choice(N_("Who reads the digits."), Reader, "auto")]
    board: Annotated[int | None, Option(N_("Take only this board, counted in reading order."), "N", values.from_one)]
    set: Annotated[Settings | None, _cells(N_("Overrule a cell."))]
    tile: Annotated[Settings | None, _cells(N_("Overrule every cell that looks like this one."))]
    size: Annotated[Size | None, Option(N_("Overrule the grid's size."), N_("ROWSxCOLS"), values.size)]
    corners: Annotated[
        Sequence[float] | Sequence[Sequence[float]] | str | None,
        Option(N_("Say where the grid is."), "X,Y,X,Y,X,Y,X,Y", values.corners),
    ]
    accept: Annotated[bool, Option(N_("Take the best guess for every doubt that is left."))]
    legend: Annotated[
        PathName | None,
        Option(N_("The tiles that were taught; a confirmed board adds its own."), N_("FILE"), values.as_path),
    ]
    known: Annotated[
        Sources | None,
        Option(
            N_("The puzzles that the pictures are expected to show: a book, a text or a link."),
            N_("FILE"),
            lambda source: source,
            is_repeated=True,
        ),
    ]
    debug: Annotated[PathName | None, Option(N_("Write a numbered picture of each stage."), N_("DIR"), values.as_path)]
    timeout: Annotated[
        float, Option(N_("The solver's time for each board."), N_("SECONDS"), values.seconds, DEFAULT_TIMEOUT)
    ]
    lang: Annotated[str, LANGUAGE]


class Drawing(TypedDict, total=False):
    style: Annotated[Style, _choice(N_("Plain is for copying and black-and-white print."), Style, "glow")]
    crop: Annotated[bool, Option(N_("Write just the board, flat and upright."))]


class SolveOptions(Reading, Drawing, total=False):
    difficulty: Annotated[bool, Option(N_("Also grade each puzzle."))]


class ReadOptions(Reading, total=False):
    format: Annotated[TextFormat, FORMAT]
    marks: Annotated[bool, Option(N_("Keep the player's lamps and crosses."))]


class HintOptions(Reading, Drawing, total=False):
    steps: Annotated[int, Option(N_("Give this many steps."), "N", values.from_one, 1)]
    all: Annotated[bool, Option(N_("Give every step; a GIF animates them, and a PDF prints them."))]
    next_lamp: Annotated[bool, Option(N_("Give just the steps to one more lamp."))]
    crux: Annotated[bool, Option(N_("Give the next step that is not routine, and those that it rests on."))]
    depth: Annotated[Depth, _choice(N_("Where to look; also the idea; also the move."), Depth, "move")]


class CheckOptions(Reading, Drawing, total=False):
    pass


class BookOptions(Reading, total=False):
    key: Annotated[
        PathName | None, Option(N_("Write the key here, and leave it out of the book."), N_("FILE.pdf"), values.as_path)
    ]
    title: Annotated[str | None, Option(N_("The title; the book's file name by default."), N_("TEXT"), str)]
    paper: Annotated[Paper, _choice(N_("A4 by default."), Paper, "a4")]


class NewOptions(TypedDict, total=False):
    size: Annotated[Size, Option(N_("Up to 25x25; 7x7 by default."), N_("ROWSxCOLS"), values.size, (7, 7))]
    difficulty: Annotated[Grade, _choice(N_("Easy by default."), Grade, "easy")]
    symmetry: Annotated[Symmetry, _choice(N_("Of the blocks; a half turn by default."), Symmetry, "half")]
    count: Annotated[int, Option(N_("How many puzzles to make."), "N", values.from_one, 1)]
    seed: Annotated[int | None, Option(N_("The same seed gives the same puzzles."), "N", values.whole_number)]
    lang: Annotated[str, LANGUAGE]


def _table(keywords: type) -> dict[str, Option]:
    return {name: kind.__metadata__[0] for name, kind in keywords.__annotations__.items()}


OPTIONS = {
    "solve": _table(SolveOptions),
    "read": _table(ReadOptions),
    "hint": _table(HintOptions),
    "check": _table(CheckOptions),
    "book": _table(BookOptions),
    "new": _table(NewOptions),
}


def parsed(options: dict[str, Option], given: Mapping[str, Any]) -> Values:
    """The value of each option, given or not."""
    found = {}
    for name, option in options.items():
        try:
            found[name] = option.value_of(given.get(name, option.default))
        except ValueError as error:
            raise UsageError(_("the option {name} is not valid: {cause}").format(name=name, cause=error)) from None
    return found
