"""Names cells by their coordinates."""

from collections.abc import Iterable

from solver.board import Cell
from solver.language import _

MOST_NAMED = 8  # cells in one list


def named(cells: Cell | list[Cell]) -> str:
    if isinstance(cells, tuple):
        return _("row {row} column {column}").format(row=cells[0] + 1, column=cells[1] + 1)
    return abridged(list(map(named, cells)))


def abridged(names: list[str]) -> str:
    """The first few, and how many more there are."""
    more = _("{count} more").format(count=len(names) - MOST_NAMED)
    return listed([*names[:MOST_NAMED], more] if len(names) > MOST_NAMED else names)


def listed(parts: Iterable[str]) -> str:
    """As in "a, b and c". The comma is the language's to choose, since a cell's name may have one."""
    *others, last = list(parts) or [""]
    return _("{first} and {second}").format(first=_(", ").join(others), second=last) if others else last


def either(cells: list[Cell]) -> str:
    """As in "a, b or c"."""
    if len(cells) < 2:
        return named(cells)
    return _("{first} or {second}").format(first=_(", ").join(map(named, cells[:-1])), second=named(cells[-1]))
