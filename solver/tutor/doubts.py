"""What can be reasoned from on a board whose doubtful cells may be anything: open, lamps, blocks or clues."""

from collections.abc import Collection, Iterable, Iterator
from itertools import product

from solver.board import BLOCK, OPEN, Board, Cell

MOST_SEARCHED = 6  # doubtful cells, since each doubles the boards to search


class DoubtError(Exception):
    """No further step holds whatever the doubtful cells are."""


def blocked(board: Board, doubtful: Iterable[Cell]) -> Board:
    """With plain blocks there. What a lamp lights on this board, it lights on any."""
    return board.changed(dict.fromkeys(doubtful, BLOCK))


def opened(board: Board, doubtful: Iterable[Cell]) -> Board:
    """With open cells there. What a lamp does not light on this board, it lights on none."""
    return board.changed({cell: OPEN for cell in doubtful if not board.is_open(cell)})


def lit_cells(board: Board, blocks: Iterable[Cell] = ()) -> set[Cell]:
    """With those of these blocks that would be lit if they were open."""
    in_light = {cell for cell in blocks if board.lamps.intersection(board.seen_from(cell))}
    return in_light.union(board.lamps, *map(board.seen_from, board.lamps))


def unsure_needs(board: Board, doubtful: Collection[Cell]) -> set[Cell]:
    """The clues and dark cells that a lamp in a doubtful cell, or beyond one, could serve.

    Such a clue still allows no more than its number. But neither is known to need a lamp in the cells that are sure.
    """
    closed = blocked(board, doubtful)
    wide = opened(closed, doubtful)
    lit = lit_cells(closed, doubtful)
    may_hold = {*wide.open_cells()} - closed.crosses - (lit - closed.lamps)
    in_line = {seen for cell in doubtful for seen in wide.seen_from(cell) if closed.is_open(seen)}
    dark = {cell for cell in in_line - lit if may_hold & ({*wide.seen_from(cell)} - {*closed.seen_from(cell)})}
    return dark | {clue for clue in closed.clues() if may_hold.intersection(wide.sides(clue), doubtful)}


def versions(board: Board, doubtful: Collection[Cell]) -> Iterator[Board]:
    """Boards that between them have every solution that it could have. A clue only takes solutions from a block."""
    if len(doubtful) > MOST_SEARCHED:
        raise DoubtError
    for values in product((OPEN, BLOCK), repeat=len(doubtful)):
        yield board.changed(dict(zip(doubtful, values, strict=True)))
