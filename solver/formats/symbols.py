"""What each form writes for a cell, as a table from its symbols to those of board text."""

from solver.board import BLOCK, CLUES, CROSS, LAMP, OPEN

_CLUES = {clue: clue for clue in CLUES} | {"?": BLOCK}  # a clue that sets no count is a plain block

OPEN_SYMBOLS = "._-·□"
WORDS = {"block": BLOCK, "wall": BLOCK, "black": BLOCK, "lamp": LAMP, "bulb": LAMP}
TYPED = _CLUES | dict.fromkeys(OPEN_SYMBOLS, OPEN) | dict.fromkeys("#XxBb■█", BLOCK) | {"*": LAMP, "+": CROSS}
JANKO = TYPED | {"o": LAMP}
PZPRV3 = _CLUES | {".": OPEN, "-": BLOCK, "#": LAMP, "+": CROSS}
KANPEN = _CLUES | {".": OPEN, "5": BLOCK}
