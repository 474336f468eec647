"""What the scored hypotheses come to: the best answer, how sure it is, and how sure each of its cells is."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from vision.arrays import Numbers
from vision.cells.reading import ONE_VALUE, Reading
from vision.networks.features import TOO_HIGH, VALUES
from vision.networks.parameters import Weights
from vision.trust.matching import indexes
from vision.trust.score import Hypothesis, posterior
from vision.trust.search import Candidate


@dataclass(frozen=True)
class Belief:
    chances: dict[Hypothesis, float]
    counted_on: Reading | None = None  # other extents can then cast doubt but cannot win, since the user has counted

    @classmethod
    def of(cls, hypotheses: list[Hypothesis], weights: Weights, counted_on: Reading | None = None) -> "Belief":
        return cls(dict(zip(hypotheses, posterior(hypotheses, weights).tolist(), strict=True)), counted_on)

    @cached_property
    def best(self) -> Candidate:
        """The likeliest board of those that give the likeliest answer."""
        by_answer: dict[object, dict[Candidate, float]] = {}
        for hypothesis, chance in self.chances.items():
            if hypothesis.candidate and (self.counted_on is None or hypothesis.reading is self.counted_on):
                by_answer.setdefault(_answer(hypothesis.candidate), {})[hypothesis.candidate] = chance
        alike = max(by_answer.values(), key=lambda each: sum(each.values()))
        return max(alike, key=alike.__getitem__)

    @cached_property
    def competing(self) -> dict[Hypothesis, float]:
        """The hypotheses under which the best answer is false."""
        answer = _answer(self.best)
        return {each: p for each, p in self.chances.items() if not each.candidate or _answer(each.candidate) != answer}

    @property
    def sureness(self) -> float:
        return 1 - sum(self.competing.values())

    def chance_of(self, kind: str) -> float:
        return sum(chance for hypothesis, chance in self.chances.items() if hypothesis.kind == kind)

    @cached_property
    def of_another_size(self) -> float:
        return 1 - sum(self._at_this_size(self.chances).values())

    @cached_property
    def values(self) -> Numbers:
        """The probability of each value of each cell, at the best board's size: (rows, columns, 8)."""
        weights = self._weights(self.chances)
        return np.asarray(weights / weights.sum(-1, keepdims=True))

    @cached_property
    def doubts(self) -> Numbers:
        """For each cell, the probability that it is not as the best board has it."""
        return np.asarray((self.values * ~self._is_best).sum(-1))

    @cached_property
    def stakes(self) -> Numbers:
        """For each cell, the probability that it is otherwise, and the answer is too."""
        return np.asarray((self._weights(self.competing) * ~self._is_best).sum(-1))

    @cached_property
    def _is_best(self) -> Numbers:
        return np.asarray(ONE_VALUE[indexes([self.best.board.rows])[0]] > 0)

    def _at_this_size(self, chances: dict[Hypothesis, float]) -> dict[Hypothesis, float]:
        whole = ("candidate", "misread")
        return {each: p for each, p in chances.items() if each.reading is self.best.reading and each.kind in whole}

    def _weights(self, chances: dict[Hypothesis, float]) -> Numbers:
        reading = self.best.reading
        weights = np.zeros_like(reading.values)
        as_read = ONE_VALUE[reading.values[..., :TOO_HIGH].argmax(-1)]
        unchanged = np.zeros(reading.clusters.shape)
        for hypothesis, chance in self._at_this_size(chances).items():
            if hypothesis.candidate:
                unchanged += chance
                for cell, value in hypothesis.candidate.changes.items():
                    weights[cell][VALUES.index(value)] += chance
                    unchanged[cell] -= chance
            else:  # some cell is otherwise, each as the picture alone would have it
                others = reading.values * (1 - as_read)
                others /= min(1, sum(others[cells[0]].sum() for cells in reading.by_cluster) + 1e-12)
                weights += chance * (others + as_read * (1 - others.sum(-1, keepdims=True)))
        return np.asarray(weights + as_read * (unchanged[..., None].clip(0) + 1e-300))


def _answer(candidate: Candidate) -> object:
    """Boards with one solution give the same answer if their lamps are the same. Any other is an answer of its own."""
    return (id(candidate.reading), *candidate.result.lamps) if candidate.result.status == "solved" else candidate
