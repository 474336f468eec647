"""The rules that a person reasons by. Each looks at one clue or one dark cell: its subject."""

from collections.abc import Callable
from dataclasses import dataclass, field

from solver.board import Cell
from solver.tutor.position import Position


@dataclass(frozen=True)
class Deduction:
    kind: str  # its key in the tables of reasons
    subject: Cell
    lamps: list[Cell] = field(default_factory=list)
    crosses: list[Cell] = field(default_factory=list)
    witnesses: list[Cell] = field(default_factory=list)  # the other cells that the reason names
    partner: Cell | None = None  # the second clue or dark cell, in a count
    lines: list[list[Cell]] = field(default_factory=list)  # the segments that hold several of their places
    lone: list[Cell] = field(default_factory=list)  # the places that are counted by themselves
    wanted: tuple[int, int] = (0, 0)  # the lamps that each of the two still needs


Rule = Callable[[Position, Cell], Deduction | None]


def clue_is_met(position: Position, clue: Cell) -> Deduction | None:
    places = position.places_beside(clue) if clue in position.clues else []
    if places:
        lamps = position.lamps_beside(clue)
        if len(lamps) == position.clues[clue]:
            return Deduction("met" if lamps else "zero", clue, crosses=places, witnesses=lamps)
    return None


def clue_needs_every_side(position: Position, clue: Cell) -> Deduction | None:
    places = position.places_beside(clue) if clue in position.clues else []
    if places and len(places) == position.lacking(clue) and clue not in position.unsure:
        return Deduction("needs-more" if position.lamps_beside(clue) else "needs-all", clue, lamps=places)
    return None


def only_one_place(position: Position, cell: Cell) -> Deduction | None:
    if cell in position.clues or cell in position.unsure or not position.is_dark(cell):
        return None
    in_row, in_column = position.places_in_line(cell)
    if len(in_row) > 1 or len(in_column) > 1:
        return None
    places = in_row | in_column
    if len(places) != 1:
        return None
    return Deduction("only-itself" if cell in places else "only-place", cell, lamps=list(places))


def lit_either_way(position: Position, subject: Cell) -> Deduction | None:
    """Of two places one must take a lamp, so the cell that both would light takes none."""
    if subject in position.unsure:
        return None
    if subject in position.clues:
        places = position.places_beside(subject)
        if len(places) != position.lacking(subject) + 1:
            return None
        kind = "either-side" if len(places) == 2 else "diagonals"
        pairs = [(a, b) for a in places if a[0] == subject[0] for b in places if b[1] == subject[1]]
    else:
        in_row, in_column = position.places_in_line(subject)
        if subject in position.places or not position.is_dark(subject) or not len(in_row) == len(in_column) == 1:
            return None
        places = [*in_row, *in_column]
        kind = "either-place"
        pairs = [(places[0], places[1])]
    corners = [corner for a, b in pairs for corner in position.places_in_line(a)[1] & position.places_in_line(b)[0]]
    return Deduction(kind, subject, crosses=sorted(corners), witnesses=places) if corners else None


def contradiction(position: Position, subject: Cell) -> Deduction | None:
    if subject in position.clues:
        wanted = position.lacking(subject)
        if wanted < 0:
            return Deduction("too-many", subject, witnesses=position.lamps_beside(subject))
        is_short = wanted > len(position.places_beside(subject))
        return Deduction("too-few", subject) if is_short and subject not in position.unsure else None
    is_hopeless = position.is_dark(subject) and not any(position.places_in_line(subject))
    return Deduction("stays-dark", subject) if is_hopeless and subject not in position.unsure else None


# In order of ease. Rule 3, that a lit cell takes no lamp, is silent: a lit cell is simply no place.
RULES: dict[int, Rule] = {1: clue_is_met, 2: clue_needs_every_side, 4: only_one_place, 5: lit_either_way}
