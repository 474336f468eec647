from dataclasses import replace
from pathlib import Path

import akari_lens
from akari_lens.commands.check import Check
from tests.support import EXAMPLE, EXAMPLE_LAMPS

BOARDS = {
    "done.txt": "*..0\n.1*.\n..#*\n.*..",
    "nearly.txt": "*#.\n###\n..*",
    "wrong.txt": "**.0\n.1*.\n..#.\n....",
    "blank.txt": "...0\n.1..\n..#.\n....",
}


def test_a_batch_of_checks_is_its_troubles_a_table_and_totals(akari):
    for name, text in BOARDS.items():
        Path(name).write_text(text)
    run = akari("check", *BOARDS, "played.png", "missing.png")
    assert run.code == 4
    assert run.out.splitlines() == [
        "nearly.txt: 3x3, 1 cell dark (several solutions)",
        "Right so far: 1 cell is still dark. It is at row 1 column 3.",
        "",
        "wrong.txt: 4x4, 1 mistake",
        "The lamp at row 1 column 2 shines on the lamp at row 1 column 1; take it away.",
        "",
        "played.png: 8x8, 1 mistake",
        "No solution has a lamp at row 3 column 8; take it away.",
        "",
        "file         board  size  verdict",
        "done.txt     1      4x4   complete",
        "nearly.txt   1      3x3   1 cell dark (several solutions)",
        "wrong.txt    1      4x4   1 mistake",
        "blank.txt    1      4x4   not started",
        "played.png   1      8x8   1 mistake",
        "missing.png  -      -     not read",
        "",
        "5 boards: 2 with mistakes, 1 complete, 1 unfinished, 1 not started.",
        "1 file failed: 1 not read.",
        "Picture: played.check.png",
    ]


def test_several_boards_in_one_file_are_a_batch_too(akari):
    run = akari("check", "-", stdin="\n\n".join([BOARDS["done.txt"]] * 30))
    assert len(run.out.splitlines()) == 33 and run.out.endswith("30 boards: 30 complete.\n")


def test_a_batch_names_only_the_first_few_mistakes_of_a_board(akari):
    run = akari("check", "-", "2x2:d", stdin="+*+0\n*1+*\n.*#+\n....")
    assert run.out.count("take ") == 3 and "7 mistakes" in run.out
    assert "And 4 more; check this file with --board 1" in run.out


def test_solve_ends_a_batch_with_totals_but_one_input_and_json_have_none(akari):
    assert akari("solve", "4x4:c0a1dBe", "2x2:4c").out.endswith("2 boards: 1 solved, 1 unsolvable.\n")
    assert "verdict" not in akari("check", "2x2:d").out
    assert len(akari("check", "2x2:d", "2x2:d", "--json").results) == 2


def test_the_dark_cell_is_given_and_shown(akari):
    assert akari("check", "-", "--json", stdin=BOARDS["nearly.txt"]).boards[0]["dark_cells"] == [[0, 2]]
    report = akari_lens.check(BOARDS["nearly.txt"])
    assert (report.boards[0].dark, report.boards[0].dark_cells) == (1, [(0, 2)])
    assert akari_lens.check(BOARDS["wrong.txt"]).boards[0].dark_cells == []
    assert [set(figure.cells) for figure in report.boards[0].figures() if getattr(figure, "cells", None)] == [{(0, 2)}]


def test_a_dark_cell_does_not_get_a_ring_which_would_pass_for_a_lamp():
    (answer,) = akari_lens.check(BOARDS["nearly.txt"]).boards
    assert [figure.sprite for figure in answer.figures() if getattr(figure, "cells", None)] == ["dark"]


def test_a_batch_says_that_a_puzzle_has_several_solutions(akari):
    assert "2x2   complete (several solutions)" in akari("check", "-", "4x4:c0a1dBe", stdin="*.\n.*").out


def test_a_lamp_that_may_have_been_missed_is_mentioned():
    found = akari_lens.check("*..0\n.1*.\n..#.\n....").boards[0].found
    unfinished = Check().answer(replace(found, doubtful_marks=[(2, 3)]), 10)
    assert unfinished.summary.endswith("There may be a mark at row 3 column 4 that could not be read.")
    assert unfinished.outcome == "unfinished"
    assert {figure.sprite for figure in unfinished.figures() if (2, 3) in getattr(figure, "cells", ())} == {"doubt"}
    assert Check().answer(replace(found, doubtful_marks=[(2, 3), (3, 1)]), 10).verdict == "unclear marks"


def test_no_cell_is_called_dark_that_a_missed_lamp_would_light():
    found = akari_lens.check("*..0\n.1*.\n..#.\n....").boards[0].found
    partly = Check().answer(replace(found, doubtful_marks=[(2, 3)]), 10)
    assert (partly.verdict, partly.focus) == ("3 to 5 cells dark", {(2, 1), (3, 1), (3, 2)})
    assert partly.summary.startswith("Right so far: 3 to 5 cells are still dark. There may be a mark")
    unclear = Check().answer(replace(found, doubtful_marks=[(2, 3), (3, 1)]), 10)
    assert unclear.summary.startswith("Unclear: the puzzle may be finished. There may be") and not unclear.focus


def test_a_sheet_with_a_faint_wrong_lamp_is_neither_blamed_nor_passed_as_it_is():
    lamps = frozenset([*EXAMPLE_LAMPS, (0, 1)])
    found = akari_lens.check(replace(EXAMPLE, lamps=lamps)).boards[0].found
    answer = Check().answer(replace(found, doubtful_marks=[(0, 1)]), 10)
    assert (answer.mistakes, answer.verdict, answer.stamp.tone) == ([], "complete but for 1 unclear mark", "unsure")


def test_a_typed_sheet_in_a_folder_is_not_passed_over_in_silence(akari):
    Path("class").mkdir()
    for name in ("done.txt", "wrong.txt"):
        Path("class", name).write_text(BOARDS[name])
    run = akari("check", "class", "class/done.txt")
    (skipped,) = (line for line in run.err.splitlines() if "skipped" in line)
    assert "wrong.txt: skipped: a folder gives only its pictures and PDFs, so name this file too." in skipped


def finished_but_doubting(cell):
    found = akari_lens.check(BOARDS["done.txt"]).boards[0].found
    return Check().answer(replace(found, doubtful_marks=[cell]), 10)


def test_complete_names_the_doubtful_lamp_that_it_rests_on():
    answer = finished_but_doubting((1, 2))
    assert (answer.outcome, answer.verdict) == ("complete", "complete")
    assert answer.summary.endswith("solved. That rests on what was read at row 2 column 3, which is not sure.")


def test_a_cell_that_may_hold_a_wrong_lamp_is_not_passed_as_empty():
    answer = finished_but_doubting((0, 1))
    assert (answer.outcome, answer.stamp.tone) == ("complete", "unsure")
    assert answer.verdict == "complete but for 1 unclear mark"
    assert answer.summary.endswith("There may be a mark at row 1 column 2 that could not be read.")
