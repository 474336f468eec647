"""`check` writes each board's number and verdict beside it."""

import numpy as np
import pypdfium2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

import akari_lens
from tests.support import EXAMPLE, EXAMPLE_LAMPS, picture_of
from vision.drawing.figures import Notice
from vision.drawing.overlay import Drawing, overlay
from vision.drawing.raster import overlaid
from vision.drawing.sprites import BLUE, GREEN, RED
from vision.grids.lattice import Lattice

COMPLETE = EXAMPLE.changed(dict.fromkeys(EXAMPLE_LAMPS, "*"))
WRONG = EXAMPLE.changed({(2, 1): "*"})


@pytest.mark.parametrize(("board", "colour"), [(COMPLETE, GREEN), (WRONG, RED), (EXAMPLE, BLUE)])
def test_the_verdict_has_its_colour_and_lies_off_the_board(board, colour):
    pixels = np.array(akari_lens.check(picture_of(board)).image())
    pixels[72:360, 72:360] = 0
    assert pixels.shape[:2] == (432, 432) and (pixels == colour[::-1]).all(-1).sum() > 1500


@settings(max_examples=25)
@given(st.integers(0, 10**6), st.integers(0, 150))
def test_no_print_and_no_other_verdict_is_covered(seed, specks):
    rng, before = np.random.default_rng(seed), np.full((300, 500, 3), 230, np.uint8)
    before[rng.integers(0, 300, specks), rng.integers(0, 500, specks)] = 190  # pale, and one pixel each
    square = np.array([(0, 0), (160, 0), (160, 160), (0, 160)])
    lattices = [Lattice.from_corners(square + corner, 4, 4) for corner in np.array([(60, 70), (260, 70)])]
    made = overlay([Drawing(each, [], Notice("Board 1: complete", "1", "good")) for each in lattices], lambda: before)
    after = overlaid(before.copy(), made)
    changed = (after[:300] != before).any(-1)
    assert not changed[before[..., 0] == 190].any() and not changed[70:230, 60:220].any()
    assert sum(tag.notice.text != "1" for tag in made.tags) == 2
    covered = np.zeros(after.shape[:2], int)
    for tag in made.tags:
        covered[round(tag.top) : int(tag.top + tag.height), round(tag.left) : int(tag.left + tag.width)] += 1
        assert tag.top + tag.height <= len(after)
    assert covered.max() == 1


def test_a_picture_with_no_room_gains_a_strip_below():
    tight = picture_of(COMPLETE).crop((68, 68, 364, 364))
    pixels = np.asarray(akari_lens.check(tight).image())
    assert (pixels[:296] == np.asarray(tight)).all() and (pixels[296:] == GREEN[::-1]).all(-1).any()


@pytest.mark.parametrize("box", [(0, 0, 432, 432), (68, 68, 364, 364)])
def test_a_pdf_gets_them_as_text_on_the_page(akari, box):
    first, second = (picture_of(board).crop(box) for board in (COMPLETE, WRONG))
    first.save("done.pdf", save_all=True, append_images=[second], resolution=150)
    akari("check", "done.pdf", "--size", "4x4")
    pages = pypdfium2.PdfDocument("done.check.pdf")
    assert [page.get_textpage().get_text_bounded() for page in pages] == ["Board 1: complete", "Board 2: 1 mistake"]
    assert (np.asarray(pages[0].render(scale=2).to_pil().convert("RGB")) == GREEN[::-1]).all(-1).sum() > 1000


def test_the_verdict_is_in_the_chosen_language(akari):
    Image.open("wood.jpg").save("wood.pdf")
    akari("check", "wood.pdf", "--lang", "uz")
    assert pypdfium2.PdfDocument("wood.check.pdf")[0].get_textpage().get_text_bounded() == "1-maydon: boshlanmagan"
