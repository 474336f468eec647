"""Naming tiles, keeping them in a legend, and being asked about them, in the terminal and from Python."""

import io
import os
import shlex
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import akari_lens
import cli
from akari_lens.asking.inputs import Input
from akari_lens.commands.solve import Solve
from akari_lens.driver import typed
from akari_lens.report import Report
from akari_lens.terminal.doubts import Retry, about_reading
from akari_lens.terminal.quoting import command_line
from akari_lens.terminal.thumbnails import thumbnails
from tests.support import AMBIGUOUS, AMBIGUOUS_CELL, EXAMPLE, needs_posix, picture_of, with_cell_hidden
from tests.vision.readings import cells_of
from tests.vision.test_teaching import OTHER, in_the_odd_app
from vision import pipeline
from vision.drawing.clean import clean_board
from vision.drawing.figures import Coordinates, Symbols
from vision.legend import Legend
from vision.options import Options
from vision.trust.found import Question

TILES = {cells_of(AMBIGUOUS, value)[0]: value for value in "12"}
TILE_WORDS = [word for (r, c), value in TILES.items() for word in ("--tile", f"{r + 1},{c + 1}={value}")]
SOLVED = ("solved", list(AMBIGUOUS.rows))


@pytest.fixture(autouse=True)
def pictures(folder):
    cv2.imwrite("first.png", in_the_odd_app(AMBIGUOUS))
    cv2.imwrite("next.png", in_the_odd_app(OTHER, 0.5))
    with_cell_hidden(AMBIGUOUS, AMBIGUOUS_CELL).save("thumb.png")


def verdicts(run):
    return [(board["status"], board["rows"]) for board in run.boards]


def test_an_app_is_taught_once(akari):
    assert "added to the legend my/app.legend" in akari(
        "solve", "first.png", *TILE_WORDS, "--legend", "my/app.legend"
    ).out.replace("\\", "/")
    stored = Path("my/app.legend").read_bytes()
    assert verdicts(akari("solve", "next.png", "--json", "--legend", "my/app.legend")) == [("solved", list(OTHER.rows))]
    assert Path("my/app.legend").read_bytes() == stored
    assert akari("read", "next.png", "--accept", "--legend", "my/app.legend").out == f"{OTHER}\n"
    assert os.listdir("my") == ["app.legend"] and Path("my/app.legend").read_bytes() != stored


def test_python_teaches_too():
    (board,) = akari_lens.solve("first.png", tile=TILES, legend="app.legend").boards
    assert (board.status, board.rows) == SOLVED
    assert sorted(cell for tile in board.tiles for cell in tile.cells) == list(np.ndindex(10, 10))
    assert all(AMBIGUOUS[cell] == tile.value for tile in board.tiles for cell in tile.cells)
    assert akari_lens.read("next.png", legend=Path("app.legend")).boards[0].text == str(OTHER)


def test_python_tells_of_a_misspelt_legend():
    assert not akari_lens.solve("first.png", tile=TILES, legend="app.legend").warnings
    assert not akari_lens.solve("next.png", legend="app.legend").warnings
    assert "there is no legend ap.legend" in akari_lens.solve("first.png", legend="ap.legend").warnings[0]


def test_a_batch_adds_to_one_app(akari):
    picture_of(AMBIGUOUS).save("a.png")
    picture_of(OTHER).save("b.png")
    assert akari("solve", "a.png", "b.png", "--accept", "--jobs", 2, "--legend", "app.legend").code == 0
    (app,) = Legend.from_text(Path("app.legend").read_text()).apps
    assert {tile.value for tile in app.tiles} == set("".join(AMBIGUOUS.rows + OTHER.rows))


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["book.jpg", "--accept"], "not a photo"),
        (["first.png", "--set", "1,1=4"], "no known solution"),
        (["thumb.png"], "there is no legend app.legend yet"),
        (["4x4:c0a1dBe", "--accept"], ""),
    ],
)
def test_what_teaches_nothing_makes_no_file(akari, arguments, said):
    run = akari("solve", *arguments, "--legend", "app.legend")
    assert said in run.err and bool(said) == bool(run.err) and not Path("app.legend").exists()


