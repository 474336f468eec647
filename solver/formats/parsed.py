"""What reading a text gives, and the lines by which a saved board keeps its doubt."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from solver.board import Board, Cell
from solver.language import _

# The signs, the cells and the size are the same in every language.
DOUBT_LINE = re.compile(r'[\s"]*\?([?*]) +[^\W\d_]{2}')


class Doubt(NamedTuple):
    """What was not read surely in the picture that a text was saved from."""

    is_uncertain: bool = False  # the puzzle itself
    cells: tuple[Cell, ...] = ()
    has_size: bool = False
    marks: tuple[Cell, ...] = ()

    def lines(self, board: Board) -> list[str]:
        places = (
            _named(self.cells) + [_("the size {size}").format(size=f"{board.height}x{board.width}")] * self.has_size
        )
        puzzle = _("Not sure of {places}. Compare with the picture, mend the rows, and delete this line.")
        marks = _("Not sure of the marks at {places}. Compare with the picture, mend them, and delete this line.")
        lines = ["?? " + puzzle.format(places=", ".join(places) or _("this board"))] * self.is_uncertain
        return lines + ["?* " + marks.format(places=", ".join(_named(self.marks)))] * bool(self.marks)

    def and_line(self, text: str, board: Board) -> "Doubt":
        """This doubt with that of a `DOUBT_LINE` added, less any cell that the board no longer has."""
        named = ((int(r) - 1, int(c) - 1) for r, c in re.findall(r"\br([0-9]{1,3})c([0-9]{1,3})\b", text))
        cells = tuple((r, c) for r, c in named if 0 <= r < board.height and 0 <= c < board.width)
        if text.lstrip(' \t"').startswith("?*"):
            return self._replace(marks=tuple(filter(board.is_open, cells)))
        return self._replace(is_uncertain=True, cells=cells, has_size=bool(re.search("[0-9]x[0-9]", text)))


@dataclass(frozen=True)
class Parsed:
    boards: list[Board]  # at least one
    warnings: list[str] = field(default_factory=list)  # lower-case clauses with no final stop
    titles: dict[int, str] = field(default_factory=dict)  # the line above a board, by the board's number from 1
    doubts: dict[int, Doubt] = field(default_factory=dict)  # by the same numbers


def _named(cells: tuple[Cell, ...]) -> list[str]:
    return [f"r{r + 1}c{c + 1}" for r, c in cells]
