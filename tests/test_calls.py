"""`import akari_lens`."""

import io
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import akari_lens
from akari_lens.asking.options import OPTIONS, parsed
from solver import Board
from tests.support import EXAMPLE, EXAMPLE_LAMPS, ROOT, parse_boards, truth


@pytest.mark.parametrize(
    ("command", "keywords", "flags"),
    [
        ("solve", {"difficulty": True, "set": {(2, 7): "."}}, "--difficulty --set 3,8=."),
        ("read", {"format": "tatham", "ocr": "builtin", "board": 1}, "--format tatham --ocr builtin --board 1"),
        ("read", {"marks": True, "size": (8, 8)}, "--marks --size 8x8"),
        ("hint", {"all": True, "set": ["3,8=."], "lang": "uz"}, "--all --set 3,8=. --lang uz"),
        ("check", {"timeout": 5}, "--timeout 5"),
    ],
)
def test_the_json_is_the_commands_and_nothing_is_written_or_printed(akari, folder, capsys, command, keywords, flags):
    before = set(folder.iterdir())
    data = getattr(akari_lens, command)("played.png", **keywords).to_json()
    assert (set(folder.iterdir()), tuple(capsys.readouterr())) == (before, ("", ""))
    assert data == akari(command, "played.png", "--json", "--no-image", *flags.split()).results[0]


def test_every_kind_of_source(folder):
    picture = Image.open("wood.jpg")
    pictures = ("wood.jpg", Path("wood.jpg"), Path("wood.jpg").read_bytes(), picture, np.asarray(picture)[..., ::-1])
    for source in (*pictures, "4x4:c0a1dBe", str(EXAMPLE), str(EXAMPLE).encode(), EXAMPLE):
        report = akari_lens.solve(source)
        assert [(board.rows, board.lamps) for board in report.boards] == [(list(EXAMPLE.rows), EXAMPLE_LAMPS)]
        assert sorted(akari_lens.read(report.image()).boards[0].board.lamps) == EXAMPLE_LAMPS


def test_only_solve_gives_the_lamps_away(folder):
    hints, checked = akari_lens.hint("wood.jpg", steps=2).boards[0], akari_lens.check("played.png").boards[0]
    assert ([step.rule for step in hints.steps], hints.lamps, hints.dark) == ([1, 4], [], 13)
    assert ([mistake.cell for mistake in checked.mistakes], checked.lamps, checked.complete) == ([(2, 7)], [], False)


def test_read_draws_no_lamp(folder):
    assert akari_lens.read(akari_lens.read("wood.jpg", board="1").image()).boards[0].board == EXAMPLE


def test_corners_as_pairs(folder):
    report = akari_lens.read("wood.jpg", corners=np.array([(96, 192), (480, 192), (480, 480), (96, 480)], float))
    assert report.boards[0].rows == list(EXAMPLE.rows[:3]) and "looks 4x4" in report.warnings[0]


def test_drawing_changes_neither_the_callers_array_nor_the_report(folder):
    array = np.ascontiguousarray(np.asarray(Image.open("wood.jpg"))[..., ::-1])
    before, report = array.copy(), akari_lens.solve(array)
    assert report.image().tobytes() == report.image().tobytes() and np.array_equal(array, before)


def test_the_picture_of_each_page(folder):
    Image.open("wood.jpg").save("book.pdf", save_all=True, append_images=[Image.open("dark.png")])
    report = akari_lens.solve("book.pdf")
    drawn = [akari_lens.read(report.image(page)).boards[0].board.rows for page in (None, 2)]
    assert drawn == [EXAMPLE.rows, truth("dark.png")[0].rows]


def test_save_loses_nothing(folder):
    report, mine = akari_lens.solve("wood.jpg"), Path("book.jpg").read_bytes()
    with pytest.raises(akari_lens.AkariError, match="would replace the input"):
        report.save("wood.jpg")
    assert Image.open(report.save("book.jpg")).size == (576, 672) and Path("book.old.jpg").read_bytes() == mine


@pytest.mark.parametrize(
    ("source", "keywords", "code"),
    [
        ("missing.jpg", {}, "unreadable"),
        (Image.new("RGB", (99, 99)), {}, "no-board"),
        (".", {}, "usage"),
        (["wood.jpg"], {}, "usage"),
        ("wood.jpg", {"set": {(-1, 0): "1"}}, "usage"),
        *(("wood.jpg", {name: value}, "usage") for name, value in [("size", "big"), ("lang", "xx"), ("board", 0)]),
        *(("wood.jpg", {name: value}, "usage") for name, value in [("set", {(9, 9): "#"}), ("timeout", -1)]),
    ],
)
def test_errors(folder, source, keywords, code):
    with pytest.raises(akari_lens.AkariError) as raised:
        akari_lens.solve(source, **keywords)
    assert raised.value.code == code


