import math
from random import Random
from unittest.mock import Mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solver import Board, BoardError, making, solve
from solver.formats import to_tatham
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
    monkeypatch.setattr(making, "CELLS_ATTEMPTED", 0)
    with pytest.raises(BoardError, match="no hard puzzle of 4x4 could be made; try another seed"):
        making.new_puzzle(Random(0), 4, 4, "hard")


@pytest.mark.parametrize(
    ("symmetry", "width", "image"),
    [("quarter", 7, lambda r, c: (c, 6 - r)), ("mirror", 8, lambda r, c: (r, 7 - c)), ("none", 8, lambda r, c: (r, c))],
)
def test_other_symmetries(symmetry, width, image):
    for level in making.HARDEST_RULES:
        board = making.new_puzzle(Random(1), 7, width, level, symmetry)
        assert set(board.open_cells()) == {image(*cell) for cell in board.open_cells()}
        assert (solve(board).status, grade(board, math.inf).level) == ("solved", level)


def test_a_quarter_turn_needs_a_square():
    with pytest.raises(BoardError, match="only a square board"):
        making.new_puzzle(Random(1), 6, 7, "easy", "quarter")


def test_a_seed_keeps_its_puzzles():
    assert [to_tatham(board) for board in making.new_puzzles((6, 6), "medium", "half", 2, seed=1)] == [
        "6x6:fB2c1bBb2Bb1bBc1Bf",
        "6x6:a10a2fBd1b1dBf1aBBa",
    ]


def test_a_repeat_is_drawn_again_unless_there_is_a_seed(monkeypatch):
    one, other = Board(("1.",)), Board((".1",))
    for seed, expected in ((None, [one, other]), (1, [one, one])):
        monkeypatch.setattr(making, "new_puzzle", Mock(side_effect=[one, one, other]))
        assert list(making.new_puzzles((4, 4), "easy", "half", 2, seed)) == expected
    assert making.about_repeats([one, other]) == ""
    assert making.about_repeats([one, one, other, one]).startswith("puzzles 2 and 4 repeat earlier ones")
