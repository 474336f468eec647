"""The player's lamps and their light as evidence: what games in progress are like."""

import math

import numpy as np

from solver import Board
from solver.board import BLOCK, LAMP, Cell
from solver.rules import is_solution
from vision.arrays import Numbers
from vision.cells.likeness import SURE
from vision.cells.reading import MARKS, VALUES, Reading
from vision.trust.shape import open_cells

MISTAKEN = 0.1  # how likely a player is to make a wrong mark, against a right one
WRONG_LAMP = 0.3  # how likely a naming is for each lamp that it makes wrong, since mistakes come in runs
LIGHT_FITS = 10  # how much likelier a naming is if the cells that look lit are those that its lamps light
HIDES_CLUES = 0.005  # the odds that an app blanks a clue that is met, and also that it counts clues down
LOOKS_LIKE_FLOOR = 0.005  # the odds that an app's plain blocks do
LAMP_ODDS = 4  # that a cell of the solution is given a lamp's look, against any cell
A_LAMP = MARKS.index(LAMP)
A_CROSS = MARKS.index("+")

Naming = tuple[float, dict[Cell, str]]  # its odds against the likeliest board, and its changes to that


def lamps_seen(reading: Reading, board: Board) -> set[Cell]:
    return {(r, c) for r, c in np.argwhere(reading.marks[..., A_LAMP] > 0.5).tolist() if board.is_open((r, c))}


def fit(reading: Reading, board: Board, solution: list[Cell]) -> float:
    """How well the lamps and the light in the picture go with this board."""
    lamps = lamps_seen(reading, board)
    lit = lamps.union(*map(board.seen_from, lamps))
    blank = (cells for cells in reading.by_look() if board.is_open(cells[0]) and cells[0] not in lamps)
    states = {frozenset(cell in lit for cell in cells) for cells in blank if len(cells) > 1} if lamps else set()
    is_lit_rightly = states == {frozenset([True]), frozenset([False])}
    return WRONG_LAMP ** min(len(lamps - set(solution)), 4) * (LIGHT_FITS if is_lit_rightly else 1)


def repainted(reading: Reading, board: Board, cells: list[Cell]) -> list[Naming]:
    """The odds that blocks of this unsure look are clues that are met, and the clues that they are."""
    counts = [_lamps_beside(reading, board, cell) for cell in cells]
    odds = reading.values[cells[0]]
    if not all(counts) or odds.max() > SURE or len(set(counts)) == 1:
        return []
    as_digits = min(odds[VALUES.index(str(count))] for count in counts) / odds.max()
    return [(max(as_digits, HIDES_CLUES), dict(zip(cells, map(str, counts), strict=True)))]


def other_clues(reading: Reading, board: Board) -> list[Naming]:
    """The clues as they would be if the app blanks those that are met, or shows only the lamps that each needs."""
    if reading.marks[..., A_LAMP].max() < 0.5:
        return []
    blanked = dict[Cell, str]()
    counted = dict[Cell, str]()
    overfull = 0
    for cells in reading.by_look():
        if board.is_open(cells[0]):
            continue
        beside = {cell: _lamps_beside(reading, board, cell) for cell in cells if cell not in reading.told}
        if board[cells[0]] != BLOCK:
            shown = int(board[cells[0]])
            counted |= {cell: str(shown + count) for cell, count in beside.items() if count}
            overfull += sum(count > shown for count in beside.values())
        elif all(beside.values()):
            blanked |= {cell: str(count) for cell, count in beside.items()}
    namings = [(HIDES_CLUES, blanked)] if blanked else []
    if counted and all(int(clue) <= len(board.sides(cell)) for cell, clue in counted.items()):
        namings.append((HIDES_CLUES / WRONG_LAMP ** min(max(overfull - 1, 0), 4), counted))
    return namings


def finished_otherwise(reading: Reading, board: Board) -> list[Naming]:
    """Looks that pass for floor, but would make the game a finished one if they were blocks."""
    lamps = lamps_seen(reading, board)
    if not lamps or is_solution(board, lamps):
        return []
    dark = set(board.open_cells()) - lamps.union(*map(board.seen_from, lamps))
    looks = (cells for cells in reading.by_look() if dark and dark <= set(cells) and reading.told.isdisjoint(cells))
    changes = (dict.fromkeys(cells, BLOCK) for cells in looks)
    return [(LOOKS_LIKE_FLOOR, each) for each in changes if is_solution(board.changed(each), lamps)]


def _lamps_beside(reading: Reading, board: Board, cell: Cell) -> int:
    return sum(bool(reading.marks[side][A_LAMP] > 0.5) for side in board.sides(cell))


def likeliest_marks(
    marks: Numbers, board: Board, solution: list[Cell] | None, looks: Numbers | None = None
) -> tuple[dict[Cell, str], Numbers]:
    """Each open cell's mark, and how sure each is (rows, columns). Players make few mistakes."""
    is_open = open_cells(board)
    weights = marks.copy()
    is_needed = np.zeros(is_open.shape, bool)
    for lamp in solution or ():
        is_needed[lamp] = True
    if solution is not None:
        numbers = np.arange(is_open.size).reshape(is_open.shape) if looks is None else looks
        weights *= _by_the_solution(numbers, is_needed, is_open)
    weights /= weights.sum(-1, keepdims=True)
    chosen = weights.argmax(-1)
    sureness = weights.max(-1)
    is_lamp = (chosen == A_LAMP) & is_open
    if solution is not None and (is_lamp & ~is_needed).sum() > max(len(solution), 1):
        # More wrong lamps than the puzzle has lamps at all: these are not the player's, but a glow or a pattern.
        sureness[is_lamp] = 0
        chosen[is_lamp & ~is_needed] = 0
    elif solution and _may_be_finished(marks[is_needed & ~is_lamp, A_LAMP], len(solution)):
        sureness[is_needed & ~is_lamp] = 0
    marked = {(r, c): MARKS[chosen[r, c]] for r, c in np.argwhere(is_open & (chosen > 0)).tolist()}
    return marked, np.where(is_open, sureness, 1)


def _by_the_solution(numbers: Numbers, is_needed: Numbers, is_open: Numbers) -> Numbers:
    """The odds of each mark (rows, columns, 3), from where the cells of each look lie.

    By chance, several cells of one look would not all be lamps of the solution. So a colour alone can be a lamp.
    """
    needed = np.bincount(numbers.ravel(), is_needed.ravel())[numbers]
    spare = np.bincount(numbers.ravel(), (is_open & ~is_needed).ravel())[numbers]
    odds = np.ones((*numbers.shape, len(MARKS)))
    all_needed = float(LAMP_ODDS) ** np.clip(needed - 1, 0, 12)
    odds[..., A_LAMP] = np.where(spare == 0, all_needed, np.where(needed > spare, 1, MISTAKEN))
    odds[..., A_CROSS] = np.where(needed >= spare, MISTAKEN, 1)
    return odds


def _may_be_finished(missing: Numbers, lamps: int) -> bool:
    """Many games are finished, and few stop just short. `missing` are the chances of the lamps that were not seen."""
    ways_to_stop = (lamps + 1) * math.comb(lamps, len(missing))
    return 2 * len(missing) < lamps and math.log(ways_to_stop) + np.log(missing + 1e-9).sum() > math.log(1 - SURE)
