"""What to ask of the user about a doubtful board: one question for each look, the most useful first."""

import math

from solver.board import OPEN, Board, Cell
from vision.cells.likeness import SURE
from vision.cells.reading import FOREIGN, MARKS, VALUES
from vision.trust.found import Question
from vision.trust.trials import Trial

WORTH_ASKING = 0.1  # of the doubt about the most doubtful look
WORTH_OFFERING = 0.002  # the chance of a guess
MOST_GUESSES = 5


def questions(chosen: Trial, shown: Board, rivals: dict[Trial, float], untried: float) -> list[Question]:
    """`shown` is the chosen board with its marks. `rivals` and `untried` are odds against it."""
    reading = chosen.reading
    weighed = [(cells, _chances(cells[0], chosen, rivals, untried)) for cells in reading.by_look()]
    doubts = [1 - chances[chosen.board[cells[0]]] for cells, chances in weighed]
    # A puzzle is called faulty only once every cell is sure.
    least_sure = SURE if chosen.result.status != "solved" else 0
    least_doubt = min(WORTH_ASKING * max(doubts), 1 - SURE)
    asked = [
        (doubt * math.log(2 + len(cells)), cells, chances)
        for doubt, (cells, chances) in zip(doubts, weighed, strict=True)
        if doubt > least_doubt or reading.values[cells[0]][:FOREIGN].max() < least_sure
    ]
    asked.sort(key=lambda each: -each[0])
    return [Question(cells[0], cells[1:], _guesses(cells[0], chosen, shown, chances)) for _, cells, chances in asked]


def _chances(cell: Cell, chosen: Trial, rivals: dict[Trial, float], untried: float) -> dict[str, float]:
    """Of each value, now that the solver has had its say. Boards that were not tried go by the picture alone."""
    weights = dict(zip(VALUES, (untried * chosen.reading.values[cell]).tolist(), strict=False))
    for trial, odds in (rivals | {chosen: 1}).items():
        weights[trial.board.rows[cell[0]][cell[1]]] += odds
    total = 1 + untried + sum(rivals.values())
    return {value: weight / total for value, weight in weights.items()}


def _guesses(cell: Cell, chosen: Trial, shown: Board, chances: dict[str, float]) -> list[str]:
    """An open cell is guessed with its mark. The value that is shown is first."""
    marks = dict(zip(MARKS, chosen.reading.marks[cell].tolist(), strict=True))
    as_seen = dict(zip(VALUES, chosen.reading.values[cell].tolist(), strict=False))
    weights = {value: chance + as_seen[value] / 10 for value, chance in chances.items()}
    weights |= {mark: weights[OPEN] * chance for mark, chance in marks.items()}
    own = shown[cell]
    others = sorted(weights.keys() - {own}, key=lambda value: (-weights[value], value))
    return [own, others[0], *(value for value in others[1:] if weights[value] > WORTH_OFFERING)][:MOST_GUESSES]
