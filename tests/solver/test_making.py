import math
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solver import BoardError, making, solve
from solver.tutor.difficulty import grade


@settings(max_examples=30)
@given(st.integers(), st.integers(6, 9), st.integers(6, 9), st.sampled_from(list(making.HARDEST_RULES)))
def test_a_new_puzzle_is_as_asked(seed, height, width, level):
    board = making.new_puzzle(Random(seed), height, width, level)
    assert (board.height, board.width, solve(board).status) == (height, width, "solved")
    assert set(board.open_cells()) == {(height - 1 - r, width - 1 - c) for r, c in board.open_cells()}
    assert grade(board, math.inf).level == level


@pytest.mark.parametrize(("side", "level"), [(4, "easy"), (4, "medium"), (4, "hard"), (15, "medium")])
def test_the_smallest_and_a_large_one_can_be_had(side, level):
    board = making.new_puzzle(Random(1), side, side, level)
    assert (board.height, solve(board).status, grade(board, math.inf).level) == (side, "solved", level)


def test_what_cannot_be_had_is_said(monkeypatch):
    with pytest.raises(BoardError, match="4 to 25 cells a side"):
        making.new_puzzle(Random(0), 3, 3, "easy")
    monkeypatch.setattr(making, "CELLS_TRIED", 0)
    with pytest.raises(BoardError, match="no hard puzzle of 4x4 could be made; try another seed"):
        making.new_puzzle(Random(0), 4, 4, "hard")
