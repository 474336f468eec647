"""Hands what propagation leaves to Minisat. Import it only then: few boards need it."""

import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, combinations

from pysat.solvers import Minisat22

from solver.propagation import Propagator, State, indexes

LONG_SEGMENT = 8  # places; beyond this a chain of helper variables is smaller than every pair
PROPAGATIONS_A_TURN = 1_000_000  # between looks at the clock

Clause = Sequence[int]

_IS_WALL = bytes(byte != ord(".") for byte in range(256))


def completions(propagator: Propagator, state: State, deadline: float) -> Iterator[int]:
    """Each solution's lamps. Raises TimeoutError at the deadline."""
    places = list(indexes(state.places))
    with Minisat22(bootstrap_with=_clauses(propagator, state, places)) as sat:
        while satisfiable(sat, deadline):
            chosen = [variable for variable in sat.get_model()[: len(places)] if variable > 0]
            yield state.lamps | sum(1 << places[variable - 1] for variable in chosen)
            sat.add_clause([-variable for variable in chosen])


def satisfiable(sat: Minisat22, deadline: float, assumptions: Sequence[int] = ()) -> bool:
    while time.monotonic() < deadline:
        sat.prop_budget(PROPAGATIONS_A_TURN)
        # Expecting an interrupt keeps the library from taking Ctrl-C for itself.
        verdict = sat.solve_limited(assumptions, expect_interrupt=True)
        if verdict is not None:
            return bool(verdict)
    raise TimeoutError


def _clauses(propagator: Propagator, state: State, places: list[int]) -> list[Clause]:
    stride = propagator.stride
    height = len(propagator.text) // propagator.stride
    walls = propagator.text.encode().translate(_IS_WALL)
    row_of = list(accumulate(walls))
    down = list(accumulate(b"".join([walls[column::stride] for column in range(stride)]), initial=row_of[-1] + 1))
    dark = [
        (row_of[i], down[i % stride * height + i // stride]) for i in places + list(indexes(state.dark ^ state.places))
    ]
    segments = defaultdict(list)
    for variable, (row, column) in enumerate(dark[: len(places)], 1):
        segments[row].append(variable)
        segments[column].append(variable)
    clauses: list[Clause] = []
    last = len(places)
    for name, variables in segments.items():
        if len(variables) > LONG_SEGMENT:
            clauses += at_most_one_in_chain(variables, last)
            last += len(variables)
            segments[name] = [last]
        elif len(variables) > 1:
            clauses += combinations([-variable for variable in variables], 2)
    clauses += [segments[row] + segments[column] for row, column in dark]
    variable_at = dict(zip(places, range(1, len(places) + 1), strict=True))
    near_places = state.places << 1 | state.places >> 1 | state.places << stride | state.places >> stride
    for at in indexes(propagator.any_clue & near_places):
        sides = [variable_at[i] for i in (at - 1, at + 1, at - stride, at + stride) if i in variable_at]
        has = (state.lamps >> at - stride & (1 | 5 << stride - 1 | 1 << 2 * stride)).bit_count()
        clauses += exactly(int(propagator.text[at]) - has, sides)
    return clauses


def exactly(count: int, variables: list[int]) -> list[Clause]:
    if count > len(variables):
        return [()]
    negated = [-variable for variable in variables]
    return [*combinations(negated, count + 1), *combinations(variables, len(variables) - count + 1)]


def at_most_one_in_chain(variables: list[int], last: int) -> list[Clause]:
    """Uses one new variable for each given, after `last`. The final one is true just when some given one is."""
    clauses: list[Clause] = [[-last - len(variables), *variables], (-variables[0], last + 1)]
    for earlier, variable in enumerate(variables[1:], last + 1):
        clauses += ((-earlier, -variable), (-earlier, earlier + 1), (-variable, earlier + 1))
    return clauses
