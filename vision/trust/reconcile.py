"""Reconciles a reading with the solver.

One solution does not prove a reading right, so every likely reading is solved, and an answer is accepted only when
it clearly beats the answers of all its rivals. A cell that the eye is sure of is never altered.
"""

import heapq
import math
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from solver import Board, Result, solve
from solver.board import Cell
from vision.arrays import Numbers
from vision.cells.reading import VALUES, Reading
from vision.trust.found import Correction, Found

LEAST_ALTERNATIVE = 0.002  # a value less likely than this is not tried
WORTH_DOUBTING = 0.01  # how likely a reading with one solution must be, beside the likeliest, to cast doubt on it
CLEARLY = 50  # how many times likelier an answer must be than all its rivals together
UNIQUE_BY_CHANCE = 0.1  # the share of misreadings that still have exactly one solution
TRUSTED_ALONE = 0.5  # how likely a reading must be to be believed when it has no solution, or several
EACH_TRUSTED = 0.75  # and how likely its extent and each of its cells
SURE = 0.95  # a cell or mark less likely than this is doubtful; no other is ever corrected
MOST_READINGS = 300
MOST_CELLS = 150_000  # readings times cells, since each costs a solve
SECONDS_A_RIVAL = 2.0


@dataclass(frozen=True)
class _Trial:
    reading: Reading
    changes: dict[Cell, str]
    chance: float
    board: Board
    result: Result


def reconcile(readings: list[Reading], timeout: float) -> Found:
    """The verdict on one board, from its reading at each likely extent, likeliest first."""
    trials, untried = _try_readings(readings, timeout)
    first = trials[0]
    if first.result.status == "timeout":
        return _found(first, "timeout", _doubtful(first.reading))
    unique = [t for t in trials if t.result.status == "solved" and t.chance > WORTH_DOUBTING * first.chance]
    if not unique:
        is_each_trusted = min(readings[0].chance, first.reading.values.max(-1).min()) > EACH_TRUSTED
        if first.chance >= TRUSTED_ALONE and is_each_trusted:
            return _found(first, first.result.status, _doubtful(first.reading))
        return replace(_found(first, "uncertain", _doubtful(first.reading, True)), doubtful_size=len(readings) > 1)
    best = unique[0]
    rivals = [t for t in trials if t.result.status == "solved" and not _same_answer(t, best)]
    support = sum(trial.chance for trial in unique if _same_answer(trial, best))
    against = sum(trial.chance for trial in rivals) + untried * UNIQUE_BY_CHANCE
    disputed = _disputed(best, unique)
    if support > CLEARLY * against and best.chance > (1 - SURE) / SURE * first.chance:
        found = _found(best, "solved", disputed)
    else:
        doubtful = sorted({*disputed, *best.changes, *_doubtful(best.reading, not disputed)})
        found = replace(_found(best, "uncertain", doubtful), doubtful_size=len(readings) > 1)
    if best.reading is readings[0]:
        return found
    read, used = ("{}x{}".format(*reading.lattice.shape) for reading in (readings[0], best.reading))
    return replace(found, corrections=[Correction(None, read, used), *found.corrections])


def _same_answer(one: _Trial, other: _Trial) -> bool:
    return one.reading is other.reading and one.result.lamps == other.result.lamps


def _try_readings(readings: list[Reading], timeout: float) -> tuple[list[_Trial], float]:
    """Solve the likeliest readings until the rest cannot matter. Also gives the probability of that rest."""
    deadline = time.monotonic() + timeout
    untried = sum(reading.chance * float(np.prod(_plausible(reading).sum(-1))) for reading in readings)
    variants = heapq.merge(*map(_variants, readings), key=lambda variant: -variant[2])
    trials, best = list[_Trial](), 0.0
    for reading, changes, chance in islice(
        variants, min(MOST_READINGS, 5 + MOST_CELLS // readings[0].values[..., 0].size)
    ):
        board = reading.board(changes)
        result = solve(board, min(SECONDS_A_RIVAL, deadline - time.monotonic()) if trials else timeout)
        trials.append(_Trial(reading, changes, chance, board, result))
        if result.status == "timeout":
            break
        untried -= chance
        best = max(best, chance * (result.status == "solved"))
        if untried * CLEARLY * 2 < best:
            break
    return trials, max(untried, 0)


def _plausible(reading: Reading) -> Numbers:
    return np.where(reading.values >= LEAST_ALTERNATIVE, reading.values, 0)


def _variants(reading: Reading) -> Iterator[tuple[Reading, dict[Cell, str], float]]:
    """Every way to change the doubtful cells, likeliest first."""
    likeliest = reading.values.max(-1)
    others = _plausible(reading)
    np.put_along_axis(others, others.argmax(-1)[..., None], 0, -1)
    swaps = sorted(
        (math.log(likeliest[r, c] / others[r, c, v]), (r, c), VALUES[v]) for r, c, v in np.argwhere(others).tolist()
    )
    chance = reading.chance * float(np.prod(likeliest))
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


def _disputed(best: _Trial, unique: list[_Trial]) -> list[Cell]:
    """The cells that another good reading with one solution has differently."""
    rivals = [t for t in unique if t.reading is best.reading and t.chance > (1 - SURE) * best.chance]
    return sorted({cell for rival in rivals for cell, _ in rival.changes.items() ^ best.changes.items()})


def _doubtful(reading: Reading, at_least_one: bool = False) -> list[Cell]:
    sureness = reading.values.max(-1)
    doubtful = sureness < SURE
    if at_least_one and not doubtful.any():
        doubtful = (sureness <= np.sort(sureness, axis=None)[:3].max()) & (sureness < 1 - LEAST_ALTERNATIVE)
    return [(r, c) for r, c in np.argwhere(doubtful).tolist()]


def _found(trial: _Trial, status: str, doubtful: list[Cell]) -> Found:
    reading, as_read = trial.reading, trial.reading.board().rows
    unsure_marks = np.argwhere(reading.marks.max(-1) < SURE).tolist()
    return Found(
        board=trial.board,
        status=status,
        result=trial.result,
        lattice=reading.lattice,
        confidence=reading.values.max(-1).tolist(),
        doubtful=doubtful,
        doubtful_marks=[(r, c) for r, c in unsure_marks if trial.board.is_open((r, c))],
        corrections=[Correction((r, c), as_read[r][c], used) for (r, c), used in sorted(trial.changes.items())],
    )
