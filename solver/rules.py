"""The rule checker. It shares no code with the solver, so that one cannot hide the other's fault."""

from collections.abc import Iterable

from solver.board import BLOCK, CLUES, OPEN, Board, Cell


def is_solution(board: Board, lamps: Iterable[Cell]) -> bool:
    """Whether the lamps stand on open cells and keep the three rules."""
    lamps = set(lamps)
    if not all(map(board.is_open, lamps)):
        return False

    # The rows in one string, with blocks all round them: a cell is an index, and no step leads off the board.
    width = board.width + 2
    cells = BLOCK * width + "".join(BLOCK + row + BLOCK for row in board.rows) + BLOCK * width
    steps = (-1, 1, -width, width)
    placed = {(r + 1) * width + (c + 1) for r, c in lamps}
    shone_on = _shone_on(cells, steps, placed)

    no_lamp_shines_on_another = placed.isdisjoint(shone_on)
    every_open_cell_is_lit = len(placed | shone_on) == cells.count(OPEN)
    every_clue_is_met = all(
        (at - 1 in placed) + (at + 1 in placed) + (at - width in placed) + (at + width in placed) == int(cell)
        for at, cell in enumerate(cells)
        if cell in CLUES
    )
    return no_lamp_shines_on_another and every_open_cell_is_lit and every_clue_is_met


def _shone_on(cells: str, steps: tuple[int, ...], lamps: set[int]) -> set[int]:
    """The open cells that light reaches from a lamp on another cell."""
    reached = set()
    for lamp in lamps:
        for step in steps:
            at = lamp + step
            while cells[at] == OPEN:
                reached.add(at)
                if at in lamps:  # its own light goes on from here
                    break
                at += step
    return reached
