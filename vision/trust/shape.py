"""A puzzle's shape as evidence: of whether all of it has been read, and of where its blocks are."""

import math
from dataclasses import replace

import numpy as np

from solver import Board
from solver.board import OPEN
from vision.arrays import Numbers
from vision.cells.reading import Reading

# How many times likelier each trait is in a whole puzzle than in one with a line too few or too many.
SQUARE = 50
OBLONG = 1
SYMMETRIC = 40
LOPSIDED = 0.25
SPLICED = 0.004  # the odds that a picture has lost or repeated a strip with no trace, as a scrolling screenshot can
TELLTALE = 300  # how much likelier a part is, than a whole board, to be symmetric or square but for a strip
LONGEST_STRIP = 3  # lines
PLAINLY = 0.99  # the chance from which a cell is taken as open, or as a block
TELLING_PAIRS = 5  # blocks that must have partners for a symmetry to count in full


def looks_whole(board: Board, is_faulty: bool = False) -> float:
    """Most puzzles are square, and many have blocks that look the same upside down. A lost line spoils both.

    Faulty puzzles come from programs that scatter blocks at random, so being lopsided says nothing against one.
    """
    by_blocks = SYMMETRIC if _is_symmetric(open_cells(board)) else 1 if is_faulty else LOPSIDED
    return size_odds(board.height, board.width) * by_blocks


def size_odds(rows: int, columns: int) -> float:
    """Of 985 published puzzles, three are one line short of a square."""
    return {0: SQUARE, 1: 0.1 * OBLONG}.get(abs(rows - columns), OBLONG)


def part_odds(board: Board, goes_on: float, status: str) -> float:
    """The odds that this is not the whole board, from its sides, its shape and what the solver says of it."""
    odds = goes_on + SPLICED * (board.height != board.width)
    odds *= _by_chance(board, status) / looks_whole(board, is_faulty=status != "solved")
    is_open = open_cells(board)
    if _is_symmetric(is_open):
        return odds
    paired = TELLING_PAIRS if _repeats_a_strip(board) else _paired_but_for_a_strip(is_open)
    # One block may be its own partner, in the middle.
    return odds * math.pow(TELLTALE, np.interp(paired, (1, TELLING_PAIRS), (0, 1)))


def with_symmetry(reading: Reading) -> Reading:
    """Where all the plain cells are symmetric, a doubtful one is most likely what its partner is."""
    is_open = reading.values[..., 0]
    blocks = np.select([is_open > PLAINLY, is_open < 1 - PLAINLY], [0, 1], -1)
    if _paired(blocks) < TELLING_PAIRS:
        return reading
    looks = reading.look_numbers
    stands_alone = np.bincount(looks.ravel())[looks] == 1
    partners = np.where(stands_alone & (blocks < 0), blocks[::-1, ::-1], -1)
    values = reading.values.copy()
    values[partners == 0, 0] *= SYMMETRIC
    values[partners == 1, 1:] *= SYMMETRIC
    return replace(reading, values=values / values.sum(-1, keepdims=True))


def _by_chance(board: Board, status: str) -> float:
    """How often a sound puzzle comes to this status when it loses a line. A small one often keeps one solution."""
    one_solution = min(0.4, (20 / (board.height * board.width)) ** 1.4)
    return {"solved": one_solution, "multiple": 0.35}.get(status, 0.65 - one_solution)


def open_cells(board: Board) -> Numbers:
    return np.asarray(np.array([list(row) for row in board.rows]) == OPEN)


def _is_symmetric(is_open: Numbers) -> bool:
    return np.array_equal(is_open, np.rot90(is_open, 2))


def _paired_but_for_a_strip(is_open: Numbers) -> int:
    """How many blocks pair up, if unseen lines make it symmetric: at its sides, or across it to make a square."""
    blocks = np.where(is_open, 0, 1)
    if len(blocks) > blocks.shape[1]:
        blocks = blocks.T
    # Unseen lines at one side are the partners of as many at the other.
    parts = [slice(None), *(slice(lines, None) for lines in (1, 2, 3)), *(slice(-lines) for lines in (1, 2, 3))]
    missing = blocks.shape[1] - len(blocks)
    middles = (blocks[rows, columns] for rows in parts for columns in parts)
    counts = [(_paired(middle), middle.shape[1] - len(middle) == 2 * missing) for middle in middles]
    if 0 < missing <= LONGEST_STRIP:
        counts += [(_paired(np.insert(blocks, [at] * missing, -1, 0)), True) for at in range(1, len(blocks))]
    # Among so many ways, a few blocks pair up by chance. So a few count only if the whole would be a square.
    return max((count for count, is_square in counts if is_square or count >= TELLING_PAIRS), default=0)


def _paired(blocks: Numbers) -> int:
    """None do if one lacks its partner. `blocks` has -1 for a cell that is out of sight."""
    turned = blocks[::-1, ::-1]
    return 0 if (blocks + turned == 1).any() else int((blocks + turned == 2).sum())


def _repeats_a_strip(board: Board) -> bool:
    """Whether it would be a square but for some lines that stand twice running."""
    lines = board.rows if board.height > board.width else tuple(map("".join, zip(*board.rows, strict=True)))
    extra = abs(board.height - board.width)
    strips = [lines[at : at + extra] for at in range(len(lines) - extra + 1)]
    return any(one == other and "".join(one).strip(OPEN) for one, other in zip(strips, strips[extra:], strict=False))
