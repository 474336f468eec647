"""The digit readers' interface, and the built-in reader."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from vision.arrays import Numbers, Pixels
from vision.networks import features, runtime
from vision.networks.features import BLOTTED, GLYPHS, NO_DIGIT, QUESTION, VIEWS

ONE_VIEW_ENOUGH = 0.999  # a digit less likely than this is looked at from every side
# The solution fixes which digit a block could have, so each digit weighs as much as having a digit at all.
UNDER_A_BLOT = np.array([2, 3, 3, 3, 3, 3, 0]) / 17
BATCH = 512  # crops
VIEW_PRIOR = np.array([0.92, 0.02, 0.02, 0.02, 0.014, 0.002, 0.002, 0.002])
GLYPH_PRIOR = np.array([1, 1, 1, 1, 1, 0.05])  # against training, where other numbers are far commoner than in print
SLIP = 0.003  # the chance that a digit passes for itself in another view


@dataclass(frozen=True)
class Digits:
    chances: Numbers  # (blocks, 7): of no digit, of 0 to 4, and of a number that no Akari has
    view: int  # in which the picture shows the board
    is_question: Numbers  # (blocks,): whether it has a `?`, which counts as no digit


class DigitReader(Protocol):
    def __call__(self, blocks: Pixels) -> Digits:
        """Read the pictures of one board's blocks."""


class BuiltinReader:
    """The digit network. It remembers each block, since the rival extents of a grid have most of theirs in common.

    A camera's frame need not be read thoroughly, since other frames show a doubtful digit afresh.
    """

    def __init__(self, thorough: bool = True) -> None:
        self._thorough, self._known = thorough, dict[bytes, Numbers]()

    def __call__(self, blocks: Pixels) -> Digits:
        if not len(blocks):
            return Digits(np.zeros((0, 1 + GLYPHS)), 0, np.zeros(0, bool))
        keys = [block.tobytes() for block in blocks]
        if new := {key: index for index, key in enumerate(keys) if key not in self._known}:
            scores = (_thorough_scores if self._thorough else _scores)(blocks[list(new.values())])
            self._known.update(zip(new, scores, strict=True))
        return _digits(np.array([self._known[key] for key in keys]))


def _thorough_scores(blocks: Pixels) -> Numbers:
    scores = _scores(blocks)
    by_glyph, blank, _ = _parted(scores)
    doubtful = np.maximum(by_glyph.sum(1).max(1), blank) < ONE_VIEW_ENOUGH
    if doubtful.any():
        scores[doubtful] = np.mean([scores[doubtful], *(_scores(blocks[doubtful], turn) for turn in (1, 2, 3))], 0)
    return scores


def _digits(scores: Numbers) -> Digits:
    by_glyph, blank, blotted = _parted(scores)
    # What each glyph would weigh if the view were known. A slip of the view still counts for a little.
    by_glyph = VIEWS * (by_glyph + SLIP * by_glyph.sum(1, keepdims=True)) * GLYPH_PRIOR
    view = _likeliest_view(by_glyph, blank + blotted)
    weights = np.column_stack([blank, by_glyph[:, view]]) + blotted[:, None] * UNDER_A_BLOT
    return Digits(weights / weights.sum(1, keepdims=True), view, scores.argmax(1) == QUESTION)


def _likeliest_view(by_glyph: Numbers, no_glyph: Numbers) -> int:
    """Copies of one glyph are right or wrong together, so each glyph has one vote, however often it is printed."""
    evidence, glyphs = np.log(by_glyph.sum(2) + no_glyph[:, None]), by_glyph.sum(1).argmax(1)
    weights = 1 - no_glyph
    votes = (weights[glyphs == g] @ evidence[glyphs == g] / max(weights[glyphs == g].sum(), 1) for g in range(GLYPHS))
    return int(np.argmax(np.log(VIEW_PRIOR) + sum(votes)))


def _parted(scores: Numbers) -> tuple[Numbers, Numbers, Numbers]:
    """The probabilities of each glyph in each view (blocks, VIEWS, GLYPHS), of no digit, and of a blot."""
    chances = runtime.softmax(scores)
    blank = chances[:, NO_DIGIT] + chances[:, QUESTION]
    return chances[:, :NO_DIGIT].reshape(-1, VIEWS, GLYPHS), blank, chances[:, BLOTTED]


def _scores(blocks: Pixels, turn: int = 0) -> Numbers:
    """The network's scores when it is shown the blocks turned, which changes the slips that it makes."""
    batches = (np.rot90(blocks[start : start + BATCH], turn, (1, 2)) for start in range(0, len(blocks), BATCH))
    scores = np.concatenate([runtime.run("digits", features.digit_input(batch))[..., 0, 0] for batch in batches])
    by_turn = scores[:, :NO_DIGIT].reshape(-1, 2, 4, GLYPHS)
    scores[:, :NO_DIGIT] = np.roll(by_turn, -turn, 2).reshape(-1, NO_DIGIT)
    return scores
