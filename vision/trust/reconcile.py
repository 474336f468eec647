"""Reconciles a reading with the solver.

One solution does not prove a reading right, so every likely naming of its looks is solved, and a board is accepted
only when it clearly beats all the others together. A cell that the eye is sure of is altered only by `play.py`.
"""

from dataclasses import replace

import numpy as np

from solver.board import LAMP, Cell
from vision.arrays import Numbers
from vision.cells.likeness import SURE
from vision.cells.reading import FOREIGN, Reading
from vision.trust import play
from vision.trust.found import Correction, Found
from vision.trust.questions import questions
from vision.trust.shape import part_odds, with_symmetry
from vision.trust.trials import MOST_TRIALS, Trial, Trials, try_readings

CLEARLY = 50  # how many times likelier a board must be than all its rivals together
HIDDEN = 0.5  # the confidence of a cell of which little can be seen
FAULTY = 0.2  # how likely a puzzle is to have no single solution, against one
UNIQUE_BY_CHANCE = 0.1  # the share of misreadings that still have exactly one solution


def reconcile(
    readings: list[Reading], timeout: float, keep_first: bool = False, most_trials: int = MOST_TRIALS
) -> Found:
    """One board and its status, from its reading at each likely extent.

    With `keep_first`, the other extents can cast doubt but cannot win, since the user has counted cells on the first.
    """
    readings = list(map(with_symmetry, readings))
    trials = try_readings(readings, timeout, most_trials)
    eligible = [trial for trial in trials.tried if trial.reading is readings[0] or not keep_first]
    first = max(eligible, key=lambda trial: trial.chance)
    if first.result.status == "timeout":
        return replace(found_at(first, readings, "timeout"), doubtful=_doubtful(first.reading))
    sound = {
        trial: trial.chance * play.fit(trial.reading, trial.board, trial.result.lamps)
        for trial in trials.tried
        if trial.result.status == "solved"
    }
    best = max((trial for trial in eligible if trial in sound), key=sound.__getitem__, default=None)
    if best and best.chance > (1 - SURE) / SURE * first.chance:
        rivals = {trial: weight / sound[best] for trial, weight in sound.items() if trial is not best}
        if first.result.status == "multiple" and first.chance > 2 * best.chance:
            rivals[first] = FAULTY * UNIQUE_BY_CHANCE * first.chance / best.chance  # a clue may have been imagined
        return _weighed(best, rivals, trials, readings)
    if (first.reading.values.argmax(-1) == FOREIGN).any():  # losing a line only hid some of its holes
        first = trials.tried[0]
    # The likeliest board has no solution, or several. That is far more often the reading's fault than the puzzle's.
    others = (trial for trial in trials.tried if trial is not first)
    rivals = {trial: trial.chance / first.chance / (FAULTY if trial in sound else 1) for trial in others}
    return _weighed(first, rivals, trials, readings)


def _weighed(chosen: Trial, rivals: dict[Trial, float], trials: Trials, readings: list[Reading]) -> Found:
    """`rivals` are the odds of other boards against the chosen one."""
    reading = chosen.reading
    status = chosen.result.status
    is_faulty = status != "solved"
    prior = FAULTY if is_faulty else 1
    untried = trials.untried / chosen.chance * UNIQUE_BY_CHANCE / prior
    other_cells = {trial: odds for trial, odds in rivals.items() if trial.reading is reading}
    of_cells = sum(other_cells.values()) + untried
    of_size = sum(odds for trial, odds in rivals.items() if trial.reading is not reading)
    if not reading.is_size_given:
        of_size += part_odds(chosen.board, reading.goes_on, status) / prior
    if CLEARLY * (of_cells + of_size) < 1 and not (is_faulty and _doubtful(reading)):
        return found_at(chosen, readings, status)
    doubts_cells = 2 * CLEARLY * of_cells > 1 or (is_faulty and bool(_doubtful(reading)))
    found = found_at(chosen, readings, "uncertain")
    asked = questions(chosen, found.board, other_cells, untried) if doubts_cells else []
    return replace(
        found,
        questions=asked,
        doubtful=[each.cell for each in asked] + sorted(cell for each in asked for cell in each.like),
        doubtful_size=2 * CLEARLY * of_size > 1 or not asked,
    )


def _doubtful(reading: Reading) -> list[Cell]:
    return [(r, c) for r, c in np.argwhere(reading.values[..., :FOREIGN].max(-1) < SURE).tolist()]


def found_at(trial: Trial, readings: list[Reading], status: str) -> Found:
    reading = trial.reading
    solution = trial.result.lamps if trial.result.status == "solved" else None
    marks, sureness = play.likeliest_marks(reading.marks, trial.board, solution, reading.looks)
    as_read = reading.board()
    confidence = reading.values[..., :FOREIGN].max(-1)
    for cell in _mistakes_beside_a_doubt(marks, trial, confidence):
        sureness[cell] = 0
    changed = sorted(cell for cell in trial.changes if trial.board[cell] != as_read[cell])
    corrections = [Correction(cell, as_read[cell], trial.board[cell]) for cell in changed]
    if reading is not readings[0]:
        read, used = ("{}x{}".format(*each.lattice.shape) for each in (readings[0], reading))
        corrections.insert(0, Correction(None, read, used))
    is_too_high = (reading.values[..., FOREIGN] > 0.5) & (reading.is_too_high is not None and reading.is_too_high)
    return Found(
        board=trial.board.changed(marks),
        status=status,
        result=trial.result,
        lattice=reading.lattice,
        confidence=confidence.tolist(),
        doubtful_marks=[(r, c) for r, c in np.argwhere(sureness < SURE).tolist()],
        corrections=corrections,
        too_high=[(r, c) for r, c in np.argwhere(is_too_high).tolist()],
    )


def _mistakes_beside_a_doubt(marks: dict[Cell, str], trial: Trial, confidence: Numbers) -> list[Cell]:
    """Whatever hides one cell may reach into the next, and pass for a mark there."""
    is_hidden = np.pad(confidence < HIDDEN, 1)
    needed = set(trial.result.lamps)
    wrong = [cell for cell, mark in marks.items() if (mark == LAMP) != (cell in needed)]
    return [(r, c) for r, c in wrong if is_hidden[r : r + 3, c : c + 3].any()]
