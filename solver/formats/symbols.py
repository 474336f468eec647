"""What each form writes for a cell, as a table from its symbols to those of board text; and for a label."""

import re
from collections.abc import Iterable
from gettext import NullTranslations
from itertools import pairwise, takewhile

from solver.board import BLOCK, CLUES, CROSS, LAMP, OPEN
from solver.language import N_

_CLUES = {clue: clue for clue in CLUES} | {"?": BLOCK}  # a clue that sets no count is a plain block
_NAMES = {BLOCK: N_("block, wall, black"), LAMP: N_("lamp, bulb")}
_AXES = N_("row {number}"), N_("column {number}")
_LABEL = re.compile(r"(?:[^\W\d_]*+ *+([0-9]{1,3})(?:-[^\W\d_]+)?|([A-Za-z]))[.:)]?")

OPEN_SYMBOLS = frozenset("._-·□")
TYPED = (
    _CLUES | dict.fromkeys(OPEN_SYMBOLS, OPEN) | dict.fromkeys("#XxBb■█", BLOCK) | {"*": LAMP, "o": LAMP, "+": CROSS}
)
PZPRV3 = _CLUES | {".": OPEN, "-": BLOCK, "#": LAMP, "+": CROSS}
KANPEN = _CLUES | {".": OPEN, "5": BLOCK}

# What other keyboards, emoji and drawn tables have for these symbols, and the invisible marks that come with them.
LOOK_ALIKES = str.maketrans(
    dict.fromkeys("\N{EN DASH}\N{MINUS SIGN}─━═", "-")
    | dict.fromkeys("│┃║", "|")
    | dict.fromkeys("┌┬┐├┼┤└┴┘┏┳┓┣╋┫┗┻┛╔╦╗╠╬╣╚╩╝", "+")
    | dict.fromkeys("⬜◻", "□")
    | dict.fromkeys("⬛◼", "■")
    | dict.fromkeys("“”", '"')
    | {"・": "·", "💡": "*", "\N{CYRILLIC CAPITAL LETTER HA}": "X", "\N{CYRILLIC SMALL LETTER HA}": "x"}
    | dict.fromkeys("\u200b\u200e\u200f\u2060\ufe0f\u20e3", "")
)


class Vocabulary:
    """The words that a table may hold, in English and in the language of each catalogue."""

    def __init__(self, catalogues: Iterable[NullTranslations]) -> None:
        self.cells: dict[str, str] = {}
        axes = ["col"]
        for catalogue in (NullTranslations(), *catalogues):
            for symbol, names in _NAMES.items():
                self.cells |= dict.fromkeys(catalogue.gettext(names).split(", "), symbol)
            axes += (re.escape(catalogue.gettext(axis).format(number="").strip(" -.")) for axis in _AXES)
        axis = "|".join(axes)
        self.label = re.compile(rf"(?:(?:{axis}) *[0-9]+|[0-9]+-(?:{axis}))[.:)]?", re.IGNORECASE)
        self.spaced_field = re.compile(rf'{self.label.pattern}(?!\S)|[^\s"]+', re.IGNORECASE)


def column_labels(fields: list[str]) -> list[str]:
    """The labels, if the fields are nothing else but a caption in the corner, such as `r/c`."""
    filled = [field for field in fields if field]
    if counts(filled):
        return filled
    return filled[1:] if filled and filled[0] not in TYPED and counts(filled[1:]) else []


def counts(texts: list[str]) -> bool:
    """Whether they count up or down, as clues cannot along a puzzle's edge: a 2 there would have one open side."""
    labels = list(takewhile(bool, map(_LABEL.fullmatch, texts)))
    values = [int(label[1]) if label[1] else ord(label[2]) for label in labels if label]
    return len(values) == len(texts) and {after - before for before, after in pairwise(values)} in ({1}, {-1})
