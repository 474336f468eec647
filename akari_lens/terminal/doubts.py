"""Says what was corrected and what is doubtful, and writes the command that settles it."""

import shlex
import sys
from dataclasses import dataclass

from akari_lens.commands.answer import Answer
from akari_lens.report import Report
from solver.board import Cell
from solver.language import _
from solver.tutor.wording import named
from vision.options import Options

MANY = 8  # doubtful cells


@dataclass(frozen=True)
class Retry:
    """What the user typed, to be typed again with a doubt settled."""

    command: str
    options: Options
    other_words: list[str]  # every option that has no bearing on the doubt


def about_reading(report: Report[Answer], answer: Answer, retry: Retry) -> list[str]:
    found = answer.found
    changed = _('Corrected {place}: read "{read}", used "{used}".')
    if found.status == "uncertain":
        changed = _('Guessed {place}: read "{read}", used "{used}".')
    lines = [changed.format(place=_name(cell), read=read, used=used) for cell, read, used in found.corrections]
    if unsure := [_name(cell) for cell in [*found.doubtful, *([None] if found.doubtful_size else [])]]:
        doubt = _("Not sure of {places}.")
        if found.status == "solved":
            doubt = _("Not sure of {places}, but the lamps are the same either way.")
        lines.append(doubt.format(places="; ".join(unsure)))
    if found.status in ("multiple", "unsolvable") and found.lattice and answer.exit_code:
        lines.append(
            _("If this board differs from your picture, mend it with --set ROW,COL=VALUE or --size ROWSxCOLS.")
        )
    if found.status == "uncertain":
        if len(found.doubtful) >= MANY:
            lines.append(_("If the grid is blurred or covered, a new picture may be quicker than mending so many."))
        lines += [
            _("Compare with the picture, change any value that is wrong, and run:"),
            f"  {_command(report, answer, retry)}",
        ]
    return lines


def _name(cell: Cell | None) -> str:
    return named(cell) if cell else _("the grid's size")


def _command(report: Report[Answer], answer: Answer, retry: Retry) -> str:
    options, found, label = retry.options, answer.found, report.given.label
    words = ["akari", retry.command, "--clipboard" if label == "clipboard" else label, *retry.other_words]
    if len(report.boards) > 1 or options.board:
        words += ["--board", str(found.number)]
    if options.corners:
        words += ["--corners", ",".join(f"{value:g}" for value in options.corners)]
    if options.size or found.doubtful_size:
        words += ["--size", answer.size]
    for (r, c), value in (options.settings | {cell: found.board[cell] for cell in found.doubtful}).items():
        words += ["--set", f"{r + 1},{c + 1}={value}"]
    if sys.platform == "win32":
        return " ".join(f'"{word}"' if set(word) & set(" ,#&") else word for word in words)
    return shlex.join(words)
