"""Names each look of some readings, in every likely way, and solves the boards that result, likeliest first."""

import heapq
import math
import time
from dataclasses import dataclass, field
from itertools import count

import numpy as np

from solver import Board, Result, solve
from solver.board import BLOCK, OPEN, Cell
from solver.propagation import Propagator
from vision.cells.reading import FOREIGN, VALUES, Reading
from vision.trust import play
from vision.trust.shape import looks_whole

LEAST_ALTERNATIVE = 0.0005  # a value less likely than this is not tried
NEGLIGIBLE = 0.03  # of the chance of the best trial with one solution
MOST_TRIALS = 200
FEW_TRIALS = 12  # for a first verdict, which need only tell whether a board is plain
CELLS_TRIED = 100_000  # trials times cells, since each costs a solve
SECONDS_A_RIVAL = 2.0

Changes = dict[Cell, str]  # against a reading's likeliest board
Names = list[play.Naming]  # for one look; the likeliest is first


@dataclass(frozen=True, eq=False)
class Trial:
    reading: Reading
    changes: Changes
    chance: float
    board: Board
    result: Result


@dataclass(frozen=True)
class Trials:
    tried: list[Trial]  # the first reading's own board, and then the others by their chance
    untried: float  # the chance of all other boards of these extents, those with a foreign cell among them


@dataclass(order=True)
class _Branch:
    """The boards of a reading that have some changes, and any names for the looks that are left."""

    rank: tuple[float, int]
    reading: Reading = field(compare=False)
    changes: Changes = field(compare=False)
    chance: float = field(compare=False)  # of its likeliest board
    left: list[Names] = field(compare=False)


def try_readings(readings: list[Reading], timeout: float, most_trials: int) -> Trials:
    """The chances are in proportion to each other, and do not add up to 1."""
    deadline = time.monotonic() + timeout
    search = _Search()
    for reading in readings:
        search.start(reading)
    most = min(most_trials, 5 + CELLS_TRIED // readings[0].look_numbers.size)
    tried = list[Trial]()
    best = 0.0
    while len(tried) < most and search.untried >= NEGLIGIBLE * best:
        branch = search.next_branch()
        if branch is None:
            break
        board = branch.reading.board(branch.changes)
        result = solve(board, min(SECONDS_A_RIVAL, deadline - time.monotonic()) if tried else timeout)
        tried.append(Trial(branch.reading, branch.changes, branch.chance, board, result))
        if result.status == "timeout":
            break
        search.untried -= branch.chance
        best = max(best, branch.chance * (result.status == "solved"))
    return Trials(tried, max(search.untried, 0))


class _Search:
    def __init__(self) -> None:
        self.untried = 0.0
        self._queue = list[_Branch]()
        self._order = count()
        self._cells_left = 10 * CELLS_TRIED

    def start(self, reading: Reading) -> None:
        board = reading.board()
        chance = reading.chance * looks_whole(board)
        maybe_open = list[Names]()
        digits = list[Names]()
        foreign = 1.0
        for cells in reading.by_look():
            odds = reading.values[cells[0]]
            likeliest = float(odds[:FOREIGN].max())
            chance *= likeliest
            foreign *= 1 + odds[FOREIGN] / odds[:FOREIGN].sum() * (odds[FOREIGN] >= LEAST_ALTERNATIVE)
            names = _names(reading, board, cells)
            may_be_open = odds[0] >= LEAST_ALTERNATIVE
            if len(names) > 1:
                (maybe_open if may_be_open else digits).append(names)
        # Digits come last, and the commonest first: the clues named so far can then rule out all that follow.
        digits.sort(key=lambda names: -len(names[1][1]))
        is_first = not self._queue
        self._add(reading, {}, chance, maybe_open + digits, rank=-math.inf if is_first else -chance)
        self.untried += _whole(chance, maybe_open + digits) * foreign
        for odds_of_it, changes in play.other_clues(reading, board) + play.finished_otherwise(reading, board):
            self._add(reading, changes, chance * odds_of_it, [], rank=-chance * odds_of_it)
            self.untried += chance * odds_of_it

    def next_branch(self) -> _Branch | None:
        while self._queue and self._cells_left > 0:
            branch = heapq.heappop(self._queue)
            if branch.changes and self._is_hopeless(branch):
                self.untried -= _whole(branch.chance, branch.left)
                continue
            for place, names in enumerate(branch.left):
                for odds, changes in names[1:]:
                    chance = branch.chance * odds
                    self._add(branch.reading, branch.changes | changes, chance, branch.left[place + 1 :], -chance)
            return branch
        return None

    def _add(self, reading: Reading, changes: Changes, chance: float, left: list[Names], rank: float) -> None:
        heapq.heappush(self._queue, _Branch((rank, next(self._order)), reading, changes, chance, left))

    def _is_hopeless(self, branch: _Branch) -> bool:
        """Whether it has no solution even with the digits that are left taken off their blocks."""
        cells = [cell for names in branch.left for cell in names[1][1]]
        if not cells or any(branch.reading.values[cell][0] >= LEAST_ALTERNATIVE for cell in cells):
            return False
        self._cells_left -= branch.reading.look_numbers.size
        return Propagator(branch.reading.board(branch.changes | dict.fromkeys(cells, BLOCK))).start() is None


def _names(reading: Reading, board: Board, cells: list[Cell]) -> Names:
    odds = reading.values[cells[0]][:FOREIGN].tolist()
    likeliest = max(odds)
    if likeliest > 1 - LEAST_ALTERNATIVE:
        return [(1, {})]
    others = [
        (chance / likeliest, dict.fromkeys(cells, value))
        for value, chance in zip(VALUES, odds, strict=True)
        if chance >= LEAST_ALTERNATIVE and value != board[cells[0]]
    ]
    if board[cells[0]] != OPEN:
        others += play.repainted(reading, board, cells)
    return [(1, {}), *others]


def _whole(chance: float, left: list[Names]) -> float:
    """The chance of all of a branch's boards."""
    return chance * float(np.prod([sum(odds for odds, _ in names) for names in left]))
