"""What each cell of a board shows, whatever the style."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from solver.board import Cell
from tools.generator.scene import HOLE

OPEN = ".*+"
STEPS = ((0, 1), (0, -1), (1, 0), (-1, 0))


class Piece(NamedTuple):
    role: str  # one of a style's surfaces, or "hole"
    signs: str = ""  # some of its signs, from the lowest up
    text: str = ""
    note: str = ""  # small print in a corner
    beams: str = ""  # "-", "|" or both
    distance: int = 0  # from the nearest lamp that lights it
    is_dark: bool = False  # on a chequered floor
    variant: int = 0  # which of its signs' pictures it has


@dataclass(frozen=True)
class Puzzle:
    pieces: list[list[Piece]]
    rows: list[str] | None = None  # of an Akari
    box: int = 0  # every so many lines, one is heavy, as in a sudoku


def seen_from(rows: list[str], r: int, c: int) -> Iterator[Cell]:
    for down, across in STEPS:
        y = r + down
        x = c + across
        while 0 <= y < len(rows) and 0 <= x < len(rows[0]) and rows[y][x] in OPEN:
            yield y, x
            y = y + down
            x = x + across


def akari(rng: Random, rows: list[str]) -> Puzzle:
    lamps = [(r, c) for r, row in enumerate(rows) for c, value in enumerate(row) if value == "*"]
    line = rng.randrange(len(rows)) if rng.random() < 0.04 else None  # a figure may show the light along one line only
    sources: dict[Cell, list[Cell]] = {}
    for lamp in lamps:
        for cell in seen_from(rows, *lamp):
            sources.setdefault(cell, []).append(lamp)

    def piece(r: int, c: int) -> Piece:
        value = rows[r][c]
        seen = sources.get((r, c), [])
        if value == "*":
            role = "clash" if seen else "lamp"
            return Piece(role, role, beams="-|")
        if value in OPEN:
            seen = seen if line in (None, r, c) else []
            beams = "".join(sorted({"-" if y == r else "|" for y, _ in seen}))
            role = "lit-wrongly" if len(seen) > len(beams) else ("floor", "lit", "lit-twice")[len(beams)]
            distance = min((min(abs(r - y) + abs(c - x), 4) for y, x in seen), default=0)
            return Piece(role, "cross" if value == "+" else role, beams=beams, distance=distance)
        if value in ("#", HOLE):
            return Piece("block", "block") if value == "#" else Piece("hole")
        wanting = int(value) - sum((r + y, c + x) in lamps for y, x in STEPS) if value.isdigit() else 1
        return Piece("clue" if wanting > 0 else "over" if wanting else "met", "under-clue badge", value)

    return Puzzle([[piece(r, c) for c in range(len(rows[0]))] for r in range(len(rows))], rows)
