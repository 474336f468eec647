"""What is remembered of one board, and whether a new glimpse is of the same puzzle."""

import base64
import json
from dataclasses import dataclass, replace

import numpy as np

from solver import Board
from solver.language import _
from vision.arrays import Numbers
from vision.cells.likeness import SURE
from vision.cells.reading import FOREIGN, VALUES
from vision.errors import UsageError
from vision.live.pooling import Glimpse
from vision.networks.features import VIEWS, viewed

MOST_GLIMPSES = 6
MOST_CONFLICTS = 0.25  # of a board's blocks. Glare can make a few look open, where another puzzle differs in most
LEAST_IN_COMMON = 0.5  # the share of its cells that must be known both before and now


@dataclass(frozen=True, eq=False)
class Memory:
    glimpses: list[Glimpse]  # the oldest first
    taken: tuple[str, ...] | None = None  # the puzzle's rows, once it has been taken

    def to_text(self) -> str:
        """For the caller to keep until the next frame."""
        odds = np.array([np.concatenate([each.values, each.marks], -1) for each in self.glimpses], np.float32)
        goes_on = [each.goes_on for each in self.glimpses]
        return json.dumps([odds.shape[:3], base64.b64encode(odds.tobytes()).decode(), goes_on, self.taken])

    @classmethod
    def from_text(cls, text: str) -> "Memory":
        try:
            shape, encoded, goes_on, taken = json.loads(text)
            odds = np.frombuffer(base64.b64decode(encoded), np.float32).astype(float).reshape(*shape, -1)
            values, marks = np.split(odds, [FOREIGN + 1], -1)
            glimpses = [Glimpse(*parts) for parts in zip(values, marks, map(float, goes_on), strict=True)]
            return cls(glimpses, Board(tuple(taken)).rows if taken else None)
        except (ValueError, TypeError):
            raise UsageError(_("a memory of a board is damaged; send it as it was given")) from None

    def with_glimpse(self, glimpse: Glimpse) -> "Memory":
        return replace(self, glimpses=[*self.glimpses, glimpse][-MOST_GLIMPSES:])

    def viewed(self, view: int) -> "Memory":
        taken = self.taken and tuple(map("".join, viewed(np.array(list(map(list, self.taken))), view)))
        return Memory([glimpse.viewed(view) for glimpse in self.glimpses], taken)

    def matching_view(self, new: Glimpse) -> int | None:
        """The view of this board in which it is the glimpse's puzzle, if there is one.

        A board whose digits are all 0 and 1 may be read a different way up in each frame.
        A board that has been taken has an answer to show, so it allows no conflict at all.
        """
        known, seen, conflicts = self._known(), _sure_values(new.values), {}
        for view in range(VIEWS):
            if (turned := viewed(known, view)).shape == seen.shape:
                in_common = (turned >= 0) & (seen >= 0)
                if in_common.mean() >= LEAST_IN_COMMON:
                    conflicts[view] = int((turned != seen)[in_common].sum())
        allowed = 0 if self.taken else MOST_CONFLICTS * (known > 0).sum()
        best = min(conflicts, key=lambda view: conflicts[view], default=None)
        return best if best is not None and conflicts[best] <= allowed else None

    def _known(self) -> Numbers:
        if self.taken:
            return np.array([[VALUES.index(cell) for cell in row] for row in self.taken])
        return _sure_values(self.glimpses[-1].values)


def _sure_values(values: Numbers) -> Numbers:
    """Each cell's index in VALUES, or -1 where it is doubtful."""
    return np.where(values.max(-1) >= SURE, values.argmax(-1), -1)
