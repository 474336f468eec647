from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image, ImageFilter

import akari_lens
from akari_lens.commands.check import Check
from tests.support import EXAMPLE, EXAMPLE_LAMPS, picture_of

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


@pytest.fixture
def sheet(folder):
    """Of two puzzles from list.txt, with so many rows of the lower one in the picture."""
    puzzles = akari_lens.new(size=(8, 8), count=3, seed=1)
    Path("list.txt").write_text("\n\n".join(map(str, puzzles)))

    def cut(rows):
        page = Image.new("RGB", (720, round(720 + 72 * (1 + rows))))
        page.paste(picture_of(puzzles[0]))
        page.paste(picture_of(puzzles[2]), (0, 720))
        return page

    return cut


@pytest.mark.parametrize("rows", [3, 3.6, 4.2])
def test_a_known_puzzle_that_is_cut_off_is_named_with_its_page(akari, sheet, rows):
    sheet(9).save("scan.tif", save_all=True, append_images=[sheet(rows)])
    run = akari("check", "scan.tif", "--known", "list.txt", "--csv", "class.csv", "--no-image")
    assert (run.code, run.err) == (
        1,
        "akari: scan.tif: page 2: puzzle 3 is cut off, and was left out; show all of it.\n",
    )
    table = [line.split(",") for line in Path("class.csv").read_text().splitlines()]
    assert [(row[2], row[4], row[-1]) for row in table] == [
        ("known", "verdict", "page"),
        ("1", "not started", "1"),
        ("3", "not started", "1"),
        ("1", "not started", "2"),
        ("3", "cut off", "2"),
    ]
    assert run.out.endswith("4 boards: 3 not started, 1 cut off.\n")


def test_a_photo_of_only_a_part_names_its_puzzle(akari, sheet):
    page = sheet(4.2)
    page.crop((0, 720, *page.size)).save("part.png")
    run = akari("check", "part.png", "--known", "list.txt")
    assert run.code == 3 and "puzzle 3 is cut off" in run.err


def test_a_part_of_some_other_puzzle_is_not_named_as_a_known_one(akari, sheet):
    sheet(4.2).save("sheet.png")
    Path("list.txt").write_text("\n\n".join(map(str, akari_lens.new(size=(8, 8), count=2, seed=1))))
    run = akari("check", "sheet.png", "--known", "list.txt", "--no-image")
    assert run.code == 1 and "puzzle 2" not in run.err + run.out
    assert "-      -       -     left out" in akari("check", "sheet.png", "sheet.png", "--known", "list.txt").out
    assert akari("solve", "sheet.png", "--known", "list.txt", "--no-image").code == 0


def test_a_puzzle_that_is_marked_by_the_part_in_sight_says_so(akari, sheet):
    sheet(6.2).save("sheet.png")
    run = akari("check", "sheet.png", "--known", "list.txt", "--no-image", "--json")
    assert [board["known"] for board in run.boards] == [1, 3]
    assert run.err == "akari: sheet.png: puzzle 3 is cut off, so any marks on the rest of it were not seen.\n"


def test_a_blurred_page_of_a_scan_is_named_and_the_back_of_a_sheet_is_not(akari, sheet):
    blurred = sheet(9).filter(ImageFilter.GaussianBlur(40))
    sheet(9).save("scan.tif", save_all=True, append_images=[blurred.point(lambda grey: 230 + grey // 10), blurred])
    run = akari("check", "scan.tif", "--known", "list.txt", "--no-image")
    assert run.code == 1 and run.err.count("\n") == 1 and "page 3: the picture is too blurred" in run.err
    assert "- (page 3)  -       -     left out" in run.out
