"""Reconciles a reading with the solver.

One solution does not prove a reading right, so every likely reading is solved, and an answer is accepted only when
it clearly beats the answers of all its rivals. A cell that the eye is sure of is never altered.
"""

from dataclasses import replace

import numpy as np

from solver.board import LAMP, Cell
from vision.cells.likeness import SURE
from vision.cells.reading import FOREIGN, Reading
from vision.trust.found import Correction, Found
from vision.trust.game import UNIQUE_BY_CHANCE, lamps_by_colour, likeliest_marks, looks_whole, mixed_blocks
from vision.trust.trials import MOST_TRIALS, Trial, Trials, misread_look, try_readings

CLEARLY = 50  # how many times likelier an answer must be than all its rivals together
FAULTY = 0.2  # how likely a puzzle is to have no single solution, against one
MOST_RINGED = 8  # cells that are ringed though each of them is nearly sure


def reconcile(
    readings: list[Reading], timeout: float, keep_first: bool = False, most_trials: int = MOST_TRIALS
) -> Found:
    """The verdict on one board, from its reading at each likely extent.

    With `keep_first`, the other extents can cast doubt but cannot win, since the user has counted cells on the first.
    """
    trials = try_readings(readings, timeout, most_trials)
    eligible = [trial for trial in trials.tried if trial.reading is readings[0] or not keep_first]
    first = max(eligible, key=lambda trial: trial.chance)
    if first.result.status == "timeout":
        return _found(first, readings, "timeout", _doubtful(first.reading))
    unique = sorted((trial for trial in trials.tried if trial.result.status == "solved"), key=lambda t: -t.chance)
    best = next((trial for trial in unique if trial in eligible), None)
    if best and best.chance > (1 - SURE) / SURE * first.chance:
        return _with_one_solution(best, trials, unique, readings)
    if (first.reading.values.argmax(-1) == FOREIGN).any():  # losing a line only hid some of its holes
        first = trials.tried[0]
    found = _at_fault(first, trials, unique, readings)
    # A user who had to mend the reading has shown that this theme's marks may pass for blocks.
    if alike := misread_look(first) or (mixed_blocks(first.reading, first.board) if keep_first else []):
        return replace(found, status="uncertain", doubtful=sorted({*found.doubtful, *alike}))
    return found


def _with_one_solution(best: Trial, trials: Trials, unique: list[Trial], readings: list[Reading]) -> Found:
    support = sum(trial.chance for trial in unique if _same_answer(trial, best))
    other_cells = sum(trial.chance for trial in unique if trial.reading is best.reading) - support
    other_sizes = sum(trial.chance for trial in unique if trial.reading is not best.reading)
    other_sizes += _as_a_part(best)
    other_cells += trials.untried * UNIQUE_BY_CHANCE
    disputed = _disputed(best, unique)
    if support > CLEARLY * (other_cells + other_sizes):
        return _found(best, readings, "solved", disputed)
    return _uncertain(
        best, readings, 2 * CLEARLY * other_cells > support, 2 * CLEARLY * other_sizes > support, disputed
    )


def _at_fault(first: Trial, trials: Trials, unique: list[Trial], readings: list[Reading]) -> Found:
    """The likeliest board has no solution, or several. That is far more often the reading's fault than the puzzle's."""
    other_cells, other_sizes = trials.untried * UNIQUE_BY_CHANCE, _as_a_part(first)
    for trial in (other for other in trials.tried if other is not first):
        weight = trial.chance * (1 if trial.result.status == "solved" else FAULTY)
        if trial.reading is not first.reading:
            other_sizes += weight
        elif trial.result.status != first.result.status:
            other_cells += weight
    support = first.chance * FAULTY
    if support > CLEARLY * (other_cells + other_sizes) and not _doubtful(first.reading):
        return _found(first, readings, first.result.status, [])
    mends = [cell for trial in unique[:1] if trial.reading is first.reading for cell in trial.changes]
    return _uncertain(first, readings, 2 * CLEARLY * other_cells > support, 2 * CLEARLY * other_sizes > support, mends)


def _uncertain(
    trial: Trial, readings: list[Reading], doubts_cells: bool, doubts_size: bool, named: list[Cell]
) -> Found:
    doubtful = sorted({*named, *trial.changes, *_doubtful(trial.reading)})
    if doubts_cells and not doubtful:
        doubtful = _least_sure(trial.reading)
    return replace(_found(trial, readings, "uncertain", doubtful), doubtful_size=doubts_size or not doubtful)


def _as_a_part(trial: Trial) -> float:
    """The chance that the trial's board is only part of one that goes on out of sight."""
    is_faulty = trial.result.status != "solved"
    with_this_status = (1 - UNIQUE_BY_CHANCE) / 2 if is_faulty else UNIQUE_BY_CHANCE  # with none, or with several
    return trial.chance / looks_whole(trial.reading.board(), is_faulty) * trial.reading.goes_on * with_this_status


def _same_answer(one: Trial, other: Trial) -> bool:
    return one.reading is other.reading and one.result.lamps == other.result.lamps


def _disputed(best: Trial, unique: list[Trial]) -> list[Cell]:
    """The cells that another good reading with one solution has differently."""
    rivals = [t for t in unique if t.reading is best.reading and t.chance > (1 - SURE) * best.chance]
    return sorted({cell for rival in rivals for cell, _ in rival.changes.items() ^ best.changes.items()})


def _doubtful(reading: Reading) -> list[Cell]:
    return [(r, c) for r, c in np.argwhere(reading.values[..., :FOREIGN].max(-1) < SURE).tolist()]


def _least_sure(reading: Reading) -> list[Cell]:
    """The few cells that hold most of a doubt which is spread thin."""
    doubts = 1 - reading.values[..., :FOREIGN].max(-1)
    least = max(np.sort(doubts, axis=None)[-MOST_RINGED:][0], doubts.max() / 10, 1e-9)
    return [(r, c) for r, c in np.argwhere(doubts >= least).tolist()][:MOST_RINGED]


def _found(trial: Trial, readings: list[Reading], status: str, doubtful: list[Cell]) -> Found:
    reading, as_read = trial.reading, trial.reading.board().rows
    marks, sureness = likeliest_marks(reading.marks, trial.board, trial.result.lamps if status == "solved" else None)
    if status == "solved":
        marks |= dict.fromkeys(lamps_by_colour(reading, trial.board, trial.result.lamps), LAMP)
    corrections = [Correction((r, c), as_read[r][c], used) for (r, c), used in sorted(trial.changes.items())]
    if reading is not readings[0]:
        read, used = ("{}x{}".format(*each.lattice.shape) for each in (readings[0], reading))
        corrections.insert(0, Correction(None, read, used))
    return Found(
        board=trial.board.changed(marks),
        status=status,
        result=trial.result,
        lattice=reading.lattice,
        confidence=reading.values[..., :FOREIGN].max(-1).tolist(),
        doubtful=doubtful,
        doubtful_marks=[(r, c) for r, c in np.argwhere(sureness < SURE).tolist()],
        corrections=corrections,
    )
