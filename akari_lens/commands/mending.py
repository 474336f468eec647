"""What a setter is told of a puzzle with several solutions: its loose cells, and how to leave just one."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, TypeVar

from akari_lens.commands.answer import Answer
from akari_lens.languages import _
from solver import Board
from solver.board import Cell
from vision.drawing.figures import Figure, Shade

if TYPE_CHECKING:
    from solver.tutor.mends import Mend

MENDING = 0.2  # of the time limit, since a huge board would take it all


@dataclass(frozen=True, repr=False)
class Mendable(Answer):
    loose_cells: list[Cell] = field(default_factory=list)
    mends: "list[Mend]" = field(default_factory=list)

    def to_json(self) -> dict[str, Any]:
        mends = [[change._asdict() for change in mend] for mend in self.mends]
        return super().to_json() | {"loose_cells": self.loose_cells, "mends": mends}

    def sentences(self, has_picture: bool) -> Iterator[str]:
        yield from super().sentences(has_picture)
        if self.mends:
            from solver.tutor.mends import mend_sentences

            yield from mend_sentences(self.mends, self.board)
        if self.loose_cells and has_picture:
            yield _("Shaded: a loose cell.")

    @property
    def shading(self) -> list[Figure]:
        return [Shade(self.loose_cells)] if self.loose_cells else []


M = TypeVar("M", bound=Mendable)


def mended(answer: M, timeout: float, deadline: float) -> M:
    from solver.tutor.mends import looseness

    result = answer.found.result
    differing = sorted(set(result.lamps) ^ set(result.other_lamps))
    loose = looseness(Board(answer.board.rows), differing, min(deadline, time.monotonic() + MENDING * timeout))
    return replace(answer, loose_cells=loose.cells, mends=loose.mends, summary=f"{answer.summary} {loose.summary}")
