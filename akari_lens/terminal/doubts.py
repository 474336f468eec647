"""Says what was corrected and what is doubtful, and writes the command that settles it."""

import shlex
import sys
from dataclasses import dataclass

from akari_lens.commands.answer import Answer
from akari_lens.languages import _, ngettext
from akari_lens.report import Report
from solver.board import Cell
from solver.tutor.wording import named
from vision.options import Options
from vision.trust.found import Question

MANY = 8  # questions, or corrections
MOST_ASKED = 4  # questions at a time


@dataclass(frozen=True)
class Retry:
    """What the user typed, to be typed again with a doubt settled."""

    command: str
    options: Options
    other_words: list[str]  # every option that has no bearing on the doubt


def about_reading(report: Report[Answer], answer: Answer, retry: Retry) -> list[str]:
    found = answer.found
    if found.status == "uncertain" and not report.given.format:
        return _about_saved_doubt(answer)
    if found.status == "uncertain":
        return _about_doubts(report, answer, retry)
    corrected = _('Corrected {place}: read "{read}", used "{used}".')
    lines = [corrected.format(place=_name(cell), read=read, used=used) for cell, read, used in found.corrections[:MANY]]
    if len(found.corrections) > MANY:
        lines.append(_("And so on: {count} corrections in all.").format(count=len(found.corrections)))
    if found.doubtful:
        lines.append(_("Not sure of {places}.").format(places="; ".join(map(named, found.doubtful))))
    if found.status in ("multiple", "unsolvable") and found.lattice and answer.exit_code:
        lines.append(
            _("If this board differs from your picture, mend it with --set ROW,COL=VALUE or --size ROWSxCOLS.")
        )
    return lines


def _about_saved_doubt(answer: Answer) -> list[str]:
    places = "; ".join([*map(named, answer.doubtful[:MANY]), *[_name(None)] * answer.doubtful_size])
    doubt = _("Not sure of {places}.").format(places=places or _("this board"))
    advice = _("Compare it with its picture, mend the rows, and delete the line that starts with ??, or add --accept.")
    return [f"{answer.title}: {doubt}" if answer.title else doubt, advice]


def _about_doubts(report: Report[Answer], answer: Answer, retry: Retry) -> list[str]:
    if answer.doubtful_size and retry.options.corners:  # no answer about a cell can settle that
        return [_("The grid goes on past these corners; give the corners of all of it.")]
    questions = answer.questions
    lines = list(map(_asked, questions[:MOST_ASKED]))
    if answer.doubtful_size:
        lines.append(_("Not sure of {places}.").format(places=_name(None)))
    if len(questions) > MOST_ASKED:
        lines.append(_("There are more doubts, which these answers may settle."))
    if len(questions) >= MANY:
        lines.append(_("If the grid is blurred or covered, a new picture may be quicker than mending so many."))
    return [
        *lines,
        _("If the board above is right in every cell, add --accept."),
        _("Compare with the picture, change any value that is wrong, and run:"),
        f"  {_command(report, answer, retry)}",
    ]


def _asked(question: Question) -> str:
    place = named(question.cell)
    if question.like:
        alike = ngettext("{place} and {count} cell like it", "{place} and {count} cells like it", len(question.like))
        place = alike.format(place=place, count=len(question.like))
    best, *others = (f'"{guess}"' for guess in question.guesses)
    return _("Not sure of {place}: probably {best}, or else {others}.").format(
        place=place, best=best, others=", ".join(others)
    )


def _name(cell: Cell | None) -> str:
    return named(cell) if cell else _("the grid's size")


def _command(report: Report[Answer], answer: Answer, retry: Retry) -> str:
    options = retry.options
    found = answer.found
    label = report.given.label
    words = ["akari", retry.command, "--clipboard" if label == "clipboard" else label, *retry.other_words]
    if len(report.boards) > 1 or options.board:
        words += ["--board", str(found.number)]
    if options.corners:
        words += ["--corners", ",".join(f"{value:g}" for value in options.corners)]
    if options.size or found.doubtful_size:
        words += ["--size", answer.size]
    guessed = {question.cell: found.board[question.cell] for question in found.questions[:MOST_ASKED]}
    for (r, c), value in (options.settings | guessed).items():
        words += ["--set", f"{r + 1},{c + 1}={value}"]
    if sys.platform == "win32":
        return " ".join(f'"{word}"' if set(word) & set(" ,#&") else word for word in words)
    return shlex.join(words)
