"""Prints an outcome: results on standard output, warnings and errors on standard error."""

import json
import shutil
import sys
import textwrap
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from solver import Board
from solver.links import to_puzzlink, to_tatham
from solver.tutor.wording import say
from vision.found import Found
from vision.jobs import console
from vision.jobs.doubts import about_reading
from vision.jobs.job import Job, Outcome

if TYPE_CHECKING:
    from vision.answer import Answer

TEXT_FORMATS: dict[str, Callable[[Board], str]] = {"text": str, "puzzlink": to_puzzlink, "tatham": to_tatham}


@dataclass(frozen=True)
class Style:
    as_json: bool = False
    text_format: str = "text"
    with_marks: bool = False


def report(job: Job, outcome: Outcome, style: Style, is_one_of_many: bool) -> None:
    for warning in outcome.warnings:
        console.warn(outcome.sentence(warning))
    if style.as_json:
        console.write(json.dumps(_as_json(outcome, style)))
    else:
        for answer in outcome.answers:
            is_titled = is_one_of_many or len(outcome.answers) > 1
            if answer.command == "read":
                _print_puzzle(job, outcome, answer.found, style, is_titled)
            else:
                _print_answer(job, outcome, answer, is_titled)
        if outcome.output:
            console.write(
                console.safe(say("picture", job.question.language, path=str(outcome.output))) + "\n" * is_one_of_many
            )
    if outcome.error:
        console.warn(outcome.sentence(str(outcome.error)))


def _as_json(outcome: Outcome, style: Style) -> dict[str, object]:
    data = outcome.to_json()
    for board, answer in zip(data["boards"], outcome.answers, strict=True):
        if answer.command == "read":
            board["text"] = _puzzle(answer.found, style)
    return data


def _puzzle(found: Found, style: Style) -> str:
    return TEXT_FORMATS[style.text_format](found.board if style.with_marks else Board(found.board.rows))


def _print_puzzle(job: Job, outcome: Outcome, found: Found, style: Style, is_titled: bool) -> None:
    # A title is all words, so that it cannot be taken for a row when this is read back.
    title = f"Board {found.number} of {console.safe(outcome.name)}\n"
    puzzle = _puzzle(found, style)
    console.write(f"{title}{puzzle}\n" if is_titled and style.text_format == "text" else puzzle)
    for line in about_reading(job, outcome, found):
        console.warn(f"{_place(job, outcome, found)}: {line}")


def _print_answer(job: Job, outcome: Outcome, answer: "Answer", is_titled: bool) -> None:
    found = answer.found
    heading = f"{_place(job, outcome, found)}: {found.board.height}x{found.board.width}, {_status(answer)}"
    console.write(console.safe(heading))
    mistakes = answer.mistakes[: len(answer.steps)] if answer.command == "hint" else answer.mistakes
    alerts = {*found.doubtful, *(mistake.cell for mistake in mistakes), *(answer.fault.cells if answer.fault else ())}
    focus = {cell for step in answer.steps[-1:] for cell in step.lamps + step.crosses}
    console.write(console.board_text(_shown(answer), alerts, focus))
    width = min(shutil.get_terminal_size().columns, 100) if sys.stdout.isatty() else sys.maxsize
    for line in filter(None, _sentences(answer, job.question.language, has_picture=bool(outcome.output))):
        console.write(textwrap.fill(line, width, subsequent_indent="   "))
    for line in about_reading(job, outcome, found):
        console.write(console.safe(line))
    if is_titled and not (outcome.output and answer is outcome.answers[-1]):
        console.write("")


def _sentences(answer: "Answer", language: str, has_picture: bool) -> Iterator[str]:
    for number, step in enumerate(answer.steps, 1):
        first, *others = step.lines
        yield f"{number}. {first}" if len(answer.steps) > 1 else first
        yield from (f"   {line}" for line in others)
    if answer.steps and has_picture:
        yield answer.steps[-1].legend(language)
    if not answer.steps or answer.found.status == "timeout":
        yield answer.summary
    elif answer.finishes:
        yield say("complete", language)
    if answer.command != "hint":
        yield from (mistake.text for mistake in answer.mistakes)
    if grade := answer.difficulty:
        chains = f"; what-ifs: {grade.what_ifs}, longest chain: {grade.longest_chain}" if grade.what_ifs else ""
        yield f"Difficulty: {grade.level} (hardest rule: {grade.hardest_rule}{chains})."


def _place(job: Job, outcome: Outcome, found: Found) -> str:
    board = f", board {found.number}" if len(outcome.answers) > 1 or job.options.board else ""
    return f"{outcome.name}{f', page {found.page}' if found.page else ''}{board}"


def _status(answer: "Answer") -> str:
    """Beside a hint or a check, "solved" would seem to speak of the player."""
    names = {} if answer.command == "solve" else {"solved": "one solution", "multiple": "several solutions"}
    return names.get(answer.found.status, answer.found.status)


def _shown(answer: "Answer") -> Board:
    board = answer.believed
    if answer.command == "solve":
        return Board(board.rows, frozenset(answer.found.lamps))
    lamps = board.lamps.union(*(step.lamps for step in answer.steps))
    return replace(board, lamps=lamps, crosses=board.crosses.union(*(step.crosses for step in answer.steps)))
