"""`read`: the puzzle as text, with nothing given away."""

from dataclasses import dataclass
from typing import Any

from akari_lens.commands.answer import Answer, Command
from akari_lens.languages import _
from solver import Board
from solver.formats import HOLDS_MARKS, WRITERS
from vision.trust.found import Found


@dataclass(frozen=True, repr=False)
class Puzzle(Answer):
    text: str = ""
    is_table: bool = True  # and not a link or another program's file

    @property
    def exit_code(self) -> int:
        """Only a doubt about a picture counts: a faulty puzzle was still read."""
        return int(self.found.lattice is not None and self.status in ("uncertain", "timeout"))

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {"text": self.text}


@dataclass(frozen=True)
class Read(Command[Puzzle]):
    name = "read"
    tag = "read"

    form: str = "text"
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
        return Puzzle(found, found.board, text=WRITERS[self.form](board), is_table=self.form == "text")