def test_importing_changes_no_warning_filter():
    code = """import warnings
before = list(warnings.filters)
import akari_lens, cli, vision.files.pictures
assert warnings.filters == before"""
    subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=True)


def test_from_pixels_to_json_needs_no_thread_subprocess_or_pillow():
    code = """import sys, threading, cv2
sys.modules.update(PIL=None, subprocess=None, multiprocessing=None)
threading.Thread.start = None
import akari_lens
for call in (akari_lens.solve, akari_lens.read, akari_lens.hint, akari_lens.check):
    print(call(cv2.imread("samples/played.png"), ocr="builtin").to_json()["boards"][0]["status"])"""
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split() == ["solved"] * 4


def test_an_open_file_is_a_source_and_a_notebook_shows_the_report(folder):
    with open("wood.jpg", "rb") as file:
        report = akari_lens.solve(file)
    assert report.boards[0].lamps == EXAMPLE_LAMPS
    assert Image.open(io.BytesIO(report._repr_png_())).tobytes() == report.image().tobytes()


def test_a_board_whose_first_row_looks_like_a_number_is_taken_whole():
    assert akari_lens.read(board := Board(("1001", "....", "...."))).boards[0].board == board


def test_new_and_the_version_are_the_commands(akari):
    boards = akari_lens.new(size=(5, 6), difficulty="medium", symmetry="mirror", count=2, seed=1)
    typed = "new --size 5x6 --difficulty medium --symmetry mirror --count 2 --seed 1"
    assert boards == parse_boards(akari(*typed.split()).out)
    assert akari("--version").out == f"akari, version {akari_lens.__version__}\n"
    with pytest.warns(UserWarning, match="puzzle 25 repeats"):
        akari_lens.new(size="4x4", symmetry="quarter", count=30, seed=1)


@pytest.mark.parametrize(
    "keywords", [{"size": (2, 2)}, {"difficulty": "x"}, {"symmetry": "x"}, {"count": 0}, {"seed": []}]
)
def test_what_new_cannot_make(keywords):
    with pytest.raises(akari_lens.AkariError) as raised:
        akari_lens.new(**keywords)
    assert raised.value.code == "usage"


def test_a_book_is_the_commands_and_warns_of_what_it_leaves_out(akari):
    akari("book", "4x4:c0a1dBe", "-o", "theirs.pdf", "--key", "their-key.pdf", "--title", "Club")
    with pytest.warns(UserWarning, match="2x2:d: board 1 is left out"):
        path = akari_lens.book([EXAMPLE, "2x2:d"], "club.pdf", key="key.pdf", title="Club")
    assert path.read_bytes() == Path("theirs.pdf").read_bytes()
    assert Path("key.pdf").read_bytes() == Path("their-key.pdf").read_bytes()
    for sources in ([], "missing.png"):
        with pytest.raises(akari_lens.AkariError):
            akari_lens.book(sources, "none.pdf")
    assert not Path("none.pdf").exists()


def test_a_books_title_may_be_a_number_but_its_output_must_be_a_path(folder):
    numbered = akari_lens.book(EXAMPLE, "a.pdf", title=2026)
    assert numbered.read_bytes() == akari_lens.book(EXAMPLE, "b.pdf", title="2026").read_bytes()
    for places in ({"output": io.BytesIO()}, {"output": "c.pdf", "key": io.BytesIO()}):
        with pytest.raises(akari_lens.AkariError, match="a BytesIO is no place to write to"):
            akari_lens.book(EXAMPLE, **places)


@pytest.mark.parametrize("other", [{"all": True}, {"next_lamp": True}, {"steps": 2}])
def test_hint_refuses_what_the_command_refuses(other):
    with pytest.raises(akari_lens.AkariError, match="contradict") as raised:
        akari_lens.hint(EXAMPLE, crux=True, **other)
    assert raised.value.code == "usage"


