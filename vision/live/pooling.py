"""Lets frames cover for each other.

Odds are averaged and never multiplied, since frames share their faults: a blot is a blot in all of them. So a cell is
never surer than it was in some frame. One frame counts for only half until another agrees, unless it is beyond doubt
and none speaks against it.
"""

from dataclasses import dataclass, replace

import numpy as np

from vision.arrays import Numbers
from vision.cells.likeness import SURE
from vision.cells.reading import Reading
from vision.grids.grid import BEYOND_DOUBT
from vision.networks.features import viewed

WITNESSES = 2  # frames that must agree, where none is beyond doubt
DISSENT = 0.8  # the chance from which a frame speaks against a lone one that is


@dataclass(frozen=True, eq=False)
class Glimpse:
    """A `Reading` without its place in the picture."""

    values: Numbers  # (rows, columns, 8)
    marks: Numbers  # (rows, columns, 3)
    goes_on: float

    @classmethod
    def of(cls, reading: Reading) -> "Glimpse":
        return cls(reading.values, reading.marks, reading.goes_on)

    @property
    def clarity(self) -> float:
        """The share of its cells that are sure."""
        return float((self.values.max(-1) >= SURE).mean())

    @property
    def has_no_doubt(self) -> bool:
        return bool(self.values.max(-1).min() >= BEYOND_DOUBT)

    def viewed(self, view: int) -> "Glimpse":
        return Glimpse(viewed(self.values, view), viewed(self.marks, view), self.goes_on)


def pooled(newest: Reading, earlier: list[Glimpse]) -> Reading:
    glimpses = [*earlier, Glimpse.of(newest)]
    values = _mean_of_surest(np.array([each.values for each in glimpses]))
    return replace(
        newest,
        looks=_looks(values),
        values=values,
        marks=_mean_of_surest(np.array([each.marks for each in glimpses])),
        goes_on=sorted(each.goes_on for each in glimpses)[:WITNESSES][-1],
    )


def _looks(values: Numbers) -> Numbers:
    """The cells of a look share their odds, and still do if they had one look in each frame that counts."""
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
