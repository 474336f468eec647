"""Boards to and from text: typed tables, links, and other programs' files."""

from collections.abc import Callable

from solver.board import Board
from solver.formats.links import is_link, to_puzzlink, to_tatham
from solver.formats.pzprv3 import to_pzprv3
from solver.formats.reading import Parsed, parse, parse_board, parse_boards

WRITERS: dict[str, Callable[[Board], str]] = {
    "text": str,
    "puzzlink": to_puzzlink,
    "tatham": to_tatham,
    "pzprv3": to_pzprv3,
}
HOLDS_MARKS = frozenset({"text", "puzzlink", "pzprv3"})

__all__ = [
    "HOLDS_MARKS",
    "WRITERS",
    "Parsed",
    "is_link",
    "parse",
    "parse_board",
    "parse_boards",
    "to_puzzlink",
    "to_tatham",
]
