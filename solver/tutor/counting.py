"""One counting argument, of which most of the patterns that players know are cases.

A need is a clue that lacks lamps, or a dark cell. A holder is a set of places with room for only so many lamps: a
segment has room for one, and a clue's sides for as many as it lacks. Take some needs that no one lamp can serve twice,
and holders that take in all their places. If the holders have just as much room as the needs want, each is filled by
those needs' lamps. If they have room for one more, no other lamp may use up room in two of them.
"""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from solver.board import Cell
from solver.tutor.deductions import Deduction
from solver.tutor.position import Position

MOST_PLACES = 4  # of a dark cell; with more, a person does not see it as a need


class Need(NamedTuple):
    cell: Cell
    lamps: int
    places: frozenset[Cell]


def by_counting(position: Position, subject: Cell) -> Deduction | None:
    """The count with this need in it that gives most. A lamp is worth more than any crosses."""
    found = counts(position, subject)
    return max(found, key=lambda each: (len(each.lamps), each.kind != "one-to-spare", len(each.crosses)), default=None)


def counts(position: Position, subject: Cell) -> list[Deduction]:
    need = None if subject in position.unsure else _need(position, subject)
    return [*_beside_a_clue(position, need), *_against_a_rival(position, need)] if need else []


def _need(position: Position, cell: Cell) -> Need | None:
    if cell in position.clues:
        lamps = position.lacking(cell)
        return Need(cell, lamps, frozenset(position.places_beside(cell))) if lamps else None
    in_row, in_column = position.places_in_line(cell)
    is_near = len(in_row) + len(in_column) <= MOST_PLACES + 1 and len(in_row | in_column) <= MOST_PLACES
    return Need(cell, 1, frozenset(in_row | in_column)) if is_near and position.is_dark(cell) else None


def _beside_a_clue(position: Position, need: Need) -> Iterator[Deduction]:
    """One need, some of whose places are the sides of another clue."""
    for clue in sorted({clue for place in need.places for clue in position.clues_beside[place]} - {need.cell}):
        holder = _need(position, clue)
        if holder:
            own = need.places - holder.places
            shared = need.places & holder.places
            if holder.lamps + len(own) == need.lamps and (own or holder.places - shared):
                crosses = sorted(holder.places - shared)
                kind = "shared-sides" if need.cell in position.clues else "lit-from-a-side"
                wanted = need.lamps, holder.lamps
                yield Deduction(kind, need.cell, sorted(own), crosses, sorted(shared), clue, wanted=wanted)


def _against_a_rival(position: Position, need: Need) -> Iterator[Deduction]:
    """Two needs with no place in common, which compete for the same segments."""
    segments = _segments(position, need.places)
    in_line = {place for segment in segments for place in position.places_in(segment)} - need.places
    for cell in sorted(position.needs_at(in_line, MOST_PLACES) - {need.cell}):
        rival = _need(position, cell)
        if not rival or cell in position.unsure or rival.places & need.places:
            continue
        shared = segments & _segments(position, rival.places)
        if _spare(position, need) + _spare(position, rival) - len(shared) > 1:
            continue
        places = need.places | rival.places
        wanted = need.lamps + rival.lamps
        for holders in _covers(position, sorted(places), wanted + 1):
            lamps, crosses = _consequences(position, places, holders, is_full=len(holders) == wanted)
            if shared.intersection(holders) and (lamps or crosses):
                kind = "shared-lines" if len(holders) == wanted else "one-to-spare"
                lines, lone = _room(position, places, holders)
                each_wants = need.lamps, rival.lamps
                yield Deduction(kind, need.cell, lamps, crosses, sorted(places), cell, lines, lone, each_wants)


def _room(position: Position, places: frozenset[Cell], holders: list[int]) -> tuple[list[list[Cell]], list[Cell]]:
    """The holders as a person counts them: a stretch that has several of the places, or else its one place."""
    inside = {segment: position.places_in(segment) & places for segment in holders}
    lines = [position.segments[segment] for segment in holders if len(inside[segment]) > 1]
    return sorted(lines), sorted(place for group in inside.values() if len(group) == 1 for place in group)


def _segments(position: Position, places: frozenset[Cell]) -> set[int]:
    return {segment for place in places for segment in position.segments_of[place]}


def _spare(position: Position, need: Need) -> int:
    """How many more lamps its places have room for than it wants."""
    if need.cell in position.clues:
        return len(need.places) - need.lamps
    return sum(bool(line - {need.cell}) for line in position.places_in_line(need.cell)) - 1


def _covers(position: Position, places: list[Cell], most: int) -> Iterator[list[int]]:
    """Ways to take in all the places with at most so many segments."""
    if not places:
        yield []
    elif most:
        for segment in position.segments_of[places[0]]:
            left = [place for place in places if segment not in position.segments_of[place]]
            yield from ([segment, *others] for others in _covers(position, left, most - 1))


def _consequences(
    position: Position, places: frozenset[Cell], holders: list[int], is_full: bool
) -> tuple[list[Cell], list[Cell]]:
    """The lamps and the crosses that follow."""
    held = Counter(place for segment in holders for place in position.places_in(segment))
    if not is_full:
        return [], sorted(place for place, times in held.items() if times == 2 and place not in places)
    inside = [position.places_in(segment) & places for segment in holders]
    lamps = sorted({place for group in inside if len(group) == 1 for place in group})
    lit = {place for lamp in lamps for line in position.places_in_line(lamp) for place in line}
    return lamps, sorted(
        place for place, times in held.items() if (times == 2 or place not in places) and place not in lit
    )
