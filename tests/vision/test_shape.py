"""A board's shape says whether all of it has been read."""

from dataclasses import replace
from random import Random

import pytest

from solver import Board, solve
from solver.making import new_puzzle, unique_puzzle
from tests.support import AMBIGUOUS
from tests.vision.readings import reading
from vision.trust.reconcile import reconcile

SYMMETRIC = [new_puzzle(Random(seed), 10, 10, "easy").rows for seed in range(6)]
SPOILS = {
    "corner cut": lambda rows: [row[1:] for row in rows[1:]],
    "sticky header": lambda rows: rows[2:],
    "row dropped": lambda rows: rows[:2] + rows[3:],
    "rows dropped": lambda rows: rows[:6] + rows[8:],
    "row repeated": lambda rows: rows[:3] + rows[2:],
}


def said(rows, goes_on):
    found = reconcile([replace(reading(Board(tuple(rows))), goes_on=goes_on)], 10)
    return found.status, found.doubtful_size


@pytest.mark.parametrize("spoil", SPOILS)
def test_a_symmetric_puzzle_that_has_lost_or_gained_lines_is_never_trusted(spoil):
    goes_on = 0.02 * (spoil == "corner cut")  # the others need leave no trace
    assert {said(SPOILS[spoil](rows), goes_on) for rows in SYMMETRIC} == {("uncertain", True)}


def test_whole_puzzles_are_trusted_at_the_same_odds():
    assert {said(rows, 0.02) for rows in [*SYMMETRIC, AMBIGUOUS.rows]} == {("solved", False)}


def test_a_board_one_line_short_of_a_square_is_doubted_only_while_it_is_small():
    assert said(["#....", "1..3.", "#.#.3", ".#.#."], 0) == ("uncertain", True)
    assert said(unique_puzzle(Random(1), 11, 12).rows, 0) == ("solved", False)


def test_a_lopsided_board_is_not_blamed_for_a_row_that_stands_twice():
    rows = unique_puzzle(Random(2), 9, 9).rows
    repeated = Board(rows[:5] + rows[3:])
    assert solve(repeated).status != "solved" and said(repeated.rows, 0) == ("uncertain", True)
