"""Recognises a board as one of the puzzles that the user expects. The picture is never bent to fit."""

import math
from collections import defaultdict
from dataclasses import replace
from functools import lru_cache

import numpy as np

from solver import Board, solve
from solver.board import MAX_SIDE
from vision.arrays import Numbers
from vision.cells.reading import ONE_VALUE, Reading
from vision.networks.features import MARKS, TOO_HIGH, VALUES
from vision.networks.parameters import SURE
from vision.trust.decide import found_on
from vision.trust.found import Found
from vision.trust.matching import BEYOND_CHANCE, PLAINLY, Match, indexes, matches

MOST_UNSEEN = 3  # lines out of sight, of the rows and of the columns
CLEARLY = math.log(SURE["lamps"] / (1 - SURE["lamps"]))  # the lead in evidence that one puzzle needs over another


def recognised(found: Found, readings: list[Reading], known: tuple[Board, ...], timeout: float) -> Found | None:
    """The known puzzle that this is, with the picture's marks on it. `found` is the board as it was read by itself."""
    is_trusted = found.status != "uncertain"
    if is_trusted:
        readings = [_as_decided(each, found) for each in readings if each.lattice is found.lattice]
    matched = [pair for reading in readings for pair in _matches(reading, known, most_unseen=0)]
    if not matched and not is_trusted:
        matched = _matches(readings[0], known, MOST_UNSEEN)
    clear = _clear_best(matched, known)
    if not clear:
        return None
    best, reading = clear
    puzzle = Board(known[best.number].rows)
    whole = _whole(reading.viewed(best.view), best.corner, puzzle)
    found = found_on(whole, puzzle, solve(puzzle, timeout))
    unseen = [cell for cell in puzzle.open_cells() if whole.hidden[cell] > 0.5]
    return replace(found, known=best.number + 1, doubtful_marks=sorted({*found.doubtful_marks, *unseen}))


def part_of(reading: Reading, known: tuple[Board, ...]) -> int | None:
    """The number of the larger known puzzle that this is a part of, however much of it is out of sight."""
    clear = _clear_best(_matches(reading, known, MAX_SIDE), known)
    if not clear:
        return None
    best = clear[0]
    unseen = known[best.number].height * known[best.number].width - reading.clusters.size
    # The more is unseen, the more places there are in which it could fit by chance.
    is_part = unseen and best.evidence > math.log(BEYOND_CHANCE * len(known) * unseen) - CLEARLY
    return best.number + 1 if is_part else None


def _clear_best(matched: list[tuple[Match, Reading]], known: tuple[Board, ...]) -> tuple[Match, Reading] | None:
    """The best, unless another puzzle comes close."""
    if not matched:
        return None
    best, reading = max(matched, key=lambda pair: (pair[0].evidence, -pair[0].number))
    others = (match for match, _ in matched if known[match.number].rows != known[best.number].rows)
    return None if any(match.evidence > best.evidence - CLEARLY for match in others) else (best, reading)


def _as_decided(reading: Reading, found: Found) -> Reading:
    values = ONE_VALUE[indexes([found.rows])[0]]
    for cell in found.doubtful:
        values[cell] = reading.values[cell]
    return replace(reading, values=values)


def _matches(reading: Reading, known: tuple[Board, ...], most_unseen: int) -> list[tuple[Match, Reading]]:
    """The known puzzles that fit the reading. A turn costs evidence, and a 2, 3 or 4 rules a mirror image out."""
    if reading.hidden.mean() > 0.5:
        return []
    shows_no_mirror = reading.values[..., VALUES.index("2") : TOO_HIGH].max() > PLAINLY
    matched = []
    for numbers, puzzles in _by_shape(known):
        for match in matches(reading.values, puzzles, most_unseen):
            evidence = match.evidence + math.log(reading.chance) - (CLEARLY + 1) * bool(match.view)
            if match.view < 4 or not shows_no_mirror:
                matched.append((match._replace(evidence=evidence, number=numbers[match.number]), reading))
    return matched


@lru_cache(1)
def _by_shape(known: tuple[Board, ...]) -> list[tuple[list[int], Numbers]]:
    numbers = defaultdict[tuple[int, int], list[int]](list)
    for number, board in enumerate(known):
        numbers[board.height, board.width].append(number)
    return [(each, indexes([known[number].rows for number in each])) for each in numbers.values()]


def _whole(seen: Reading, corner: tuple[int, int], puzzle: Board) -> Reading:
    """The reading of all of the puzzle. Marks that are out of sight are doubtful."""
    top, left = corner
    rows = slice(MOST_UNSEEN - top, MOST_UNSEEN - top + puzzle.height)
    columns = slice(MOST_UNSEEN - left, MOST_UNSEEN - left + puzzle.width)
    in_sight = np.s_[top : top + seen.board.height, left : left + seen.board.width]
    marks = np.tile(np.eye(len(MARKS))[0], (puzzle.height, puzzle.width, 1))
    hidden = np.ones((puzzle.height, puzzle.width))
    clusters = seen.clusters.max() + 1 + np.arange(hidden.size).reshape(hidden.shape)
    marks[in_sight], hidden[in_sight], clusters[in_sight] = seen.marks, seen.hidden, seen.clusters
    lattice = seen.lattice.widened(MOST_UNSEEN).part(rows, columns)
    return Reading(lattice, ONE_VALUE[indexes([puzzle.rows])[0]], marks, hidden, clusters)
