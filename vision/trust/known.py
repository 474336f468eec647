"""Recognises a board as one of the puzzles that the user expects. The picture is never bent to fit."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import product

import numpy as np

from solver import Board, solve
from solver.board import MAX_SIDE
from vision.arrays import Numbers
from vision.cells.reading import FOREIGN, UNSEEN_MARKS, VALUES, Reading
from vision.grids.lattice import Lattice
from vision.networks.features import VIEWS, viewed
from vision.trust.found import Found
from vision.trust.reconcile import CLEARLY, found_at
from vision.trust.trials import Trial

ANY_CELL = np.array([0.75, 0.1, 0.03, 0.05, 0.04, 0.02, 0.01])  # how common each value is
PLAINLY = 0.98  # a value likelier than this is what the picture shows
PLAINLY_NOT = 0.001  # a value less likely than this is not what the picture shows
BEYOND_CHANCE = 1e4  # how much likelier the picture must be for a known puzzle than for just any
TURNED = 2 * CLEARLY  # the odds against a puzzle that is known in another view than its digits give
MOST_UNSEEN = 3  # lines out of sight, of the rows and of the columns
AS_INDEXES = bytes.maketrans(VALUES.encode(), bytes(range(FOREIGN)))


@dataclass(frozen=True)
class _Match:
    evidence: float  # a logarithm
    index: int
    reading: Reading
    view: int
    corner: tuple[int, int]  # of what is in sight, on the known puzzle


def recognised(found: Found, readings: list[Reading], known: tuple[Board, ...], timeout: float) -> Found | None:
    """The known puzzle that this is, with the picture's marks on it. `found` is the board as it was read by itself."""
    is_trusted = found.status != "uncertain"
    if is_trusted:
        readings = [_as_sure(reading, found.board) for reading in readings if reading.lattice is found.lattice]
    matches = [match for reading in readings for match in _matches(reading, known, most_unseen=0)]
    if not matches and not is_trusted:
        matches = list(_matches(readings[0], known, MOST_UNSEEN))
    best = _clear_best(matches, known)
    if not best:
        return None
    puzzle = Board(known[best.index].rows)
    reading = _whole(best, puzzle)
    result = solve(puzzle, timeout)
    return replace(found_at(Trial(reading, {}, 1, puzzle, result), [reading], result.status), known=best.index + 1)


def part_of(reading: Reading, known: tuple[Board, ...]) -> int | None:
    """The number of the larger known puzzle that this is a part of, however much of it is out of sight."""
    best = _clear_best(list(_matches(reading, known, MAX_SIDE)), known)
    if not best:
        return None
    cells = known[best.index].height * known[best.index].width
    unseen = cells - reading.values[..., 0].size
    # The more is unseen, the more places there are in which it could fit by chance.
    return best.index + 1 if unseen and best.evidence > np.log(BEYOND_CHANCE * len(known) * unseen / CLEARLY) else None


def _clear_best(matches: list[_Match], known: tuple[Board, ...]) -> _Match | None:
    """The best, unless another puzzle comes close."""
    if not matches:
        return None
    best = max(matches, key=lambda match: (match.evidence, -match.index))
    rivals = (match for match in matches if known[match.index].rows != known[best.index].rows)
    return None if any(match.evidence > best.evidence - np.log(CLEARLY) for match in rivals) else best


def _as_sure(reading: Reading, board: Board) -> Reading:
    return replace(reading, values=np.eye(FOREIGN + 1)[_indexes([board])[0]])


def _matches(reading: Reading, known: tuple[Board, ...], most_unseen: int) -> Iterator[_Match]:
    chances = reading.values[..., :FOREIGN]
    is_plain = reading.values.max(-1, keepdims=True) > PLAINLY
    is_ruled_out = (chances < PLAINLY_NOT) | (is_plain & (chances < PLAINLY))
    evidence = np.where(is_ruled_out, -np.inf, np.log(np.maximum(chances, PLAINLY_NOT) / ANY_CELL))
    # A cell that is hidden says nothing, though its chances are not those of just any cell.
    is_hidden = (reading.values.max(-1) < 0.6) & (chances.min(-1) > 0.01)
    evidence[is_hidden] = 0
    if is_hidden.mean() > 0.5:
        return
    shows_no_mirror = chances[..., VALUES.index("2") :].max() > PLAINLY
    views = VIEWS // 2 if shows_no_mirror else VIEWS
    least = np.log(BEYOND_CHANCE * len(known))
    for view, (shape, (indexes, puzzles)) in product(range(views), _by_shape(known).items()):
        turned = viewed(evidence, view)
        rows, columns = turned.shape[:2]
        if not (0 <= shape[0] - rows <= most_unseen and 0 <= shape[1] - columns <= most_unseen):
            continue
        for top, left in product(range(shape[0] - rows + 1), range(shape[1] - columns + 1)):
            in_sight = puzzles[:, top : top + rows, left : left + columns]
            totals = turned[np.arange(rows)[:, None], np.arange(columns), in_sight].sum((1, 2))
            for at in np.flatnonzero(totals > least):
                odds = reading.chance / (TURNED if view else 1)
                yield _Match(float(totals[at] + np.log(odds)), indexes[at], reading, view, (top, left))


@lru_cache(1)
def _by_shape(known: tuple[Board, ...]) -> dict[tuple[int, int], tuple[list[int], Numbers]]:
    indexes = defaultdict[tuple[int, int], list[int]](list)
    for index, board in enumerate(known):
        indexes[board.height, board.width].append(index)
    return {shape: (each, _indexes([known[index] for index in each])) for shape, each in indexes.items()}


def _indexes(boards: list[Board]) -> Numbers:
    """(boards, rows, columns): each cell's place in VALUES."""
    text = "".join(row for board in boards for row in board.rows).encode().translate(AS_INDEXES)
    return np.frombuffer(text, np.uint8).reshape(len(boards), boards[0].height, boards[0].width)


def _whole(match: _Match, puzzle: Board) -> Reading:
    """The reading of all of the puzzle, the way up that it is known. Marks that are out of sight are doubtful."""
    seen = match.reading
    top, left = match.corner
    wide = Lattice(np.ascontiguousarray(viewed(seen.lattice.nodes, match.view))).widened(MOST_UNSEEN)
    rows = slice(MOST_UNSEEN - top, MOST_UNSEEN - top + puzzle.height)
    columns = slice(MOST_UNSEEN - left, MOST_UNSEEN - left + puzzle.width)
    marks_in_sight = viewed(seen.marks, match.view)
    marks = np.tile(UNSEEN_MARKS, (puzzle.height, puzzle.width, 1))
    marks[top : top + len(marks_in_sight), left : left + marks_in_sight.shape[1]] = marks_in_sight
    return _as_sure(Reading(wide.part(rows, columns), marks, marks), puzzle)
