"""What is remembered of one board, from frame to frame."""

import base64
import json
from dataclasses import astuple, dataclass, replace
from functools import cached_property

import numpy as np

from solver import Board
from solver.board import MAX_SIDE, Cell
from solver.language import _
from vision.arrays import Numbers
from vision.cells.reading import Reading
from vision.errors import UsageError
from vision.grids.lattice import Lattice
from vision.live.landmarks import Landmark
from vision.live.marks import Marks
from vision.live.pooling import WITNESSES, Observation
from vision.networks.features import MARKS, upright
from vision.trust.matching import UNKNOWN, Match, indexes, matches

MOST_OBSERVATIONS = 6
TOLERANCE = 0.25  # of a board's blocks. Glare can make a few look open, where another puzzle differs in most


@dataclass(frozen=True, eq=False)
class Track:
    observations: list[Observation]  # the oldest first
    puzzle: tuple[str, ...] | None = None  # its rows, once it has been taken
    doubtful: tuple[Cell, ...] = ()  # likewise
    marks: Marks | None = None  # likewise
    place: Lattice | None = None  # likewise: where it was last read
    surface: Numbers | None = None  # and on paper, how its cells usually look
    landmarks: tuple[Landmark, ...] = ()  # or on a screen, what shows that it has not moved

    def to_text(self) -> str:
        """For the caller to keep until the next frame."""
        cells = np.array([each.cells for each in self.observations], np.float32)
        encoded = [cells.shape[:3], base64.b64encode(cells.tobytes()).decode()]
        truncation = [each.truncation for each in self.observations]
        marks = self.marks and np.array(astuple(self.marks), int).tolist()
        nodes = self.place and self.place.nodes.round(1).tolist()
        surface = None if self.surface is None else self.surface.astype(float).round(3).tolist()
        return json.dumps([*encoded, truncation, self.puzzle, self.doubtful, marks, nodes, surface, self.landmarks])

    @classmethod
    def from_text(cls, text: str) -> "Track":
        try:
            shape, encoded, truncation, rows, doubts, followed, nodes, usual, squares = json.loads(text)
            cells = np.frombuffer(base64.b64decode(encoded), np.float32).astype(float).reshape(*shape, -1)
            observations = [Observation(*parts) for parts in zip(cells, map(float, truncation), strict=True)]
            puzzle = Board(tuple(rows)).rows if rows else None
            if followed is None:
                return cls(observations, puzzle)
            doubtful = tuple((int(r) % shape[1], int(c) % shape[2]) for r, c in doubts)
            held, is_sure, *others = np.array(followed, int).reshape(-1, *shape[1:])
            marks = Marks(held % len(MARKS), is_sure > 0, *others)
            place = nodes and Lattice(np.array(nodes, float).reshape(shape[1] + 1, shape[2] + 1, 2))
            surface = np.array(usual, float).reshape(shape[1] + 2, shape[2] + 2, 2) if usual else None
            landmarks = tuple((int(x), int(y), int(side), int(known)) for x, y, side, known in squares)
            return cls(observations, puzzle, doubtful, marks, place, surface, landmarks)
        except (ValueError, TypeError, OverflowError):
            raise UsageError(_("a board's state is damaged; send it as it was given")) from None

    @property
    def board(self) -> Board:
        return Board(self.puzzle or ())

    @cached_property
    def known(self) -> Numbers:
        """Each cell's index in VALUES, or UNKNOWN."""
        if not self.puzzle:
            return self.observations[-1].sure_values
        known = indexes([self.puzzle])[0].copy()
        for cell in self.doubtful:
            known[cell] = UNKNOWN
        return np.asarray(known)

    @property
    def confidence(self) -> float:
        """The share of its cells that the latest frame was sure of."""
        return float((self.observations[-1].sure_values != UNKNOWN).mean())

    @property
    def is_stuck(self) -> bool:
        """Whether the latest frames have all left the very same cells in doubt, as glare or a finger seldom does."""
        latest = np.array([each.sure_values for each in self.observations[-WITNESSES - 1 :]])
        return len(latest) > WITNESSES and bool((latest == latest[0]).all())

    def match(self, reading: Reading) -> Match | None:
        """The reading's best match with this track, in any view."""
        # A board whose digits are all 0 and 1 may be read a different way up in each frame.
        found = matches(reading.values, self.known[None], tolerance=TOLERANCE)
        return min(found, key=lambda match: match.conflicts, default=None)

    def has_part(self, reading: Reading) -> bool:
        """Whether the reading is of some of this board's cells, as when a hand hides the others."""
        return any(matches(reading.values, self.known[None], MAX_SIDE, TOLERANCE))

    def facing(self, view: int) -> "Track":
        """Turned as a reading is that matches it in this view."""
        return Track([replace(each, cells=upright(each.cells, view)) for each in self.observations])

    def with_reading(self, reading: Reading) -> "Track":
        return replace(self, observations=[*self.observations, Observation.of(reading)][-MOST_OBSERVATIONS:])
