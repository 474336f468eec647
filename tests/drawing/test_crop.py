"""`--crop`: just the board, flat and upright."""

import cv2
import numpy as np
import pytest
from PIL import Image

import akari_lens
from solver import Board
from tests.support import EXAMPLE, picture_of, truth
from vision.files.load import open_document

WIDE = Board(("...0.#", ".1....", "..#..2", "....#.", "3....."))
SPOILS = {
    "on its side": lambda picture: picture.rotate(90, expand=True),
    "upside down": lambda picture: picture.rotate(190, Image.Resampling.BICUBIC, expand=True, fillcolor="white"),
    "mirrored": lambda picture: picture.transpose(Image.Transpose.FLIP_LEFT_RIGHT),
    "at a slant": lambda picture: picture.transform(
        (700, 560), Image.Transform.PERSPECTIVE, (1, 0.1, -40, 0, 1.1, 0, 0, 0.0003), Image.Resampling.BICUBIC
    ),
}


def grey(picture):
    return cv2.resize(np.asarray(picture.convert("L")), (13, 11), interpolation=cv2.INTER_AREA).astype(float)


@pytest.mark.parametrize("spoil", SPOILS)
def test_the_board_is_flat_and_upright(spoil):
    picture = akari_lens.solve(SPOILS[spoil](picture_of(WIDE)), known=WIDE, crop=True).image()
    whole = akari_lens.solve(picture_of(WIDE), known=WIDE).image()
    assert picture.width / picture.height == pytest.approx(6.3 / 5.3, 0.01)
    assert np.abs(grey(picture) - grey(whole.crop((61, 61, 515, 443)))).max() < 80


@pytest.mark.parametrize("command", ["solve", "hint", "check"])
def test_each_command_crops(akari, command):
    output = akari(command, "wood.jpg", "--crop", "--json").results[0]["output"]
    cells = 6.2 if command == "hint" else 4.3  # a hint has its row and column numbers
    assert Image.open(output).width == pytest.approx(96 * cells, 0.05)
    assert getattr(akari_lens, command)("wood.jpg", crop=True).image().size == Image.open(output).size


def test_the_boards_of_a_page_share_one_picture(akari):
    akari("check", "page.jpg", "--crop", "-o", "all.png")
    assert [answer.rows for answer in akari_lens.read("all.png").boards] == [list(b.rows) for b in truth("page.jpg")]


@pytest.mark.parametrize("name", ["scan.pdf", "scan.tif"])
def test_a_document_gets_a_page_for_each_board(akari, name):
    two = Image.new("RGB", (1100, 520), "white")
    two.paste(picture_of(EXAMPLE))
    two.paste(picture_of(WIDE), (500, 0))
    two.save(name, save_all=True, append_images=[Image.new("RGB", (99, 99)), picture_of(EXAMPLE)], resolution=216)
    output = akari("solve", name, "--crop", "--json", "--accept", "--known", "4x4:c0a1dBe").results[0]["output"]
    with open_document(output) as document:
        shapes = [page.pixels.shape[1] / page.pixels.shape[0] for page in document.pages]
    assert shapes == pytest.approx([1, 6.3 / 5.3, 1], 0.01)


def test_a_typed_board_is_cropped_too():
    assert akari_lens.solve(EXAMPLE, crop=True).image().size == (310, 310)
