"""Hints, checks and solutions, in the shape in which the page shows them."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, field, replace

from akari_lens.commands.check import Check, Progress
from akari_lens.commands.hint import Hint
from akari_lens.commands.solve import Solve
from akari_lens.languages import _, ngettext
from akari_lens.playing.plays import SECONDS_A_BOARD, found_in
from akari_lens.playing.requests import Json, Play
from solver import Board
from solver.board import Cell
from solver.rules import is_solution
from solver.tutor.hints import Step, at_depth
from solver.tutor.mends import mend_sentences
from solver.tutor.scout import PATTERN
from solver.tutor.wording import named


@dataclass(frozen=True)
class Stage:
    """One thing that a hint says, and what it points at meanwhile."""

    depth: str
    text: str
    reasons: list[Cell] = field(default_factory=list)
    beams: list[list[Cell]] = field(default_factory=list)  # each a run of cells
    supposed: list[Cell] = field(default_factory=list)  # lamps
    ruled_out: list[Cell] = field(default_factory=list)
    failing: list[Cell] = field(default_factory=list)


def hint(play: Play) -> Json:
    """The next step, or those to the next lamp or the crux. A mistake comes first, and alone."""
    command = Hint(to_next_lamp=play.get("to_next_lamp", False), crux=play.get("crux", False))
    hints = command.answer(found_in(play), SECONDS_A_BOARD)
    unsure = hints.unsure_marks
    if unsure:  # the steps were found without them, but the page still has them on its board
        stages = [asdict(Stage("move", _take_away(unsure)))]
        step = {"number": None, "name": _("Hint"), "stages": stages, "lamps": [], "crosses": [], "clear": unsure}
        return _verdict(hints) | {"steps": [step]}
    to_clear = [mistake.cell for mistake in hints.mistakes[:1] if mistake.must_go]
    steps = [
        {
            "number": number,
            "name": step.name,
            "stages": list(map(asdict, _stages(hints.believed, step, to_clear))),
            "lamps": step.lamps,
            "crosses": step.crosses,
            "clear": to_clear,
        }
        for number, step in enumerate(hints.steps[:1] if hints.mistakes else hints.steps, 1)
    ]
    is_routine = command.crux and not hints.mistakes and all(step.rule < PATTERN for step in hints.steps)
    return _verdict(hints) | {"steps": steps, "is_routine": is_routine and hints.status != "timeout"}


def check(play: Play) -> Json:
    checked = Check().answer(found_in(play), SECONDS_A_BOARD)
    mistakes = [{"cell": each.cell, "text": each.text, "must_go": each.must_go} for each in checked.mistakes]
    return _verdict(checked) | {"mistakes": mistakes, "overlooked": sorted(checked.focus)}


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
        return verdict | {"complete": False, "summary": _take_away(progress.unsure_marks)}
    return verdict


def _take_away(marks: list[Cell]) -> str:
    return ngettext(
        "The mark at {cells} may have been misread from the picture; take it away.",
        "The marks at {cells} may have been misread from the picture; take them away.",
        len(marks),
    ).format(cells=named(marks))


def _stages(board: Board, step: Step, to_clear: list[Cell]) -> Iterator[Stage]:
    for depth in ("nudge", "idea"):
        shallow = at_depth(step, depth)
        yield Stage(depth, shallow.text, shallow.because)
    if step.chain:
        yield from (replace(stage, text=line) for stage, line in zip(_what_if(board, step), step.lines, strict=True))
    else:
        marked = {*step.lamps, *step.crosses, *to_clear}
        yield Stage("move", step.text, [cell for cell in step.because if cell not in marked], step.shared_lines)


def _what_if(board: Board, step: Step) -> Iterator[Stage]:
    """The board at each sentence. A link has one, and a second if its light rules cells out; then comes the move."""
    stage = Stage("move", "")
    for link in step.chain[:-1]:
        found = link.deduction
        stage = replace(
            stage,
            reasons=[found.subject],
            beams=stage.beams + [run for lamp in found.lamps for run in _beams(board, lamp)],
            supposed=stage.supposed + found.lamps,
            ruled_out=stage.ruled_out + found.crosses,
        )
        yield stage
        if link.lost:
            stage = replace(stage, reasons=[], ruled_out=stage.ruled_out + link.lost)
            yield stage
    yield replace(stage, reasons=[], failing=[step.chain[-1].deduction.subject])
    yield Stage("move", "")  # the supposition is put away, as it is the opposite of the move


def _beams(board: Board, lamp: Cell) -> list[list[Cell]]:
    seen = sorted([lamp, *board.seen_from(lamp)])
    runs = ([cell for cell in seen if cell[axis] == lamp[axis]] for axis in (0, 1))
    return [run for run in runs if len(run) > 1]
