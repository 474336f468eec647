import numpy as np
import pytest
from PIL import Image

import akari_lens
from solver import Board, solve
from tests.support import (
    AMBIGUOUS,
    AMBIGUOUS_CELL,
    EXAMPLE,
    EXAMPLE_LAMPS,
    as_cells,
    picture_of,
    truth,
    with_cell_hidden,
)
from tools.figures import TECHNIQUES, board_of
from vision.drawing.clean import clean_boards
from vision.drawing.overlay import Drawing, overlay


def test_a_hint_gives_one_step_and_nothing_more(akari):
    run = akari("hint", "wood.jpg", "--json")
    (board,) = run.boards
    (step,) = board["steps"]
    assert (step["rule"], step["lamps"], step["crosses"], step["because"]) == (1, [], [[0, 2], [1, 3]], [[0, 3]])
    assert (board["lamps"], board["lamp_pixels"], run.results[0]["output"]) == ([], [], "wood.hint.jpg")
    assert "*" not in akari("hint", "wood.jpg").out


def test_steps_and_all(akari):
    assert len(akari("hint", "wood.jpg", "--steps", 3, "--json").boards[0]["steps"]) == 3
    steps = akari("hint", "wood.jpg", "--all", "-o", "walk.gif", "--json").boards[0]["steps"]
    assert sorted(tuple(lamp) for step in steps for lamp in step["lamps"]) == EXAMPLE_LAMPS
    assert Image.open("walk.gif").n_frames == len(steps) + 1


def test_a_hint_starts_where_the_player_stands(akari):
    assert akari("hint", "-", "--json", stdin="*..0\n.1*.\n..#*\n..+.").boards[0]["steps"][0]["lamps"] == [[3, 1]]


def test_a_mistake_is_the_hint(akari):
    (step,) = akari("hint", "played.png", "--json").boards[0]["steps"]
    assert (step["rule"], step["because"], step["lamps"]) == (0, [[2, 7]], [])


def test_no_hint_is_built_on_a_guess(akari):
    with_cell_hidden(AMBIGUOUS, AMBIGUOUS_CELL).save("thumb.png")
    run = akari("hint", "thumb.png", "--json")
    assert (run.code, run.boards[0]["steps"]) == (1, [])


def test_a_picture_with_no_margin_gains_one_for_the_numbers(akari):
    picture_of(EXAMPLE).crop((70, 70, 363, 363)).save("tight.png")
    akari("hint", "tight.png")
    assert Image.open("tight.hint.png").width > 293 + 72


def test_uzbek(akari):
    assert "«Chiroq yo‘q»" in akari("hint", "wood.jpg", "--lang", "uz").out


def test_check(akari):
    run = akari("check", "played.png", "--json")
    assert (run.code, [mistake["cell"] for mistake in run.boards[0]["mistakes"]], run.boards[0]["lamps"]) == (
        1,
        [[2, 7]],
        [],
    )
    assert "Right so far: 7 cells are still dark." in akari("check", "-", stdin="*..0\n.1..\n..#.\n....").out
    run = akari("check", "-", "--json", stdin="*..0\n.1*.\n..#*\n.*..")
    assert (run.code, run.boards[0]["complete"]) == (0, True)


def test_solve_keeps_right_lamps_and_flags_wrong_ones(akari):
    (board,) = akari("solve", "played.png", "--json").boards
    assert as_cells(board["lamps"]) == solve(truth("played.png")[0]).lamps
    assert [mistake["cell"] for mistake in board["mistakes"]] == [[2, 7]]
    for text, lamps in (("*.\n..", [[0, 0], [1, 1]]), (".*\n..", [[0, 1], [1, 0]])):
        assert akari("solve", "-", "--json", stdin=text).boards[0]["lamps"] == lamps


def test_faults_and_difficulty(akari):
    assert "impossible to meet the clue at row 1 column 1" in akari("solve", "2x2:4c").out
    assert "differ at row 1 column 1 and row 1 column 2" in akari("solve", "4x1:bBa").out
    assert "Difficulty: easy" in akari("solve", "wood.jpg", "--difficulty").out


def test_depth_and_next_lamp(akari):
    (step,) = akari("hint", "wood.jpg", "--depth", "idea", "--json").boards[0]["steps"]
    assert (step["name"], step["because"], step["lamps"], step["crosses"]) == ("Full clue", [[0, 3]], [], [])
    steps = akari("hint", "wood.jpg", "--next-lamp", "--json").boards[0]["steps"]
    assert [step["lamps"] for step in steps] == [[], [[1, 2]]]


@pytest.mark.parametrize(
    ("text", "nudge", "row"),
    [
        (".*.0\n.1..\n..#.\n....", "Look again at your marks in row 1.", [[0, 0], [0, 1], [0, 2]]),
        ("..\n..", "Look at row 1.", [[0, 0], [0, 1]]),
    ],
)
def test_a_nudge_names_only_the_row_where_the_cell_would_be_the_move(akari, text, nudge, row):
    (step,) = akari("hint", "-", "--depth", "nudge", "--json", stdin=text).boards[0]["steps"]
    assert (step["text"], step["because"]) == (nudge, row)


