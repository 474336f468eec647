"""Sentences that point at cells. Each has two wordings: with coordinates, and for a screen that lights its cells."""

import re
from dataclasses import dataclass, field, replace
from typing import Literal

from solver.board import Board, Cell
from solver.language import N_, Nn_, _, ngettext
from solver.tutor.wording import either, listed, named

Template = str | tuple[str, str]  # from `N_` or `Nn_`
Run = list[Cell]  # adjacent cells of one row or column

# How cells are lit. A `place` could take the lamp that a `reason` needs; `other` is a second reason, with its places.
Role = Literal["reason", "place", "other", "other-place", "room", "supposed", "ruled-out", "trouble", "wrong", "target"]

# Each noun's wording with coordinates, and without.
NOUNS: dict[str, tuple[Template, Template]] = {
    "cell": (Nn_("{cells}", "{cells}"), Nn_("this cell", "these cells")),
    "same cell": (Nn_("it", "them"), Nn_("this cell", "these cells")),
    "dark cell": (N_("the dark cell at {cells}"), N_("this dark cell")),
    "other dark cell": (N_("the dark cell at {cells}"), N_("that dark cell")),
    "clue": (N_("the {clue} at {cells}"), N_("this {clue}")),
    "other clue": (N_("the {clue} at {cells}"), N_("that {clue}")),
    "choice": (N_("{either}"), N_("one of these cells")),
    "lit cell": (N_("a lit cell"), N_("a lit cell")),
    "lamp": (Nn_("the lamp at {cells}", "the lamps at {cells}"), Nn_("this lamp", "these lamps")),
    "same lamp": (N_("the one at {cells}"), N_("this one")),
    "cross": (N_("the cross at {cells}"), N_("this cross")),
    "mark": (Nn_("the mark at {cells}", "the marks at {cells}"), Nn_("this mark", "these marks")),
    "here": (N_("at {cells}"), N_("here")),
    "row": (N_("row {row}"), N_("this row")),
}


@dataclass(frozen=True)
class Phrase:
    text: str  # with coordinates
    words: str  # without
    role: Role | None = None
    cells: list[Cell] = field(default_factory=list)


@dataclass(frozen=True)
class Sentence:
    phrases: list[Phrase]
    lit: dict[Role, list[Cell]]  # the cells of its phrases, and any that are still to be kept in mind
    rooms: list[Run] = field(default_factory=list)  # each has room for one lamp
    rays: list[Run] = field(default_factory=list)  # of light that a lamp would give
    is_reminder: bool = False  # of a rule, which needs saying only once

    @property
    def text(self) -> str:
        return "".join(phrase.text for phrase in self.phrases)

    @property
    def words(self) -> str:
        return "".join(phrase.words for phrase in self.phrases)

    def lighting(
        self, lit: dict[Role, list[Cell]], rooms: list[Run] | None = None, rays: list[Run] | None = None
    ) -> "Sentence":
        """With these cells lit too."""
        both = {role: sorted({*lit.get(role, ()), *self.lit.get(role, ())}) for role in lit | self.lit}
        return replace(self, lit=both, rooms=rooms or [], rays=rays or [])


def say(template: Template, count: int = 1, **fields: Phrase | str | int) -> Sentence:
    """The sentence in the player's language, in the form that suits the count."""
    fields["count"] = count
    pieces = re.split(r"\{(\w+)\}", _translated(template, count))
    values = (fields[piece] if index % 2 else piece for index, piece in enumerate(pieces) if piece)
    first, *rest = (value if isinstance(value, Phrase) else Phrase(str(value), str(value)) for value in values)
    phrases = [replace(first, text=_capitalised(first.text), words=_capitalised(first.words)), *rest]
    lit: dict[Role, list[Cell]] = {}
    for phrase in phrases:
        if phrase.role:
            lit.setdefault(phrase.role, []).extend(phrase.cells)
    return Sentence(phrases, lit)


def point(role: Role, cells: list[Cell], noun: str = "cell", clue: str = "") -> Phrase:
    """A phrase for these cells. A move names every cell, however many."""
    names = listed(map(named, cells)) if role == "target" else named(cells)
    row = cells[0][0] + 1 if cells else 0
    text, words = (_translated(template, len(cells)) for template in NOUNS[noun])
    text = text.format(cells=names, either=either(cells), clue=clue, row=row)
    return Phrase(text, words.format(clue=clue), role, cells)


def need(role: Role, cell: Cell, board: Board) -> Phrase:
    """A phrase for a clue or a dark cell."""
    noun = "dark cell" if board.is_open(cell) else "clue"
    return point(role, [cell], f"other {noun}" if role == "other" else noun, board[cell])


def room(runs: list[Run]) -> Phrase:
    """A phrase for stretches, and for cells that are counted by themselves."""
    stretches = [run for run in runs if len(run) > 1]
    lone = [run[0] for run in runs if len(run) == 1]
    words = [ngettext("this stretch", "these stretches", len(stretches))] if stretches else []
    words += [point("room", lone).words] if lone else []
    text = listed([*map(_stretch, stretches), *(point("room", [cell]).text for cell in lone)])
    return Phrase(text, listed(words), "room", sorted({cell for run in runs for cell in run}))


def rays(board: Board, lamps: list[Cell], cells: list[Cell]) -> list[Run]:
    """From each lamp to each of the cells that it would light."""
    ends = (sorted((lamp, cell)) for lamp in lamps for cell in sorted(set(board.seen_from(lamp)).intersection(cells)))
    return [[(r, c) for r in range(a[0], b[0] + 1) for c in range(a[1], b[1] + 1)] for a, b in ends]


def _stretch(run: Run) -> str:
    top, left = run[0]
    bottom, right = run[-1]
    if top == bottom:
        return _("row {row} from column {first} to {last}").format(row=top + 1, first=left + 1, last=right + 1)
    return _("column {column} from row {first} to {last}").format(column=left + 1, first=top + 1, last=bottom + 1)


def _translated(template: Template, count: int) -> str:
    return _(template) if isinstance(template, str) else ngettext(*template, count)


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
