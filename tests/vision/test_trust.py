"""The choice among readings, on made-up probabilities."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from akari_lens.commands.check import Check
from akari_lens.driver import typed
from solver import Board, solve
from tests.support import AMBIGUOUS, AMBIGUOUS_CELL, EXAMPLE
from vision.cells.likeness import by_ground, by_ink, pooled
from vision.cells.reading import VALUES, Reading, widely_hidden
from vision.grids.lattice import Lattice
from vision.trust.found import Correction
from vision.trust.reconcile import reconcile


def reading(board, doubts=None, chance=1):
    values = np.array([[[float(cell == value) for value in VALUES] for cell in row] for row in board.rows])
    for cell, chances in (doubts or {}).items():
        values[cell] = [chances.get(value, 0) for value in VALUES]
    lattice = Lattice.from_corners(np.array([(0, 0), (99, 0), (99, 99), (0, 99)]), board.height, board.width)
    return Reading(lattice, values, np.tile([1.0, 0, 0], (board.height, board.width, 1)), chance)


def verdict(board, doubts=None):
    return reconcile([reading(board, doubts)], 10)


def test_a_doubtful_misreading_is_corrected_and_reported():
    found = verdict(AMBIGUOUS, {AMBIGUOUS_CELL: {"4": 0.7, "1": 0.3}})
    assert (found.status, found.board, found.corrections) == (
        "solved",
        AMBIGUOUS,
        [Correction(AMBIGUOUS_CELL, "4", "1")],
    )


def test_one_solution_is_no_proof_while_a_rival_has_another():
    found = verdict(AMBIGUOUS, {AMBIGUOUS_CELL: {"2": 0.8, "1": 0.2}})
    assert (found.status, found.doubtful) == ("uncertain", [AMBIGUOUS_CELL])


def test_a_nearly_sure_cell_is_doubted_but_not_corrected():
    assert verdict(AMBIGUOUS, {AMBIGUOUS_CELL: {"4": 0.98, "1": 0.02}}).status == "uncertain"
    assert verdict(AMBIGUOUS, {AMBIGUOUS_CELL: {"4": 0.995, "1": 0.005}}).status == "unsolvable"


def test_a_doubtful_reading_is_not_called_unsolvable():
    assert verdict(AMBIGUOUS, {AMBIGUOUS_CELL: {"4": 0.6, "3": 0.4}}).status == "uncertain"


def test_a_rival_extent_wins_when_it_alone_has_one_solution():
    too_tall = Board((*EXAMPLE.rows, "...."))
    assert solve(too_tall).status != "solved"
    found = reconcile([reading(too_tall, chance=0.6), reading(EXAMPLE, chance=0.4)], 10)
    assert (found.status, found.board, found.corrections) == ("solved", EXAMPLE, [Correction(None, "5x4", "4x4")])
    found = reconcile([reading(too_tall, chance=0.98), reading(EXAMPLE, chance=0.02)], 10)
    assert (found.status, found.doubtful_size) == ("uncertain", True)


@given(st.integers(0, 9), st.integers(0, 9), st.sampled_from(VALUES))
def test_a_confident_cell_is_never_altered(r, c, value):
    board = AMBIGUOUS.changed({(r, c): value})
    found = verdict(board)
    assert (found.board, found.status) == (board, solve(board).status)


def test_a_doubtful_mark_is_never_a_mistake():
    found = typed(Board.parse("*..0\n.1..\n..#.\n*..."), 10)
    assert Check().answer(found, 10).mistakes
    checked = Check().answer(replace(found, doubtful_marks=[(3, 0)]), 10)
    assert (checked.mistakes, checked.believed.lamps) == ([], {(0, 0)})


def test_twins_confirm_a_doubtful_cell_and_only_exact_copies_overrule_it():
    cells = np.full((1, 6, 32, 32, 4), 250, np.uint8)
    cells[0, 5], cells[0, 3] = 90, 242
    chances = pooled(cells, np.array([[(0.999, 0.001)] * 3 + [(0.4, 0.6)] + [(0.6, 0.4)] * 2]))
    assert chances[0, 4, 0] > 0.98 and np.allclose(chances[0, [3, 5], 0], (0.4, 0.6))
    copies = np.full((1, 20, 32, 32, 4), 250, np.uint8)
    chances = pooled(copies, np.array([[(0.9999, 0.0001)] * 18 + [(0.4, 0.6), (0.05, 0.95)]]))
    assert chances[0, 18, 0] > 0.99 and chances[0, 19, 0] == 0.05


def test_many_copies_are_surer_together_than_a_few():
    few, many = (pooled(np.zeros((1, n, 32, 32, 4), np.uint8), np.full((1, n, 2), (0.95, 0.05))) for n in (2, 9))
    assert few[0, 0, 0] < 0.99 and many[0, 0, 0] > 0.999


@pytest.mark.parametrize(("open_ground", "as_block"), [(70, 0.99), (26, 0.4)])
def test_the_colour_of_the_clues_makes_a_block_unless_open_cells_have_it_too(open_ground, as_block):
    cells = np.full((1, 3, 32, 32, 4), 20, np.uint8)
    cells[0, 0], cells[0, 1, 9:23, 12:20] = open_ground, 255
    chances = by_ground(cells, np.array([[(1, 0), (0, 1), (0.6, 0.4)]]))
    assert chances[0, 2, 1] == pytest.approx(as_block, abs=0.01)


@pytest.mark.parametrize(("middle", "as_bare"), [(24, 1), (120, 0.3)], ids=["ripple", "blot"])
def test_a_ghost_of_a_digit_is_no_digit_but_a_blot_may_hide_one(middle, as_bare):
    blocks = np.full((2, 32, 32, 4), 20, np.uint8)
    blocks[0, 9:23, 12:20], blocks[1, 4:-4, 4:-4] = 255, middle
    chances = by_ink(blocks, np.array([(0, 0, 1, 0, 0, 0), (0.3, 0.7, 0, 0, 0, 0)]))
    assert chances[:, 0] == pytest.approx([0, as_bare], abs=0.01)


def test_a_cell_beside_a_hidden_one_is_likelier_hidden_too():
    groups = widely_hidden(np.array([[(0.2, 0, 0.8), (0.98, 0, 0.02), (0.98, 0, 0.02)]]))
    assert groups[0, :, 2] == pytest.approx([0.8, 0.17, 0.02], abs=0.01)
