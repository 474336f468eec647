"""Lets frames cover for each other.

Odds are averaged and never multiplied, since frames share their faults: a blot is a blot in all of them. So a cell is
never surer than it was in some frame. One frame counts for only half until another agrees, unless it is beyond doubt
and none speaks against it.
"""

from dataclasses import dataclass, replace

import numpy as np

from vision.arrays import Numbers
from vision.cells.reading import Reading
from vision.grids.grid import BEYOND_DOUBT, Sides
from vision.networks.features import TOO_HIGH
from vision.trust.matching import UNKNOWN

WITNESSES = 2  # frames that must agree, where none is beyond doubt
SURE = 0.95  # the probability from which a frame has a say on a cell
DISSENT = 0.8  # and from which it speaks against a lone one that is beyond doubt


@dataclass(frozen=True, eq=False)
class Observation:
    """A `Reading` without its place in the picture."""

    cells: Numbers  # (rows, columns, 12): the probabilities of its values, of its marks, and that it is hidden
    truncation: float

    @classmethod
    def of(cls, reading: Reading) -> "Observation":
        return cls(np.dstack([reading.values, reading.marks, reading.hidden]), (reading.sides or Sides()).truncation)

    def at(self, place: Reading) -> Reading:
        return replace(place, values=self.values, marks=self.marks, hidden=self.hidden)

    @property
    def values(self) -> Numbers:
        return self.cells[..., : TOO_HIGH + 1]

    @property
    def marks(self) -> Numbers:
        return self.cells[..., TOO_HIGH + 1 : -1]

    @property
    def hidden(self) -> Numbers:
        return self.cells[..., -1]

    @property
    def sure_values(self) -> Numbers:
        """Each cell's index in VALUES, or UNKNOWN where it is doubtful."""
        return np.where((self.values.max(-1) >= SURE) & (self.hidden < 0.5), self.values.argmax(-1), UNKNOWN)


def pooled(newest: Reading, earlier: list[Observation]) -> Reading:
    observations = [*earlier, Observation.of(newest)]
    values = _mean_of_surest(np.array([each.values for each in observations]))
    marks = _mean_of_surest(np.array([each.marks for each in observations]))
    truncation = sorted(each.truncation for each in observations)[:WITNESSES][-1]
    sides = newest.sides and newest.sides._replace(truncation=truncation)
    return replace(newest, clusters=_clusters(values), values=values, marks=marks, sides=sides)


def _clusters(values: Numbers) -> Numbers:
    """A cluster's cells share their probabilities, and still do if they were together in each frame that counts."""
    numbers = np.unique(values.reshape(-1, values.shape[-1]), axis=0, return_inverse=True)[1]
    return numbers.reshape(values.shape[:2])


def _mean_of_surest(odds: Numbers) -> Numbers:
    """Cell by cell, over the surest frames, or over all that have a say if they differ. `odds` has frames first."""
    sureness = odds.max(-1)
    named = odds.argmax(-1)
    certain = (sureness >= BEYOND_DOUBT).sum(0)
    is_surest = sureness >= np.where(certain, sureness.max(0), np.sort(sureness, axis=0)[-WITNESSES:][0])
    # At the rim of glare or a finger, a frame is often sure and wrong, but seldom beyond doubt.
    has_a_say = sureness >= np.where(certain >= WITNESSES, BEYOND_DOUBT, np.where(certain, DISSENT, SURE))
    is_disputed = (has_a_say & (named != np.take_along_axis(named, sureness.argmax(0)[None], 0))).any(0)
    counts = (is_surest | (is_disputed & has_a_say))[..., None]
    return np.asarray((odds * counts).sum(0) / counts.sum(0))
