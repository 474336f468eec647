"""Hints, checks and solutions, in the shape in which the page shows them."""

from akari_lens.commands.check import Check, Progress, summary_of
from akari_lens.commands.hint import Hint
from akari_lens.commands.solve import Solve
from akari_lens.languages import Nn_, _
from akari_lens.playing.plays import SECONDS_A_BOARD, found_in
from akari_lens.playing.requests import Json, Play
from solver import Board
from solver.board import Cell
from solver.rules import is_solution
from solver.tutor.hints import Step, at_depth
from solver.tutor.mends import mend_sentences
from solver.tutor.scout import PATTERN
from solver.tutor.sentences import Sentence, point, say
from vision.trust.found import PLAYABLE


def hint(play: Play) -> Json:
    """So many steps, or those to the next lamp or the crux. A mistake comes first, and alone."""
    command = Hint(
        steps=play.get("steps", 1), to_next_lamp=play.get("to_next_lamp", False), crux=play.get("crux", False)
    )
    hints = command.answer(found_in(play), SECONDS_A_BOARD)
    unsure = hints.unsure_marks
    if unsure:  # the steps were found without them, but the page still has them on its board
        said = [stage(_take_away(unsure))]
        step = {"number": None, "name": _("Hint"), "stages": said, "lamps": [], "crosses": [], "clear": unsure}
        return _verdict(hints) | {"steps": [step]}
    to_clear = [mistake.cell for mistake in hints.mistakes[:1] if mistake.must_go]
    steps = [
        {
            "number": number,
            "name": step.name,
            "stages": stages(step, hints.believed),
            "lamps": step.lamps,
            "crosses": step.crosses,
            "clear": to_clear,
        }
        for number, step in enumerate(hints.steps[:1] if hints.mistakes else hints.steps, 1)
    ]
    is_routine = command.crux and not hints.mistakes and all(step.rule < PATTERN for step in hints.steps)
    return _verdict(hints) | {"steps": steps, "is_routine": is_routine and hints.status in PLAYABLE}


def check(play: Play) -> Json:
    checked = Check().answer(found_in(play), SECONDS_A_BOARD)
    mistakes = [{"cell": each.cell, "must_go": each.must_go} | stage(each.sentence) for each in checked.mistakes]
    brief = summary_of(checked, says_where=False) if checked.says_where else ""  # the page lights those cells
    return _verdict(checked) | {"mistakes": mistakes, "overlooked": sorted(checked.focus), "brief": brief}


def solve(play: Play) -> Json:
    """A board that was not read surely gets no lamps, since they would look like an answer."""
    if play.get("uncertain"):
        return check(play) | {"is_solution": False}
    solution = Solve().answer(found_in(play), SECONDS_A_BOARD)
    return solution.to_json() | {
        "left_out": [],
        "is_solution": is_solution(solution.board, solution.lamps),
        "mend_sentences": [next(mend_sentences([mend], solution.board)) for mend in solution.mends],
    }


def _verdict(progress: Progress) -> Json:
    """A board is not complete while it holds a mark that had to be left out."""
    verdict = progress.to_json() | {"left_out": progress.unsure_marks}
    if progress.complete and progress.unsure_marks:
        return verdict | {"complete": False, "summary": _take_away(progress.unsure_marks).text}
    return verdict


def _take_away(marks: list[Cell]) -> Sentence:
    misread = Nn_("{marks} may have been misread; take it away.", "{marks} may have been misread; take them away.")
    return say(misread, len(marks), marks=point("wrong", marks, "mark"))


def stages(step: Step, board: Board) -> list[Json]:
    """The nudge, the idea, and then each sentence of the reason."""
    nudge, idea = at_depth(step, "idea", board).sentences
    return [stage(nudge, "nudge"), stage(idea, "idea"), *map(stage, step.sentences)]


def stage(sentence: Sentence, depth: str = "move") -> Json:
    """One sentence, and what it points at."""
    return {
        "depth": depth,
        "text": sentence.text,
        "phrases": [{"words": each.words, "role": each.role, "cells": each.cells} for each in sentence.phrases],
        "lit": sentence.lit,
        "rooms": sentence.rooms,
        "rays": sentence.rays,
        "is_reminder": sentence.is_reminder,
    }