@pytest.mark.parametrize(
    ("name", "forms", "meant"),
    [
        ("size", ["7x8", (7, 8), ["7", "8"], np.array([7, 8])], (7, 8)),
        ("corners", ["0,1,2,3,4,5,6,7", range(8), np.arange(8.0).reshape(4, 2)], tuple(range(8))),
        ("timeout", ["2", 2, np.float32(2)], 2),
        ("board", ["2", 2, np.int64(2)], 2),
        ("set", ["1,2=3", ["1,2=3"], {(0, 1): "3"}, {(np.int64(0), 1): 3}], [((0, 1), "3")]),
    ],
)
def test_each_form_of_a_keyword_means_the_same(name, forms, meant):
    assert [parsed(OPTIONS["solve"], {name: form})[name] for form in forms] == [meant] * len(forms)


@pytest.mark.parametrize(
    ("name", "forms"),
    [
        ("size", [7, (7,), (7.5, 8), (0, 8), (7, 8, 9)]),
        ("corners", [5, range(7), [float("nan")] * 8, [None] * 8]),
        ("timeout", [0, "soon", None, True, float("inf")]),
        ("board", [1.5, True, -1]),
        ("set", [5, "1,2=7", {(0, 1): "12"}, {("a", "b"): "1"}, {0: "1"}]),
    ],
)
def test_a_value_that_means_nothing_is_a_usage_error(name, forms):
    for form in forms:
        with pytest.raises(akari_lens.AkariError) as raised:
            akari_lens.solve(EXAMPLE, **{name: form})
        assert raised.value.code == "usage"


def test_a_boards_rows_are_a_source(folder):
    rows = akari_lens.read("wood.jpg").boards[0].rows
    assert akari_lens.solve(rows).boards[0].lamps == akari_lens.solve(EXAMPLE.rows).boards[0].lamps == EXAMPLE_LAMPS
    assert akari_lens.check("wood.jpg", known=rows).boards[0].known == 1
    assert akari_lens.check("wood.jpg", known=[["1.", "#."], rows]).boards[0].known == 2
    assert akari_lens.solve(["..", ".."]).boards[0].status == "multiple"
    with pytest.raises(akari_lens.AkariError, match="a list is no source"):
        akari_lens.solve(["wood.jpg", "book.jpg"])


@pytest.mark.parametrize(("format", "written"), [(None, "JPEG"), ("png", "PNG"), (".WEBP", "WEBP")])
def test_a_report_is_saved_into_an_open_file(folder, format, written):
    akari_lens.solve("wood.jpg").save(file := io.BytesIO(), format)
    assert Image.open(file).format == written
    assert sorted(akari_lens.read(file).boards[0].board.lamps) == EXAMPLE_LAMPS


def test_an_open_files_name_picks_the_format(folder):
    report = akari_lens.solve(EXAMPLE)
    with open("answer.pdf", "wb") as file:
        report.save(file)
    assert Path("answer.pdf").read_bytes().startswith(b"%PDF")
    for place, format in ((file, None), (io.StringIO(), None), (io.BytesIO(), "xyz")):
        with pytest.raises(akari_lens.AkariError):
            report.save(place, format)


def test_the_answers_classes_are_exported():
    calls = {"solve": "Solution", "read": "Puzzle", "hint": "Hints", "check": "Checked"}
    for call, name in calls.items():
        (answer,) = getattr(akari_lens, call)(EXAMPLE).boards
        assert type(answer) is getattr(akari_lens, name) and isinstance(answer.board, akari_lens.Board)


def test_the_package_runs_as_the_command_beside_a_cli_py_of_the_users(folder):
    Path("cli.py").write_text("raise SystemExit('the wrong one')")
    command = [sys.executable, "-m", "akari_lens", "read", "4x4:c0a1dBe"]
    ran = subprocess.run(command, capture_output=True, text=True)
    assert (ran.returncode, ran.stdout.split()) == (0, list(EXAMPLE.rows))


@pytest.mark.parametrize("empty", [None, False, ""])
def test_an_empty_value_leaves_an_option_out(folder, empty):
    before = set(folder.iterdir())
    report = akari_lens.solve("wood.jpg", debug=empty, legend=empty, set=empty, size=empty, accept=True)
    assert (report.boards[0].lamps, set(folder.iterdir())) == (EXAMPLE_LAMPS, before)


def test_a_format_that_a_path_would_overrule_is_refused(folder):
    with pytest.raises(akari_lens.AkariError, match="extension"):
        akari_lens.solve(EXAMPLE).save("answer.png", "jpg")
