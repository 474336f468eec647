"""The digit readers' interface, and the built-in reader."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from vision.arrays import Numbers, Pixels
from vision.networks import features, runtime
from vision.networks.features import BLOTTED, NO_DIGIT

TEMPERATURE = 0.85
ONE_VIEW_ENOUGH = 0.999  # a digit less likely than this is looked at from every side
# The solution fixes which digit a block could have, so each digit weighs as much as having a digit at all.
UNDER_A_BLOT = np.array([2, 3, 3, 3, 3, 3]) / 17
BATCH = 512  # crops
TURN_PRIOR = np.log([0.94, 0.02, 0.02, 0.02])


@dataclass(frozen=True)
class Digits:
    chances: Numbers  # (blocks, 6): of no digit, then of 0 to 4
    turns: int  # quarter turns anticlockwise that set the board upright


class DigitReader(Protocol):
    def __call__(self, blocks: Pixels) -> Digits:
        """Read the pictures of one board's blocks."""


def read_builtin(blocks: Pixels) -> Digits:
    if not len(blocks):
        return Digits(np.zeros((0, 6)), 0)
    scores = _scores(blocks)
    doubtful = _by_value(runtime.softmax(scores)).max(1) < ONE_VIEW_ENOUGH
    if doubtful.any():
        scores[doubtful] = np.mean([scores[doubtful], *(_scores(blocks[doubtful], turn) for turn in (1, 2, 3))], 0)
    chances = runtime.softmax(scores, TEMPERATURE)
    by_turn, blank, blotted = chances[:, :NO_DIGIT].reshape(-1, 4, 5), chances[:, NO_DIGIT], chances[:, BLOTTED]
    votes = np.log(4 * by_turn.sum(2) + (blank + blotted)[:, None] + 0.01)
    # A 0 or 1 looks much the same upside down, so together they get no more say than one other digit.
    shows_way_up = by_turn[..., 2:].sum((1, 2)) > 0.5
    weak = votes[~shows_way_up].sum(0)
    turn = int(np.argmax(TURN_PRIOR + 2 * votes[shows_way_up].sum(0) + np.maximum(weak - weak.max(), -6)))
    digits = 3 * by_turn[:, turn] + 0.1 * by_turn.sum(1)
    digits *= by_turn.sum((1, 2))[:, None] / digits.sum(1, keepdims=True)
    return Digits(np.column_stack([blank, digits]) + blotted[:, None] * UNDER_A_BLOT, -turn % 4)


def _scores(blocks: Pixels, turn: int = 0) -> Numbers:
    """The network's scores when it is shown the blocks turned, which changes the slips that it makes."""
    batches = (np.rot90(blocks[start : start + BATCH], turn, (1, 2)) for start in range(0, len(blocks), BATCH))
    scores = np.concatenate([runtime.run("digits", features.digit_input(batch))[..., 0, 0] for batch in batches])
    scores[:, :NO_DIGIT] = np.roll(scores[:, :NO_DIGIT], -5 * turn, 1)
    return scores


def _by_value(chances: Numbers) -> Numbers:
    return np.column_stack([chances[:, NO_DIGIT], chances[:, :NO_DIGIT].reshape(-1, 4, 5).sum(1)])
