import io
import os
import shlex
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pikepdf
import pypdfium2
import pytest
from PIL import Image, ImageGrab

from akari_lens.asking.inputs import Input
from akari_lens.commands.solve import Solve
from akari_lens.driver import typed
from akari_lens.report import Report
from akari_lens.terminal.doubts import Retry, about_reading
from solver import solve
from tests.support import (
    AMBIGUOUS,
    AMBIGUOUS_CELL,
    EXAMPLE,
    EXAMPLE_LAMPS,
    ROOT,
    as_cells,
    parse_boards,
    picture_of,
    truth,
    with_cell_hidden,
)
from tools.running import AKARI
from vision import solve_image
from vision.drawing.clean import clean_board
from vision.files import pdf
from vision.grids.grid import Sides
from vision.options import Options
from vision.trust.found import Question


def test_json_has_the_promised_shape(akari):
    run = akari("solve", "wood.jpg", "--json")
    (result,), (board,) = run.results, run.boards
    assert (run.code, result["input"], result["output"], result["error"]) == (0, "wood.jpg", "wood.solved.jpg", None)
    assert (board["rows"], board["status"], as_cells(board["lamps"])) == (list(EXAMPLE.rows), "solved", EXAMPLE_LAMPS)
    # Cells are 96 pixels. A sixteenth of one keeps an outline on the frame, and a lamp's disc has 4 pixels to spare.
    assert np.allclose(board["corners"], [(96, 192), (480, 192), (480, 576), (96, 576)], atol=6)
    assert np.allclose(board["lamp_pixels"][0], (144, 240), atol=4)
    assert (board["player"], board["doubtful"], board["corrections"]) == ({"lamps": [], "crosses": []}, [], [])


def test_piped_text_is_plain(akari):
    assert akari("solve", "wood.jpg").out == "wood.jpg: 4x4, solved\n*..0\n.1*.\n..#*\n.*..\nPicture: wood.solved.jpg\n"


@pytest.mark.parametrize(("no_color", "is_coloured"), [("", True), ("1", False)])
def test_colour_on_a_terminal(akari, monkeypatch, no_color, is_coloured):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("NO_COLOR", no_color)
    monkeypatch.setenv("TERM", "xterm")
    assert ("\x1b[" in akari("solve", "4x4:c0a1dBe").out) == is_coloured


def test_the_overlay_leaves_clues_and_surroundings_alone(akari):
    picture_of(EXAMPLE).save("clean.png")
    akari("solve", "clean.png")
    changed = (np.asarray(Image.open("clean.png")) != np.asarray(Image.open("clean.solved.png"))).any(-1)
    assert changed[90:130, 90:130].mean() > 0.99 and not changed[160:200, 160:200].any()  # a glint may be white
    changed[60:372, 60:372] = False
    assert not changed.any()
    assert sorted(solve_image("clean.solved.png")[0].board.lamps) == EXAMPLE_LAMPS


def test_the_answer_is_upright_and_has_no_gps(akari):
    exif = Image.Exif()
    exif[0x112], exif[0x8825] = 6, {1: "N", 2: (41.0, 18.0, 0.0)}
    Image.open("wood.jpg").rotate(90, expand=True).save("phone.jpg", exif=exif)
    akari("solve", "phone.jpg")
    assert (Image.open("phone.solved.jpg").size, dict(Image.open("phone.solved.jpg").getexif())) == ((576, 672), {})


@pytest.mark.parametrize("suffix", ["png", "jpeg", "webp", "tif", "bmp", "gif", "pdf"])
def test_the_extension_picks_the_format(akari, suffix):
    assert akari("solve", "dark.png", "-o", f"out/answer.{suffix}").code == 0
    assert solve_image(f"out/answer.{suffix}")[0].rows == list(truth("dark.png")[0].rows)


def test_nothing_of_the_users_is_replaced(akari, folder):
    before = (folder / "wood.jpg").read_bytes()
    os.link("wood.jpg", "alias.jpg")
    assert [akari("solve", "wood.jpg", "-o", name).code for name in ("./wood.jpg", "alias.jpg")] == [2, 2]
    (folder / "wood.solved.jpg").write_text("mine")
    assert [akari("solve", "wood.jpg", "--json").results[0]["output"] for _ in range(2)] == ["wood-2.solved.jpg"] * 2
    assert ((folder / "wood.jpg").read_bytes(), (folder / "wood.solved.jpg").read_text()) == (before, "mine")


