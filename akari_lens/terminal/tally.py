"""The table and the totals that end a batch, and the same table for a spreadsheet."""

import csv
import io
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from akari_lens.commands.answer import Answer
from akari_lens.commands.check import OUTCOMES, Checked
from akari_lens.languages import N_, _, ngettext
from akari_lens.report import Report
from akari_lens.terminal import console
from vision.files import atomic
from vision.trust.found import PLAYABLE

FAILURES = {"no-board": N_("no board found"), "unwritable": N_("picture not written")}
ANY_FAILURE = N_("not read")
CSV_COLUMNS = ("file", "board", "known", "size", "verdict", "mistakes", "dark", "page")
FORMULA_STARTS = ("=", "+", "-", "@")


class Row(NamedTuple):
    """Of one board, of a grid that was left out, or of a file that failed."""

    file: str
    verdict: str
    board: int | None = None
    page: int | None = None
    known: int | None = None
    size: str | None = None
    mistakes: int | None = None
    dark: int | None = None


@dataclass
class Tally:
    """It keeps no report, so that a long batch holds no pictures."""

    rows: list[Row] = field(default_factory=list)
    boards: Counter[str] = field(default_factory=Counter)  # by outcome
    failures: Counter[str] = field(default_factory=Counter)  # files, by what went wrong
    pictures: list[Path] = field(default_factory=list)

    def add(self, report: Report[Answer]) -> None:
        name = console.safe(report.name)
        rows = [_row(name, answer) for answer in report.boards]
        for answer in report.boards:
            self.boards[_(OUTCOMES[answer.outcome]) if answer.outcome in OUTCOMES else answer.verdict] += 1
        for page, known in report.unmarked:
            if known or report.boards:  # otherwise the file's failure says it
                rows.append(Row(name, _("cut off") if known else _("left out"), page=page, known=known))
                self.boards[rows[-1].verdict] += 1
        self.rows += sorted(rows, key=lambda row: row.page or 0)
        if report.error:
            failure = _(FAILURES.get(report.error.code, ANY_FAILURE))
            self.rows.append(Row(name, failure))
            self.failures[failure] += 1
        if report.output:
            self.pictures.append(report.output)

    def lines(self, with_pictures: bool) -> list[str]:
        lines = [*self._table(), ""]
        if self.boards:
            count = self.boards.total()
            total = ngettext("{count} board: {parts}.", "{count} boards: {parts}.", count)
            lines.append(total.format(count=count, parts=_parts(self.boards)))
        if self.failures:
            count = self.failures.total()
            total = ngettext("{count} file failed: {parts}.", "{count} files failed: {parts}.", count)
            lines.append(total.format(count=count, parts=_parts(self.failures)))
        if with_pictures and self.pictures:
            written = _("Picture: {path}") if len(self.pictures) == 1 else _("Pictures: {path} and {count} more")
            lines.append(console.safe(written.format(path=self.pictures[0], count=len(self.pictures) - 1)))
        return lines

    def write_csv(self, path: Path) -> None:
        with atomic.writing(path, origin=None, remedy=N_("choose another place with --csv")) as output:
            output.file.write(self._as_csv())
        for note in output.notes:
            console.warn(f"{note}.")

    def _as_csv(self) -> bytes:
        text = io.StringIO()
        writer = csv.DictWriter(text, CSV_COLUMNS, extrasaction="ignore")
        writer.writeheader()
        writer.writerows(row._replace(file=_as_text(row.file))._asdict() for row in self.rows)
        # Excel needs the mark to read other letters than ASCII, and a script is better off without it.
        return text.getvalue().encode("ascii" if text.getvalue().isascii() else "utf-8-sig")

    def _table(self) -> list[str]:
        known = [_("puzzle"), *(str(row.known or "-") for row in self.rows)]
        columns = [
            [_("file"), *(row.file for row in self.rows)],
            [_("board"), *map(_board, self.rows)],
            *([known] if any(row.known for row in self.rows) else []),
            [_("size"), *(row.size or "-" for row in self.rows)],
            [_("verdict"), *(row.verdict for row in self.rows)],
        ]
        widths = [max(map(len, column)) for column in columns]
        return ["  ".join(map(str.ljust, line, widths)).rstrip() for line in zip(*columns, strict=True)]


def _row(name: str, answer: Answer) -> Row:
    row = Row(name, answer.verdict, answer.found.number, answer.page, answer.known, answer.size)
    if isinstance(answer, Checked) and answer.status in PLAYABLE:
        return row._replace(mistakes=len(answer.mistakes), dark=answer.dark)
    return row


def _board(row: Row) -> str:
    board = str(row.board or "-")
    page = _("page {number}").format(number=row.page)
    return f"{board} ({page})" if row.page else board


def _as_text(name: str) -> str:
    """Escapes a name that a spreadsheet would run as a formula."""
    return f"'{name}" if name.lstrip().startswith(FORMULA_STARTS) else name


def _parts(counts: Counter[str]) -> str:
    return ", ".join(_("{count} {outcome}").format(count=count, outcome=name) for name, count in counts.most_common())
