"""Tile clusters are named together, with the solver and the player's lamps as witnesses."""

from dataclasses import replace
from itertools import product
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solver import Board, solve
from solver.making import unique_puzzle
from tests.support import AMBIGUOUS, AMBIGUOUS_CELL, EXAMPLE
from tests.vision.readings import cells_of, in_clusters, reading
from vision.cells.clusters import cluster_means, clustered
from vision.cells.reading import read_cells
from vision.drawing.clean import clean_board
from vision.grids.grid import grid_exactly_on
from vision.grids.pyramid import Pyramid
from vision.networks import features
from vision.trust.answers import accepted, answered, with_tiles_named
from vision.trust.decide import decide
from vision.trust.search import search
from vision.trust.verdict import Verdict

ANY_DIGIT = dict.fromkeys("01234", 0.2)
LAMPS = solve(AMBIGUOUS).lamps


def after(answers, as_read):
    return answered([as_read], answers, lambda readings: Verdict(None, decide(readings, 10, True), None)).found


def test_numerals_that_no_network_knows_are_named_by_the_puzzle():
    found = decide([in_clusters(AMBIGUOUS, dict.fromkeys("01234", ANY_DIGIT))], 10)
    assert (found.status, found.board) == ("solved", AMBIGUOUS)


@settings(max_examples=25)
@given(st.integers(0, 9999), st.integers(4, 8))
def test_a_board_of_unknown_numerals_is_right_or_asked_about_and_then_right(seed, side):
    board = unique_puzzle(Random(seed), side, side)
    as_read, answers = in_clusters(board, dict.fromkeys("01234", ANY_DIGIT)), {}
    while (found := after(answers, as_read)).questions:
        assert found.doubtful[0] == found.questions[0].cell and found.questions[0].cell not in answers
        answers[found.doubtful[0]] = board[found.doubtful[0]]
    assert found.board == board and len(answers) <= len(set(board.clues().values()))


def test_pale_blocks_are_one_doubt_which_the_puzzle_settles():
    found = decide([in_clusters(AMBIGUOUS, {"#": {".": 0.7, "#": 0.3}})], 10)
    assert (found.status, found.board) == ("solved", AMBIGUOUS)
    assert [fix.cell for fix in found.corrections] == cells_of(AMBIGUOUS, "#")


def spare_clue():
    """A plain block that could as well show its number."""
    block = cells_of(AMBIGUOUS, "#")[0]
    return block, str(len(set(AMBIGUOUS.sides(block)) & set(LAMPS)))


def test_one_answer_names_every_doubtful_cell_of_its_cluster_and_no_sure_one():
    blocks = [cell for cell in cells_of(AMBIGUOUS, "#") if not set(AMBIGUOUS.sides(cell)) & set(LAMPS)]
    as_read = in_clusters(AMBIGUOUS, {"odd": {"0": 0.6, "#": 0.4}}, odd=blocks)
    assert len(blocks) > 1 and decide([as_read], 10).doubts == [(blocks[0], blocks[1:], ["0", "#"])]
    assert (after({blocks[1]: "#"}, as_read).status, after({blocks[1]: "#"}, as_read).board) == ("solved", AMBIGUOUS)
    assert after({blocks[0]: "0"}, in_clusters(AMBIGUOUS)).board == AMBIGUOUS.changed({blocks[0]: "0"})


def test_two_answers_that_differ_leave_the_rest_of_their_cluster_in_doubt():
    first, second, *rest = cells_of(AMBIGUOUS, "#")
    found = after({first: "#", second: "3"}, in_clusters(AMBIGUOUS, {"#": {"#": 0.6, "2": 0.4}}))
    assert (found.status, found.board[first], found.board[second]) == ("uncertain", "#", "3")
    assert sorted(found.doubtful) == rest


def test_the_players_lamps_choose_between_namings_that_tie():
    tie = {AMBIGUOUS_CELL: {"1": 0.5, "2": 0.5}}
    assert decide([reading(AMBIGUOUS, tie)], 10).status == "uncertain"
    found = decide([reading(replace(AMBIGUOUS, lamps=frozenset(LAMPS)), tie)], 10)
    assert found.board.rows == AMBIGUOUS.rows and found.questions[:1] != [(AMBIGUOUS_CELL, [], ["2", "1"])]


def test_clues_that_count_down_are_derived_from_the_lamps():
    finished = replace(AMBIGUOUS, lamps=frozenset(LAMPS))
    found = decide([in_clusters(finished.changed(dict.fromkeys(AMBIGUOUS.clues(), "0")))], 10)
    assert (found.status, found.board) == ("solved", finished)


@pytest.mark.parametrize("count", range(1, 6))
def test_a_board_whose_clues_count_down_is_never_blamed_or_misread(count):
    lamps = frozenset([lamp for lamp in LAMPS if any(lamp in AMBIGUOUS.sides(c) for c in AMBIGUOUS.clues())][:count])
    left = {cell: str(clue - len(lamps & set(AMBIGUOUS.sides(cell)))) for cell, clue in AMBIGUOUS.clues().items()}
    found = decide([in_clusters(replace(AMBIGUOUS, lamps=lamps).changed(left))], 10)
    assert found.status == "uncertain" or (found.status, found.board.rows) == ("solved", AMBIGUOUS.rows)


