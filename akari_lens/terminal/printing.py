"""Prints a report: results on standard output, warnings and errors on standard error."""

import json
import shutil
import sys
import textwrap
from collections.abc import Iterable
from dataclasses import dataclass

from akari_lens.commands.answer import Answer
from akari_lens.commands.check import Checked
from akari_lens.commands.read import Puzzle
from akari_lens.languages import _
from akari_lens.report import Report
from akari_lens.terminal import console
from akari_lens.terminal.doubts import Retry, about_reading
from solver.formats import SAVED_TITLE
from vision.trust.found import PLAYABLE

MOST_MISTAKES = 3  # that are named for one board of a batch


@dataclass(frozen=True)
class Printer:
    as_json: bool
    retry: Retry

    def print(self, report: Report[Answer], is_one_of_many: bool) -> None:
        for warning in report.warnings:
            console.warn(report.sentence(warning))
        if self.as_json:
            console.write(json.dumps(report.to_json()))
        else:
            self._print_text(report, is_one_of_many)
        if report.error:
            console.warn(report.sentence(str(report.error)))

    def _print_text(self, report: Report[Answer], is_one_of_many: bool) -> None:
        is_titled = is_one_of_many or len(report.boards) > 1
        checked = [answer for answer in report.boards if is_titled and isinstance(answer, Checked)]
        if checked:
            for each in checked:
                self._print_trouble(report, each)
            return
        for answer in report.boards:
            if isinstance(answer, Puzzle):
                self._print_puzzle(report, answer, is_titled)
            else:
                self._print_answer(report, answer, is_titled)
        if report.legend:
            is_read_back = isinstance(report.boards[0], Puzzle)
            taught = _("Its tiles were added to the legend {path}.").format(path=report.legend)
            console.write(console.safe(taught), sys.stderr if is_read_back else sys.stdout)
        if report.output:
            console.write(console.safe(_("Picture: {path}").format(path=report.output)) + "\n" * is_one_of_many)

    def _print_puzzle(self, report: Report[Answer], puzzle: Puzzle, is_titled: bool) -> None:
        """Standard output gets only what can be read back."""
        lines = about_reading(report, puzzle, self.retry)
        if not puzzle.text:
            withheld = _("This format cannot hold a doubt, so it is printed only with --accept. The board was read as:")
            lines = [withheld, *str(puzzle.board).split(), *lines]
        elif is_titled and puzzle.is_table:  # a link is one line, and needs no title
            console.write(f"{console.safe(_origin(report, puzzle))}\n{puzzle.text}\n")
        else:
            console.write(puzzle.text)
        for line in lines:
            console.warn(f"{self.place(report, puzzle)}: {line}")

    def _print_answer(self, report: Report[Answer], answer: Answer, is_titled: bool) -> None:
        self._print_heading(report, answer, answer.heading)
        console.write(console.board_text(answer.shown, answer.alerts, answer.focus))
        _print_wrapped(answer.sentences(has_picture=bool(report.output)))
        if report.output and answer.doubtful_marks and answer.status != "uncertain":
            console.write(_("Dashed ring: a cell whose mark was not read surely."))
        for line in about_reading(report, answer, self.retry):
            console.write(console.safe(line))
        if is_titled and not (report.output and answer is report.boards[-1]):
            console.write("")

    def _print_trouble(self, report: Report[Answer], answer: Checked) -> None:
        """Of one check among many, only what its row in the closing table cannot say."""
        sentences = [mistake.text for mistake in answer.mistakes[:MOST_MISTAKES]]
        more = len(answer.mistakes[MOST_MISTAKES:])
        if more:
            alone = _("And {count} more; check this file with --board {number} to see all.")
            sentences.append(alone.format(count=more, number=answer.found.number))
        if answer.says_where or answer.has_caveat or answer.status not in PLAYABLE:
            sentences.insert(0, answer.summary)
        doubts = about_reading(report, answer, self.retry)
        if sentences or doubts:
            self._print_heading(report, answer, answer.verdict)
            _print_wrapped(sentences)
            for line in [*doubts, ""]:
                console.write(console.safe(line))

    def _print_heading(self, report: Report[Answer], answer: Answer, words: str) -> None:
        console.write(console.safe(f"{self.place(report, answer)}: {answer.size}, {words}"))

    def place(self, report: Report[Answer], answer: Answer) -> str:
        parts = [report.name]
        if answer.page:
            parts.append(_("page {number}").format(number=answer.page))
        if len(report.boards) > 1 or self.retry.options.board:
            parts.append(_("board {number}").format(number=answer.found.number))
        if answer.known:
            parts.append(_("puzzle {number}").format(number=answer.known))
        return ", ".join(parts)


def _origin(report: Report[Answer], puzzle: Puzzle) -> str:
    """The title that says where a board came from. One that was saved with the board is kept."""
    if SAVED_TITLE.match(puzzle.title):
        return puzzle.title
    title = _("Board {number} of {name}").format(number=puzzle.found.number, name=report.name)
    return ", ".join([title, _("page {number}").format(number=puzzle.page)]) if puzzle.page else title


def _print_wrapped(sentences: Iterable[str]) -> None:
    width = min(shutil.get_terminal_size().columns, 100) if sys.stdout.isatty() else sys.maxsize
    for line in filter(None, sentences):
        console.write(textwrap.fill(line, width, subsequent_indent="   "))
