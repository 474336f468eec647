"""From a grid's readings to one board, with its status and its doubts."""

from dataclasses import replace
from itertools import chain

import numpy as np

from solver import Board, Result
from solver.board import OPEN, Cell
from vision.cells.reading import Reading
from vision.networks.features import TOO_HIGH
from vision.networks.parameters import FITTED, SURE
from vision.trust.belief import Belief
from vision.trust.found import Correction, Found, Question
from vision.trust.marks import likeliest_marks
from vision.trust.questions import questions
from vision.trust.score import hypotheses
from vision.trust.search import MOST_BOARDS, search

WORTH_ASKING = 0.1  # of what is at stake in the first question


def decide(readings: list[Reading], timeout: float, keep_first: bool = False, most_boards: int = MOST_BOARDS) -> Found:
    """With `keep_first`, the board keeps the first reading's extent, on which the user has counted cells."""
    searched = search(readings, timeout, most_boards)
    own = searched.tried[0]
    if own.result.status == "timeout":
        unsure = [cells for cells in own.reading.by_cluster if own.reading.values[cells[0]].max() < SURE["cell"]]
        return replace(found_on(own.reading, own.board, own.result), doubtful=sorted(chain(*unsure)))
    belief = Belief.of(hypotheses(readings, searched), FITTED["score"], readings[0] if keep_first else None)
    best = belief.best
    found = found_on(best.reading, best.board, best.result)
    found = replace(found, untaught=[*found.untaught, *(best.changes if best.is_derived else ())])
    if best.reading is not readings[0]:
        read, used = ("{}x{}".format(*each.lattice.shape) for each in (readings[0], best.reading))
        found = replace(found, corrections=[Correction(None, read, used), *found.corrections])
    doubts = questions(belief, found.board, belief.doubts, 1 - SURE["cell"])
    if _is_trusted(belief, found, doubts) and not searched.is_cut_short:
        return replace(found, doubts=doubts, doubtful=_cells(doubts))

    is_size_doubtful = belief.of_another_size > (1 - SURE["lamps"]) / 2 and best.reading.sides is not None
    least = max(WORTH_ASKING * belief.stakes.max(), is_size_doubtful * (1 - SURE["lamps"]) / 2)
    asked = questions(belief, found.board, belief.stakes, least) or doubts
    if not asked and not is_size_doubtful:  # no block shows, so any tile may be one
        asked = questions(belief, found.board, 1 - np.array(found.confidence) + 1e-9, 0)[:1]
    doubts = asked + [each for each in doubts if each not in asked]
    return replace(
        found,
        status="uncertain",
        questions=asked,
        doubts=doubts,
        doubtful=_cells(doubts),
        doubtful_size=is_size_doubtful,
        cut_off=belief.chance_of("truncated"),
    )


def _is_trusted(belief: Belief, found: Found, doubts: list[Question]) -> bool:
    if not "".join(found.rows).strip(OPEN):
        return False
    if found.status == "solved":
        return belief.sureness >= SURE["lamps"]
    return found.status != "timeout" and belief.sureness >= SURE["fault"] and not doubts


def _cells(asked: list[Question]) -> list[Cell]:
    """Those that are asked about come first, in their order."""
    return [each.cell for each in asked] + sorted(cell for each in asked for cell in each.like)


def found_on(reading: Reading, board: Board, result: Result) -> Found:
    """The puzzle at the reading's place, with the marks that it shows."""
    marks, doubtful_marks = likeliest_marks(reading, board, result.lamps if result.status == "solved" else [])
    as_read = reading.board
    changed = [(r, c) for r, row in enumerate(board.rows) for c, value in enumerate(row) if value != as_read.rows[r][c]]
    return Found(
        board=board.changed(marks),
        status=result.status,
        result=result,
        lattice=reading.lattice,
        confidence=reading.values[..., :TOO_HIGH].max(-1).tolist(),
        clusters=reading.tiles,
        doubtful_marks=doubtful_marks,
        corrections=[Correction(cell, as_read[cell], board[cell]) for cell in changed],
        untaught=[cells[0] for cells in reading.by_cluster if len(cells) == 1 and reading.hidden[cells[0]] > 0.5],
        too_high=[(r, c) for r, c in np.argwhere(reading.values[..., TOO_HIGH] > 0.5).tolist()],
    )
