"""What each form writes for a cell, as a table from its symbols to those of board text."""

import re
from collections.abc import Iterable
from gettext import NullTranslations

from solver.board import BLOCK, CLUES, CROSS, LAMP, OPEN
from solver.language import N_

_CLUES = {clue: clue for clue in CLUES} | {"?": BLOCK}  # a clue that sets no count is a plain block
_NAMES = {BLOCK: N_("block, wall, black"), LAMP: N_("lamp, bulb")}
_AXES = N_("row {number}"), N_("column {number}")

OPEN_SYMBOLS = frozenset("._-·□")
TYPED = _CLUES | dict.fromkeys(OPEN_SYMBOLS, OPEN) | dict.fromkeys("#XxBb■█", BLOCK) | {"*": LAMP, "+": CROSS}
JANKO = TYPED | {"o": LAMP}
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
