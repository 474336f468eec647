"""Tells one solution from several from none: propagate, probe, and search only what is left."""

import time
from dataclasses import dataclass, field
from itertools import islice
from typing import Literal

from solver.board import Board, Cell
from solver.propagation import Propagator, State
from solver.rules import is_solution

DEFAULT_TIMEOUT = 30.0  # seconds
PROBING_BUDGET = 300_000  # probes times cells: a probe sweeps the whole board, so a big one gets fewer
MOST_FRUITLESS_PROBES = 30  # in a row


@dataclass(frozen=True)
class Result:
    status: Literal["solved", "multiple", "unsolvable", "timeout"]
    lamps: list[Cell] = field(default_factory=list)
    other_lamps: list[Cell] = field(default_factory=list)  # a second solution, when there are several


def solve(board: Board, timeout: float = DEFAULT_TIMEOUT) -> Result:
    """Solve the puzzle, whatever the player has marked on it."""
    deadline = time.monotonic() + timeout
    propagator = Propagator(board)
    try:
        solutions = [propagator.cells(lamps) for lamps in _two_solutions(propagator, deadline)]
    except TimeoutError:
        return Result("timeout")
    if not all(is_solution(board, lamps) for lamps in solutions):
        raise AssertionError(f"the solver's answer breaks the rules of this board:\n{board}")
    if not solutions:
        return Result("unsolvable")
    return Result("solved" if len(solutions) == 1 else "multiple", *solutions)


def _two_solutions(propagator: Propagator, deadline: float) -> list[int]:
    state = _probe(propagator, propagator.start(), deadline)
    if state is None:
        return []
    if not state.dark:
        return [state.lamps]
    from solver.sat import completions

    return list(islice(completions(propagator, state, deadline), 2))


def _probe(propagator: Propagator, state: State | None, deadline: float) -> State | None:
    """Try a place with a lamp and without. Where one way meets a contradiction, the other holds."""
    clues = propagator.any_clue
    stride = propagator.stride
    beside_clues = clues << 1 | clues >> 1 | clues << stride | clues >> stride
    tried = fruitless = 0
    for _ in range(PROBING_BUDGET // len(propagator.text)):
        if state is None or not state.dark or fruitless >= min(MOST_FRUITLESS_PROBES, state.places.bit_count()):
            break
        if time.monotonic() > deadline:
            raise TimeoutError
        if not state.places & ~tried:
            tried = 0
        untried = state.places & ~tried
        likeliest = untried & beside_clues or untried
        place = likeliest & -likeliest
        with_lamp = propagator.propagate(*state, place)
        without = propagator.propagate(state.lamps, state.places ^ place, state.dark, 0)
        if with_lamp is None or without is None:
            state = with_lamp or without
            fruitless = 0
        else:
            tried = tried | with_lamp.lamps
            fruitless = fruitless + 1
    return state
