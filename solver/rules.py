"""The rule checker. It shares no code with the solver, so that one cannot hide the other's fault."""

import re
from collections.abc import Iterable

from solver.board import Board, Cell

_TWO_LAMPS_IN_LINE = re.compile(r"\*\.*\*")
_CLUE = re.compile("[0-4]")
_SEGMENT_WITH_NO_LAMP = re.compile(r"(?<=[^.*])\.+(?![.*])")


def is_solution(board: Board, lamps: Iterable[Cell]) -> bool:
    """Whether the lamps light every open cell, shine on no lamp, and meet every clue."""
    height, width = board.height + 2, board.width + 2
    cells = list("#" * (width + 1) + "##".join(board.rows) + "#" * (width + 1))
    for r, c in lamps:
        if not board.is_open((r, c)):
            return False
        cells[(r + 1) * width + c + 1] = "*"
    by_rows = "".join(cells)
    by_columns = _transposed(by_rows, width)
    if _TWO_LAMPS_IN_LINE.search(by_rows) or _TWO_LAMPS_IN_LINE.search(by_columns):
        return False
    for clue in _CLUE.finditer(by_rows):
        at = clue.start()
        if (cells[at - 1] + cells[at + 1] + cells[at - width] + cells[at + width]).count("*") != int(clue[0]):
            return False
    unlit_along_rows = (segment.span() for segment in _SEGMENT_WITH_NO_LAMP.finditer(by_rows))
    unlit_along_columns = _transposed(_SEGMENT_WITH_NO_LAMP.sub(lambda run: "?" * len(run[0]), by_columns), height)
    return not any("?" in unlit_along_columns[start:end] for start, end in unlit_along_rows)


def _transposed(text: str, width: int) -> str:
    return "".join([text[column::width] for column in range(width)])
