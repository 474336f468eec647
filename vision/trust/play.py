"""The player's lamps as evidence of the puzzle."""

import numpy as np

from solver import Board
from solver.board import BLOCK, LAMP, Cell
from vision.cells.reading import Reading
from vision.networks.features import MARKS
from vision.networks.parameters import SURE


def lamps_seen(reading: Reading, board: Board) -> set[Cell]:
    is_lamp = reading.marks[..., MARKS.index(LAMP)] > 0.5
    return {(r, c) for r, c in np.argwhere(is_lamp).tolist() if board.is_open((r, c))}


def overfull_clues(board: Board, lamps: set[Cell]) -> int:
    return (
        sum(len(lamps.intersection(board.sides(cell))) > clue for cell, clue in board.clues().items()) if lamps else 0
    )


def derived_clues(reading: Reading) -> list[dict[Cell, str]]:
    """The clues as they would be if the app paints over those that are met, or shows only the lamps that each needs."""
    board = reading.board
    lamps = lamps_seen(reading, board)
    painted_over = []
    counted_down = dict[Cell, str]()
    for cells in reading.by_cluster if lamps else ():
        if board.is_open(cells[0]):
            continue
        beside = {cell: len(lamps.intersection(board.sides(cell))) for cell in cells if cell not in reading.told}
        is_a_digit = board[cells[0]] != BLOCK and reading.values[cells[0]].max() > SURE["cell"]
        if is_a_digit:
            counted_down |= {cell: str(int(board[cell]) + count) for cell, count in beside.items() if count}
        elif len(beside) > 1 and all(beside.values()):
            painted_over.append({cell: str(count) for cell, count in beside.items()})
    is_possible = counted_down and all(int(clue) <= len(board.sides(cell)) for cell, clue in counted_down.items())
    return [*painted_over, *([counted_down] if is_possible else [])]
