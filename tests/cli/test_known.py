"""`--known`, and the table for a spreadsheet."""

import csv
from dataclasses import replace
from pathlib import Path
from unittest.mock import Mock

import pytest

import akari_lens
from akari_lens import known
from akari_lens.asking import inputs
from solver import Board
from solver.turns import turned
from tests.support import AMBIGUOUS, AMBIGUOUS_CELL, EXAMPLE, truth, with_cell_hidden
from vision import pipeline
from vision.options import Options
from vision.trust.advice import CUT_OFF

ID = "4x4:c0a1dBe"
PLAYED = Board(truth("played.png")[0].rows)


@pytest.fixture(autouse=True)
def nothing_kept(monkeypatch):
    monkeypatch.setattr(known, "_kept", {})


def loaded(*names):
    options, notes = known.knowing(Options(), map(inputs.from_argument, names), "en")
    return list(options.known), notes


def table(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


@pytest.mark.filterwarnings("ignore:.*is the same as")
@pytest.mark.parametrize("is_edited", [False, True])
def test_a_books_key_and_repeats_shift_no_number(folder, is_edited):
    path = akari_lens.book([EXAMPLE, EXAMPLE, PLAYED], "club.pdf")
    if is_edited:  # so that its pages have to be read
        path.write_bytes(path.read_bytes() + b"\n")
    assert loaded("club.pdf", "2x1:b") == ([EXAMPLE, EXAMPLE, PLAYED, Board(("..",))], [])


def test_text_and_our_own_books_are_neither_read_as_pictures_nor_solved(folder, monkeypatch):
    akari_lens.book(EXAMPLE, "club.pdf", key="key.pdf")
    Path("list.txt").write_text(f"{AMBIGUOUS}\n\n{EXAMPLE.changed({(0, 0): '*'})}")
    monkeypatch.setattr(known.driver, "run", Mock(side_effect=AssertionError))
    assert loaded("list.txt", "club.pdf", "key.pdf") == ([AMBIGUOUS, EXAMPLE, EXAMPLE, EXAMPLE], [])


@pytest.mark.parametrize("title", ["", "Board 7 of 120\n"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_long_list_is_read_board_by_board(folder, title, newline):
    boards = [EXAMPLE, EXAMPLE, PLAYED, Board(EXAMPLE.rows[:3]), PLAYED] * 24
    Path("list.txt").write_text("".join(f"{title}{board}\n\n" for board in boards), newline=newline)
    assert loaded("list.txt") == (boards, [])


def test_a_slip_in_a_long_list_is_named_by_its_line(akari):
    Path("list.txt").write_text(f"{EXAMPLE}\n\n" * 60 + "...0\n.1.\n..#.\n....")
    run = akari("solve", ID, "--known", "list.txt")
    assert run.code == 4 and "line 302" in run.err


def test_a_puzzle_that_is_not_read_surely_keeps_its_place_and_is_named(folder):
    with_cell_hidden(AMBIGUOUS, AMBIGUOUS_CELL).save("thumb.png")
    puzzles, (note,) = loaded("thumb.png", ID)
    assert puzzles == [known.UNREAD, EXAMPLE] and "thumb.png: board 1 was not read surely" in note


def test_known_puzzles_that_fail_stop_the_run(akari):
    run = akari("solve", ID, "--known", "missing.pdf")
    assert (run.code, run.out) == (4, "") and "known puzzles, missing.pdf: there is no such file" in run.err


@pytest.mark.parametrize("command", ["solve", "read", "hint", "check"])
def test_a_typed_board_is_known_in_any_turn_and_its_twin_is_not(akari, command):
    rows = EXAMPLE.rows
    text = "\n\n".join("\n".join(each) for each in (rows, turned(rows), turned(turned(rows))))
    run = akari(command, "-", "4x4:c0a2dBe", "--known", "2x2:d", "--known", ID, "--json", stdin=text)
    assert [board["known"] for board in run.boards] == [2, 2, 2, None]
    assert run.err == "akari: 4x4:c0a2dBe: board 1 is none of the known puzzles, and was read as it stands.\n"


def test_the_puzzle_as_it_stands_comes_before_a_turned_one():
    sideways = Board(turned(EXAMPLE.rows))
    assert akari_lens.solve(EXAMPLE, known=[sideways, EXAMPLE, EXAMPLE]).boards[0].known == 2
    assert akari_lens.solve(EXAMPLE, known=ID).boards[0].known == 1


def test_the_table_and_the_headings_give_the_puzzles_number(akari):
    Path("=1+1.txt").write_text(str(replace(EXAMPLE, lamps=frozenset({(0, 1)}))))
    Path("O‘ktam, 5.txt").write_text(str(PLAYED))
    run = akari(
        "check", "=1+1.txt", "O‘ktam, 5.txt", "lost.png", "--known", "2x2:d", "--known", ID, "--csv", "class.csv"
    )
    assert run.out.startswith("=1+1.txt, puzzle 2: 4x4, 1 mistake\n")
    assert "file           board  puzzle  size  verdict\n=1+1.txt       1      2       4x4   1 mistake\n" in run.out
    assert table("class.csv") == [
        ["file", "board", "known", "size", "verdict", "mistakes", "dark", "page"],
        ["'=1+1.txt", "1", "2", "4x4", "1 mistake", "1", "", ""],
        ["O‘ktam, 5.txt", "1", "", "8x8", "not started", "0", str(len(PLAYED.open_cells())), ""],
        ["lost.png", "", "", "", "not read", "", "", ""],
    ]


def test_the_table_replaces_nothing_of_the_users(akari):
    Path("class.csv").write_text("my marks")
    assert "is now class.old.csv" in akari("check", ID, "--csv", "class.csv", "--json").err
    assert akari("check", ID, "--csv", "class.csv").err == ""
    assert Path("class.csv").read_bytes().startswith(b"file,") and Path("class.old.csv").read_text() == "my marks"
    Path("board.csv").write_text(str(EXAMPLE))
    assert akari("check", "board.csv", "--csv", "board.csv").code == 2 and Path("board.csv").read_text() == str(EXAMPLE)


def test_the_command_that_settles_a_doubt_keeps_the_known_puzzles_and_not_the_table(akari):
    with_cell_hidden(AMBIGUOUS, AMBIGUOUS_CELL).save("thumb.png")
    run = akari("check", "thumb.png", "--known", ID, "--known", "2x2:d", "--csv", "class.csv")
    assert f"akari check thumb.png --known {ID} --known 2x2:d " in run.out and "--csv" not in run.out
    assert "could not be matched with a known puzzle" in run.err


def test_the_stamp_has_the_number_that_is_printed_over_the_puzzle():
    assert akari_lens.check(EXAMPLE, known=[PLAYED, EXAMPLE]).boards[0].stamp.text == "Puzzle 2: not started"


def test_a_gap_that_may_lie_within_a_board_stops_the_run_as_it_would_stop_solve(akari):
    (tall,) = akari_lens.new(size=(10, 7), seed=1)
    Path("list.txt").write_text(("\n".join([*tall.rows[:5], "", *tall.rows[5:]]) + "\n\n") * 24)
    for run in akari("solve", ID, "--known", "list.txt"), akari("solve", "list.txt"):
        assert run.code == 4 and "line 7: the gap above may lie within a board or part two" in run.err


def test_a_grid_that_is_left_out_warns_that_numbers_may_have_shifted(folder, monkeypatch):
    verdicts = pipeline._verdicts
    monkeypatch.setattr(pipeline, "_verdicts", lambda *given: (verdicts(*given)[0], [CUT_OFF]))
    puzzles, (left_out, shifted) = loaded("wood.jpg")
    assert puzzles == [EXAMPLE]
    assert "another grid is cut off" in left_out and "numbers may have shifted" in shifted


@pytest.mark.parametrize(("flag", "name"), [("--csv", "list.csv"), ("-o", "list.png")])
def test_no_output_may_replace_the_known_puzzles(akari, flag, name):
    Path(name).write_text(str(EXAMPLE))
    run = akari("check", ID, "--known", name, flag, name)
    assert run.code == 2 and f"{name} would replace the input" in run.err
    assert Path(name).read_text() == str(EXAMPLE)


def test_nor_may_a_python_call(folder):
    Path("list.pdf").write_text(str(EXAMPLE))
    with pytest.raises(akari_lens.AkariError, match="would replace the input"):
        akari_lens.solve(ID, known="list.pdf").save("list.pdf")
    with pytest.raises(akari_lens.AkariError, match="would replace the input"):
        akari_lens.book(ID, "list.pdf", known="list.pdf")


def test_a_folder_of_known_puzzles_in_python_and_a_workbook_in_it(akari):
    Path("set").mkdir()
    Path("set/2.txt").write_text(str(PLAYED))
    Path("set/10.txt").write_text(str(EXAMPLE))
    Path("set/more.xlsx").write_bytes(b"PK\x03\x04 and the rest")
    skipped = "more.xlsx: skipped: it is an office document"
    report = akari_lens.solve(ID, known="set")
    assert report.boards[0].known == 2 and skipped in report.warnings[0]
    assert skipped in akari("book", "set", "-o", "club.pdf").err


def test_known_puzzles_are_read_again_only_when_they_change(folder, monkeypatch):
    Path("list.txt").write_text(str(EXAMPLE))
    assert loaded("list.txt", "wood.jpg")[0] == [EXAMPLE] * 2
    monkeypatch.setattr(known.driver, "run", Mock(side_effect=AssertionError))
    monkeypatch.setattr(known, "parse", Mock(wraps=known.parse))
    assert loaded("list.txt", "wood.jpg")[0] == [EXAMPLE] * 2 and not known.parse.called
    Path("list.txt").write_text("...1\n.1..\n..#.\n....")
    assert loaded("list.txt")[0][0].rows[0] == "...1"
