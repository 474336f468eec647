"""Propagation and probing over the whole board at once.

A set of cells is one integer, a bit for each cell, row after row with a wall between rows. Shifting by 1 moves
every cell sideways and shifting by `stride` moves it up or down, so a rule costs the same few operations for all cells.
"""

from collections.abc import Iterator
from typing import NamedTuple

from solver.board import CLUES, OPEN, Board, Cell

_AS_BITS = {symbol: bytes(b"01"[byte == ord(symbol)] for byte in range(256)) for symbol in OPEN + CLUES}

Leaps = list[tuple[int, int]]  # a distance, and the cells with a clear line that long ahead of them


class State(NamedTuple):
    lamps: int
    places: int  # where a lamp may still go
    dark: int


class Propagator:
    """A board's structure, computed once, and the rules that work on it. None stands for a contradiction."""

    def __init__(self, board: Board) -> None:
        self.stride = board.width + 1
        self.text = "#" * self.stride + "#".join(board.rows) + "#" * (self.stride + 1)
        backwards = self.text.encode()[::-1]
        self.open, *self.clues = [int(backwards.translate(table), 2) for table in _AS_BITS.values()]
        self.any_clue = sum(self.clues)
        self.along_rows = self._leaps(1)
        self.along_columns = self._leaps(self.stride)

    def cells(self, bits: int) -> list[Cell]:
        return [divmod(index - self.stride, self.stride) for index in indexes(bits)]

    def start(self) -> State | None:
        return self.propagate(0, self.open, self.open, 0)

    def propagate(self, lamps: int, places: int, dark: int, new: int) -> State | None:
        """Add the `new` lamps, then apply the rules until none has more to give. Cheap rules run first."""
        while True:
            if new:
                lit = _spread(new, self.along_rows, 1) | _spread(new, self.along_columns, self.stride)
                if new & lit:
                    return None
                lit |= new
                lamps = lamps | new
                places = places & ~lit
                dark = dark & ~lit
            counted = self._count_clues(lamps, places)
            if counted is None:
                return None
            new, crosses = counted
            if new & crosses:
                return None
            places &= ~crosses
            if not new and not crosses:
                only = self._only_places(places, dark)
                if not only:
                    return None if only is None else State(lamps, places, dark)
                new = only

    def _count_clues(self, lamps: int, places: int) -> tuple[int, int] | None:
        """The lamps and crosses that the clues force."""
        stride = self.stride
        zero, one, two, three, four = self.clues
        has1, has2, has3, has4 = _at_least(lamps, stride)
        may1, may2, may3, may4 = _at_least(lamps | places, stride)
        too_many = zero & has1 | one & has2 | two & has3 | three & has4
        if too_many or zero | one & may1 | two & may2 | three & may3 | four & may4 != self.any_clue:
            return None
        met = zero | one & has1 | two & has2 | three & has3
        roomy = one & may2 | two & may3 | three & may4
        needs_all = self.any_clue ^ (zero | roomy)
        new = places & (needs_all << 1 | needs_all >> 1 | needs_all << stride | needs_all >> stride)
        crosses = met << 1 | met >> 1 | met << stride | met >> stride
        # A lamp at a clue's corner takes two of its sides away, which is one too many for these.
        one_spare = roomy ^ (one & may3 | two & may4)
        above = one_spare & places << stride
        below = one_spare & places >> stride
        crosses |= ((above << 1 | above >> 1) & places) >> stride | ((below << 1 | below >> 1) & places) << stride
        return new, crosses & places

    def _only_places(self, places: int, dark: int) -> int | None:
        """The places that alone can light some dark cell."""
        in_row = _spread(places, self.along_rows, 1)
        in_column = _spread(places, self.along_columns, self.stride)
        crossed = dark ^ places
        if crossed & ~(in_row | in_column):
            return None
        only = places & ~(in_row | in_column)
        needs_row = crossed & ~in_column
        if needs_row:
            only |= places & ~in_row & _spread(needs_row, self.along_rows, 1)
        needs_column = crossed & ~in_row
        if needs_column:
            only |= places & ~in_column & _spread(needs_column, self.along_columns, self.stride)
        return only

    def _leaps(self, step: int) -> Leaps:
        leaps = []
        clear = self.open & self.open >> step
        while clear:
            leaps.append((step, clear))
            clear &= clear >> step
            step *= 2
        return leaps


def _spread(cells: int, leaps: Leaps, step: int) -> int:
    """The cells that share a segment with another of `cells`. The reach doubles with each leap."""
    if not leaps:
        return 0
    clear = leaps[0][1]
    ahead = (cells & clear) << step
    behind = cells >> step & clear
    for distance, clear in leaps:
        ahead |= (ahead & clear) << distance
        behind |= behind >> distance & clear
    return ahead | behind


def _at_least(cells: int, stride: int) -> tuple[int, int, int, int]:
    """The cells that touch at least one, two, three and four of `cells`."""
    left = cells << 1
    right = cells >> 1
    above = cells << stride
    below = cells >> stride
    beside = left | right
    both_beside = left & right
    upright = above | below
    both_upright = above & below
    return (
        beside | upright,
        both_beside | both_upright | beside & upright,
        both_beside & upright | both_upright & beside,
        both_beside & both_upright,
    )


def indexes(bits: int) -> Iterator[int]:
    index = -1
    for gap in bin(bits)[:1:-1].split("1")[:-1]:
        index += len(gap) + 1
        yield index