def test_clues_that_are_painted_over_once_met_are_derived_from_the_lamps_and_asked_about():
    finished, met = replace(AMBIGUOUS, lamps=frozenset(LAMPS)), cells_of(AMBIGUOUS, "1234")
    ticked = in_clusters(finished, {"odd": dict.fromkeys("#01234", 1 / 6)}, odd=met)
    assert [each.board for each in search([ticked], 10).tried if each.is_derived] == [Board(finished.rows)]
    assert (decide([ticked], 10).status, sorted(decide([ticked], 10).doubtful)) == ("uncertain", met)
    blank = in_clusters(finished.changed(dict.fromkeys(met, "#")), odd=met)
    assert (decide([blank], 10).status, sorted(decide([blank], 10).doubtful)) == ("uncertain", met)


def test_cells_of_one_colour_are_lamps_only_if_the_solution_has_them_all():
    def lamps_read(odd):
        as_read = in_clusters(AMBIGUOUS, odd=odd)
        as_read.marks[tuple(np.transpose(odd))] = (0.8, 0.2, 0)
        return sorted(decide([as_read], 10).board.lamps)

    other = next(cell for cell in AMBIGUOUS.open_cells() if cell not in LAMPS)
    assert (lamps_read(LAMPS[:4]), lamps_read([*LAMPS[:4], other])) == (LAMPS[:4], [])


@pytest.mark.parametrize(("missing", "chance", "is_doubted"), [(1, 0.01, True), (1, 1e-6, False), (9, 0.01, False)])
def test_a_faint_lamp_that_would_finish_the_sheet_is_doubted(missing, chance, is_doubted):
    as_read = reading(replace(AMBIGUOUS, lamps=frozenset(LAMPS[missing:])))
    as_read.marks[tuple(np.transpose(LAMPS[:missing]))] = (1 - chance, chance, 0)
    assert decide([as_read], 10).doubtful_marks == LAMPS[:missing] * is_doubted


def test_a_number_above_four_is_named():
    as_read = reading(EXAMPLE, {(2, 2): {"5": 0.99, "#": 0.01}})
    found = decide([as_read], 10)
    assert (found.status, found.too_high, found.doubtful) == ("uncertain", [(2, 2)], [(2, 2)])
    assert found.board == Board(EXAMPLE.rows)


FINISHED = replace(AMBIGUOUS, lamps=frozenset(LAMPS))
MET = cells_of(AMBIGUOUS, "1234")


def test_an_answer_about_one_repainted_clue_is_not_forced_on_the_others():
    ticked = in_clusters(FINISHED, {"odd": {"#": 0.5} | dict.fromkeys("01234", 0.1)}, odd=MET)
    answers = {}
    while (found := after(answers, ticked)).questions:
        assert found.doubtful[0] not in answers
        answers[found.doubtful[0]] = AMBIGUOUS[found.doubtful[0]]
    misread = {cell for cell in MET if found.board[cell] != FINISHED[cell]}
    assert (found.status, found.lamps) == ("solved", LAMPS) and misread <= set(found.doubtful)


def test_a_finished_board_whose_blocks_each_have_their_own_cluster_is_solved():
    assert decide([reading(FINISHED)], 10).status == "solved"
    assert after(dict.fromkeys(cells_of(AMBIGUOUS, "#"), "#"), in_clusters(FINISHED)).status == "solved"


def test_a_lamp_that_the_user_sets_does_not_spread_over_a_doubtful_floor():
    found = after({LAMPS[0]: "*"}, in_clusters(AMBIGUOUS, {".": {".": 0.7, "5": 0.3}}))
    assert (found.status, found.board.lamps) == ("solved", {LAMPS[0]})


def test_correcting_one_copy_of_a_sure_tile_asks_about_the_rest_before_the_puzzle_is_blamed():
    first, *rest = cells_of(AMBIGUOUS, "1")
    found = after({first: "1"}, in_clusters(AMBIGUOUS.changed(dict.fromkeys([first, *rest], "4"))))
    assert (found.status, found.doubtful, found.questions[0].guesses) == ("uncertain", rest, ["4", "1"])


def test_accepting_keeps_a_doubtful_mark_only_if_it_is_right():
    wrong = next(cell for cell in AMBIGUOUS.open_cells() if cell not in LAMPS)
    as_read = reading(AMBIGUOUS)
    as_read.marks[wrong] = as_read.marks[LAMPS[0]] = (0.15, 0.85, 0)
    found = decide([as_read], 10)
    assert found.board.lamps == set(found.doubtful_marks) == {wrong, LAMPS[0]}
    assert (accepted(found).board.lamps, accepted(found).doubtful_marks) == ({LAMPS[0]}, [])


def test_a_reading_is_turned_to_face_as_it_was_reported():
    upright = reading(AMBIGUOUS)
    turned = upright.facing(upright.lattice.turned(1))
    assert turned.board != AMBIGUOUS and turned.facing(upright.lattice).board == AMBIGUOUS


