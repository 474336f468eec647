"""Solves the likely boards of some readings, likeliest first."""

import heapq
import math
import time
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice

import numpy as np

from solver import Board, Result, solve
from solver.board import BLOCK, OPEN, Cell
from vision.cells.reading import FOREIGN, VALUES, Reading
from vision.trust.game import looks_whole, unexplained_looks

LEAST_ALTERNATIVE = 0.0005  # a value less likely than this is not tried
NEGLIGIBLE = 0.01  # of the chance of the best trial with one solution
MOST_TRIALS = 300
MOST_CELLS = 150_000  # trials times cells, since each costs a solve
SECONDS_A_RIVAL = 2.0


@dataclass(frozen=True, eq=False)
class Trial:
    reading: Reading
    changes: dict[Cell, str]  # against the reading's likeliest board
    chance: float
    board: Board
    result: Result


@dataclass(frozen=True)
class Trials:
    tried: list[Trial]  # the first reading's own board, and then the others by their chance
    untried: float  # the chance of all other boards of these extents, those with a foreign cell among them


def try_readings(readings: list[Reading], timeout: float, most_trials: int) -> Trials:
    """The chances are in proportion to each other, and do not add up to 1."""
    deadline, weights = time.monotonic() + timeout, [each.chance * looks_whole(each.board()) for each in readings]
    untried = sum(weight * _worth_trying(reading) for reading, weight in zip(readings, weights, strict=True))
    streams = list(map(_variants, readings, weights))
    variants = chain([next(streams[0])], heapq.merge(*streams, key=lambda variant: -variant[2]))
    tried, best, most = list[Trial](), 0.0, min(most_trials, 5 + MOST_CELLS // readings[0].values[..., 0].size)
    for reading, changes, chance in islice(variants, most):
        board = reading.board(changes)
        result = solve(board, min(SECONDS_A_RIVAL, deadline - time.monotonic()) if tried else timeout)
        tried.append(Trial(reading, changes, chance, board, result))
        if result.status == "timeout":
            break
        untried -= chance
        best = max(best, chance * (result.status == "solved"))
        if untried < NEGLIGIBLE * best:
            break
    return Trials(tried, max(untried, 0))


def misread_look(trial: Trial) -> list[Cell]:
    """Cells of one look which, as blocks where they were read as open or the reverse, give a sound puzzle."""
    deadline = time.monotonic() + SECONDS_A_RIVAL
    for alike in unexplained_looks(trial.reading, trial.board):
        other_kind = BLOCK if trial.board.is_open(alike[0]) else OPEN
        if solve(trial.board.changed(dict.fromkeys(alike, other_kind)), deadline - time.monotonic()).status == "solved":
            return alike
    return []


def _worth_trying(reading: Reading) -> float:
    """The chance that every cell has a value which is not too unlikely to be tried."""
    return float(np.prod(np.where(reading.values >= LEAST_ALTERNATIVE, reading.values, 0).sum(-1)))


def _variants(reading: Reading, weight: float) -> Iterator[tuple[Reading, dict[Cell, str], float]]:
    """Every way to change the doubtful cells, likeliest first."""
    others = reading.values[..., :FOREIGN].copy()
    likeliest = others.max(-1)
    np.put_along_axis(others, others.argmax(-1)[..., None], 0, -1)
    swaps = sorted(
        (math.log(likeliest[r, c] / others[r, c, v]), (r, c), VALUES[v])
        for r, c, v in np.argwhere(others >= LEAST_ALTERNATIVE).tolist()
    )
    chance = weight * float(np.prod(likeliest))
    yield reading, {}, chance
    # Each set of swaps leads to two dearer ones: with the next swap added, and with it in place of the last.
    queue: list[tuple[float, tuple[int, ...]]] = [(swaps[0][0], (0,))] if swaps else []
    while queue:
        cost, chosen = heapq.heappop(queue)
        changes = {swaps[i][1]: swaps[i][2] for i in chosen}
        one_a_cell, last = len(changes) == len(chosen), chosen[-1]
        if one_a_cell:
            yield reading, changes, chance * math.exp(-cost)
        if last + 1 < len(swaps):
            heapq.heappush(queue, (cost - swaps[last][0] + swaps[last + 1][0], (*chosen[:-1], last + 1)))
            if one_a_cell:
                heapq.heappush(queue, (cost + swaps[last + 1][0], (*chosen, last + 1)))