@pytest.mark.parametrize("name", ["wood.jpg", "first.png", "."])
def test_a_file_that_is_no_legend_is_left_alone(akari, folder, name):
    before = {path: path.read_bytes() for path in folder.iterdir()}
    run = akari("solve", "first.png", *TILE_WORDS, "--legend", name)
    assert (run.code, run.out) == (4, "") and run.err.startswith(f"akari: {name}: it is no")
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_nor_is_one_replaced_that_came_meanwhile(akari):
    run = akari("solve", "first.png", *TILE_WORDS, "--legend", "answer.png", "-o", "answer.png")
    assert run.code == 4 and Image.open("answer.png").format == "PNG"


def test_tiles_are_for_one_picture(akari):
    for inputs in (["4x4:c0a1dBe"], ["first.png", "next.png"]):
        run = akari("solve", *inputs, "--tile", "1,1=#")
        assert run.code == 2 and "--tile" in run.err


# Without --ask


def uncertain(**doubts):
    return Solve().answer(replace(typed(EXAMPLE, 10), status="uncertain", **doubts), 10)


def test_questions_are_numbered_alike_in_words_in_the_command_and_in_the_picture():
    questions = [Question((1, 1), [], ["1", "2"]), Question((2, 2), [(3, 3)], ["#", "."])]
    answer = uncertain(doubtful=[(1, 1), (2, 2), (3, 3)], questions=questions, doubtful_size=True)
    report = Report(Input("-shot(1).png", b"", "PNG"), [answer])
    size, first, second, *_, command = about_reading(report, answer, Retry("solve", Options(tiles={(0, 3): "0"}), []))
    assert "size" in size and first.startswith("1. Not sure of row 2") and second.startswith("2. Not sure of row 3")
    assert command == '  akari solve "./-shot(1).png" --size 4x4 --tile "1,4=0" --set "2,2=1" --tile "3,3=#"'
    badges = [each for each in answer.figures() if isinstance(each, Symbols) and each.sprite.startswith("question")]
    assert [(each.sprite, each.cells) for each in badges] == [
        ("question 1", [(1, 1)]),
        ("question 2", [(2, 2), (3, 3)]),
    ]
    assert answer.figures().count(Coordinates()) == 1


@pytest.mark.parametrize("style", ["glow", "plain"])
def test_a_question_leaves_its_cell_in_sight(akari, style):
    akari("solve", "thumb.png", "--style", style)
    lattice = clean_board(AMBIGUOUS)[1]
    changed = (np.asarray(Image.open("thumb.png")) != np.asarray(Image.open("thumb.solved.png"))).any(-1)
    (x, y), (left, top) = lattice.centres[AMBIGUOUS_CELL].astype(int), lattice.nodes[AMBIGUOUS_CELL].astype(int)
    assert not changed[y - 8 : y + 8, x - 8 : x + 8].any() and changed[top - 8 : top, left - 8 : left].all()


AWKWARD = ["shot(1).png", "o'yin.png", "o‘yin.png", "1,4=#", "1,4=*", "$HOME", "a b!.png", "@a", "a;b&c", "~", "“a”"]
AWKWARD += ["o'yin $5.png", "C:\\my pictures\\a.png", "\\\\server\\a.png", "o\u2019yin `a`!.png", "10x10", "1e3", "007"]


@needs_posix
@pytest.mark.parametrize("shell", ["bash", *["pwsh"] * bool(shutil.which("pwsh"))])
def test_a_shell_takes_the_words_as_they_were_meant(shell):
    words = [word for word in AWKWARD if (shell, word) != ("pwsh", "~")]  # which it expands even in quotes
    printed = subprocess.check_output([shell, "-c", command_line(["printf", "%s\\n", *words])], text=True)
    assert printed.splitlines() == words


@given(st.text("a'\"‘ \\,#(!", max_size=6))
def test_any_name_survives_quoting(name):
    assert shlex.split(command_line([f"a{name}"])) == [f"a{name}"]


# With --ask