def test_an_answer_to_another_input_is_not_replaced(akari, folder):
    def output(*arguments, **given):
        return akari("solve", *arguments, "--json", **given).results[0]["output"]

    Image.open("wood.jpg").save("dark.webp")
    assert [output(name) for name in ("dark.png", "dark.webp") * 2] == ["dark.solved.png", "dark-2.solved.png"] * 2
    piped = [output("-", stdin=(folder / name).read_bytes()) for name in ("wood.jpg", "book.jpg", "wood.jpg")]
    assert piped == ["stdin.solved.jpg", "stdin-2.solved.jpg", "stdin.solved.jpg"]


def test_a_file_named_with_o_is_kept_aside(akari, folder):
    before = (folder / "book.jpg").read_bytes()
    assert "is now book.old.jpg" in akari("solve", "-o", "book.jpg", "wood.jpg").err
    assert akari("solve", "-o", "book.jpg", "wood.jpg").err == ""
    assert (folder / "book.old.jpg").read_bytes() == before
    with open("wood.jpg", "rb") as source:
        assert subprocess.run([*AKARI, "solve", "-", "-o", "wood.jpg"], stdin=source).returncode == 2


def test_a_board_cut_off_beside_whole_ones_is_mentioned(akari):
    page = Image.new("RGB", (1700, 900), "white")
    page.paste(picture_of(AMBIGUOUS))
    page.paste(picture_of(AMBIGUOUS), (1100, 0))
    page.save("spread.png")
    run = akari("solve", "spread.png", "--json")
    assert len(run.boards) == 1 and run.results[0]["warnings"] == [
        "spread.png: another grid is cut off, and was left out."
    ]


def test_size_is_for_the_chosen_board_alone(akari):
    assert akari("read", "page.jpg", "--board", 4, "--size", "7x7").out == f"{truth('page.jpg')[3]}\n"


def test_text_draws_only_when_asked(akari, folder):
    (folder / "board.jpg").write_text(str(EXAMPLE), "utf-16")
    assert akari("solve", "board.jpg", "--json").results[0]["output"] is None
    akari("solve", "board.jpg", "-o", "drawn.png")
    assert sorted(solve_image("drawn.png")[0].board.lamps) == EXAMPLE_LAMPS


def test_standard_input_and_the_clipboard(akari, folder, monkeypatch):
    assert (
        akari("solve", "-", "--json", stdin=(folder / "wood.jpg").read_bytes()).results[0]["output"]
        == "stdin.solved.jpg"
    )
    for content in (Image.open("wood.jpg"), ["wood.jpg"]):
        monkeypatch.setattr(ImageGrab, "grabclipboard", lambda content=content: content)
        assert akari("read", "--clipboard").out == f"{EXAMPLE}\n"
    monkeypatch.setattr(ImageGrab, "grabclipboard", lambda: None)
    assert "holds no picture" in akari("read", "--clipboard").err


@pytest.mark.parametrize("form", ["text", "puzzlink", "tatham"])
def test_what_read_prints_solve_reads(akari, form):
    printed = akari("read", "page.jpg", "--format", form).out
    assert parse_boards(printed) == truth("page.jpg")
    assert akari("solve", "-", stdin=printed).code == 0


def test_read_gives_nothing_away(akari):
    assert "*" not in akari("read", "played.png").out
    assert akari("read", "played.png", "--json").boards[0]["lamps"] == []
    assert parse_boards(akari("read", "played.png", "--marks").out) == truth("played.png")


def test_the_printed_command_mends_an_uncertain_board(akari):
    with_cell_hidden(AMBIGUOUS, AMBIGUOUS_CELL).save("my thumb.png")
    run = akari("solve", "my thumb.png")
    command = shlex.split(run.out.splitlines()[-2])
    assert (run.code, command[:-1], command[-1][:4]) == (1, ["akari", "solve", "my thumb.png", "--set"], "1,8=")
    (board,) = akari(*command[1:-1], "1,8=1", "--json").boards
    assert (board["status"], as_cells(board["lamps"])) == ("solved", solve(AMBIGUOUS).lamps)


