"""Fits each set of weights by maximum likelihood, and then sets each threshold by what a false claim costs."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from solver import Board, solve
from tools.calibration.cases import Case
from vision.arrays import Numbers
from vision.cells.reading import Evidence, evidence_of, read_grid
from vision.networks.features import MARKS
from vision.networks.parameters import FITTED, Weights
from vision.networks.runtime import log_softmax, softmax
from vision.trust.belief import Belief
from vision.trust.marks import mark_features, mark_logits, open_cells
from vision.trust.matching import indexes
from vision.trust.score import Hypothesis, hypotheses
from vision.trust.search import search

# How many true claims each false one is as bad as: wrong lamps, a puzzle blamed, a wrong cell, a player accused.
COSTS = {"lamps": 50, "fault": 12, "cell": 25, "mark": 20}
RIDGE = 0.02  # which keeps a weight finite where the pictures have no counter-example
SECONDS = 5.0


class Scored(NamedTuple):
    case: Case
    hypotheses: list[Hypothesis]
    is_true: list[bool]


def fit_values(cases: list[Case]) -> Weights:
    """Each cluster counts once for each value that it truly holds."""
    parts = []
    for case in cases:
        truth = case.truth_on(case.grid.board_lattice)
        if truth and not case.counts_down:
            evidence, clusters = evidence_of(case.grid)
            values = indexes([truth.rows]).ravel()
            chosen = np.unique(clusters * 8 + values, return_index=True)[1]
            parts.append([each[chosen] for each in (*evidence, values)])
    *columns, values = map(np.concatenate, zip(*parts, strict=True))
    chances = Evidence(*columns).calibrated
    return _most_likely(FITTED["values"], lambda weights: np.log(chances(weights)[np.arange(len(values)), values]))


def fit_marks(cases: list[Case]) -> tuple[Weights, float]:
    """With the threshold from which a mark that would be a mistake is held against the player."""
    parts = []
    for case in cases:
        reading = read_grid(case.grid, is_size_given=True)[0]
        truth = case.truth_on(reading.lattice)
        if truth and truth.rows == reading.board.rows and (result := solve(truth, SECONDS)).status == "solved":
            features = mark_features(reading, truth, result.lamps)
            marks = np.array([MARKS.index(truth[cell]) for cell in truth.open_cells()])
            parts.append([marks, *(feature[open_cells(truth)] for feature in features.values())])
    marks, *columns = map(np.concatenate, zip(*parts, strict=True))
    table = dict(zip(features, columns, strict=True))
    cells = np.arange(len(marks))
    weights = _most_likely(FITTED["marks"], lambda weights: log_softmax(mark_logits(table, weights))[cells, marks])
    chances = softmax(mark_logits(table, weights))
    is_mistake = table["wrong"][cells, chances.argmax(1)] > 0
    is_false = chances.argmax(1) != marks
    return weights, _threshold(chances.max(1)[is_mistake], is_false[is_mistake], COSTS["mark"])


def scored(case: Case) -> Scored:
    readings = read_grid(case.grid)
    found = hypotheses(readings, search(readings, SECONDS))
    truths = {id(reading): case.truth_on(reading.lattice) for reading in readings}
    is_tried = [_is_board(each, truths[id(each.reading)]) for each in found]
    if any(is_tried):
        return Scored(case, found, is_tried)
    if any(truths.values()):
        return Scored(case, found, [each.kind == "misread" and bool(truths[id(each.reading)]) for each in found])
    return Scored(case, found, [each.kind in ("truncated", "spliced") for each in found])


def _is_board(hypothesis: Hypothesis, truth: Board | None) -> bool:
    return bool(hypothesis.candidate and truth and hypothesis.candidate.board.rows == truth.rows)


def fit_score(boards: list[Scored]) -> Weights:
    names = list(FITTED["score"])
    table = np.array([[each.features.get(name, 0) for name in names] for one in boards for each in one.hypotheses])
    is_true = np.concatenate([one.is_true for one in boards])
    starts = np.cumsum([0, *(len(one.hypotheses) for one in boards[:-1])])

    def log_likelihoods(weights: Weights) -> Numbers:
        scores = table @ list(weights.values())
        of_truth, of_all = (
            np.logaddexp.reduceat(each, starts) for each in (np.where(is_true, scores, -np.inf), scores)
        )
        return np.asarray(of_truth - of_all)

    return _most_likely(FITTED["score"], log_likelihoods)


def fit_thresholds(boards: list[Scored], weights: Weights) -> Weights:
    claims: dict[str, list[tuple[float, bool]]] = {"lamps": [], "fault": [], "cell": []}
    for case, found, _ in boards:
        belief = Belief.of(found, weights)
        best = belief.best
        truth = case.truth_on(best.reading.lattice)
        if best.result.status != "solved":
            claims["fault"].append((belief.sureness, not truth or truth.rows != best.board.rows))
            continue
        claims["lamps"].append((belief.sureness, not truth or solve(truth, SECONDS) != best.result))
        if truth and belief.sureness > FITTED["thresholds"]["lamps"]:
            is_false = indexes([truth.rows])[0] != indexes([best.board.rows])[0]
            claims["cell"] += [(1 - belief.doubts[cell], is_false[cell]) for cell, *_ in best.reading.by_cluster]
    tables = {name: np.array(each) for name, each in claims.items()}
    return {name: _threshold(table[:, 0], table[:, 1], COSTS[name]) for name, table in tables.items()}


def _threshold(sureness: Numbers, is_false: Numbers, cost: float) -> float:
    """The one that gains most. False claims are too rare to go by alone, so those expected count for half."""
    order = np.argsort(-sureness)
    gains = np.cumsum(1 - (1 + cost) * (1 - sureness + is_false)[order] / 2)
    return round(float(sureness[order][gains.argmax()]), 4)


def _most_likely(start: Weights, log_likelihoods: Callable[[Weights], Numbers]) -> Weights:
    def cost(point: Numbers) -> float:
        return float(RIDGE * point @ point - log_likelihoods(dict(zip(start, point, strict=True))).sum())

    best = minimize(cost, np.array(list(start.values()), float), method="BFGS", options={"gtol": 0.02}).x
    return dict(zip(start, best.round(3).tolist(), strict=True))
