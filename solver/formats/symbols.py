"""What each form writes for a cell, as a table from its symbols to those of board text."""

from solver.board import BLOCK, CLUES, CROSS, LAMP, OPEN
from solver.language import N_

_CLUES = {clue: clue for clue in CLUES} | {"?": BLOCK}  # a clue that sets no count is a plain block

OPEN_SYMBOLS = "._-·□"
NAMES = {BLOCK: N_("block, wall, black"), LAMP: N_("lamp, bulb")}
WORDS = {word: symbol for symbol, words in NAMES.items() for word in words.split(", ")}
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
    | {"・": "·", "\N{CYRILLIC CAPITAL LETTER HA}": "X", "\N{CYRILLIC SMALL LETTER HA}": "x"}
    | dict.fromkeys("\u200b\u200e\u200f\u2060\ufe0f\u20e3", "")
)
