"""What to ask of the user about a board's doubtful cells: one question for each tile cluster."""

import math

import numpy as np

from solver.board import OPEN, Board, Cell
from vision.arrays import Numbers
from vision.networks.features import MARKS, VALUES
from vision.trust.belief import Belief
from vision.trust.found import Question

WORTH_OFFERING = 0.002  # the probability of a guess
MOST_GUESSES = 5


def questions(belief: Belief, shown: Board, doubts: Numbers, least: float) -> list[Question]:
    """On each cluster with more than the least doubt, the most useful first. `shown` is the board with its marks."""
    clusters = [cells for cells in belief.best.reading.by_cluster if doubts[cells[0]] > least]
    clusters.sort(key=lambda cells: -doubts[cells[0]] * math.log(2 + len(cells)))
    return [Question(cells[0], cells[1:], _guesses(belief, shown, cells[0])) for cells in clusters]


def _guesses(belief: Belief, shown: Board, cell: Cell) -> list[str]:
    """An open cell is guessed with its mark. The value that is shown is first."""
    reading = belief.best.reading
    weights = dict(zip(VALUES, np.add(belief.values[cell], reading.values[cell] / 10).tolist(), strict=False))
    weights |= {mark: weights[OPEN] * chance for mark, chance in zip(MARKS, reading.marks[cell].tolist(), strict=True)}
    own = shown[cell]
    others = sorted(weights.keys() - {own}, key=lambda value: (-weights[value], value))
    return [own, others[0], *(value for value in others[1:] if weights[value] > WORTH_OFFERING)][:MOST_GUESSES]