@pytest.fixture
def at_a_terminal(folder, monkeypatch, capsys):
    """Runs the command with these keys pressed. One that is an exception is raised."""

    def run(*arguments, keys, typed=""):
        left = list(keys)

        def key():
            if not isinstance(left[0], str):
                raise left.pop(0)
            return left.pop(0)

        monkeypatch.setattr("click.getchar", key)
        monkeypatch.setattr(sys, "argv", ["akari", *arguments, "--ask", "--lang", "en"])
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        for stream in (sys.stdin, sys.stderr):
            monkeypatch.setattr(stream, "isatty", lambda: True)
        monkeypatch.setattr(os, "environ", os.environ.copy())
        code = cli.run()
        assert not left
        return code, *capsys.readouterr()

    return run


def test_one_key_answers_a_question_and_teaches(at_a_terminal):
    code, out, err = at_a_terminal("read", "thumb.png", "--legend", "app.legend", keys=["?", "\x1b[A", "1"])
    assert (code, out) == (0, f"{AMBIGUOUS}\n") and "Not sure of row 1 column 8" in err
    assert len(Legend.from_text(Path("app.legend").read_text()).apps) == 1


def test_each_board_of_a_page_is_asked_about_and_drawn(at_a_terminal, akari):
    one = Image.open("thumb.png")
    page = Image.new("RGB", (2 * one.width + 100, one.height), "white")
    page.paste(one)
    page.paste(one, (one.width + 100, 0))
    page.save("two.png")
    code, out, _ = at_a_terminal("solve", "two.png", keys="1q")
    assert code == 1 and "board 1: 10x10, solved" in out and "board 2: 10x10, uncertain" in out
    assert "akari solve two.png --lang en --board 2 --set" in out and Path("two.solved.png").exists()


@pytest.mark.parametrize(("key", "code"), [(KeyboardInterrupt, 130), (EOFError, 1), (OSError, 1), ("\x1b", 1)])
def test_stopping_teaches_nothing(at_a_terminal, key, code):
    assert at_a_terminal("solve", "thumb.png", "--legend", "app.legend", keys=[key])[0] == code
    assert not Path("app.legend").exists() and Path("thumb.solved.png").exists() == (code == 1)


@pytest.mark.parametrize(("keys", "typed"), [("\r1", ""), ("n1", "ten\n10x10\n")])
def test_a_doubt_about_the_size_comes_first(at_a_terminal, monkeypatch, keys, typed):
    decided = pipeline._decided

    def doubting(grid, readings, options, **others):
        verdict = decided(grid, readings, options, **others)
        return replace(verdict, found=replace(verdict.found, doubtful_size=not options.size))

    monkeypatch.setattr(pipeline, "_decided", doubting)
    code, out, err = at_a_terminal("read", "thumb.png", keys=keys, typed=typed)
    assert (code, out) == (0, f"{AMBIGUOUS}\n") and err.index("10 rows by 10 columns") < err.index("row 1 column 8")


def test_with_no_terminal_the_questions_are_printed(akari):
    run = akari("solve", "thumb.png", "--ask")
    assert run.code == 1 and "--ask needs a terminal" in run.err and "akari solve thumb.png --set" in run.out
    assert akari("solve", "wood.jpg", "--ask").err == ""


def test_a_thumbnail_is_cut_from_the_picture(monkeypatch):
    pixels, lattice = clean_board(EXAMPLE)
    middle = thumbnails(pixels, lattice, [(2, 2), (2, 1)]).splitlines()[6]
    assert set(middle[6:18]) <= set("@%") and set(middle[32:44]) == {" "}
    monkeypatch.setattr("akari_lens.terminal.console.is_colourful", lambda stream: True)
    monkeypatch.setenv("COLORTERM", "truecolor")
    pixels[:] = (3, 2, 200)
    assert thumbnails(pixels, lattice, [(2, 2)]).count("\x1b[38;2;200;2;3m\x1b[48;2;200;2;3m▀") == 24 * 12
    monkeypatch.delenv("COLORTERM")
    assert thumbnails(pixels, lattice, [(2, 2)]).count("\x1b[38;5;160m") == 24 * 12


def test_a_board_with_several_solutions_says_that_it_must_be_accepted_to_teach(akari):
    run = akari("solve", "wood.jpg", "--set", "1,4=#", "--set", "2,2=#", "--legend", "app.legend")
    assert "several solutions; add --accept" in run.err and not Path("app.legend").exists()
