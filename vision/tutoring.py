"""Adds to an answer what the tutor has to say: faults, mistakes, hints and difficulty."""

import time
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from solver.board import Cell
from solver.tutor.difficulty import grade
from solver.tutor.faults import where_solutions_differ, why_unsolvable
from solver.tutor.hints import MISTAKE, Step, walk
from solver.tutor.mistakes import find_mistakes, without_marks
from solver.tutor.position import Position
from solver.tutor.wording import say
from vision.answer import Answer
from vision.found import Found
from vision.options import Question

EXPLAINING = 2.0  # seconds spent on why a puzzle has no solution


def tutored(bare: Answer, question: Question) -> Answer:
    found, language, deadline = bare.found, question.language, time.monotonic() + question.timeout
    if found.status in ("uncertain", "timeout"):
        return replace(bare, summary=say(found.status, language))
    if found.status == "unsolvable":
        fault = why_unsolvable(found.board, language, min(deadline, time.monotonic() + EXPLAINING))
        return replace(bare, fault=fault, summary=fault.text)
    try:
        checked = _checked(bare, language, deadline)
        return {"solve": _solution, "check": _verdict, "hint": _hints}[question.command](checked, question, deadline)
    except TimeoutError:
        return replace(bare, found=replace(found, status="timeout"), summary=say("timeout", language))


def _checked(bare: Answer, language: str, deadline: float) -> Answer:
    """A doubtful mark is never called a mistake, nor held against another mark: it is left out instead."""
    board, doubtful = bare.found.board, set(bare.found.doubtful_marks)
    while board.lamps or board.crosses:
        mistakes = find_mistakes(board, bare.found.result, language, deadline)
        blamed = doubtful & {cell for mistake in mistakes for cell in (mistake.cell, *mistake.others)}
        if not blamed:
            return replace(bare, believed=board, mistakes=mistakes)
        board = without_marks(board, blamed)
    return replace(bare, believed=board)


def _solution(checked: Answer, question: Question, deadline: float) -> Answer:
    found = checked.found
    if found.status == "multiple":
        found = _following_player(checked, deadline)
        fault = where_solutions_differ(found.result, question.language)
        return replace(checked, found=found, fault=fault, summary=fault.text)
    if question.difficulty:
        with suppress(TimeoutError):
            return replace(checked, difficulty=grade(found.board, deadline))
        return replace(checked, summary=say("timeout", question.language))
    return checked


def _following_player(checked: Answer, deadline: float) -> Found:
    """Of several solutions, one that keeps the player's right marks."""
    found, right = checked.found, without_marks(checked.believed, {mistake.cell for mistake in checked.mistakes})
    if not right.lamps and not right.crosses:
        return found
    from solver.tutor.theory import Theory

    lamps = sorted(Theory(right, deadline).solution(right.lamps, right.crosses) or found.lamps)
    other = found.result.other_lamps if lamps == found.lamps else found.lamps
    return replace(found, result=replace(found.result, lamps=lamps, other_lamps=other))


def _verdict(checked: Answer, question: Question, _deadline: float) -> Answer:
    language, read, believed = question.language, checked.found.board, checked.believed
    dark = None if checked.mistakes else len(Position(believed).dark_cells())
    key = "mistakes" if dark is None else "right-so-far" if dark else "complete"
    summary = say(key, language, dark or len(checked.mistakes))
    left_out: list[Cell] = sorted((read.lamps | read.crosses) - believed.lamps - believed.crosses)
    if left_out:
        summary += " " + say("unsure-marks", language, len(left_out), cells=left_out)
    return replace(checked, dark=dark, summary=summary)


def _hints(checked: Answer, question: Question, deadline: float) -> Answer:
    judged = _verdict(checked, question, deadline)
    if judged.mistakes:
        steps = [
            Step(MISTAKE, wrong.kind, wrong.text, because=[wrong.cell, *wrong.others]) for wrong in judged.mistakes
        ]
        return replace(judged, steps=steps[: question.steps])
    steps = []
    try:
        for step in islice(walk(judged.believed, question.language, deadline), question.steps):
            steps.append(step)  # one by one, to keep those found before the time runs out
    except TimeoutError:
        judged = replace(
            judged, found=replace(judged.found, status="timeout"), summary=say("timeout", question.language)
        )
    return replace(judged, steps=steps)
