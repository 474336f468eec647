"""Boards to and from text: typed tables, links, and other programs' files."""

from collections.abc import Callable
from typing import Literal

from solver.board import Board
from solver.formats.lines import SAVED_TITLE
from solver.formats.links import is_link
from solver.formats.parsed import Doubt, Parsed
from solver.formats.pzprjs import to_puzzlink, to_puzzlink_with_marks, to_pzprv3
from solver.formats.reading import parse, parse_board
from solver.formats.tatham import to_tatham
from solver.formats.typed import to_text

TextFormat = Literal["text", "puzzlink", "tatham", "pzprv3"]
WRITERS: dict[TextFormat, Callable[[Board], str]] = {
    "text": to_text,
    "puzzlink": to_puzzlink_with_marks,
    "tatham": to_tatham,
    "pzprv3": to_pzprv3,
}
HOLDS_MARKS = frozenset({"text", "puzzlink", "pzprv3"})

__all__ = [
    "HOLDS_MARKS",
    "SAVED_TITLE",
    "WRITERS",
    "Doubt",
    "Parsed",
    "TextFormat",
    "is_link",
    "parse",
    "parse_board",
    "to_puzzlink",
    "to_tatham",
]
