"""Where a player stands: the lamps, the light, and the places where a lamp may still go."""

from collections.abc import Collection, Iterable
from itertools import groupby

from solver.board import Board, Cell


class Position:
    """Starts from the board's own marks, which must break no rule."""

    def __init__(self, board: Board, unsure: Collection[Cell] = ()) -> None:
        self.unsure = unsure  # clues and dark cells that may get their lamp from elsewhere, and so need none here
        self.clues = board.clues()
        self.sides = {clue: board.sides(clue) for clue in self.clues}
        self.segments = segments(board)
        self.segments_of: dict[Cell, list[int]] = {
            cell: [] for cell in board.open_cells()
        }  # its row's, then its column's
        self.clues_beside: dict[Cell, list[Cell]] = {cell: [] for cell in self.segments_of}
        for index, segment in enumerate(self.segments):
            for cell in segment:
                self.segments_of[cell].append(index)
        for clue, sides in self.sides.items():
            for side in sides:
                self.clues_beside[side].append(clue)
        self.lamps: set[Cell] = set()
        self.places = set(self.segments_of)
        self._places_in = [set(segment) for segment in self.segments]
        self._lit_segments: set[int] = set()
        self.mark(sorted(board.lamps), sorted(board.crosses))

    def is_dark(self, cell: Cell) -> bool:
        return self._lit_segments.isdisjoint(self.segments_of[cell])

    def dark_cells(self) -> list[Cell]:
        return list(filter(self.is_dark, self.segments_of))

    def sight(self, cell: Cell) -> list[Cell]:
        """The cells in line with this one, itself among them."""
        row, column = self.segments_of[cell]
        return self.segments[row] + self.segments[column]

    def places_in_line(self, cell: Cell) -> tuple[set[Cell], set[Cell]]:
        """Along its row, and along its column."""
        row, column = self.segments_of[cell]
        return self._places_in[row], self._places_in[column]

    def places_in(self, segment: int) -> set[Cell]:
        return self._places_in[segment]

    def reach(self, subject: Cell) -> list[Cell]:
        """The cells where a lamp would count for this clue, or light this cell."""
        return self.sides[subject] if subject in self.clues else self.sight(subject)

    def needs_at(self, cells: Iterable[Cell], most_places: int) -> set[Cell]:
        """The clues beside these cells, and the dark cells in line with them that have few places left."""
        needs = set[Cell]()
        lines = set[int]()
        for cell in cells:
            needs.update(self.clues_beside[cell])
            lines.update(self.segments_of[cell])
        for line in lines - self._lit_segments:
            if len(self._places_in[line]) <= most_places:
                needs.update(filter(self.is_dark, self.segments[line]))
        return needs

    def lamps_beside(self, clue: Cell) -> list[Cell]:
        return [side for side in self.sides[clue] if side in self.lamps]

    def lacking(self, clue: Cell) -> int:
        """How many more lamps it needs."""
        return self.clues[clue] - len(self.lamps_beside(clue))

    def places_beside(self, clue: Cell) -> list[Cell]:
        return [side for side in self.sides[clue] if side in self.places]

    def touched_by(self, cells: list[Cell]) -> list[Cell]:
        """The clues and dark cells to look at again once these cells are no longer places."""
        unlit = {index for cell in cells for index in self.segments_of[cell]} - self._lit_segments
        clues = {clue for cell in cells for clue in self.clues_beside[cell]}
        # A segment with three places left has nothing to say yet.
        dark = {cell for index in unlit if len(self._places_in[index]) < 3 for cell in self.segments[index]}
        return sorted(clues) + sorted(filter(self.is_dark, dark))

    def mark(self, lamps: list[Cell], crosses: list[Cell]) -> list[Cell]:
        """Make the marks, and give the places that are lost by it."""
        lost = self.places.intersection(crosses)
        for lamp in lamps:
            self.lamps.add(lamp)
            self._lit_segments.update(self.segments_of[lamp])
            lost.update(*self.places_in_line(lamp))
        self.places -= lost
        for cell in lost:
            for index in self.segments_of[cell]:
                self._places_in[index].remove(cell)
        return sorted(lost)

    def unmark(self, lamps: list[Cell], lost: list[Cell]) -> None:
        for lamp in lamps:
            self.lamps.remove(lamp)
            self._lit_segments.difference_update(self.segments_of[lamp])
        self.places.update(lost)
        for cell in lost:
            for index in self.segments_of[cell]:
                self._places_in[index].add(cell)


def segments(board: Board) -> list[list[Cell]]:
    """Each run of open cells: those along rows, then those along columns."""
    rows = [[(r, c) for c in range(board.width)] for r in range(board.height)]
    return [
        list(run)
        for line in (*rows, *zip(*rows, strict=True))
        for is_open, run in groupby(line, board.is_open)
        if is_open
    ]
