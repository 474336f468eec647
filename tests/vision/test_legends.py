"""Looks are named together, with the solver and the player's lamps as witnesses."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solver import Board, solve
from solver.making import unique_puzzle
from tests.support import AMBIGUOUS, AMBIGUOUS_CELL, EXAMPLE
from tests.vision.readings import cells_of, in_looks, reading
from vision.cells import likeness
from vision.cells.reading import read_cells
from vision.drawing.clean import clean_board
from vision.grids import sheet
from vision.grids.grid import grid_exactly_on
from vision.grids.pyramid import Pyramid
from vision.networks import digits
from vision.networks.features import DIGIT_CLASSES, NO_DIGIT, NUMERALS, SIGN, Kind
from vision.trust import play
from vision.trust.answers import accepted, answered
from vision.trust.found import Question
from vision.trust.questions import questions
from vision.trust.reconcile import reconcile
from vision.trust.trials import try_readings
from vision.trust.verdict import Verdict

ANY_DIGIT = dict.fromkeys("01234", 0.2)
LAMPS = solve(AMBIGUOUS).lamps


def after(answers, as_read):
    return answered([as_read], answers, lambda readings: Verdict(None, reconcile(readings, 10, True), None)).found


def test_numerals_that_no_network_knows_are_named_by_the_puzzle():
    found = reconcile([in_looks(AMBIGUOUS, dict.fromkeys("01234", ANY_DIGIT))], 10)
    assert (found.status, found.board) == ("solved", AMBIGUOUS)


@settings(max_examples=25)
@given(st.integers(0, 9999), st.integers(4, 8))
def test_a_board_of_unknown_numerals_is_right_or_asked_about_and_then_right(seed, side):
    board = unique_puzzle(Random(seed), side, side)
    as_read, answers = in_looks(board, dict.fromkeys("01234", ANY_DIGIT)), {}
    while (found := after(answers, as_read)).questions:
        assert found.doubtful[0] == found.questions[0].cell and found.questions[0].cell not in answers
        answers[found.doubtful[0]] = board[found.doubtful[0]]
    assert found.board == board and len(answers) <= len(set(board.clues().values()))


def test_every_naming_is_tried_or_ruled_out():
    as_read = in_looks(EXAMPLE, {"0": ANY_DIGIT, "1": ANY_DIGIT})
    namings = [EXAMPLE.changed({(0, 3): a, (1, 1): b}) for a in "01234" for b in "01234"]
    trials = try_readings([as_read], 10, 200)
    sound = {board for board in namings if solve(board).status == "solved"}
    assert {trial.board for trial in trials.tried if trial.result.status == "solved"} == sound
    assert len(trials.tried) < len(namings)


def test_pale_blocks_are_one_doubt_which_the_puzzle_settles():
    found = reconcile([in_looks(AMBIGUOUS, {"#": {".": 0.7, "#": 0.3}})], 10)
    assert (found.status, found.board) == ("solved", AMBIGUOUS)
    assert [fix.cell for fix in found.corrections] == cells_of(AMBIGUOUS, "#")


def spare_clue():
    """A plain block that could as well show its number."""
    block = cells_of(AMBIGUOUS, "#")[0]
    return block, str(len(set(AMBIGUOUS.sides(block)) & set(LAMPS)))


def test_the_same_lamps_are_not_enough_while_another_puzzle_could_be_printed():
    block, digit = spare_clue()
    found = reconcile([reading(AMBIGUOUS, {block: {"#": 0.6, digit: 0.4}})], 10)
    assert (found.status, found.questions) == ("uncertain", [(block, [], ["#", digit])])
    assert (accepted(found).status, accepted(found).board, accepted(found).doubtful) == ("solved", AMBIGUOUS, [])


def test_one_answer_names_every_doubtful_cell_of_its_look_and_no_sure_one():
    blocks = [cell for cell in cells_of(AMBIGUOUS, "#") if not set(AMBIGUOUS.sides(cell)) & set(LAMPS)]
    as_read = in_looks(AMBIGUOUS, {"odd": {"0": 0.6, "#": 0.4}}, odd=blocks)
    assert len(blocks) > 1 and reconcile([as_read], 10).questions == [(blocks[0], blocks[1:], ["0", "#"])]
    assert (after({blocks[1]: "#"}, as_read).status, after({blocks[1]: "#"}, as_read).board) == ("solved", AMBIGUOUS)
    assert after({blocks[0]: "0"}, in_looks(AMBIGUOUS)).board == AMBIGUOUS.changed({blocks[0]: "0"})


def test_two_answers_that_differ_leave_the_rest_of_their_look_in_doubt():
    first, second, *rest = cells_of(AMBIGUOUS, "#")
    found = after({first: "#", second: "3"}, in_looks(AMBIGUOUS, {"#": {"#": 0.6, "2": 0.4}}))
    assert (found.status, found.board[first], found.board[second]) == ("uncertain", "#", "3")
    assert sorted(found.doubtful) == rest


def test_the_players_lamps_choose_between_namings_that_tie():
    tie = {AMBIGUOUS_CELL: {"1": 0.5, "2": 0.5}}
    assert reconcile([reading(AMBIGUOUS, tie)], 10).status == "uncertain"
    found = reconcile([reading(replace(AMBIGUOUS, lamps=frozenset(LAMPS)), tie)], 10)
    assert found.board.rows == AMBIGUOUS.rows and found.questions[:1] != [(AMBIGUOUS_CELL, [], ["2", "1"])]


def test_clues_that_count_down_are_derived_from_the_lamps():
    finished = replace(AMBIGUOUS, lamps=frozenset(LAMPS))
    found = reconcile([in_looks(finished.changed(dict.fromkeys(AMBIGUOUS.clues(), "0")))], 10)
    assert (found.status, found.board) == ("solved", finished)


@pytest.mark.parametrize("count", range(1, 6))
def test_a_board_whose_clues_count_down_is_never_blamed_or_misread(count):
    lamps = frozenset([lamp for lamp in LAMPS if any(lamp in AMBIGUOUS.sides(c) for c in AMBIGUOUS.clues())][:count])
    left = {cell: str(clue - len(lamps & set(AMBIGUOUS.sides(cell)))) for cell, clue in AMBIGUOUS.clues().items()}
    found = reconcile([in_looks(replace(AMBIGUOUS, lamps=lamps).changed(left))], 10)
    assert found.status == "uncertain" or (found.status, found.board.rows) == ("solved", AMBIGUOUS.rows)


def test_clues_that_are_painted_over_once_met_are_derived_from_the_lamps():
    finished, met = replace(AMBIGUOUS, lamps=frozenset(LAMPS)), cells_of(AMBIGUOUS, "1234")
    ticked = in_looks(finished, {"odd": dict.fromkeys("#01234", 1 / 6)}, odd=met)
    assert (reconcile([ticked], 10).status, reconcile([ticked], 10).board) == ("solved", finished)
    blank = in_looks(finished.changed(dict.fromkeys(met, "#")), odd=met)
    assert (reconcile([blank], 10).status, sorted(reconcile([blank], 10).doubtful)) == ("uncertain", met)


def test_cells_of_one_colour_are_lamps_only_if_the_solution_has_them_all():
    def lamps_read(odd):
        as_read = in_looks(AMBIGUOUS, odd=odd)
        as_read.marks[tuple(np.transpose(odd))] = (0.9, 0.1, 0)
        return sorted(reconcile([as_read], 10).board.lamps)

    other = next(cell for cell in AMBIGUOUS.open_cells() if cell not in LAMPS)
    assert (lamps_read(LAMPS[:4]), lamps_read([*LAMPS[:4], other])) == (LAMPS[:4], [])


@pytest.mark.parametrize(("missing", "chance", "is_doubted"), [(1, 0.01, True), (1, 1e-6, False), (9, 0.01, False)])
def test_a_faint_lamp_that_would_finish_the_sheet_is_doubted(missing, chance, is_doubted):
    as_read = reading(replace(AMBIGUOUS, lamps=frozenset(LAMPS[missing:])))
    as_read.marks[tuple(np.transpose(LAMPS[:missing]))] = (1 - chance, chance, 0)
    assert reconcile([as_read], 10).doubtful_marks == LAMPS[:missing] * is_doubted


def tiles(*levels):
    return np.array([np.full((32, 32, 4), level, np.uint8) for level in levels])


def looks(pictures, odds, covered=0.0):
    numbers = likeness.looks(pictures, np.array(odds), np.zeros(len(odds)) + covered).tolist()
    return [numbers.index(number) for number in numbers]


def test_copies_have_one_look_and_one_doubt_though_the_network_wavers():
    odds = [(0.99, 0.01), (0.99, 0.01), (0.3, 0.7), (0.3, 0.7)]
    assert looks(tiles(250, 250, 250, 225), odds) == [0, 0, 0, 3]
    assert likeness.shared(np.array(odds), np.array([0, 0, 0, 3]))[:, 0].round(2).tolist() == [0.94, 0.94, 0.94, 0.3]


def test_a_sign_that_is_cut_a_pixel_off_has_the_same_look_and_another_sign_has_not():
    pictures = tiles(20, 20, 20)
    pictures[0, 15:17, 8:24] = pictures[1, 16:18, 9:25] = pictures[2, 15:17, 8:24] = pictures[2, 21:23, 8:24] = 240
    assert looks(pictures, [(0.5, 0.5)] * 3) == [0, 0, 2]


def test_a_block_that_differs_only_in_its_rim_and_a_cell_that_may_be_covered_stand_alone():
    assert looks(tiles(200, 200, 200), [(1, 0), (1, 0), (0.0001, 0.9999)]) == [0, 0, 2]
    assert looks(tiles(0, 0, 0, 0), [(0, 1)] * 4, covered=np.array([0, 0, 0.2, 0.2])) == [0, 0, 2, 3]


def test_a_number_above_four_is_named():
    as_read = reading(EXAMPLE, {(2, 2): {"5": 0.99, "#": 0.01}})
    found = reconcile([replace(as_read, is_too_high=as_read.values[..., -1] > 0.5)], 10)
    assert (found.status, found.too_high, found.doubtful) == ("uncertain", [(2, 2)], [(2, 2)])
    assert found.board == Board(EXAMPLE.rows)


FINISHED = replace(AMBIGUOUS, lamps=frozenset(LAMPS))
MET = cells_of(AMBIGUOUS, "1234")


def test_an_answer_about_one_repainted_clue_is_not_forced_on_the_others():
    ticked = in_looks(FINISHED, {"odd": {"#": 0.9} | dict.fromkeys("01234", 0.02)}, odd=MET)
    answers = {}
    while (found := after(answers, ticked)).questions:
        assert found.doubtful[0] not in answers
        answers[found.doubtful[0]] = AMBIGUOUS[found.doubtful[0]]
    assert (found.status, found.board) == ("solved", FINISHED)


def test_a_finished_board_whose_blocks_each_have_their_own_look_is_solved():
    assert reconcile([reading(FINISHED)], 10).status == "solved"
    assert after(dict.fromkeys(cells_of(AMBIGUOUS, "#"), "#"), in_looks(FINISHED)).status == "solved"


def test_a_lamp_that_the_user_sets_does_not_spread_over_a_doubtful_floor():
    found = after({LAMPS[0]: "*"}, in_looks(AMBIGUOUS, {".": {".": 0.7, "5": 0.3}}))
    assert (found.status, found.board.lamps) == ("solved", {LAMPS[0]})


def test_correcting_one_copy_of_a_sure_tile_asks_about_the_rest_before_the_puzzle_is_blamed():
    first, *rest = cells_of(AMBIGUOUS, "1")
    found = after({first: "1"}, in_looks(AMBIGUOUS.changed(dict.fromkeys([first, *rest], "4"))))
    assert (found.status, found.doubtful, found.questions[0].guesses) == ("uncertain", rest, ["4", "1"])


def test_accepting_keeps_a_doubtful_mark_only_if_it_is_right():
    wrong = next(cell for cell in AMBIGUOUS.open_cells() if cell not in LAMPS)
    as_read = reading(AMBIGUOUS)
    as_read.marks[wrong] = as_read.marks[LAMPS[0]] = (0.08, 0.92, 0)
    found = reconcile([as_read], 10)
    assert found.board.lamps == set(found.doubtful_marks) == {wrong, LAMPS[0]}
    assert (accepted(found).board.lamps, accepted(found).doubtful_marks) == ({LAMPS[0]}, [])


def test_a_reading_is_turned_to_face_as_it_was_reported():
    upright = reading(AMBIGUOUS)
    turned = upright.facing(upright.lattice.turned(1))
    assert turned.board() != AMBIGUOUS and turned.facing(upright.lattice).board() == AMBIGUOUS


def test_a_sign_has_one_look_wherever_a_raised_block_carries_it():
    pictures = tiles(20, 20)
    pictures[0, 12:14, 8:20] = pictures[1, 18:20, 12:24] = 240
    assert looks(pictures, [(0.5, 0.5)] * 2) == [0, 0]


def on_blocks(*classes, is_clue):
    chances = np.eye(DIGIT_CLASSES)[list(classes)] + 1e-9
    return digits._digits(chances).given(np.array(is_clue))


def test_a_sign_among_other_numerals_is_one_that_is_missing_but_among_ours_may_be_any():
    assert on_blocks(SIGN, NO_DIGIT, NUMERALS + 1, NUMERALS + 2, is_clue=[1, 0, 1, 1])[0].round(1)[1:6].tolist() == [
        *(0.3, 0, 0, 0.3, 0.3)
    ]
    assert on_blocks(SIGN, NO_DIGIT, 1, 2, is_clue=[1, 0, 1, 1])[0].round(1)[1:6].tolist() == [0.2] * 5


def test_a_sign_may_be_the_plain_block_of_a_board_that_has_no_bare_one():
    assert on_blocks(SIGN, 1, is_clue=[1, 1])[0, 0] > 0.1 > on_blocks(SIGN, NO_DIGIT, is_clue=[1, 0])[0, 0]


def test_a_sign_is_the_plain_block_of_a_board_that_has_readable_digits_and_no_bare_block():
    assert on_blocks(SIGN, 1, 2, is_clue=[1, 1, 1])[0, 0] > 0.8 > on_blocks(SIGN, 1, is_clue=[1, 1])[0, 0]


def test_a_naming_fits_worse_for_each_lamp_that_it_makes_wrong():
    right = solve(EXAMPLE).lamps
    played = reading(EXAMPLE.changed({right[0]: "*", (0, 1): "*", (1, 0): "*"}))
    assert play.lamps_seen(played, EXAMPLE) == {right[0], (0, 1), (1, 0)}
    assert play.lamps_seen(played, EXAMPLE.changed({(0, 1): "#"})) == {right[0], (1, 0)}
    assert play.fit(played, EXAMPLE, right) == pytest.approx(play.WRONG_LAMP**2)


def test_a_naming_fits_better_if_the_cells_that_look_lit_are_those_that_its_lamps_light():
    lamp = max(LAMPS, key=lambda cell: len(list(AMBIGUOUS.seen_from(cell))))
    played = AMBIGUOUS.changed({lamp: "*"})
    lit = list(AMBIGUOUS.seen_from(lamp))
    dark = next(cell for cell in cells_of(played, ".") if cell not in lit)
    assert play.fit(in_looks(played, odd=lit), AMBIGUOUS, LAMPS) == play.LIGHT_FITS
    assert play.fit(in_looks(played, odd=[*lit, dark]), AMBIGUOUS, LAMPS) == 1


def test_a_doubt_that_the_puzzle_has_settled_is_not_asked_about():
    floor = next(cell for cell in AMBIGUOUS.open_cells() if cell not in LAMPS)
    found = reconcile([reading(AMBIGUOUS, {AMBIGUOUS_CELL: {"2": 0.8, "1": 0.2}, floor: {".": 0.8, "4": 0.2}})], 10)
    assert [question.cell for question in found.questions] == [AMBIGUOUS_CELL]


def test_a_look_that_may_be_open_does_not_rule_out_a_naming_by_being_taken_for_a_block():
    as_read = reading(
        EXAMPLE, {(1, 1): {"4": 0.6, "1": 0.4}, (0, 0): {"#": 0.6, ".": 0.4}, (3, 1): {"#": 0.6, ".": 0.4}}
    )
    assert EXAMPLE in [trial.board for trial in try_readings([as_read], 10, 200).tried]


def test_a_grid_may_have_no_block_at_all():
    nothing = digits.BuiltinReader()(np.zeros((0, 32, 32, 4), np.uint8))
    assert nothing.given(np.zeros(0)).shape == (0, 7)


def test_the_first_guess_is_what_the_board_shows():
    as_read = reading(AMBIGUOUS, {AMBIGUOUS_CELL: {"2": 0.8, "1": 0.2}, LAMPS[0]: {".": 0.7, "#": 0.3}})
    as_read.marks[LAMPS[0]] = (0.1, 0.3, 0.6)  # the solution makes a lamp of what looks more like a cross
    found = reconcile([as_read], 10)
    asked = questions(try_readings([as_read], 10, 1).tried[0], found.board, {}, 1)
    assert found.board[LAMPS[0]] == "*" and {each.cell: each.guesses[0] for each in asked}[LAMPS[0]] == "*"


def test_a_finished_game_is_not_blamed_for_blocks_that_pass_for_floor():
    finished = EXAMPLE.changed(dict.fromkeys(solve(EXAMPLE).lamps, "*"))
    with_scenery = Board.parse(f"{finished}\n####\n..##")
    as_read = replace(in_looks(with_scenery, odd=[(5, 0), (5, 1)]), is_size_given=True)
    assert solve(as_read.board()).status == "multiple"
    found = reconcile([as_read], 10)
    assert (found.status, found.questions[0]) == ("uncertain", Question((5, 0), [(5, 1)], [".", "#"]))


def test_digits_on_tiny_cells_are_less_sure():
    pixels, lattice = clean_board(EXAMPLE)
    one = sheet.cells(sheet.flatten(Pyramid(pixels), lattice))[1, 1:2]
    tiny, plain = (digits.BuiltinReader(pitch=pitch)(one).chances[0] for pitch in (13, 30))
    assert tiny.argmax() == plain.argmax() == 2 and 1 - tiny[2] > 5 * (1 - plain[2])


def test_a_faint_lamp_is_not_lost_among_the_blank_cells_that_look_like_it():
    pixels, lattice = clean_board(AMBIGUOUS.changed(dict.fromkeys(LAMPS[1:], "*")))
    grid = grid_exactly_on(Pyramid(pixels), lattice)
    grid.kinds[grid.box][LAMPS[0]][[Kind.OPEN, Kind.LAMP]] = (0.8, 0.2)
    as_read = read_cells(grid, digits.BuiltinReader())
    assert (as_read.look_numbers == as_read.look_numbers[LAMPS[0]]).sum() > 10
    assert reconcile([as_read], 10).doubtful_marks == [LAMPS[0]]
