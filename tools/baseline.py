"""The solver's yardstick: the whole puzzle handed straight to Minisat, in a small encoding that is quick to build."""

from itertools import combinations, count, groupby

from pysat.solvers import Minisat22

from solver.sat import LONG_SEGMENT, Clause, at_most_one_in_chain, exactly


def count_solutions(rows: list[str]) -> int:
    """Up to two."""
    numbers = count(1)
    grid = [[next(numbers) if cell == "." else 0 for cell in row + "#"] for row in [*rows, "#" * len(rows[0])]]
    cells = last = next(numbers) - 1
    lit_by: list[list[int]] = [[] for _ in range(cells + 1)]
    clauses: list[Clause] = []
    for segment in (
        list(run) for line in (*grid, *zip(*grid, strict=True)) for is_open, run in groupby(line, bool) if is_open
    ):
        lights = segment
        if len(segment) > LONG_SEGMENT:
            clauses += at_most_one_in_chain(segment, last)
            last += len(segment)
            lights = [last]
        else:
            clauses += combinations([-cell for cell in segment], 2)
        for cell in segment:
            lit_by[cell] += lights
    for r, c, clue in ((r, c, int(cell)) for r, row in enumerate(rows) for c, cell in enumerate(row) if cell.isdigit()):
        clauses += exactly(clue, list(filter(None, (grid[r - 1][c], grid[r + 1][c], grid[r][c - 1], grid[r][c + 1]))))
    with Minisat22(bootstrap_with=clauses + lit_by[1:]) as sat:
        if not sat.solve():
            return 0
        sat.add_clause([-value for value in sat.get_model()[:cells] if value > 0])
        return 2 if sat.solve() else 1
