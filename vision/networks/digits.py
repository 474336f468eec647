"""The digit readers' interface, and the built-in reader."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from vision.arrays import Numbers, Pixels
from vision.networks import features, runtime
from vision.networks.features import BLOTTED, DIGITS, NO_DIGIT, NUMERALS, QUESTION, SIGN, VIEWS

ONE_VIEW_ENOUGH = 0.999  # a digit less likely than this is looked at from every side
# The solution fixes which digit a block could have, so each digit weighs as much as having a digit at all.
UNDER_A_BLOT = np.array([2, 3, 3, 3, 3, 3, 0]) / 17
SURER_OF_DIGITS = 2  # the scores count so much more, since print is far plainer than the network's training
COARSE_TO_PLAIN = (14, 18)  # pixels a cell, over which that comes to hold
BATCH = 512  # pictures
VIEW_PRIOR = np.array([0.92, 0.02, 0.02, 0.02, 0.014, 0.002, 0.002, 0.002])
DIGIT_PRIOR = np.array([1, 1, 1, 1, 1, 0.05])  # against training, where other numbers are far commoner than in print
BLOTS_IN_LIFE = 0.2  # how common a clue under a blot is, against in training
SIGNS_IN_LIFE = 0.2  # and a sign that is not known
AMONG_DIGITS = np.array([1, 0.1, 0.03, 0.03, 0.03, 0.03, 0])  # beside digits that can be read, a sign is seldom one
SLIP = 0.003  # the chance that a digit passes for itself in another view
LAYOUT_SAY = 0.35  # the weight of the layout network's view of whether a block has a digit
LAYOUT_SAY_ON_SIGNS = 1.5  # and where it is the only witness
PLAIN = 0.9  # the chance from which a block plainly shows nothing, or a numeral


@dataclass(frozen=True)
class Digits:
    chances: Numbers  # (blocks, 7): of no digit, of 0 to 4, and of a number that no Akari has
    view: int  # in which the picture shows the board
    signs: Numbers  # (blocks,): and of a sign that is not known, which may be a numeral or an ornament
    fits: Numbers  # (blocks,): near 0 for a digit that reads backwards, as one on the page's back does
    meanings: Numbers  # (7,): the odds that an unknown sign on this board has each value

    def given(self, is_clue: Numbers) -> Numbers:
        """The chances, joined with the layout network's. Only the rest of the board can tell what a sign is for."""
        chances = self.chances.copy()
        signs = self.signs.copy()
        has_a_bare_block = (chances[:, 0] > PLAIN).any()
        is_a_clue_of_sorts = (signs > 0.5) & has_a_bare_block  # so it is not just how this board draws a plain one
        signs[is_a_clue_of_sorts] += chances[is_a_clue_of_sorts, 0]
        chances[is_a_clue_of_sorts, 0] = 0
        is_clue = is_clue if has_a_bare_block else np.minimum(is_clue, 0.5)
        meanings = np.tile(self.meanings, (len(signs), 1))
        if (chances[:, 1:] > PLAIN).any(0).sum() > 1:
            meanings[~is_a_clue_of_sorts] *= AMONG_DIGITS
        sides = np.column_stack([1 - is_clue, is_clue])[:, [0, 1, 1, 1, 1, 1, 1]] + 1e-3
        of_signs = SIGNS_IN_LIFE * signs[:, None] * sides**LAYOUT_SAY_ON_SIGNS * meanings
        weights = chances * sides**LAYOUT_SAY + of_signs
        return np.asarray(weights / weights.sum(1, keepdims=True))


DigitReader = Callable[[Pixels], Digits]  # of the pictures of one board's blocks


