"""What is remembered of one board, and whether a new glimpse is of the same puzzle."""

import base64
import json
from dataclasses import astuple, dataclass, replace

import numpy as np

from solver import Board
from vision.arrays import Numbers
from vision.cells.likeness import SURE
from vision.cells.reading import FOREIGN, MARKS, VALUES
from vision.errors import UsageError
from vision.grids.lattice import Lattice
from vision.language import _
from vision.live.landmarks import Landmark
from vision.live.marks import Marks
from vision.live.pooling import WITNESSES, Glimpse
from vision.networks.features import VIEWS, viewed

MOST_GLIMPSES = 6
MOST_CONFLICTS = 0.25  # of a board's blocks. Glare can make a few look open, where another puzzle differs in most
LEAST_IN_COMMON = 0.5  # the share of its cells that must be known both before and now


@dataclass(frozen=True, eq=False)
class Memory:
    glimpses: list[Glimpse]  # the oldest first
    taken: tuple[str, ...] | None = None  # the puzzle's rows, once it has been taken
    marks: Marks | None = None  # likewise
    place: Lattice | None = None  # likewise: where it was last read
    surface: Numbers | None = None  # and on paper, how its cells usually look
    landmarks: tuple[Landmark, ...] = ()  # or on a screen, what shows that it has not moved

    def to_text(self) -> str:
        """For the caller to keep until the next frame."""
        odds = np.array([np.concatenate([each.values, each.marks], -1) for each in self.glimpses], np.float32)
        goes_on = [each.goes_on for each in self.glimpses]
        marks = self.marks and np.array(astuple(self.marks), int).tolist()
        nodes = self.place and self.place.nodes.round(1).tolist()
        surface = None if self.surface is None else self.surface.astype(float).round(3).tolist()
        encoded = base64.b64encode(odds.tobytes()).decode()
        return json.dumps([odds.shape[:3], encoded, goes_on, self.taken, marks, nodes, surface, self.landmarks])

    @classmethod
    def from_text(cls, text: str) -> "Memory":
        try:
            shape, encoded, goes_on, taken, followed, nodes, usual, squares = json.loads(text)
            odds = np.frombuffer(base64.b64decode(encoded), np.float32).astype(float).reshape(*shape, -1)
            values, marks = np.split(odds, [FOREIGN + 1], -1)
            glimpses = [Glimpse(*parts) for parts in zip(values, marks, map(float, goes_on), strict=True)]
            rows = Board(tuple(taken)).rows if taken else None
            if followed is None:
                return cls(glimpses, rows)
            held, is_sure, *others = np.array(followed, int).reshape(-1, *shape[1:])
            place = nodes and Lattice(np.array(nodes, float).reshape(shape[1] + 1, shape[2] + 1, 2))
            surface = np.array(usual, float).reshape(shape[1] + 2, shape[2] + 2, 2) if usual else None
            landmarks = tuple((int(x), int(y), int(side), int(known)) for x, y, side, known in squares)
            return cls(glimpses, rows, Marks(held % len(MARKS), is_sure > 0, *others), place, surface, landmarks)
        except (ValueError, TypeError, OverflowError):
            raise UsageError(_("a memory of a board is damaged; send it as it was given")) from None

    def with_glimpse(self, glimpse: Glimpse) -> "Memory":
        return replace(self, glimpses=[*self.glimpses, glimpse][-MOST_GLIMPSES:])

    @property
    def is_stuck(self) -> bool:
        """Whether the latest frames have all left the very same cells in doubt, as glare or a finger seldom does."""
        latest = np.array([_sure_values(each.values) for each in self.glimpses[-WITNESSES - 1 :]])
        return len(latest) > WITNESSES and bool((latest == latest[0]).all())

    def viewed(self, view: int) -> "Memory":
        """Of a board that has not been taken."""
        return Memory([glimpse.viewed(view) for glimpse in self.glimpses])

    def matching_view(self, new: Glimpse, exactly: bool = False) -> int | None:
        """The view of this board in which it is the glimpse's puzzle, if there is one.

        A board whose digits are all 0 and 1 may be read a different way up in each frame.
        """
        known = self._known()
        seen = _sure_values(new.values)
        views = [view for view in range(VIEWS) if viewed(known, view).shape == seen.shape]
        conflicts = {view: _conflicts(viewed(known, view), seen) for view in views}
        best = min(views, key=lambda view: conflicts[view], default=None)
        allowed = 0 if exactly else MOST_CONFLICTS * (known > 0).sum()
        return best if best is not None and conflicts[best] <= allowed else None

    def has_part(self, new: Glimpse) -> bool:
        """Whether the glimpse is of some of this board's cells, as when a hand hides the others."""
        seen = _sure_values(new.values)
        for view in range(VIEWS):
            whole = viewed(self._known(), view)
            if whole.size > seen.size and all(np.greater_equal(whole.shape, seen.shape)):
                parts = np.lib.stride_tricks.sliding_window_view(whole, seen.shape)
                if _conflicts(parts, seen).min() <= MOST_CONFLICTS * (seen > 0).sum():
                    return True
        return False

    def _known(self) -> Numbers:
        if self.taken:
            return np.array([[VALUES.index(cell) for cell in row] for row in self.taken])
        return _sure_values(self.glimpses[-1].values)


def _conflicts(known: Numbers, seen: Numbers) -> Numbers:
    """Over the last two axes, the cells that are sure in both and differ. Infinite where too few are sure."""
    in_common = (known >= 0) & (seen >= 0)
    differing = (in_common & (known != seen)).sum((-2, -1))
    return np.where(in_common.mean((-2, -1)) >= LEAST_IN_COMMON, differing, np.inf)


def _sure_values(values: Numbers) -> Numbers:
    """Each cell's index in VALUES, or -1 where it is doubtful."""
    return np.where(values.max(-1) >= SURE, values.argmax(-1), -1)
