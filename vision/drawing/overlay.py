"""Decides what to draw on a board for each kind of answer."""

from collections.abc import Collection
from itertools import product
from typing import TYPE_CHECKING

import numpy as np

from solver import Board
from solver.board import OPEN, Cell
from vision.answer import Answer
from vision.drawing.sprites import BLUE, GLOW, Colour
from vision.drawing.strokes import Stroke, Wash, band, stamps
from vision.lattice import Lattice

if TYPE_CHECKING:
    from solver.tutor.hints import Step
    from solver.tutor.mistakes import Mistake

TINT, BEAM, BEAM_WIDTH = 0.16, 0.2, 0.42
NUMBER_SIZE = 0.8  # cells


def overlay(answer: Answer, lattice: Lattice) -> list[Stroke]:
    found = answer.found
    if answer.command == "hint":
        strokes = hint_overlay(answer, lattice, len(answer.steps) - 1)
    elif answer.command == "check":
        strokes = [*_flagged(lattice, answer.mistakes), *numbers(lattice)]
    elif answer.command == "read":
        strokes = []
    elif found.status == "uncertain":
        strokes = [stamps(lattice, "guess", set(found.lamps) - found.board.lamps)]
    else:
        kept = answer.believed.lamps.difference(found.doubtful_marks)
        strokes = [*_light(found.board, lattice, found.lamps), stamps(lattice, "lamp", set(found.lamps) - kept)]
        strokes += _flagged(lattice, [wrong for wrong in answer.mistakes if wrong.must_go])
    if answer.fault:
        strokes.append(stamps(lattice, "trouble", answer.fault.cells))
    return [*_changes(answer, lattice), *strokes, stamps(lattice, "doubt", found.doubtful)]


def _changes(answer: Answer, lattice: Lattice) -> list[Stroke]:
    """What the user has corrected or played since the picture was taken. A blank label covers an old mark."""
    board, before = answer.found.board, answer.in_picture
    if before is None:
        return []
    changed = {cell for cell in product(range(board.height), range(board.width)) if board[cell] != before[cell]}
    labels = {
        cell: "" if board.is_open(cell) else board[cell]
        for cell in changed
        if before[cell] != OPEN or not board.is_open(cell)
    }
    return [
        *(stamps(lattice, f"label {text}", [cell], 1.2) for cell, text in labels.items()),
        stamps(lattice, "lamp", board.lamps & changed),
        stamps(lattice, "cross", board.crosses & changed, 0.8),
    ]


def hint_overlay(answer: Answer, lattice: Lattice, shown: int) -> list[Stroke]:
    """The marks of the steps before the one shown, and that one with its reasons."""
    board = answer.believed
    if not answer.steps:
        return numbers(lattice)
    if mistakes := answer.mistakes[: min(shown + 1, len(answer.steps))]:
        others = {cell for wrong in mistakes for cell in wrong.others} - {wrong.cell for wrong in mistakes}
        return [*_flagged(lattice, mistakes), stamps(lattice, "reason", others), *numbers(lattice)]
    earlier = answer.steps[:shown]
    lamps = [lamp for step in earlier for lamp in step.lamps]
    strokes = [
        *_light(board, lattice, [*board.lamps, *lamps]),
        stamps(lattice, "lamp", lamps),
        stamps(lattice, "cross", (cross for step in earlier for cross in step.crosses), 0.8),
        *numbers(lattice),
    ]
    return strokes + (_step(board, lattice, answer.steps[shown]) if shown < len(answer.steps) else [])


def _step(board: Board, lattice: Lattice, step: "Step") -> list[Stroke]:
    """A ring is the cell to mark, a square is a reason, and corner brackets are where a what-if fails."""
    marked, failing = {*step.lamps, *step.crosses}, {link.deduction.subject for link in step.chain[-1:]}
    supposed = [lamp for link in step.chain for lamp in link.deduction.lamps]
    ruled_out = {cell for link in step.chain for cell in (*link.lost, *link.deduction.crosses)}
    return [
        *_beams(board, lattice, supposed, BLUE, 0.3, 0.16),
        stamps(lattice, "guess", set(supposed) - marked, 0.85),
        stamps(lattice, "ruled-out", ruled_out - marked),
        stamps(lattice, "reason", set(step.because) - marked - failing),
        stamps(lattice, "trouble", failing),
        stamps(lattice, "lamp", step.lamps, 0.85),
        stamps(lattice, "cross", step.crosses),
        stamps(lattice, "target", marked),
    ]


def numbers(lattice: Lattice) -> list[Stroke]:
    """Row numbers down the left side, and column numbers along the top."""
    wide, (rows, columns) = lattice.widened(1), lattice.shape
    return [
        stamps(wide, f"label {n}", [(n, 0)] * (n <= rows) + [(0, n)] * (n <= columns), NUMBER_SIZE)
        for n in range(1, max(rows, columns) + 1)
    ]


def _flagged(lattice: Lattice, mistakes: list["Mistake"]) -> list[Stroke]:
    """A mark that must go is struck out. A clue, or a mark that only takes part in a clash, gets brackets."""
    return [stamps(lattice, "wrong" if wrong.must_go else "trouble", [wrong.cell]) for wrong in mistakes]


def _light(board: Board, lattice: Lattice, lamps: Collection[Cell]) -> list[Stroke]:
    lit = np.zeros((board.height, board.width + 2), np.int8)
    for lamp in lamps:
        for r, c in (lamp, *board.seen_from(lamp)):
            lit[r, c + 1] = 1
    ends = np.argwhere(np.diff(lit)).reshape(-1, 4).tolist()
    runs = [band(lattice, (r, start), (r, stop - 1), 1, along_row=True) for r, start, _, stop in ends]
    return [Wash(runs, GLOW, TINT, lattice.pitch), *_beams(board, lattice, lamps, GLOW, BEAM, BEAM_WIDTH)]


def _beams(
    board: Board, lattice: Lattice, lamps: Collection[Cell], colour: Colour, opacity: float, width: float
) -> list[Stroke]:
    sights = [(lamp, [lamp, *board.seen_from(lamp)]) for lamp in lamps]
    washes: list[Stroke] = []
    for axis in (0, 1):
        lines = [[cell for cell in sight if cell[axis] == lamp[axis]] for lamp, sight in sights]
        shapes = [band(lattice, min(line), max(line), width, axis == 0) for line in lines if len(line) > 1]
        washes.append(Wash(shapes, colour, opacity, lattice.pitch))
    return washes
