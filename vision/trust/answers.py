"""Takes the user's word on some cells, and on the doubtful cells that look like them."""

from collections.abc import Callable
from dataclasses import replace

from solver import solve
from solver.board import Cell
from vision.cells.reading import Reading
from vision.trust.found import Found
from vision.trust.verdict import Verdict


def answered(readings: list[Reading], settings: dict[Cell, str], decide: Callable[[list[Reading]], Verdict]) -> Verdict:
    """The cells are counted on the first reading. A look that is not in doubt keeps its value in its other cells."""
    counted_on = readings[0].lattice
    answers = {tuple(cells): {settings[cell] for cell in cells if cell in settings} for cells in readings[0].by_look()}
    spoken_for = {cells: values.pop() for cells, values in answers.items() if len(values) == 1}
    told, doubted = dict(settings), set(decide(readings).found.doubtful)
    while True:
        for cells in [cells for cells in spoken_for if doubted.intersection(cells)]:
            told |= dict.fromkeys(cells, spoken_for.pop(cells))
        verdict = decide([reading.overruled(told, counted_on) for reading in readings])
        doubted = set(verdict.found.doubtful)
        if not any(doubted.intersection(cells) for cells in spoken_for):
            return verdict


def changed(known: Found, settings: dict[Cell, str], timeout: float) -> Found:
    """A known puzzle has no doubtful cells, so the user's word changes just those that it names."""
    board = known.board.changed(settings)
    result = solve(board, timeout)
    return replace(
        known,
        board=board,
        status=result.status,
        result=result,
        known=known.known if board.rows == known.board.rows else None,
        doubtful_marks=[cell for cell in known.doubtful_marks if cell not in settings],
        in_picture=known.board,
    )


def accepted(found: Found) -> Found:
    """The user has looked, and takes the best guess for every doubt."""
    status = found.result.status if found.status == "uncertain" else found.status
    return replace(found, status=status, doubtful=[], doubtful_size=False, doubtful_marks=[], questions=[], too_high=[])