def test_a_doubt_that_the_puzzle_has_settled_is_not_asked_about():
    floor = next(cell for cell in AMBIGUOUS.open_cells() if cell not in LAMPS)
    found = decide([reading(AMBIGUOUS, {AMBIGUOUS_CELL: {"2": 0.8, "1": 0.2}, floor: {".": 0.8, "4": 0.2}})], 10)
    assert [question.cell for question in found.questions] == [AMBIGUOUS_CELL]


def test_a_cluster_that_may_be_open_does_not_rule_out_a_naming_by_being_taken_for_a_block():
    as_read = reading(
        EXAMPLE, {(1, 1): {"4": 0.6, "1": 0.4}, (0, 0): {"#": 0.6, ".": 0.4}, (3, 1): {"#": 0.6, ".": 0.4}}
    )
    assert EXAMPLE in [trial.board for trial in search([as_read], 10, 200).tried]


def test_a_doubt_that_makes_no_difference_to_the_lamps_is_no_question():
    block, digit = spare_clue()
    found = decide([reading(AMBIGUOUS, {block: {"#": 0.6, digit: 0.4}})], 10)
    assert (found.status, found.lamps, found.doubtful, found.questions) == ("solved", LAMPS, [block], [])
    strict = found.needing_every_cell()
    assert (strict.status, strict.questions) == ("uncertain", [(block, [], ["#", digit])])
    assert accepted(found).needing_every_cell() == accepted(found) and accepted(found).board == AMBIGUOUS


def test_of_two_doubts_only_the_one_that_could_move_a_lamp_is_asked_about():
    block, digit = spare_clue()
    found = decide([reading(AMBIGUOUS, {block: {"#": 0.99, digit: 0.01}, AMBIGUOUS_CELL: {"1": 0.6, "2": 0.4}})], 10)
    assert (found.status, [each.cell for each in found.questions]) == ("uncertain", [AMBIGUOUS_CELL])


def test_cells_share_a_cluster_if_they_show_one_tile_and_may_have_one_value():
    embeddings = np.array([[0, 0], [0.1, 0], [0, 0.1], [0, 3]])
    chances = np.array([(0.99, 0.01), (0.97, 0.03), (0.001, 0.999), (0.99, 0.01)])
    assert len(set(clustered(embeddings, chances, np.array([True, False, True, True])))) == 4
    numbers = clustered(embeddings, chances, np.ones(4, bool))
    assert [numbers.tolist().index(number) for number in numbers] == [0, 0, 2, 3]
    assert cluster_means(chances, numbers)[:, 0].tolist() == [0.98, 0.98, 0.001, 0.99]


def test_a_faint_lamp_is_not_lost_among_the_blank_cells_that_look_like_it():
    pixels, lattice = clean_board(AMBIGUOUS.changed(dict.fromkeys(LAMPS[1:], "*")))
    grid = grid_exactly_on(Pyramid(pixels), lattice)
    grid.outputs[grid.box][LAMPS[0]][features.MARK] = np.log((0.8, 0.2, 1e-6))
    as_read = read_cells(grid, "builtin")
    assert (as_read.clusters == as_read.clusters[LAMPS[0]]).sum() > 10
    assert decide([as_read], 10).doubtful_marks == [LAMPS[0]]


def test_the_first_guess_is_what_the_board_shows():
    as_read = reading(AMBIGUOUS, {AMBIGUOUS_CELL: {"2": 0.8, "1": 0.2}})
    found = decide([as_read], 10)
    assert found.questions == [(AMBIGUOUS_CELL, [], ["2", "1"])] and found.board[AMBIGUOUS_CELL] == "2"


def test_naming_a_tile_changes_all_of_it_however_sure_the_reader_was():
    blocks = cells_of(AMBIGUOUS, "#")
    misread = in_clusters(AMBIGUOUS.changed(dict.fromkeys(blocks, ".")), odd=blocks)
    found = decide(with_tiles_named([misread], {blocks[1]: "#"}), 10)
    assert (found.status, found.board) == ("solved", AMBIGUOUS) and (blocks, "#") in found.tiles
    assert sorted(cell for tile in found.tiles for cell in tile.cells) == list(np.ndindex(10, 10))


def test_a_board_with_no_block_at_all_is_never_sure():
    found = decide([replace(in_clusters(Board(("....",) * 4)), sides=None)], 10)
    assert (found.status, found.doubtful_size, [each.cell for each in found.questions]) == (
        "uncertain",
        False,
        [(0, 0)],
    )


def test_every_naming_is_tried_or_ruled_out():
    as_read = in_clusters(AMBIGUOUS, dict.fromkeys("012", ANY_DIGIT))
    namings = [
        AMBIGUOUS.changed({cell: digits[clue] for cell, clue in AMBIGUOUS.clues().items()})
        for digits in product("01234", repeat=3)
    ]
    tried = search([as_read], 10).tried
    sound = {board for board in namings if solve(board).status == "solved"}
    assert {each.board for each in tried if each.result.status == "solved"} == sound and len(tried) < len(namings)
