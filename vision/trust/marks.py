"""Decides on the player's marks, once the puzzle's lamps are known. Players make few mistakes."""

import math

import numpy as np

from solver import Board
from solver.board import CROSS, LAMP, OPEN, Cell
from vision.arrays import Numbers
from vision.cells.reading import Reading
from vision.networks.features import MARKS
from vision.networks.parameters import FITTED, SURE, Weights
from vision.networks.runtime import softmax

A_LAMP = MARKS.index(LAMP)


def likeliest_marks(reading: Reading, board: Board, solution: list[Cell]) -> tuple[dict[Cell, str], list[Cell]]:
    """Each open cell's mark, and the cells whose mark is doubtful. `solution` is empty unless there is just one."""
    is_open = open_cells(board)
    is_needed = _mask(solution, is_open.shape)
    probabilities = softmax(mark_logits(mark_features(reading, board, solution), FITTED["marks"]))
    chosen = probabilities.argmax(-1) * is_open
    is_doubtful = probabilities.max(-1) < SURE["mark"]
    is_lamp = chosen == A_LAMP
    # Whatever hides one cell may reach into the next, and pass for a mark there.
    is_near_a_cover = np.lib.stride_tricks.sliding_window_view(np.pad(reading.hidden, 1), (3, 3)).max((2, 3)) > 0.5
    is_doubtful |= is_near_a_cover & (chosen > 0) & (is_lamp != is_needed)
    if solution and (is_lamp & ~is_needed).sum() > len(solution):
        # More wrong lamps than the puzzle has lamps at all: these are not the player's, but a glow or a pattern.
        is_doubtful |= is_lamp
        chosen[is_lamp & ~is_needed] = 0
    elif solution and _may_be_finished(reading.marks[is_needed & ~is_lamp, A_LAMP], len(solution)):
        is_doubtful |= is_needed & ~is_lamp
    marks = {(r, c): MARKS[chosen[r, c]] for r, c in np.argwhere(chosen).tolist()}
    return marks, [(r, c) for r, c in np.argwhere(is_doubtful & is_open).tolist()]


def mark_features(reading: Reading, board: Board, solution: list[Cell]) -> dict[str, Numbers]:
    """Each has a number for each mark of each cell: (rows, columns, 3)."""
    _, lamp, cross = (np.arange(len(MARKS)) == MARKS.index(mark) for mark in (OPEN, LAMP, CROSS))
    is_needed = _mask(solution, reading.clusters.shape)
    needed, spare = (
        np.bincount(reading.clusters.ravel(), each.ravel())[reading.clusters, None]
        for each in (is_needed, open_cells(board) & ~is_needed)
    )
    is_wrong = np.where(is_needed[..., None], cross, lamp) * bool(solution)
    return {
        "network": np.log(reading.marks + 1e-9),
        "lamp": np.broadcast_to(lamp, is_wrong.shape),
        "cross": np.broadcast_to(cross, is_wrong.shape),
        "wrong": is_wrong,
        # By chance, several cells of one tile would not all be lamps of the solution. So a colour alone can be a lamp.
        "all_needed": lamp * (spare == 0) * np.log(np.maximum(needed, 1)),
    }


def mark_logits(features: dict[str, Numbers], weights: Weights) -> Numbers:
    return np.asarray(sum(weights[name] * feature for name, feature in features.items()))


def open_cells(board: Board) -> Numbers:
    return np.asarray(np.array([list(row) for row in board.rows]) == OPEN)


def _mask(cells: list[Cell], shape: tuple[int, ...]) -> Numbers:
    mask = np.zeros(shape, bool)
    mask[tuple(np.array(cells, int).reshape(-1, 2).T)] = True
    return mask


def _may_be_finished(missing: Numbers, lamps: int) -> bool:
    """Whether the game may be complete, with lamps of these probabilities overlooked."""
    # Many games are finished, and few stop just short.
    ways_to_stop = (lamps + 1) * math.comb(lamps, len(missing))
    odds = math.log(ways_to_stop) + np.log(missing + 1e-9).sum()
    return 2 * len(missing) < lamps and bool(odds > math.log(1 - SURE["mark"]))
