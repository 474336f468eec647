import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solver import Board, BoardError, search, solve
from solver.rules import is_solution
from tests.support import EXAMPLE, EXAMPLE_LAMPS, ROOT, as_cells, boards, brute_force, records


def test_the_example():
    assert (solve(EXAMPLE).status, solve(EXAMPLE).lamps) == ("solved", EXAMPLE_LAMPS)


@pytest.mark.parametrize("probing", [0, search.PROBING_BUDGET], ids=["sat", "probing"])
@given(board=boards())
def test_agrees_with_brute_force(probing, board):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(search, "PROBING_BUDGET", probing)
        result, solutions = solve(board), brute_force(board)
    assert result.status == ("unsolvable", "solved", "multiple")[min(len(solutions), 2)]
    assert set(result.lamps) in (solutions or [set()])
    if result.status == "multiple":
        assert set(result.other_lamps) in solutions and result.other_lamps != result.lamps


@given(boards(), st.data())
def test_the_rule_checker_agrees_with_brute_force(board, data):
    solutions = brute_force(board)
    flipped = data.draw(st.sets(st.sampled_from([(0, 0), *board.open_cells()]), max_size=2))
    lamps = (solutions[0] if solutions else set()) ^ flipped
    assert is_solution(board, lamps) == (lamps in solutions)


def test_generated_puzzles():
    for puzzle in records("tatham.jsonl"):
        result = solve(Board(tuple(puzzle["rows"])))
        assert (result.status, result.lamps) == ("solved", as_cells(puzzle["lamps"]))


def test_long_segments():
    result = solve(Board(("." * 40,) * 30))
    assert (result.status, len(result.lamps)) == ("multiple", 30)


def test_the_largest_board():
    rows = tuple(".#" * 128 if r % 2 else "#." * 128 for r in range(256))
    assert len(solve(Board(rows)).lamps) == 256 * 128
    with pytest.raises(BoardError, match="at most 256x256"):
        Board(("." * 257,))


def test_giving_up_is_not_no_solution():
    assert solve(Board(("." * 9,) * 9), timeout=0).status == "timeout"


def test_importing_and_solving_load_no_imaging_or_sat_library():
    code = "import solver, sys; solver.solve(solver.Board.parse('4x4:c0a1dBe')); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    assert "solver.search" in modules and not {"cv2", "PIL", "numpy", "pysat"} & set(modules)