def test_the_printed_command_keeps_the_other_options(akari):
    with_cell_hidden(AMBIGUOUS, AMBIGUOUS_CELL).save("thumb.png")
    words = ["-o", "my hint.png", "--steps", "3", "--ocr", "builtin", "--lang", "uz"]
    (line,) = (line for line in akari("hint", "thumb.png", *words).out.splitlines() if line.startswith("  akari"))
    assert shlex.split(line)[:-1] == ["akari", "hint", "thumb.png", *words, "--set"]


def test_the_printed_command_keeps_a_lamp_in_a_doubtful_cell():
    doubts = {"doubtful": [(0, 0)], "questions": [Question((0, 0), [], ["*", "#"])]}
    found = replace(typed(EXAMPLE.changed({(0, 0): "*"}), 10), status="uncertain", **doubts)
    report = Report(Input("page.jpg", b"", "JPEG"), [Solve().answer(found, 10)])
    assert about_reading(report, report.boards[0], Retry("solve", Options(), []))[-1].endswith('--set "1,1=*"')


def test_only_size_or_corners_settles_a_doubtful_size(akari, monkeypatch):
    monkeypatch.setattr(
        "vision.grids.grid.Grid.sides", Sides(-0.7, 1)
    )  # whether this cut is plain or only likely is no matter
    picture = Image.open("tatham.png")
    picture.crop((0, 76, *picture.size)).save("cut.png")
    for options, expected in (([], True), (["--set", "1,1=."], True), (["--size", "6x7"], False)):
        (board,) = akari("solve", "cut.png", "--json", *options).boards
        assert (board["status"], board["doubtful_size"]) == ("uncertain" if expected else "solved", expected)


def test_board_and_set(akari):
    third = truth("page.jpg")[2]
    assert akari("read", "page.jpg", "--board", 3, "--set", "1,1=X").out == f"{third.changed({(0, 0): '#'})}\n"
    for wrong in (["--board", 5], ["--set", "1,1=#"], ["--board", 1, "--set", "8,1=#"], ["--set", "1,1=9"]):
        assert akari("read", "page.jpg", *wrong).code == 2


def test_corners_and_size(akari):
    whole, upper = "480,576,96,192,96,576,480,192", "96,192,480,192,480,480,96,480"
    assert akari("read", "wood.jpg", "--corners", whole).out == f"{EXAMPLE}\n"
    for size in ([], ["--size", "3x4"]):
        assert akari("read", "wood.jpg", "--corners", upper, *size).out.startswith("??")  # it is plainly a part
        assert akari("read", "wood.jpg", "--corners", upper, *size, "--accept").out.split() == list(EXAMPLE.rows[:3])
    assert len(akari("read", "dark.png", "--size", "8x7").out.split()) == 8
    assert [akari("read", "wood.jpg", "--corners", bad).code for bad in ("1,2,3", "0,0,1,1,2,2,3,3")] == [2, 2]


def test_a_miscounted_grid_is_obeyed_with_a_warning(akari):
    assert akari("read", "book.jpg", "--size", "10x10").err == ""
    assert "looks 10x10" in akari("read", "book.jpg", "--size", "9x9", "--json").results[0]["warnings"][0]
    assert "looks 4x4" in akari("read", "wood.jpg", "--corners", "96,192,480,192,480,480,96,480").err
    assert "looks 4x4" in akari("read", "wood.jpg", "--size", "2x2").err


@pytest.mark.parametrize("degrees", [0, 90])
def test_size_counts_rows_the_way_up_that_the_digits_are(akari, degrees):
    Image.open("book.jpg").rotate(degrees, expand=True).save("turned.png")
    rows = akari("read", "turned.png", "--size", "10x9").out.split()
    assert (len(rows), len(rows[0])) == (10, 9)


def test_a_faulty_puzzle_in_a_picture_comes_with_a_way_to_mend_the_reading(akari):
    assert "--set ROW,COL=VALUE" in akari("solve", "book.jpg", "--set", "1,8=3").out
    assert "--set" not in akari("solve", "2x2:4c").out


def test_a_chosen_board_is_named_in_the_heading(akari):
    assert akari("solve", "page.jpg", "--board", 1).out.startswith("page.jpg, board 1:")


def test_a_debug_folder_that_cannot_be_made_is_blamed_on_its_own_option(akari):
    assert "give --debug another folder" in akari("solve", "wood.jpg", "--debug", "book.jpg").err


def test_debug_pictures(akari, folder):
    akari("solve", "wood.jpg", "--debug", "stages")
    assert sorted(path.stem for path in (folder / "stages").iterdir()) == [
        *("1-loaded", "2-centres", "3-grids", "4-cells-1", "5-reading-1")
    ]


