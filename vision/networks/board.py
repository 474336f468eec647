"""Runs the board network on a rectified grid of any size."""

from itertools import pairwise, product

import numpy as np

from vision.arrays import Numbers, Pixels
from vision.networks import features, runtime
from vision.networks.features import CELL, EDGES, EMBEDDING, VIEW

PIECE = 29  # cells a side, the most that it is trained on
OVERLAP = 12  # cells that neighbouring pieces have in common, since it takes those near a cut for a margin


def outputs(rectified: Pixels, turns: int = 1, closer: Pixels | None = None) -> Numbers:
    """(rows, columns, outputs): the mean over this many quarter turns, since its slips differ between them.

    `closer` stands in for the grid where the network looks at single cells.
    """
    both = (rectified, rectified if closer is None else closer)
    first, *others = (np.rot90(_in_pieces(*(np.rot90(each, turn) for each in both)), -turn) for turn in range(turns))
    for turn, other in enumerate(others, 1):
        by_turn = other[..., VIEW].reshape(*other.shape[:2], 2, 4)
        other[..., VIEW] = np.roll(by_turn, -turn, -1).reshape(*other.shape[:2], -1)
        other[..., EDGES] = first[..., EDGES]
        other[..., EMBEDDING] = first[..., EMBEDDING]
    return np.asarray(np.mean([first, *others], 0))


def _in_pieces(rectified: Pixels, closer: Pixels) -> Numbers:
    shape = [side // CELL for side in rectified.shape[:2]]
    whole = np.empty((*shape, EMBEDDING.stop))
    for (rows, top), (columns, left) in product(*map(_pieces, shape)):
        piece = np.s_[CELL * rows.start : CELL * rows.stop, CELL * columns.start : CELL * columns.stop]
        planes = features.board_input(np.ascontiguousarray(rectified[piece]))
        output = runtime.run("board", planes[None], closer[piece][None])[0].transpose(1, 2, 0)
        whole[rows, columns][top:, left:] = output[top:, left:, : EMBEDDING.stop]
    return whole


def _pieces(length: int) -> list[tuple[slice, int]]:
    """Each piece's lines, and how many of the first are left to the piece before it."""
    count = max(1, -((OVERLAP - length) // (PIECE - OVERLAP)))
    cuts = np.linspace(0, length - OVERLAP, count + 1).astype(int).tolist()
    return [(slice(start, stop + OVERLAP), OVERLAP // 2 * (start > 0)) for start, stop in pairwise(cuts)]
