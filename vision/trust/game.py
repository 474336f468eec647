"""The game as evidence: what real puzzles and real players are like."""

from collections import Counter

import numpy as np

from solver import Board
from solver.board import OPEN, Cell
from vision.arrays import Numbers
from vision.cells.reading import MARKS, Reading

UNIQUE_BY_CHANCE = 0.1  # the share of misreadings that still have exactly one solution
MISTAKEN = 0.1  # how likely a player is to make a wrong mark, against a right one

# How many times likelier each trait is in a whole puzzle than in one with a line too few or too many.
SQUARE, NEARLY_SQUARE, OBLONG = 50, 0.2, 1  # of 985 published puzzles, three are one line short of a square
SYMMETRIC, LOPSIDED = 40, 0.25


def looks_whole(board: Board, is_faulty: bool = False) -> float:
    """Most puzzles are square, and many have blocks that look the same upside down. A lost line spoils both.

    Faulty puzzles come from programs that scatter blocks at random, so being lopsided says nothing against one.
    """
    is_open = _is_open(board)
    shape = {0: SQUARE, 1: NEARLY_SQUARE}.get(abs(board.height - board.width), OBLONG)
    return shape * (SYMMETRIC if np.array_equal(is_open, np.rot90(is_open, 2)) else 1 if is_faulty else LOPSIDED)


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


def unexplained_looks(reading: Reading, board: Board) -> list[list[Cell]]:
    """The blank cells of each look that is not the usual one of cells in the same state.

    An app shades a cell by whether it is a block, lit or dark. So a second look among those may be a misread kind.
    """
    if (looks := reading.looks) is None:
        return []
    states = _is_open(board).astype(int)
    for r, c in np.argwhere((states > 0) & (reading.marks.argmax(-1) == MARKS.index("*"))).tolist():
        for lit in board.seen_from((r, c)):
            states[lit] = 2
    counts = (Counter(looks[(states == state) & (looks >= 0)].tolist()).most_common() for state in range(3))
    groups = (np.argwhere(looks == look).tolist() for look in {look for each in counts for look, _ in each[1:]})
    return [[(r, c) for r, c in group] for group in groups if len(group) > 1]


def mixed_blocks(reading: Reading, board: Board) -> list[Cell]:
    """The plain blocks that the user has not spoken for, if they have more than one look."""
    if (looks := reading.looks) is None:
        return []
    is_plain = ~_is_open(board) & (looks >= 0)
    return [(r, c) for r, c in np.argwhere(is_plain).tolist()] if len(set(looks[is_plain].tolist())) > 1 else []


def lamps_by_colour(reading: Reading, board: Board, solution: list[Cell]) -> list[Cell]:
    """Some apps show a lamp by its cell's colour alone. By chance, three cells of one look would not all be lamps."""
    lamps = set(solution)
    looks = unexplained_looks(reading, board)
    return [cell for alike in looks if len(alike) > 2 and lamps.issuperset(alike) for cell in alike]


def _is_open(board: Board) -> Numbers:
    return np.asarray(np.array([list(row) for row in board.rows]) == OPEN)
