"""One log-linear score for every hypothesis about a grid. `tools/calibration` fits its weights.

One solution does not prove a reading right: about one misreading in ten still has exactly one. So the boards that were
solved compete with each other, and with three hypotheses that the truth is none of them.
"""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from solver import Board
from solver.board import OPEN
from solver.rules import is_solution
from vision.arrays import Numbers
from vision.cells import symmetry
from vision.cells.reading import MAYBE_HIDDEN, Reading
from vision.networks.parameters import Weights
from vision.networks.runtime import softmax
from vision.trust import play
from vision.trust.search import Candidate, Search

LEAST = 1e-7  # a probability, for its logarithm
LEAST_DOUBT = 1e-3  # of a whole reading or of its sides, below which the network's outputs mean nothing

Features = dict[str, float]


@dataclass(frozen=True, eq=False)
class Hypothesis:
    """The board is a candidate, or else has other values, goes on out of sight, or has lost or gained a strip."""

    kind: Literal["candidate", "misread", "truncated", "spliced"]
    reading: Reading
    features: Features
    candidate: Candidate | None = None


def hypotheses(readings: list[Reading], search: Search) -> list[Hypothesis]:
    found = []
    for reading, untried in zip(readings, search.untried, strict=True):
        blocks = symmetry.blocks_of(reading.values[..., 0])
        extent = {"extent": math.log(reading.chance + LEAST)}
        shape = _of_a_whole_board(blocks)
        whole = extent | shape
        tried = (each for each in search.tried if each.reading is reading)
        found += [Hypothesis("candidate", reading, whole | _of_a_candidate(each), each) for each in tried]
        # On a poor picture the network is more often sure and wrong, and the lattice more often astray.
        # It is then no judge of the extent either.
        doubt = {"doubt": _log_doubt(reading)}
        found.append(Hypothesis("misread", reading, shape | doubt | {"misread": 1}))
        found.append(
            Hypothesis("misread", reading, whole | {"untried": 1, "untried_share": math.log(max(untried, LEAST))})
        )
        if reading.sides and reading is readings[0]:
            truncation, flush = reading.sides
            part = extent | {"symmetric_but_for_a_strip": min(max(_paired_by_a_strip(readings) - 3, 0), 9) / 3}
            sides = {
                "truncated": 1,
                "truncation": max(truncation, math.log(LEAST_DOUBT)),
                "fills_picture": flush == 4,
                "cornered": flush in (2, 3),
                "in_the_open": flush == 0,
            }
            found += [
                Hypothesis("truncated", reading, part | sides),
                Hypothesis("spliced", reading, part | doubt | {"spliced": 1}),
            ]
    return found


def posterior(hypotheses: list[Hypothesis], weights: Weights) -> Numbers:
    """The probability of each."""
    return softmax(np.array([sum(weights[name] * x for name, x in each.features.items()) for each in hypotheses]))


def _of_a_whole_board(blocks: Numbers) -> Features:
    """The features of a board's shape."""
    # Most puzzles are square or symmetric, and a lost line spoils both.
    longer_by = abs(blocks.shape[0] - blocks.shape[1])
    return {"square": longer_by == 0, "almost_square": longer_by == 1, "symmetric": math.log1p(symmetry.paired(blocks))}


def _of_a_candidate(candidate: Candidate) -> Features:
    # A board of nothing but blocks has one solution, with no lamp, and yet is no puzzle.
    status = candidate.result.status if candidate.board.open_cells() else "unsolvable"
    seen = play.lamps_seen(candidate.reading, candidate.board)
    is_finished = status == "multiple" and bool(seen) and is_solution(candidate.board, seen)
    right = seen if is_finished else seen.intersection(candidate.result.lamps if status == "solved" else ())
    wrong = len(seen - right) if status == "solved" else play.overfull_clues(candidate.board, seen)
    return {
        "cells": math.log(candidate.chance + 1e-300),
        # Where the picture leaves many values open, few of them give one solution.
        "open_values": (status == "solved") * max(_log_of_likeliest(candidate.reading), math.log(LEAST)),
        "derived_clues": candidate.is_derived,
        "one_solution": status == "solved",
        "several_solutions": status == "multiple",
        # A small board has one solution by chance far more often than a large one.
        "solution_size": (status == "solved") * math.log(candidate.reading.clusters.size / 100),
        "right_lamps": math.log1p(len(right)),
        "wrong_lamps": math.log1p(min(wrong, 3)),
    }


def _log_of_likeliest(reading: Reading) -> float:
    return sum(math.log(reading.values[cells[0]].max()) for cells in reading.by_cluster if len(cells) > 1)


def _log_doubt(reading: Reading) -> float:
    """The log of the summed error probabilities of the clusters that are in view and have a likely value."""
    # The search tries every value of the others.
    in_view = (cells[0] for cells in reading.by_cluster if reading.hidden[cells[0]] < MAYBE_HIDDEN)
    doubts = (1 - float(reading.values[cell].max()) for cell in in_view)
    return math.log(sum(doubt for doubt in doubts if doubt < 0.5) + LEAST_DOUBT)


def _paired_by_a_strip(readings: list[Reading]) -> int:
    """How many more blocks of the first reading pair up if it has lost or gained a strip."""
    if _repeats_a_strip(readings[0].board):
        return readings[0].board.width
    blocks, *others = (symmetry.blocks_of(each.values[..., 0]) for each in readings)
    is_in_sight = any(symmetry.paired(other) > symmetry.paired(blocks) for other in others)
    return 0 if is_in_sight else symmetry.paired_but_for_a_strip(blocks)


def _repeats_a_strip(board: Board) -> bool:
    """Whether it would be a square but for some lines that stand twice running."""
    lines = board.rows if board.height > board.width else tuple(map("".join, zip(*board.rows, strict=True)))
    extra = abs(board.height - board.width)
    strips = [lines[at : at + extra] for at in range(len(lines) - extra + 1)]
    return any(one == other and "".join(one).strip(OPEN) for one, other in zip(strips, strips[extra:], strict=False))
