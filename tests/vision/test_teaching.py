"""A confirmed screenshot teaches its tiles, and a legend names them in other pictures of that app alone."""

from dataclasses import replace
from random import Random

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw, ImageFont

from solver import Board, solve
from solver.making import unique_puzzle
from tests.support import AMBIGUOUS, AMBIGUOUS_CELL, ROOT, SAMPLES, truth, with_cell_hidden
from tests.vision.readings import cells_of
from vision.cells.teaching import taught_by
from vision.drawing.clean import clean_board
from vision.errors import UnreadableError
from vision.files.page import Page
from vision.grids.grid import grid_exactly_on
from vision.grids.lattice import Lattice
from vision.grids.pyramid import Pyramid
from vision.legend import TILE_BYTES, TILE_VALUES, App, Legend, Tile
from vision.options import Options
from vision.pipeline import read_page
from vision.trust import advice

SWAPPED = str.maketrans("12", "21")
OTHER = unique_puzzle(Random(5), 8, 8)


def in_the_odd_app(board, scale=0.6):
    """It draws a 1 as a 2 and a 2 as a 1, so the reader is sure and wrong."""
    pixels = clean_board(replace(board, rows=tuple(row.translate(SWAPPED) for row in board.rows)))[0]
    return cv2.resize(pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)


def read(pixels, **options):
    (found,) = read_page(Page(np.ascontiguousarray(pixels)), Options(**options)).boards
    return found


@pytest.fixture(scope="module")
def legend():
    tiles = {cells_of(AMBIGUOUS, value)[0]: value for value in "12"}
    found = read(in_the_odd_app(AMBIGUOUS), tiles=tiles, legend=Legend())
    assert (found.status, found.board) == ("solved", AMBIGUOUS)
    return Legend.from_text(Legend().with_app(found.taught).to_text())


@pytest.mark.parametrize("scale", [0.4, 0.6, 1])
def test_another_puzzle_of_that_app_is_read_at_any_size_played_or_not(legend, scale):
    assert {"1", "2", "3"} <= set("".join(OTHER.rows)) and "3" not in "".join(AMBIGUOUS.rows)
    for board in (OTHER, OTHER.changed(dict.fromkeys(solve(OTHER).lamps[:4], "*"))):
        found = read(in_the_odd_app(board, scale), legend=legend)
        assert (found.status, found.board, found.doubtful, found.taught) == ("solved", board, [], None)


def with_small_digits(board, scale):
    """Each is on a dark key in a white cell, as an emoji is."""
    pixels, lattice = clean_board(Board(tuple("." * board.width for _ in board.rows)))
    picture = Image.fromarray(pixels)
    pen, half = ImageDraw.Draw(picture), 0.27 * lattice.pitch
    for cell in set(np.ndindex(lattice.shape)) - set(board.open_cells()):
        x, y = lattice.centres[cell]
        pen.rectangle((x - half, y - half, x + half, y + half), (90, 90, 90))
        pen.text((x, y), board[cell].strip("#"), "silver", ImageFont.load_default(0.3 * lattice.pitch), "mm")
    return cv2.resize(np.asarray(picture), None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)


def test_small_digits_on_a_bold_ground_are_different_tiles():
    told = {cell: AMBIGUOUS[cell] for cell in np.ndindex(10, 10)}
    found = read(with_small_digits(AMBIGUOUS, 1), size=(10, 10), settings=told, legend=Legend())
    assert {tile.value for tile in found.taught.tiles} == set(".#012")
    found = read(with_small_digits(OTHER, 0.8), legend=Legend().with_app(found.taught))
    assert (found.status, found.board) == ("solved", OTHER)


@pytest.mark.parametrize("name", ["book.jpg", "tatham.png", "dark.png", "played.png"])
def test_it_harms_no_other_app_or_page(legend, name):
    assert [read(cv2.imread(str(SAMPLES / name)), legend=legend).board] == truth(name)


def test_a_second_board_adds_to_its_app(legend):
    (app,) = legend.with_app(read(in_the_odd_app(OTHER), legend=legend, accept=True).taught).apps
    assert {tile.value for tile in app.tiles} == set(".#0123")


def test_neither_a_photo_nor_a_covered_cell_teaches():
    assert read(cv2.imread(str(SAMPLES / "book.jpg")), legend=Legend(), accept=True).taught is None
    covered = np.array(with_cell_hidden(AMBIGUOUS, AMBIGUOUS_CELL))[..., ::-1]
    taught = read(covered, legend=Legend(), settings={AMBIGUOUS_CELL: "1"}).taught
    assert read(covered, legend=Legend((taught,))).status == "uncertain"


@given(st.lists(st.tuples(st.sampled_from(TILE_VALUES), st.integers(0, 255)), max_size=4), st.text())
def test_a_legend_survives_as_text(tiles, key):
    whole = Legend((App(key, tuple(Tile(value, bytes([level]) * TILE_BYTES) for value, level in tiles)),))
    assert Legend.from_text(whole.to_text().encode()) == whole


def test_a_legend_of_version_1_opens():
    stored = Legend.from_text((ROOT / "tests/data/version-1.legend").read_bytes())
    assert read(in_the_odd_app(OTHER), legend=stored).board == Board(OTHER.rows)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (b"\x89PNG", "no legend"),
        ("[1]", "no legend"),
        (
            '{"format": "akari-legend", "version": 1, "apps": [{"key": "", "tiles": [{"value": "#", "pixels": ""}]}]}',
            "no",
        ),
        ('{"format": "akari-legend", "version": 2}', "later release"),
    ],
)
def test_a_file_that_is_no_legend_is_refused(text, cause):
    with pytest.raises(UnreadableError, match=cause):
        Legend.from_text(text)


def test_a_blank_cover_is_not_taken_for_the_apps_floor(legend):
    pixels = in_the_odd_app(AMBIGUOUS, 1)
    x, y = clean_board(AMBIGUOUS)[1].centres[5, 3].astype(int)
    pixels[y - 45 : y + 45, x - 45 : x + 45] = pixels[0, 0]
    assert read(pixels, legend=legend).confidence[5][3] < 0.99


def test_a_larger_board_cropped_to_the_size_that_taught_is_not_blamed():
    taught = Legend((read(clean_board(OTHER)[0], legend=Legend(), accept=True).taught,))
    pixels, lattice = clean_board(AMBIGUOUS)
    right, bottom = (lattice.nodes[OTHER.height, OTHER.width] + 0.1 * lattice.pitch).astype(int)
    result = read_page(Page(pixels[:bottom, :right].copy()), Options(legend=taught))
    assert [found.status for found in result.boards] + result.objections in (["uncertain"], [advice.CUT_OFF])


def test_a_screenshot_teaches_although_a_corner_of_its_lattice_has_strayed():
    pixels, lattice = clean_board(OTHER)
    bent = lattice.nodes.copy()
    bent[-1, -1] += 0.25 * lattice.pitch
    true, strayed = (
        taught_by(grid_exactly_on(Pyramid(pixels), each), each, OTHER, set(), Legend())
        for each in (lattice, Lattice(bent))
    )
    assert strayed == true and {tile.value for tile in true.tiles} == set("".join(OTHER.rows))
