import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont, ImageOps

import akari_lens
from solver import Board
from tests.support import EXAMPLE, EXAMPLE_LAMPS, SAMPLES, picture_of, records
from vision.drawing.figures import Symbols

STYLES = ("glow", "plain")
LARGE = next(
    Board(tuple(each["rows"])) for each in records("tatham.jsonl") if len(each["rows"]) == len(each["rows"][0]) == 14
)


def in_grey(picture, answer, cell):
    """The middle of a cell, as a black-and-white printer gets it."""
    (x, y), reach = answer.found.lattice.centres[cell], 0.44 * answer.found.lattice.pitch
    return np.asarray(picture.convert("L").crop((x - reach, y - reach, x + reach, y + reach)).resize((40, 40)), float)


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("sample", ["book.jpg", "wood.jpg", "dark.png", "played.png"])
def test_every_lamp_stands_out_in_grey_and_no_other_cell_is_touched(sample, style):
    before = Image.open(SAMPLES / sample).convert("RGB")
    report = akari_lens.solve(before, style=style)
    (answer,), after = report.boards, report.image()
    assert answer.lamps
    for cell in set(answer.board.open_cells()) - {mistake.cell for mistake in answer.mistakes}:
        old, new = in_grey(before, answer, cell), in_grey(after, answer, cell)
        if cell in answer.lamps:
            assert (abs(new - old) > 40).mean() > 0.2 and np.ptp(new) > 170
        else:
            assert abs(new - old).mean() < 1


@pytest.mark.parametrize("style", STYLES)
def test_the_players_lamps_differ_from_ours_in_grey(style):
    theirs, ours = EXAMPLE_LAMPS[:2]
    report = akari_lens.solve(picture_of(EXAMPLE.changed({theirs: "*"})), style=style)
    one, other = (in_grey(report.image(), report.boards[0], cell) for cell in (theirs, ours))
    assert (abs(one - other) > 80).mean() > 0.04


@pytest.mark.parametrize("command", ["solve", "hint", "check"])
@pytest.mark.parametrize("marks", [{(0, 0): "*"}, {(0, 1): "*"}])
def test_the_plain_style_adds_no_colour(akari, command, marks):
    ImageOps.grayscale(picture_of(EXAMPLE.changed(marks))).save("grey.png")
    for style, has_colour in (("plain", False), ("glow", True)):
        akari(command, "grey.png", "--style", style, "-o", "answer.png")
        assert np.ptp(np.asarray(Image.open("answer.png")), axis=-1).any() == has_colour


def test_an_unknown_style_is_refused():
    with pytest.raises(akari_lens.AkariError, match="glow, plain"):
        akari_lens.solve(EXAMPLE, style="neon")


@pytest.mark.parametrize("text", ["**\n..", "1*.\n*..\n..."])
def test_a_lamp_that_is_only_in_another_solution_is_struck_out(text):
    (answer,) = akari_lens.solve(text).boards
    symbols = [figure for figure in answer.figures() if isinstance(figure, Symbols)]
    struck = {cell for figure in symbols if figure.sprite == "wrong" for cell in figure.cells}
    assert struck and struck == answer.board.lamps - set(answer.lamps)


def test_coordinates_keep_off_a_title():
    picture = picture_of(EXAMPLE)
    ImageDraw.Draw(picture).text((72, 20), "Puzzle of the day", "black", ImageFont.load_default(34))
    before, after = np.asarray(picture), np.asarray(akari_lens.hint(picture).image())
    assert (before[:62] == after[:62]).all() and after[370:].min() < 100


def test_coordinates_never_change_the_size_of_a_glowing_answer():
    tight = picture_of(LARGE).crop((62, 62, 1090, 1090))
    glow, plain = (akari_lens.solve(tight, style=style).image() for style in STYLES)
    assert glow.size == tight.size and plain.width > tight.width + 72


@pytest.mark.parametrize(("board", "is_numbered"), [(EXAMPLE, False), (LARGE, True)])
def test_only_a_large_answer_has_coordinates(board, is_numbered):
    margin = np.asarray(akari_lens.solve(board).image().convert("L"))[:60]
    assert (margin.min() < 100) == is_numbered
