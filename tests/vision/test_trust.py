"""The choice among readings, on made-up probabilities."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from akari_lens.commands.check import Check
from akari_lens.driver import typed
from solver import Board, Result, solve
from solver.making import unique_puzzle
from tests.support import AMBIGUOUS, AMBIGUOUS_CELL, EXAMPLE
from tests.vision.readings import in_clusters, reading
from vision.networks.features import VALUES
from vision.trust.decide import decide
from vision.trust.found import Correction


def verdict(board, doubts=None):
    return decide([reading(board, doubts)], 10)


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
    found = decide([reading(too_tall, chance=0.6), reading(EXAMPLE, chance=0.4)], 10)
    assert (found.status, found.board, found.corrections) == ("solved", EXAMPLE, [Correction(None, "5x4", "4x4")])
    found = decide([reading(AMBIGUOUS, chance=0.5), reading(unique_puzzle(Random(1), 10, 10), chance=0.5)], 10)
    assert (found.status, found.doubtful_size) == ("uncertain", True)  # each has one solution, in another place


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


def test_a_board_of_nothing_but_blocks_is_no_rival_with_one_solution():
    several = Board(("#......", "...#...", ".#...#.", "...#...", ".#...#.", "...#...", "......#"))
    found = decide([in_clusters(several, {".": {".": 0.995, "#": 0.005}})], 10)
    assert (found.status, found.board) == ("multiple", several)


def test_a_fault_needs_as_sure_a_reading_as_a_solution():
    several = AMBIGUOUS.changed({AMBIGUOUS_CELL: "#"})
    assert verdict(several, {AMBIGUOUS_CELL: {"#": 0.9999, "1": 0.0001}}).status == "multiple"
    found = verdict(several, {AMBIGUOUS_CELL: {"#": 0.99, "1": 0.01}})
    assert (found.status, found.doubtful) == ("uncertain", [AMBIGUOUS_CELL])


@pytest.mark.parametrize(("board", "status"), [(AMBIGUOUS, "solved"), (unique_puzzle(Random(3), 7, 6), "uncertain")])
def test_a_side_that_may_be_truncated_is_settled_by_the_puzzles_shape(board, status):
    found = decide([reading(board, truncation=-1.6)], 10)
    assert (found.status, found.doubtful_size, found.doubtful) == (status, status == "uncertain", [])


def with_marks(chances):
    plain = reading(AMBIGUOUS)
    for cell, lamp in chances.items():
        plain.marks[cell] = (1 - lamp, lamp, 0)
    return decide([plain], 10)


def test_a_wrong_lamp_needs_more_evidence_than_a_right_one():
    right, wrong = (0, 3), (0, 1)
    both = (with_marks({right: chance, wrong: chance}) for chance in np.arange(0.9, 1, 0.005))
    found = next(each for each in both if right not in each.doubtful_marks)
    assert (found.status, found.board.lamps, found.doubtful_marks) == ("solved", {right, wrong}, [wrong])
    assert with_marks({wrong: 0.9999}).doubtful_marks == [] and with_marks({wrong: 0.6}).board.lamps == set()


def test_a_lamp_in_every_cell_is_a_glow_and_no_mistake():
    found = with_marks(dict.fromkeys(AMBIGUOUS.open_cells(), 1))
    assert (found.status, Check().answer(found, 10).mistakes) == ("solved", [])


def test_the_extent_that_the_user_has_counted_on_is_doubted_but_never_swapped():
    too_tall = Board((*EXAMPLE.rows, "...."))
    found = decide([reading(too_tall, chance=0.6), reading(EXAMPLE, chance=0.4)], 10, keep_first=True)
    assert (found.status, found.board, found.doubtful_size) == ("uncertain", too_tall, True)


def test_boards_that_are_left_untried_count_as_doubt():
    doubted = reading(AMBIGUOUS, {AMBIGUOUS_CELL: {"1": 0.7, "4": 0.3}})
    assert [decide([doubted], 10, most_boards=most).status for most in (1, 2)] == ["uncertain", "solved"]


def test_a_wrong_lamp_beside_a_hidden_cell_is_not_blamed():
    hidden = next(cell for cell in AMBIGUOUS.open_cells() if cell[0] > 2)
    needed = solve(AMBIGUOUS).lamps
    wrong = next(cell for cell in AMBIGUOUS.sides(hidden) if cell not in needed)
    played = replace(AMBIGUOUS, lamps=frozenset([wrong]))
    assert verdict(played).doubtful_marks == []
    covered = reading(played)
    covered.marks[wrong], covered.hidden[hidden] = (0.01, 0.99, 0), 1
    assert wrong in decide([covered], 10).doubtful_marks


@pytest.mark.parametrize("in_time", [0, 1])
def test_running_out_of_time_keeps_the_doubts(monkeypatch, in_time):
    results = iter([solve(AMBIGUOUS)] * in_time)
    monkeypatch.setattr("vision.trust.search.solve", lambda board, timeout: next(results, Result("timeout")))
    readings = [reading(AMBIGUOUS, {AMBIGUOUS_CELL: {"1": 0.51, "2": 0.49}}, chance) for chance in (0.9, 0.06, 0.04)]
    found = decide(readings, 10)
    assert (found.status, found.doubtful) == ("uncertain" if in_time else "timeout", [AMBIGUOUS_CELL])


def test_a_finished_game_is_no_evidence_that_its_puzzle_has_just_one_solution():
    finished = replace(AMBIGUOUS, lamps=frozenset(solve(AMBIGUOUS).lamps)).changed({AMBIGUOUS_CELL: "#"})
    assert verdict(finished, {AMBIGUOUS_CELL: {"#": 0.7, "1": 0.3}}).status == "uncertain"