def test_several_nudges_say_what_they_assume_and_are_all_shown(akari):
    assert "made the moves before it" in akari("hint", "4x4:c0a1dBe", "--depth", "nudge", "--next-lamp").out
    assert "made the moves before it" not in akari("hint", "4x4:c0a1dBe", "--next-lamp").out
    (answer,) = akari_lens.hint(EXAMPLE, depth="nudge", next_lamp=True).boards
    assert [set(figure.cells) for figure in answer.figures() if getattr(figure, "cells", None)] == [{(0, 3), (1, 2)}]
    assert len(list(answer.slides())) == 2


def test_a_pattern_is_named(akari):
    assert "\nCorners of a clue: The 3 at" in akari("hint", "-", stdin=str(board_of(TECHNIQUES["diagonals"]))).out


def test_new_puzzles_repeat_by_seed_and_read_back(akari):
    arguments = ("new", "--size", "6x8", "--difficulty", "medium", "--count", 2, "--seed", 5)
    printed = akari(*arguments).out
    boards = akari("solve", "-", "--difficulty", "--json", stdin=printed).boards
    assert [(len(board["rows"]), board["difficulty"]["level"]) for board in boards] == [(6, "medium")] * 2
    assert akari(*arguments).out == printed and akari("new", "--size", "2x2").code == 2


def test_the_crux_leaves_out_the_routine_steps_that_it_does_not_need(akari):
    text = ".11..#.0\n....2#..\n.....###\n2....###\n.....###"
    assert akari("hint", "-", "--json", stdin=text).boards[0]["steps"][0]["rule"] == 1
    assert [step["kind"] for step in akari("hint", "-", "--crux", "--json", stdin=text).boards[0]["steps"]] == [
        "either-side"
    ]
    assert "routine" not in akari("hint", "-", "--crux", stdin=text).out


def test_with_no_crux_the_next_step_or_the_mistake_is_given(akari):
    assert akari_lens.hint(EXAMPLE, crux=True).boards[0].steps == akari_lens.hint(EXAMPLE).boards[0].steps
    assert "All that is left is routine" in akari("hint", "4x4:c0a1dBe", "--crux").out
    assert [step.rule for step in akari_lens.hint(EXAMPLE.changed({(0, 1): "*"}), crux=True).boards[0].steps] == [0]
    assert akari("hint", "4x4:c0a1dBe", "--crux", "--all").code == 2


def test_a_what_ifs_ring_holds_the_move_and_not_what_was_supposed():
    (answer,) = akari_lens.hint(board_of(TECHNIQUES["what-if"])).boards
    (cell,) = answer.steps[0].crosses
    assert {figure.sprite for figure in answer.figures() if cell in getattr(figure, "cells", ())} == {"cross", "target"}


def test_new_says_when_it_repeats_a_puzzle(akari):
    run = akari("new", "--size", "4x4", "--symmetry", "quarter", "--count", 30, "--seed", 1, "--format", "tatham")
    printed = run.out.split()
    assert printed[24] in printed[:24] and len(set(printed)) == 29 and "puzzle 25 repeats an earlier one" in run.err


def test_a_draft_gets_its_loose_cells_and_its_mends(akari):
    (board,) = akari("solve", "4x1:bBa", "--json").boards
    assert board["loose_cells"] == [[0, 0], [0, 1]]
    assert board["mends"] == [[{"cell": [0, 2], "value": "1"}], [{"cell": [0, 2], "value": "2"}]]
    assert "To leave one solution, put a 1 on the block at row 1 column 3.\nOr put a 2" in akari("solve", "4x1:bBa").out
    assert "put a new block with a" in akari("solve", "2x2:d").out
    (sound,) = akari("solve", "4x4:c0a1dBe", "--json").boards
    assert sound["loose_cells"] == sound["mends"] == []


@pytest.mark.parametrize("style", ["glow", "plain"])
def test_only_loose_cells_are_shaded(style):
    picture = akari_lens.solve(Board(("...#.",)), style=style).image()
    beside_the_lamps = [picture.getpixel((72 * (c + 1) + 36, 75)) for c in (2, 4)]
    assert [min(colour) < 230 for colour in beside_the_lamps] == [True, False]


def test_a_lamp_over_a_wrong_cross_is_not_struck_out():
    (answer,) = akari_lens.solve(EXAMPLE.changed({(0, 0): "+"})).boards
    assert [mistake.cell for mistake in answer.mistakes] == [(0, 0)]
    assert {figure.sprite for figure in answer.figures() if (0, 0) in figure.cells} == {"lamp"}


def test_a_hints_picture_carries_its_sentences_under_it():
    report = akari_lens.hint(board_of(TECHNIQUES["one-to-spare"]))
    (answer,) = report.boards
    picture = np.asarray(report.image().convert("RGB"))
    (lattice,) = clean_boards([answer.board], "glow")[1]
    side = picture.shape[1]
    made = overlay([Drawing(lattice, [], answer.stamp)], lambda: picture[:side].copy())
    assert " ".join(tag.notice.text for tag in made.tags) == answer.steps[0].text
    assert len(picture) == side + made.foot
    for tag in made.tags:
        is_ink = (picture[int(tag.top) : int(tag.top + tag.height)].min(-1) > 200).any(0)
        assert is_ink.any() and not is_ink[[0, 1, -2, -1]].any()


@pytest.mark.parametrize(
    ("lamp", "words"), [((0, 0), "Board 1: no mistakes so far, 7 cells dark"), ((0, 1), "Board 1: 1 mistake")]
)
def test_a_checks_picture_says_when_there_are_no_mistakes_so_far(lamp, words):
    assert akari_lens.check(EXAMPLE.changed({lamp: "*"})).boards[0].stamp.text == words
