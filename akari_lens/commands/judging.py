"""What `solve`, `hint` and `check` all begin with: is the puzzle sound, and are the player's marks right?"""

import time
from dataclasses import replace
from typing import TypeVar

from akari_lens.commands.answer import Answer
from akari_lens.languages import _
from solver.tutor.doubts import blocked
from solver.tutor.faults import why_unsolvable
from solver.tutor.mistakes import find_mistakes, without_marks
from solver.tutor.wording import named
from vision.trust.found import Found

EXPLAINING = 2.0  # seconds spent on why a puzzle has no solution
MOST_HIGH_NUMBERS = 3  # cells

A = TypeVar("A", bound=Answer)


def judged(answer_type: type[A], found: Found, deadline: float) -> A:
    bare = answer_type(found, found.board)
    if found.status == "unsolvable":
        fault = why_unsolvable(found.board, min(deadline, time.monotonic() + EXPLAINING))
        return replace(bare, fault=fault, summary=fault.text)
    if found.status == "timeout":
        return replace(bare, summary=time_ran_out())
    if found.status == "uncertain":
        return replace(bare, summary=_why_uncertain(found))
    try:
        return _with_mistakes(bare, deadline)
    except TimeoutError:
        return out_of_time(bare)


def _why_uncertain(found: Found) -> str:
    if found.too_high:
        sentence = _("There seems to be a 5, or a higher number, at {places}; an Akari's clues run from 0 to 4.")
        return sentence.format(places="; ".join(map(named, found.too_high[:MOST_HIGH_NUMBERS])))
    return _("The board was not read surely enough to reason from; confirm its doubtful cells first.")


def out_of_time(answer: A) -> A:
    return replace(answer, is_out_of_time=True, summary=time_ran_out())


def time_ran_out() -> str:
    return _("Time ran out.")


def _with_mistakes(bare: A, deadline: float) -> A:
    """A doubtful mark is never called a mistake, nor held against another mark: it is left out instead.

    Nor is a mark in a doubtful cell, and no reason rests on such a cell.
    """
    lamps = set(bare.found.lamps)
    board = without_marks(bare.board, {*bare.doubtful} & ((bare.board.lamps - lamps) | (bare.board.crosses & lamps)))
    doubtful = set(bare.doubtful_marks)
    while board.lamps or board.crosses:
        mistakes = find_mistakes(blocked(board, bare.doubtful), bare.found.result, deadline)
        blamed = doubtful & {cell for mistake in mistakes for cell in (mistake.cell, *mistake.others)}
        if not blamed:
            return replace(bare, believed=board, mistakes=mistakes)
        board = without_marks(board, blamed)
    return replace(bare, believed=board)
