"""Most puzzles have blocks that look the same upside down. That is evidence of a doubtful cell, and of the extent."""

import numpy as np

from vision.arrays import Numbers

UNSEEN = -1
PLAINLY = 0.95  # the probability from which a cell is taken as open, or as a block
PAIRS_A_SLIP = 6  # a board with this many paired blocks for each unpaired one is symmetric, and misread
LONGEST_STRIP = 3  # lines


def blocks_of(chance_open: Numbers) -> Numbers:
    """1 for a block, 0 for an open cell, and UNSEEN for a doubtful one."""
    return np.select([chance_open > PLAINLY, chance_open < 1 - PLAINLY], [0, 1], UNSEEN)


def paired(blocks: Numbers) -> int:
    """How many blocks have a partner opposite, if the board is symmetric."""
    both = blocks + blocks[::-1, ::-1]
    count = int((both == 2).sum())
    return count if count >= PAIRS_A_SLIP * (both == 1).sum() / 2 else 0


def paired_but_for_a_strip(blocks: Numbers) -> int:
    """How many more pair up if unseen lines make it symmetric: at its sides, or across it to make a square."""
    if len(blocks) > blocks.shape[1]:
        blocks = blocks.T
    # Unseen lines at one side are the partners of as many at the other.
    lost = range(1, LONGEST_STRIP + 1)
    parts = [slice(None), *(slice(lines, None) for lines in lost), *(slice(-lines) for lines in lost)]
    others = [blocks[rows, columns] for rows in parts for columns in parts]
    missing = blocks.shape[1] - len(blocks)
    if missing in lost:
        others += [np.insert(blocks, [at] * missing, UNSEEN, 0) for at in range(1, len(blocks))]
    exact = (paired(other) for other in others if not (other + other[::-1, ::-1] == 1).any())
    return max(max(exact, default=0) - paired(blocks), 0)