class BuiltinReader:
    """The digit network. It remembers each block, since the rival extents of a grid have most of theirs in common.

    A first pass or a camera's frame need not be thorough, since a doubtful digit will be seen again.
    """

    def __init__(self, thorough: bool = True, pitch: float = math.inf) -> None:
        self._thorough = thorough
        self._surer = float(np.interp(pitch, COARSE_TO_PLAIN, (1, SURER_OF_DIGITS)))
        self._scores: dict[bytes, Numbers] = {}

    def __call__(self, blocks: Pixels) -> Digits:
        if not len(blocks):
            return Digits(np.zeros((0, 1 + DIGITS)), 0, np.zeros(0), np.zeros(0), np.zeros(1 + DIGITS))
        keys = [block.tobytes() for block in blocks]
        new = {key: index for index, key in enumerate(keys) if key not in self._scores}
        if new:
            scores = (_thorough_scores if self._thorough else _scores)(blocks[list(new.values())])
            self._scores.update(zip(new, scores, strict=True))
        return _digits(runtime.softmax(self._surer * np.array([self._scores[key] for key in keys])))


def _thorough_scores(blocks: Pixels) -> Numbers:
    scores = _scores(blocks)
    chances = runtime.softmax(scores)
    doubtful = np.maximum(_by_view(chances).sum(1).max(1), chances[:, NO_DIGIT:].max(1)) < ONE_VIEW_ENOUGH
    if doubtful.any():
        scores[doubtful] = np.mean([scores[doubtful], *(_scores(blocks[doubtful], turn) for turn in (1, 2, 3))], 0)
    return scores


def _digits(chances: Numbers) -> Digits:
    # What each digit would weigh if the view were known. A slip of the view still counts for a little.
    by_view = _by_view(chances)
    by_view = VIEWS * (by_view + SLIP * by_view.sum(1, keepdims=True)) * DIGIT_PRIOR
    view = _likeliest_view(by_view, chances[:, NO_DIGIT:].sum(1))
    weights = np.column_stack([chances[:, NO_DIGIT] + chances[:, QUESTION], by_view[:, view]])
    weights[:, 1:DIGITS] += chances[:, NUMERALS:]
    weights += BLOTS_IN_LIFE * chances[:, BLOTTED, None] * UNDER_A_BLOT
    totals = weights.sum(1) + chances[:, SIGN]
    backwards = _by_view(chances)[:, slice(0, 4) if view >= 4 else slice(4, VIEWS)].sum((1, 2))
    fits = np.clip(2 * (1 - backwards), SLIP, 1)
    # Among numerals of another system, a sign stands for one that is missing, as a face may for 0.
    meanings = np.array([1, *np.where(chances[:, NUMERALS:].max(0) > PLAIN, SLIP, 1), 0])
    return Digits(weights / totals[:, None], view, chances[:, SIGN] / totals, fits, meanings)


def _likeliest_view(by_view: Numbers, no_digit: Numbers) -> int:
    """Copies of one digit are right or wrong together, so each digit has one vote, however often it is printed."""
    evidence = np.log(by_view.sum(2) + no_digit[:, None])
    digits = by_view.sum(1).argmax(1)
    weights = 1 - no_digit
    votes = (weights[digits == d] @ evidence[digits == d] / max(weights[digits == d].sum(), 1) for d in range(DIGITS))
    return int(np.argmax(np.log(VIEW_PRIOR) + sum(votes)))


def _by_view(chances: Numbers) -> Numbers:
    """(blocks, VIEWS, DIGITS)"""
    return chances[:, :NO_DIGIT].reshape(-1, VIEWS, DIGITS)


def _scores(blocks: Pixels, turn: int = 0) -> Numbers:
    """The network's scores when it is shown the blocks turned, which changes the slips that it makes."""
    batches = (np.rot90(blocks[start : start + BATCH], turn, (1, 2)) for start in range(0, len(blocks), BATCH))
    scores = np.concatenate([runtime.run("digits", features.digit_input(batch))[..., 0, 0] for batch in batches])
    by_turn = scores[:, :NO_DIGIT].reshape(-1, 2, 4, DIGITS)
    scores[:, :NO_DIGIT] = np.roll(by_turn, -turn, 2).reshape(-1, NO_DIGIT)
    return scores
