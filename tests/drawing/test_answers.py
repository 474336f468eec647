import numpy as np
import pytest
from PIL import Image, ImageOps

import akari_lens
from akari_lens.commands.solve import Solve
from akari_lens.driver import run
from akari_lens.inputs import Input
from solver import Board
from tests.support import EXAMPLE, EXAMPLE_LAMPS, SAMPLES, picture_of
from vision.drawing.figures import STYLES
from vision.options import Options

LARGE = Board(("#" * 13,) * 12 + ("#" * 12 + ".",))


def solved(picture, style):
    return run(Input("picture", picture, "PNG"), Solve(style=style), Options())


def in_grey(picture, answer, cell):
    """The middle of a cell, as a black-and-white printer gets it."""
    (x, y), reach = answer.found.lattice.centres[cell], 0.44 * answer.found.lattice.pitch
    return np.asarray(picture.convert("L").crop((x - reach, y - reach, x + reach, y + reach)).resize((40, 40)), float)


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("sample", ["book.jpg", "wood.jpg", "dark.png", "played.png"])
def test_every_lamp_stands_out_in_grey_and_no_other_cell_is_touched(sample, style):
    before = Image.open(SAMPLES / sample).convert("RGB")
    report = solved(before, style)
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
    report = solved(picture_of(EXAMPLE.changed({theirs: "*"})), style)
    one, other = (in_grey(report.image(), report.boards[0], cell) for cell in (theirs, ours))
    assert (abs(one - other) > 80).mean() > 0.04


def test_the_plain_style_adds_no_colour():
    grey = ImageOps.grayscale(picture_of(EXAMPLE.changed({(0, 1): "*"}))).convert("RGB")
    report = solved(grey, "plain")
    assert report.boards[0].mistakes and not np.ptp(np.asarray(report.image()), axis=-1).any()


@pytest.mark.parametrize(("board", "is_numbered"), [(EXAMPLE, False), (LARGE, True)])
def test_only_a_large_answer_has_coordinates(board, is_numbered):
    margin = np.asarray(akari_lens.solve(board).image().convert("L"))[:60]
    assert (margin.min() < 100) == is_numbered
