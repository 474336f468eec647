from pathlib import Path

import pytest

from solver import Board, BoardError
from solver.formats import HOLDS_MARKS, parse_board
from tests.support import AMBIGUOUS, AMBIGUOUS_CELL, EXAMPLE, picture_of, with_cell_hidden

PLAYED = "*+.0\n.1..\n..#.\n...."


@pytest.mark.parametrize("form", sorted(HOLDS_MARKS))
def test_marks_are_carried_only_when_asked(akari, form):
    run = akari("read", "-", "--format", form, "--marks", stdin=PLAYED)
    assert (parse_board(run.out), run.err) == (Board.parse(PLAYED), "")
    assert parse_board(akari("read", "-", "--format", form, stdin=PLAYED).out) == EXAMPLE


def test_a_form_that_cannot_hold_marks_says_so(akari):
    run = akari("read", "-", "--format", "tatham", "--marks", stdin=PLAYED)
    assert (run.code, run.out) == (0, "4x4:c0a1dBe\n") and "tatham format cannot hold marks" in run.err


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings(akari, encoding):
    text = "Rätsel für heute\n" + str(EXAMPLE).replace(".", "·")
    assert akari("read", "-", stdin=text.encode(encoding)).out == f"{EXAMPLE}\n"


def test_the_parsers_warning_reaches_the_user(akari):
    run = akari("solve", "https://puzz.link/p?akari/v:/4/4/i5bh.k", "--json")
    (warning,) = run.results[0]["warnings"]
    assert "variant" in warning and run.err == f"akari: {warning}\n"


@pytest.mark.parametrize("language", ["en", "uz"])
@pytest.mark.parametrize("row", ["{}-qator", "Qator {}"])
def test_a_table_in_uzbek_reads_as_an_english_one(akari, row, language):
    cells = ["chiroq | | | 0", " | 1 | |", " | | Blok |", " | | |"]
    rows = [f"| {row.format(number)} | {each} |" for number, each in enumerate(cells, 1)]
    text = "\n".join(["Qora devor", "| | 1-ustun | 2-ustun | 3-ustun | 4-ustun |", "|---|---|---|---|---|", *rows])
    run = akari("read", "-", "--marks", "--lang", language, stdin=text)
    assert (run.out, run.err) == ("*..0\n.1..\n..#.\n....\n", "")


def test_a_csv_in_windows_1251_is_named_as_such(akari):
    run = akari("read", "-", stdin=";;;0\n;1;;\n;;\N{CYRILLIC SMALL LETTER HA};\n;;;".encode("cp1251"))
    assert run.code == 4 and "row 3, column 3" in run.err and "Windows-1251" in run.err


@pytest.mark.parametrize("language", ["en", "uz"])
def test_saved_text_keeps_its_doubt_until_the_line_is_deleted(akari, language):
    with_cell_hidden(AMBIGUOUS, AMBIGUOUS_CELL).save("thumb.png")
    saved = akari("read", "thumb.png", "wood.jpg", "--lang", language).out
    Path("all.txt").write_text(saved, "utf-8")
    run = akari("solve", "all.txt", "--json")
    assert run.code == 1 and [board["status"] for board in run.boards] == ["uncertain", "solved"]
    assert list(AMBIGUOUS_CELL) in run.boards[0]["doubtful"]
    assert akari("read", "all.txt", "--lang", language).out == saved

    book = akari("book", "all.txt", "-o", "club.pdf")
    assert "1 board was left out" in book.out and "thumb.png" in book.err and "starts with ??" in book.err
    matched = akari("solve", "4x4:c0a1dBe", "--known", "all.txt", "--json")
    assert matched.boards[0]["known"] == 2 and "board 1 was not read surely" in matched.err

    checked = "\n".join(line for line in saved.split("\n") if not line.startswith("??"))
    for trusted in akari("solve", "all.txt", "--accept", "--json"), akari("solve", "-", "--json", stdin=checked):
        assert [board["status"] for board in trusted.boards] == ["solved", "solved"]


@pytest.mark.parametrize("form", ["puzzlink", "tatham", "pzprv3"])
def test_a_form_that_cannot_hold_a_doubt_is_printed_only_when_accepted(akari, form):
    doubted = f"?? Not sure of r1c4.\n{EXAMPLE}"
    run = akari("read", "-", "--format", form, stdin=doubted)
    assert (run.code, run.out) == (1, "") and "only with --accept" in run.err and "...0" in run.err
    assert parse_board(akari("read", "-", "--format", form, "--accept", stdin=doubted).out) == EXAMPLE
    with pytest.raises(BoardError, match="not read surely"):
        Board.parse(doubted)


def test_setting_each_doubtful_cell_settles_a_saved_doubt(akari):
    doubted = f"?? Not sure of r1c4, r2c2.\n{EXAMPLE}"
    (board,) = akari("solve", "-", "--json", "--set", "1,4=0", stdin=doubted).boards
    assert (board["status"], board["doubtful"]) == ("uncertain", [[1, 1]])
    assert akari("solve", "-", "--set", "1,4=0", "--set", "2,2=1", stdin=doubted).code == 0


def test_a_saved_mark_that_was_not_read_surely_is_not_blamed(akari):
    rows = "..*0\n.1..\n..#.\n...."
    assert akari("check", "-", "--json", stdin=rows).boards[0]["mistakes"]
    saved = akari("read", "-", "--marks", stdin=f"?* Not sure of r1c3\n{rows}").out
    (board,) = akari("check", "-", "--json", stdin=saved).boards
    assert (board["status"], board["mistakes"], board["doubtful_marks"]) == ("solved", [], [[0, 2]])


def test_each_saved_board_names_its_file_and_page(akari):
    picture_of(EXAMPLE).save("scan.tif", save_all=True, append_images=[picture_of(EXAMPLE)])
    titles = [line for line in akari("read", "scan.tif").out.split("\n") if line.startswith("Board")]
    assert titles == ["Board 1 of scan.tif, page 1", "Board 2 of scan.tif, page 2"]
