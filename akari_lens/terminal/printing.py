"""Prints a report: results on standard output, warnings and errors on standard error."""

import json
import shutil
import sys
import textwrap
from dataclasses import dataclass

from akari_lens.commands.answer import Answer
from akari_lens.commands.read import Puzzle
from akari_lens.report import Report
from akari_lens.terminal import console
from akari_lens.terminal.doubts import Retry, about_reading
from solver.language import _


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
        for answer in report.boards:
            if isinstance(answer, Puzzle):
                self._print_puzzle(report, answer, is_titled)
            else:
                self._print_answer(report, answer, is_titled)
        if report.output:
            console.write(console.safe(_("Picture: {path}").format(path=report.output)) + "\n" * is_one_of_many)

    def _print_puzzle(self, report: Report[Answer], puzzle: Puzzle, is_titled: bool) -> None:
        """Standard output gets only what can be read back."""
        # A title is all words, so that it cannot be taken for a row. A link is one line, and needs none.
        title = f"Board {puzzle.found.number} of {console.safe(report.name)}"
        console.write(f"{title}\n{puzzle.text}\n" if is_titled and puzzle.is_table else puzzle.text)
        for line in about_reading(report, puzzle, self.retry):
            console.warn(f"{self._place(report, puzzle)}: {line}")

    def _print_answer(self, report: Report[Answer], answer: Answer, is_titled: bool) -> None:
        size = f"{answer.board.height}x{answer.board.width}"
        console.write(console.safe(f"{self._place(report, answer)}: {size}, {answer.heading}"))
        console.write(console.board_text(answer.shown, answer.alerts, answer.focus))
        width = min(shutil.get_terminal_size().columns, 100) if sys.stdout.isatty() else sys.maxsize
        for line in filter(None, answer.sentences(has_picture=bool(report.output))):
            console.write(textwrap.fill(line, width, subsequent_indent="   "))
        for line in about_reading(report, answer, self.retry):
            console.write(console.safe(line))
        if is_titled and not (report.output and answer is report.boards[-1]):
            console.write("")

    def _place(self, report: Report[Answer], answer: Answer) -> str:
        board = f", board {answer.found.number}" if len(report.boards) > 1 or self.retry.options.board else ""
        return f"{report.name}{f', page {answer.page}' if answer.page else ''}{board}"
