"""Prints an outcome: results on standard output, warnings and errors on standard error."""

import json
import shlex
import shutil
import sys
import textwrap
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from solver import Board
from solver.links import to_puzzlink, to_tatham
from solver.tutor.wording import say
from vision.found import Found
from vision.jobs import console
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
    for line in _about_reading(job, outcome, found):
        console.warn(f"{_place(outcome, found)}: {line}")


def _print_answer(job: Job, outcome: Outcome, answer: "Answer", is_titled: bool) -> None:
    found, steps = answer.found, answer.steps
    console.write(
        console.safe(f"{_place(outcome, found)}: {found.board.height}x{found.board.width}, {_status(answer)}")
    )
    mistakes = [] if answer.command == "hint" else answer.mistakes
    alerts = {*found.doubtful, *(mistake.cell for mistake in mistakes), *(answer.fault.cells if answer.fault else ())}
    alerts |= {mistake.cell for mistake in answer.mistakes[: len(steps)]}
    focus = {cell for step in steps[-1:] for cell in step.lamps + step.crosses}
    console.write(console.board_text(_shown(answer), alerts, focus))
    lines = []
    for number, step in enumerate(steps, 1):
        lines += [f"{number}. " * (len(steps) > 1) + step.lines[0], *(f"   {line}" for line in step.lines[1:])]
    lines += [step.legend(job.question.language) for step in steps[-1:] if outcome.output]
    lines += [answer.summary] * (not steps or found.status == "timeout") + [mistake.text for mistake in mistakes]
    if grade := answer.difficulty:
        chains = f"; what-ifs: {grade.what_ifs}, longest chain: {grade.longest_chain}" * bool(grade.what_ifs)
        lines.append(f"Difficulty: {grade.level} (hardest rule: {grade.hardest_rule}{chains}).")
    width = min(shutil.get_terminal_size().columns, 100) if sys.stdout.isatty() else sys.maxsize
    for line in filter(None, lines):
        console.write(textwrap.fill(line, width, subsequent_indent="   "))
    for line in _about_reading(job, outcome, found):
        console.write(console.safe(line))
    if is_titled and not (outcome.output and answer is outcome.answers[-1]):
        console.write("")


def _place(outcome: Outcome, found: Found) -> str:
    board = f", board {found.number}" if len(outcome.answers) > 1 or found.number > 1 else ""
    return f"{outcome.name}{f', page {found.page}' if found.page else ''}{board}"


def _status(answer: "Answer") -> str:
    """Beside a hint or a check, "solved" would seem to speak of the player."""
    status = answer.found.status
    return (
        status
        if answer.command == "solve"
        else {"solved": "one solution", "multiple": "several solutions"}.get(status, status)
    )


def _shown(answer: "Answer") -> Board:
    board = answer.believed
    if answer.command == "solve":
        return Board(board.rows, frozenset(answer.found.lamps))
    lamps = board.lamps.union(*(step.lamps for step in answer.steps))
    return replace(board, lamps=lamps, crosses=board.crosses.union(*(step.crosses for step in answer.steps)))


def _about_reading(job: Job, outcome: Outcome, found: Found) -> list[str]:
    """What was corrected, what is doubtful, and the command that settles it."""
    verb = "Guessed" if found.status == "uncertain" else "Corrected"
    lines = [
        f"{verb} row {r + 1} column {c + 1}: read {read}, used {used}." for (r, c), read, used in found.corrections
    ]
    if found.doubtful:
        cells = "; ".join(f"row {r + 1} column {c + 1}" for r, c in found.doubtful)
        lines.append(f"Not sure of {cells}{', but the lamps are the same either way' * (found.status == 'solved')}.")
    if found.status != "uncertain":
        return lines
    words = ["akari", job.question.command, "--clipboard" if outcome.input == "clipboard" else outcome.input]
    words += ["--board", str(found.number)] * (len(outcome.answers) > 1 or bool(job.options.board))
    words += ["--corners", ",".join(f"{value:g}" for value in job.options.corners)] if job.options.corners else []
    words += ["--size", f"{found.board.height}x{found.board.width}"] * bool(job.options.size or not found.doubtful)
    settings = job.options.settings | {cell: found.rows[cell[0]][cell[1]] for cell in found.doubtful}
    words += [word for (r, c), value in settings.items() for word in ("--set", f"{r + 1},{c + 1}={value}")]
    return [*lines, "Compare with the picture, change any value that is wrong, and run:", f"  {_quoted(words)}"]


def _quoted(words: list[str]) -> str:
    if sys.platform == "win32":
        return " ".join(f'"{word}"' if set(word) & set(" ,#&") else word for word in words)
    return shlex.join(words)
