"""The table and the totals that end a batch."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from akari_lens.commands.answer import Answer
from akari_lens.commands.check import OUTCOMES
from akari_lens.report import Report
from akari_lens.terminal import console
from solver.language import N_, _, ngettext

FAILURES = {"no-board": N_("no board found"), "unwritable": N_("picture not written")}
ANY_FAILURE = N_("not read")


class Row(NamedTuple):
    file: str
    board: str
    size: str
    verdict: str


@dataclass
class Tally:
    """It keeps no report, so that a long batch holds no pictures."""

    rows: list[Row] = field(default_factory=list)
    boards: Counter[str] = field(default_factory=Counter)  # by outcome
    failures: Counter[str] = field(default_factory=Counter)  # files, by what went wrong
    pictures: list[Path] = field(default_factory=list)

    def add(self, report: Report[Answer]) -> None:
        name = console.safe(report.name)
        for answer in report.boards:
            board = str(answer.found.number)
            if answer.page:
                page = _("page {number}").format(number=answer.page)
                board += f" ({page})"
            self.rows.append(Row(name, board, answer.size, answer.verdict))
            self.boards[_(OUTCOMES[answer.outcome]) if answer.outcome in OUTCOMES else answer.verdict] += 1
        if report.error:
            failure = _(FAILURES.get(report.error.code, ANY_FAILURE))
            self.rows.append(Row(name, "-", "-", failure))
            self.failures[failure] += 1
        if report.output:
            self.pictures.append(report.output)

    def lines(self, with_pictures: bool) -> list[str]:
        lines = [*self._table(), ""]
        if count := self.boards.total():
            total = ngettext("{count} board: {parts}.", "{count} boards: {parts}.", count)
            lines.append(total.format(count=count, parts=_parts(self.boards)))
        if count := self.failures.total():
            total = ngettext("{count} file failed: {parts}.", "{count} files failed: {parts}.", count)
            lines.append(total.format(count=count, parts=_parts(self.failures)))
        if with_pictures and self.pictures:
            written = _("Picture: {path}") if len(self.pictures) == 1 else _("Pictures: {path} and {count} more")
            lines.append(console.safe(written.format(path=self.pictures[0], count=len(self.pictures) - 1)))
        return lines

    def _table(self) -> list[str]:
        rows = [Row(_("file"), _("board"), _("size"), _("verdict")), *self.rows]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]


def _parts(counts: Counter[str]) -> str:
    return ", ".join(_("{count} {outcome}").format(count=count, outcome=name) for name, count in counts.most_common())
