"""The choice among readings, on made-up probabilities."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from akari_lens.commands.check import Check
from akari_lens.driver import typed
from solver import Board, solve
from solver.making import unique_puzzle
from tests.support import AMBIGUOUS, AMBIGUOUS_CELL, EXAMPLE
from vision.cells import likeness
from vision.cells.reading import VALUES, Reading
from vision.grids.lattice import Lattice
from vision.trust.found import Correction
from vision.trust.reconcile import reconcile


def reading(board, doubts=None, chance=1):
    values = np.array([[[float(cell == value) for value in VALUES + "5"] for cell in row] for row in board.rows])
    for cell, chances in (doubts or {}).items():
        values[cell] = [chances.get(value, 0) for value in VALUES + "5"]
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
    assert verdict(AMBIGUOUS, {AMBIGUOUS_CELL: {"4": 0.9999, "1": 0.0001}}).status == "unsolvable"


def test_a_doubtful_reading_is_not_called_unsolvable():
    assert verdict(AMBIGUOUS, {AMBIGUOUS_CELL: {"4": 0.6, "3": 0.4}}).status == "uncertain"


def test_a_rival_extent_wins_when_it_alone_has_one_solution():
    too_tall = Board((*EXAMPLE.rows, "...."))
    assert solve(too_tall).status != "solved"
    found = reconcile([reading(too_tall, chance=0.6), reading(EXAMPLE, chance=0.4)], 10)
    assert (found.status, found.board, found.corrections) == ("solved", EXAMPLE, [Correction(None, "5x4", "4x4")])
    found = reconcile([reading(too_tall, chance=0.9999), reading(EXAMPLE, chance=0.0001)], 10)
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


def test_a_fault_needs_as_sure_a_reading_as_a_solution():
    several = AMBIGUOUS.changed({AMBIGUOUS_CELL: "#"})
    assert verdict(several, {AMBIGUOUS_CELL: {"#": 0.9999, "1": 0.0001}}).status == "multiple"
    found = verdict(several, {AMBIGUOUS_CELL: {"#": 0.99, "1": 0.01}})
    assert (found.status, found.doubtful) == ("uncertain", [AMBIGUOUS_CELL])


@pytest.mark.parametrize(("board", "status"), [(AMBIGUOUS, "solved"), (unique_puzzle(Random(3), 7, 6), "uncertain")])
def test_a_side_that_may_go_on_is_settled_by_the_puzzles_shape(board, status):
    found = reconcile([replace(reading(board), goes_on=0.2)], 10)
    assert (found.status, found.doubtful_size, found.doubtful) == (status, status == "uncertain", [])


def with_marks(chances):
    plain = reading(AMBIGUOUS)
    for cell, lamp in chances.items():
        plain.marks[cell] = (1 - lamp, lamp, 0)
    return reconcile([plain], 10)


def test_a_wrong_lamp_needs_more_evidence_than_a_right_one():
    right, wrong = (0, 3), (0, 1)
    found = with_marks({right: 0.97, wrong: 0.97})
    assert (found.status, found.board.lamps, found.doubtful_marks) == ("solved", {right, wrong}, [wrong])
    assert with_marks({wrong: 0.9999}).doubtful_marks == [] and with_marks({wrong: 0.7}).board.lamps == set()


def test_a_lamp_in_every_cell_is_a_glow_and_no_mistake():
    found = with_marks(dict.fromkeys(AMBIGUOUS.open_cells(), 1))
    assert (found.status, Check().answer(found, 10).mistakes) == ("solved", [])


def test_twins_confirm_a_doubtful_cell_but_never_overrule_it():
    cells = np.full((1, 6, 32, 32, 4), 250, np.uint8)
    cells[0, 5] = 90
    chances = np.array([(0.999, 0.001)] * 3 + [(0.4, 0.6)] + [(0.6, 0.4)] * 2)
    surer = likeness.pooled(chances, *likeness.differences(likeness.thumbnails(cells)))
    assert surer[4, 0] > 0.98 and np.allclose(surer[[3, 5], 0], (0.4, 0.6))


def test_a_cell_that_looks_like_none_of_its_kind_is_a_stranger():
    cells = np.full((1, 8, 32, 32, 4), 250, np.uint8)
    cells[0, 5:], cells[0, 2, 10:20] = 20, 60
    labels = np.array([0, 0, 0, 0, 0, 1, 1, 1])
    assert np.flatnonzero(likeness.strangers(labels, *likeness.differences(likeness.thumbnails(cells)))).tolist() == [2]


def test_the_extent_that_the_user_has_counted_on_is_doubted_but_never_swapped():
    too_tall = Board((*EXAMPLE.rows, "...."))
    found = reconcile([reading(too_tall, chance=0.6), reading(EXAMPLE, chance=0.4)], 10, keep_first=True)
    assert (found.status, found.board, found.doubtful_size) == ("uncertain", too_tall, True)


def test_copies_share_one_reading_and_keep_their_own_doubt():
    cells = np.full((1, 5, 32, 32, 4), 250, np.uint8)
    cells[0, 4] = 240
    odds = np.array([(0.999, 0.001)] * 2 + [(0.2, 0.3), (0.999, 0.001), (0.4, 0.6)])
    settled = likeness.settled_by_copies(odds, *likeness.differences(likeness.thumbnails(cells)))
    assert settled[2, 0] > 0.49 and np.allclose(settled.sum(1), odds.sum(1)) and np.allclose(settled[4], odds[4])


@pytest.mark.parametrize(("as_read", "least_left"), [(0.9999, 0.999), (0.93, 0.05)])
def test_copies_do_not_silence_a_block_that_differs_from_them_in_its_rim(as_read, least_left):
    cells = np.full((7, 7, 32, 32, 4), 200, np.uint8)
    cells[3, 3, :5] = cells[3, 3, -5:] = cells[3, 3, :, :5] = cells[3, 3, :, -5:] = 0
    odds = np.tile([0.9999, 0.0001], (49, 1))
    odds[24] = (1 - as_read, as_read)
    assert likeness.settled_by_copies(odds, *likeness.differences(likeness.thumbnails(cells)))[24, 1] > least_left


def test_a_block_far_from_the_others_on_a_large_board_is_no_stranger():
    thumbnails, labels, blocks = np.full((900, 75), 250, np.uint8), np.zeros(900, int), [0, 5, 9, 14, 800]
    thumbnails[blocks], labels[blocks] = 0, 1
    assert not likeness.strangers(labels, *likeness.differences(thumbnails)).any()


def test_a_puzzle_is_not_blamed_when_cells_of_one_odd_look_would_mend_it_as_blocks():
    whole = unique_puzzle(Random(1), 7, 7)
    pale = [cell for cell in np.ndindex(7, 7) if whole[cell] == "#"]
    misread = reading(whole.changed(dict.fromkeys(pale, ".")))
    assert reconcile([misread], 10).status == "multiple"
    looks = np.where(misread.values.argmax(-1) == 0, 0, -1)
    looks[tuple(np.transpose(pale))] = 1
    found = reconcile([replace(misread, looks=looks)], 10)
    assert (found.status, found.doubtful) == ("uncertain", pale)


def with_looks(board, odd):
    looks = np.array([[{".": 0, "#": 1}.get(cell, -1) for cell in row] for row in board.rows])
    looks[tuple(np.transpose(odd))] = 2
    return replace(reading(board), looks=looks)


def test_a_mended_board_is_not_blamed_while_its_blocks_have_two_looks():
    board = Board(("#...", "....", "..#.", "...."))
    mixed = with_looks(board, [(0, 0)])
    assert reconcile([mixed], 10).status == "multiple"
    found = reconcile([mixed], 10, keep_first=True)
    assert (found.status, found.doubtful) == ("uncertain", [(0, 0), (2, 2)])
    answered = mixed.overruled(dict.fromkeys(found.doubtful, "#"), mixed.lattice)
    assert reconcile([answered], 10, keep_first=True).status == "multiple"


def test_cells_of_one_colour_are_lamps_only_if_the_solution_has_them_all():
    lamps = solve(AMBIGUOUS).lamps
    other = next(cell for cell in AMBIGUOUS.open_cells() if cell not in lamps)
    assert sorted(reconcile([with_looks(AMBIGUOUS, lamps[:4])], 10).board.lamps) == sorted(lamps[:4])
    assert not reconcile([with_looks(AMBIGUOUS, [*lamps[:4], other])], 10).board.lamps


def test_a_board_one_line_short_of_a_square_is_doubted_on_a_slight_sign_of_more():
    part = reading(Board(("#....", "1..3.", "#.#.3", ".#.#.")))
    found = reconcile([replace(part, goes_on=0.015)], 10)
    assert (found.status, found.doubtful_size) == ("uncertain", True)
    assert reconcile([replace(part, goes_on=0.001)], 10).status == "solved"


def test_boards_that_are_left_untried_count_as_doubt():
    doubted = reading(AMBIGUOUS, {AMBIGUOUS_CELL: {"1": 0.7, "4": 0.3}})
    assert [reconcile([doubted], 10, most_trials=most).status for most in (1, 2)] == ["uncertain", "solved"]
