"""Gives each tile cluster of some readings a value, in every likely way, and solves the boards that result."""

import heapq
import math
import time
from dataclasses import dataclass, field
from itertools import count

from solver import Board, Result, solve
from solver.board import BLOCK, OPEN, Cell
from solver.propagation import Propagator
from vision.cells.reading import Reading
from vision.networks.features import TOO_HIGH, VALUES
from vision.trust import play

LEAST_ALTERNATIVE = 0.0005  # a value less likely than this is not tried
NEGLIGIBLE = 0.005  # of the probability of the likeliest board with one solution
MOST_BOARDS = 200
FEW_BOARDS = 12  # for a first verdict, which need only tell whether a board is plain
CELLS_TRIED = 40_000  # boards times cells, since each costs a solve
SECONDS_A_BOARD = 2.0  # but for the first

Changes = dict[Cell, str]  # against a reading's likeliest board
Choices = list[tuple[float, Changes]]  # a cluster's other values, with the odds of each against its likeliest


@dataclass(frozen=True, eq=False)
class Candidate:
    reading: Reading
    changes: Changes
    chance: float  # of its values, by the picture alone
    board: Board
    result: Result
    is_derived: bool = False  # its clues are not those that show, but follow from the player's lamps


@dataclass(frozen=True)
class Search:
    tried: list[Candidate]  # each reading's own board, and then the others, the likeliest first
    untried: list[float]  # for each reading, the probability of all its other boards that may have a solution
    is_cut_short: bool = False  # by a smaller budget than the score was fitted on


@dataclass(order=True)
class _Branch:
    """The boards of a reading that have some changes, and any values for the clusters that are left."""

    rank: tuple[float, int]
    index: int = field(compare=False)  # of the reading
    changes: Changes = field(compare=False)
    chance: float = field(compare=False)  # of its likeliest board
    left: list[Choices] = field(compare=False)


def search(readings: list[Reading], timeout: float, most_boards: int = MOST_BOARDS) -> Search:
    deadline = time.monotonic() + timeout
    queue = _Queue(readings)
    most = max(len(readings), min(most_boards, 5 + CELLS_TRIED // readings[0].clusters.size))
    tried = list[Candidate]()

    def attempt(reading: Reading, changes: Changes, chance: float, is_derived: bool = False) -> Result:
        board = reading.board.changed(changes)
        result = solve(board, min(SECONDS_A_BOARD, deadline - time.monotonic()) if tried else timeout)
        tried.append(Candidate(reading, changes, chance, board, result, is_derived))
        return result

    best = 0.0
    while len(tried) < most and (len(tried) < len(readings) or queue.chance_left > NEGLIGIBLE * best):
        branch = queue.pop(is_pruning=best > 0 or len(tried) >= FEW_BOARDS)
        if branch is None:
            break
        reading = readings[branch.index]
        status = attempt(reading, branch.changes, branch.chance).status
        if status == "timeout":
            return Search(tried, queue.untried)
        queue.untried[branch.index] -= branch.chance
        best = max(best, reading.chance * branch.chance * (status == "solved"))
    is_cut_short = most_boards < MOST_BOARDS and len(tried) >= most_boards and queue.chance_left > NEGLIGIBLE * best
    for own in tried[: len(readings)]:
        for changes in play.derived_clues(own.reading):
            attempt(own.reading, changes, own.chance, is_derived=True)
    return Search(tried, queue.untried, is_cut_short)


class _Queue:
    """Best-first search, in which each board is reached by one path."""

    def __init__(self, readings: list[Reading]) -> None:
        self.untried = [1.0] * len(readings)
        self._readings = readings
        self._heap = list[_Branch]()
        self._order = count()
        self._cells_left = 25 * CELLS_TRIED
        for index, reading in enumerate(readings):
            chance = math.prod(float(reading.values[cells[0]][:TOO_HIGH].max()) for cells in reading.by_cluster)
            # Digits come last, and the commonest first: the clues named so far can then rule out all that follow.
            choices = filter(None, (_choices(reading, cells) for cells in reading.by_cluster))
            left = sorted(choices, key=lambda each: (not _may_be_open(reading, each), -len(each[0][1])))
            heapq.heappush(self._heap, _Branch((-math.inf, next(self._order)), index, {}, chance, left))

    @property
    def chance_left(self) -> float:
        return sum(reading.chance * each for reading, each in zip(self._readings, self.untried, strict=True))

    def pop(self, is_pruning: bool) -> _Branch | None:
        while self._heap and self._cells_left > 0:
            branch = heapq.heappop(self._heap)
            if is_pruning and branch.changes and self._is_hopeless(branch):
                in_all = math.prod(1 + sum(odds for odds, _ in choices) for choices in branch.left)
                self.untried[branch.index] -= branch.chance * in_all
                continue
            for place, choices in enumerate(branch.left):
                for odds, changes in choices:
                    chance = branch.chance * odds
                    rank = (-chance * self._readings[branch.index].chance, next(self._order))
                    child = _Branch(rank, branch.index, branch.changes | changes, chance, branch.left[place + 1 :])
                    heapq.heappush(self._heap, child)
            return branch
        return None

    def _is_hopeless(self, branch: _Branch) -> bool:
        """Whether it has no solution even with the digits that are left taken off their blocks."""
        reading = self._readings[branch.index]
        if not branch.left or _may_be_open(reading, branch.left[0]):
            return False
        self._cells_left -= reading.clusters.size
        blanked = {cell: BLOCK for choices in branch.left for cell in choices[0][1]}
        return Propagator(reading.board.changed(branch.changes | blanked)).start() is None


def _choices(reading: Reading, cells: list[Cell]) -> Choices:
    chances = reading.values[cells[0]][:TOO_HIGH].tolist()
    return [
        (chance / max(chances), dict.fromkeys(cells, value))
        for value, chance in zip(VALUES, chances, strict=True)
        if chance >= LEAST_ALTERNATIVE and value != reading.board[cells[0]]
    ]


def _may_be_open(reading: Reading, choices: Choices) -> bool:
    cell = next(iter(choices[0][1]))
    return reading.board[cell] == OPEN or bool(reading.values[cell][0] >= LEAST_ALTERNATIVE)
