"""The game as evidence: what real puzzles and real players are like."""

import numpy as np

from solver import Board
from solver.board import OPEN, Cell
from vision.arrays import Numbers
from vision.cells.reading import MARKS

UNIQUE_BY_CHANCE = 0.1  # the share of misreadings that still have exactly one solution
MISTAKEN = 0.1  # how likely a player is to make a wrong mark, against a right one

# How many times likelier each trait is in a whole puzzle than in one with a line too few or too many.
SQUARE, NEARLY_SQUARE, OBLONG = 50, 0.4, 1
SYMMETRIC, LOPSIDED = 40, 0.25


def looks_whole(board: Board) -> float:
    """Most puzzles are square, and many have blocks that look the same upside down. A lost line spoils both."""
    is_open = _is_open(board)
    shape = {0: SQUARE, 1: NEARLY_SQUARE, 2: NEARLY_SQUARE}.get(abs(board.height - board.width), OBLONG)
    return shape * (SYMMETRIC if np.array_equal(is_open, np.rot90(is_open, 2)) else LOPSIDED)


def likeliest_marks(marks: Numbers, board: Board, solution: list[Cell] | None) -> tuple[dict[Cell, str], Numbers]:
    """Each open cell's mark, and how sure each is (rows, columns). Players make few mistakes."""
    is_open = _is_open(board)
    is_wrong = np.zeros(marks.shape, bool)
    if solution is not None:
        is_lamp = np.zeros(is_open.shape, bool)
        for lamp in solution:
            is_lamp[lamp] = True
        is_wrong[..., MARKS.index("*")], is_wrong[..., MARKS.index("+")] = is_open & ~is_lamp, is_lamp
    weights = marks * np.where(is_wrong, MISTAKEN, 1)
    chosen, sureness = weights.argmax(-1), weights.max(-1) / weights.sum(-1)
    lamps = (chosen == MARKS.index("*")) & is_open
    if (wrong := lamps & is_wrong[..., MARKS.index("*")]).sum() > max(len(solution or ()), 1):
        # More wrong lamps than the puzzle has lamps at all: these are not the player's, but a glow or a pattern.
        sureness[lamps], chosen[wrong] = 0, MARKS.index(".")
    marked = {(r, c): MARKS[chosen[r, c]] for r, c in np.argwhere(is_open & (chosen > 0)).tolist()}
    return marked, np.where(is_open, sureness, 1)


def _is_open(board: Board) -> Numbers:
    return np.asarray(np.array([list(row) for row in board.rows]) == OPEN)
