"""Puzzles that the user expects are recognised, and no picture is bent to fit one."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from solver import Board, solve
from solver.making import unique_puzzle
from tests.support import AMBIGUOUS, AMBIGUOUS_CELL, picture_of, with_cell_hidden
from tests.vision.readings import reading
from vision.files.page import Page
from vision.networks.features import VIEWS, viewed
from vision.options import Options
from vision.pipeline import read_page
from vision.trust.decide import decide
from vision.trust.known import recognised

OTHER, TWIN = unique_puzzle(Random(1), 10, 10), AMBIGUOUS.changed({AMBIGUOUS_CELL: "2"})
HIDDEN = {AMBIGUOUS_CELL: dict.fromkeys(".#01234", 1 / 7)}


def among(as_read, *known):
    return recognised(decide([as_read], 10), [as_read], known, 10)


def in_picture(picture, *known, **options):
    page = Page(np.ascontiguousarray(np.asarray(picture)[..., ::-1]))
    (found,) = read_page(page, Options("builtin", known=known, **options)).boards
    return found


@pytest.mark.parametrize("view", range(VIEWS // 2))
def test_a_puzzle_is_known_in_any_turn_and_its_marks_turn_with_it(view):
    played = replace(AMBIGUOUS, lamps=frozenset(solve(AMBIGUOUS).lamps[:3]))
    turned = Board.from_marked(map("".join, viewed(np.array([list(row) for row in str(played).split()]), view)))
    found = among(reading(turned), OTHER, AMBIGUOUS, AMBIGUOUS)
    assert (found.known, found.status, found.board) == (2, "solved", played)


def test_a_hidden_clue_costs_nothing_unless_two_known_puzzles_differ_just_there():
    assert among(reading(AMBIGUOUS, HIDDEN), OTHER, AMBIGUOUS).board == AMBIGUOUS
    assert among(reading(AMBIGUOUS, HIDDEN), TWIN, AMBIGUOUS) is None


def test_a_board_that_differs_in_one_plain_clue_is_not_taken_for_its_twin():
    assert among(reading(AMBIGUOUS), TWIN) is None
    assert among(reading(AMBIGUOUS, {AMBIGUOUS_CELL: {"1": 0.99, "2": 0.01}}), TWIN) is None


def test_too_little_in_sight_is_no_puzzle():
    assert among(reading(AMBIGUOUS, dict.fromkeys(np.ndindex(10, 9), HIDDEN[AMBIGUOUS_CELL])), AMBIGUOUS) is None


def test_a_thumb_on_a_picture_costs_nothing():
    found = in_picture(with_cell_hidden(AMBIGUOUS, AMBIGUOUS_CELL), OTHER, AMBIGUOUS)
    assert (found.status, found.board, found.known) == ("solved", AMBIGUOUS, 2)


def test_a_cut_board_is_whole_again_but_its_unseen_marks_are_doubtful():
    picture = picture_of(AMBIGUOUS)
    found = in_picture(picture.crop((0, 0, picture.width, 9 * 72)), AMBIGUOUS)
    assert (found.status, found.board, found.known) == ("solved", AMBIGUOUS, 1)
    assert found.doubtful_marks == [cell for cell in AMBIGUOUS.open_cells() if cell[0] >= 8]
    assert np.allclose(found.corners[2], (11 * 72, 11 * 72), atol=18)


def test_a_known_puzzle_that_the_user_changes_is_known_no_more():
    found = in_picture(picture_of(AMBIGUOUS), AMBIGUOUS, settings={AMBIGUOUS_CELL: "2"})
    assert (found.board, found.known, found.lamps) == (TWIN, None, solve(TWIN).lamps)


def test_a_plain_clue_rules_a_puzzle_out_though_another_cell_is_doubtful():
    smudged = {(0, 9): {"#": 0.8, ".": 0.2}}
    assert among(reading(AMBIGUOUS, smudged), AMBIGUOUS).known == 1
    assert among(reading(AMBIGUOUS, smudged | {AMBIGUOUS_CELL: {"1": 0.99, "2": 0.01}}), TWIN) is None
    assert among(reading(AMBIGUOUS, {(0, 9): {"5": 0.99, "#": 0.01}}), AMBIGUOUS) is None


def test_the_digits_tell_a_puzzle_from_its_mirror_image_and_from_its_turns():
    mirrored = Board(tuple(row[::-1] for row in AMBIGUOUS.rows))
    upside_down = Board(mirrored.rows[::-1])
    assert among(reading(AMBIGUOUS), mirrored) is None
    assert among(reading(AMBIGUOUS), mirrored, upside_down, AMBIGUOUS).known == 3


def test_a_known_puzzle_stays_known_when_the_user_sets_a_mark():
    lamp = solve(AMBIGUOUS).lamps[0]
    found = in_picture(picture_of(AMBIGUOUS), AMBIGUOUS, settings={lamp: "*"})
    assert (found.board.lamps, found.known) == ({lamp}, 1)
