"""`read`: the puzzle as text, with nothing given away."""

from dataclasses import dataclass
from typing import Any

from akari_lens.commands.answer import Answer, Command
from akari_lens.languages import _
from solver import Board
from solver.formats import HOLDS_MARKS, WRITERS, Doubt, TextFormat
from vision.trust.found import Found


@dataclass(frozen=True, repr=False)
class Puzzle(Answer):
    text: str = ""  # empty if the form cannot hold the board's doubt
    is_table: bool = True  # and not a link or another program's file

    @property
    def exit_code(self) -> int:
        """Only a doubt about the reading counts: a faulty puzzle was still read."""
        is_unchecked = self.found.lattice is not None and self.status == "timeout"
        return int(self.status == "uncertain" or is_unchecked or not self.text)

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {"text": self.text}


@dataclass(frozen=True)
class Read(Command[Puzzle]):
    name = "read"
    tag = "read"

    form: TextFormat = "text"
    with_marks: bool = False

    @property
    def warnings(self) -> list[str]:
        if not self.with_marks or self.form in HOLDS_MARKS:
            return []
        others = ", ".join(form for form in WRITERS if form in HOLDS_MARKS)
        return [
            _("the {form} format cannot hold marks, so they are left out; to keep them, use one of {others}").format(
                form=self.form, others=others
            )
        ]

    def _answer(self, found: Found, timeout: float) -> Puzzle:
        board = found.board if self.with_marks else Board(found.board.rows)
        doubt = Doubt(
            is_uncertain=found.status == "uncertain" or (found.status == "timeout" and bool(found.doubtful)),
            cells=tuple(sorted(found.doubtful)),
            has_size=found.doubtful_size,
            marks=tuple(sorted(found.doubtful_marks)) if self.with_marks and self.form in HOLDS_MARKS else (),
        ).lines(board)
        is_table = self.form == "text"
        text = "\n".join([*doubt, WRITERS[self.form](board)]) if is_table or not doubt else ""
        return Puzzle(found, found.board, text=text, is_table=is_table)