@pytest.mark.parametrize("rotation", [0, 90])
def test_a_pdf_keeps_its_pages_and_gains_lamps(akari, rotation):
    pages = [Image.open("wood.jpg"), Image.new("RGB", (300, 300), "white"), Image.open("dark.png")]
    pages[0].save(data := io.BytesIO(), "PDF", save_all=True, append_images=pages[1:], resolution=150)
    original = pypdfium2.PdfDocument(data.getvalue())
    original[2].set_rotation(rotation)
    original[2].set_cropbox(10, 12, 235, 300)
    original.save("book.pdf")
    assert [board["page"] for board in akari("solve", "book.pdf", "--json").boards] == [1, 3]
    assert [sorted(found.board.lamps) for found in solve_image("book.solved.pdf")] == [
        solve(board).lamps for board in (EXAMPLE, *truth("dark.png"))
    ]
    answer = pypdfium2.PdfDocument("book.solved.pdf")
    first_images = [bytes(next(each[0].get_objects()).get_data()) for each in (original, answer)]
    assert len(answer) == 3 and first_images[0] == first_images[1]
    assert akari("solve", "book.pdf", "-o", "one.png").code == 2
    assert akari("solve", "book.pdf", "-o", "one.png", "--board", 2).code == 0


def test_lamps_are_in_place_on_a_restricted_pdf_whose_page_leaves_its_scale_on(akari):
    Image.open("wood.jpg").save(data := io.BytesIO(), "PDF")
    with pikepdf.open(data) as document:
        document.pages[0].contents_add(b"0.5 0 0 0.5 0 0 cm q")
        document.save("book.pdf", encryption=pikepdf.Encryption(owner="publisher"))
    assert akari("solve", "book.pdf").code == 0
    assert sorted(solve_image("book.solved.pdf")[0].board.lamps) == EXAMPLE_LAMPS
    with pikepdf.open("book.solved.pdf") as answer:
        assert answer.is_encrypted


def test_a_long_pdf_is_opened_afresh_and_loses_no_page(akari, monkeypatch):
    monkeypatch.setattr(pdf, "MOST_KEPT", 1)
    Image.open("wood.jpg").save("book.pdf", save_all=True, append_images=[Image.open("wood.jpg")] * 2)
    assert [board["page"] for board in akari("solve", "book.pdf", "--json").boards] == [1, 2, 3]
    assert [sorted(found.board.lamps) for found in solve_image("book.solved.pdf")] == [EXAMPLE_LAMPS] * 3


def test_a_tiff_keeps_its_pages(akari):
    Image.open("wood.jpg").save("scan.tiff", save_all=True, append_images=[Image.open("dark.png")])
    assert akari("solve", "scan.tiff", "--json").results[0]["output"] == "scan.solved.tif"
    assert [(found.page, sorted(found.board.lamps) == found.lamps) for found in solve_image("scan.solved.tif")] == [
        (1, True),
        (2, True),
    ]


@pytest.mark.parametrize(("text", "code"), [("4x4:c0a1dBe", 0), ("2x2:d", 1), ("2x2:4c", 1), ("2x2:zz", 4)])
def test_exit_codes(akari, text, code):
    assert akari("solve", text).code == code


@pytest.mark.parametrize("arguments", [["--help"], ["solve", "4x4:c0a1dBe"], ["hint", "4x4:c0a1dBe"]])
def test_help_and_text_import_no_imaging_library(arguments):
    code = "import cli, sys; assert cli.run() == 0; print(*sys.modules)"
    printed = subprocess.check_output([sys.executable, "-c", code, *arguments], cwd=ROOT, text=True)
    modules = set(printed.splitlines()[-1].split())
    assert "click" in modules and not modules & {"cv2", "PIL", "numpy", "fastapi"}


def test_corners_round_part_of_a_board_get_no_command_that_would_only_ask_again(akari):
    pixels, lattice = clean_board(AMBIGUOUS)
    Image.fromarray(pixels).save("whole.png")
    corners = ",".join(f"{at:.0f}" for at in lattice.part(slice(0, 6), slice(0, 6)).corners.ravel())
    run = akari("solve", "whole.png", "--no-image", "--corners", corners, "--size", "6x6")
    assert "uncertain" in run.out and "goes on past these corners" in run.out and "--accept" not in run.out
