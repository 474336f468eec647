"""A board's shape says whether all of it has been read."""

from random import Random

import numpy as np
import pytest

from solver import Board, solve
from solver.making import new_puzzle, unique_puzzle
from tests.support import AMBIGUOUS
from tests.vision.readings import cells_of, reading
from vision.cells.reading import read_cells
from vision.drawing.clean import clean_board
from vision.grids.grid import grid_exactly_on
from vision.grids.pyramid import Pyramid
from vision.networks import features
from vision.trust.decide import decide

SYMMETRIC = [new_puzzle(Random(seed), 10, 10, "easy").rows for seed in range(6)]
SPOILS = {
    "corner cut": lambda rows: [row[1:] for row in rows[1:]],
    "sticky header": lambda rows: rows[2:],
    "row dropped": lambda rows: rows[:2] + rows[3:],
    "rows dropped": lambda rows: rows[:6] + rows[8:],
    "row repeated": lambda rows: rows[:3] + rows[2:],
}


def said(rows, truncation):
    found = decide([reading(Board(tuple(rows)), truncation=np.log(truncation + 1e-9), flush=2 * bool(truncation))], 10)
    return found.status, found.doubtful_size


@pytest.mark.parametrize("spoil", SPOILS)
def test_a_symmetric_puzzle_that_has_lost_or_gained_lines_is_never_trusted(spoil):
    truncation = 0.02 * (spoil == "corner cut")  # the others need leave no trace
    assert {said(SPOILS[spoil](rows), truncation) for rows in SYMMETRIC} == {("uncertain", True)}


def test_whole_puzzles_are_trusted_at_the_same_odds():
    assert {said(rows, 0.02) for rows in [*SYMMETRIC, AMBIGUOUS.rows]} == {("solved", False)}


def test_a_board_one_line_short_of_a_square_is_doubted_only_while_it_is_small():
    assert said(["#....", "1..3.", "#.#.3", ".#.#."], 0) == ("uncertain", True)
    assert said(unique_puzzle(Random(1), 11, 12).rows, 0) == ("solved", False)


def test_a_lopsided_board_is_not_blamed_for_a_row_that_stands_twice():
    rows = unique_puzzle(Random(2), 9, 9).rows
    repeated = Board(rows[:5] + rows[3:])
    assert solve(repeated).status != "solved" and said(repeated.rows, 0) == ("uncertain", True)


def test_a_doubtful_cell_is_taken_to_be_like_its_partner_only_on_a_symmetric_board():
    def chance_of_open(board, value):
        cell = cells_of(board, value)[0]
        pixels, lattice = clean_board(board)
        grid = grid_exactly_on(Pyramid(pixels), lattice)
        grid.outputs[grid.box][cell][features.VALUE] = [0, 0, *[-20] * 6]
        grid.outputs[grid.box][cell][features.EMBEDDING] = 9
        return read_cells(grid, "builtin").values[cell][0]

    symmetric = Board(SYMMETRIC[0])
    assert chance_of_open(symmetric, "#01234") < 0.03 and chance_of_open(symmetric, ".") > 0.97
    assert 0.3 < chance_of_open(AMBIGUOUS, "#") == pytest.approx(chance_of_open(AMBIGUOUS, "."), abs=0.01)
