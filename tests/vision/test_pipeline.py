from dataclasses import replace
from random import Random

import cv2
import numpy as np
import pytest
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageOps

from solver import Board, solve
from solver.making import unique_puzzle
from tests.support import (
    AMBIGUOUS,
    AMBIGUOUS_CELL,
    EXAMPLE,
    SAMPLES,
    needs_tesseract,
    picture_of,
    sudoku,
    truth,
    with_cell_hidden,
)
from tools.generator.mishaps import camera
from tools.generator.puzzles import part_played
from tools.generator.scene import DrawnGrid, Scene
from vision import solve_image
from vision.drawing.clean import clean_board
from vision.files.page import Page
from vision.grids import find
from vision.grids.grid import CLEAR, grid_exactly_on
from vision.grids.lattice import Lattice
from vision.grids.pyramid import Pyramid
from vision.grids.second_pass import refined
from vision.networks.board import PIECE
from vision.networks.features import Region
from vision.options import Options
from vision.pipeline import advice_for, read_page
from vision.trust import advice

PICTURES = sorted(path.name for path in SAMPLES.iterdir() if path.suffix in (".jpg", ".png") and path.stem.isalpha())
BOARD = unique_puzzle(Random(3), 8, 11)


def read(picture):
    return read_page(Page(np.ascontiguousarray(np.asarray(picture)[..., ::-1])), Options("builtin"))


def assert_is_known_to_be_cut(picture):
    """The grid must be seen: either its size is doubted, or it is turned away as cut off."""
    result = read(picture)
    said = [(found.status, found.doubtful_size) for found in result.boards] or advice_for(result)
    assert said in ([("uncertain", True)], advice.CUT_OFF)


@pytest.mark.parametrize("ocr", ["builtin", "auto", pytest.param("tesseract", marks=needs_tesseract)])
@pytest.mark.parametrize("name", PICTURES)
def test_samples(name, ocr):
    found = solve_image(SAMPLES / name, ocr=ocr)
    assert [(each.board, each.status) for each in found] == [(board, "solved") for board in truth(name)]


GHOSTS = pytest.mark.xfail(reason="clues that show through, exactly on the cells, are doubted", strict=True)


@pytest.mark.parametrize(
    "fault", [pytest.param(fault, marks=[GHOSTS] * (fault == "thin-paper")) for fault in camera.PAPER_FAULTS]
)
def test_simulated_photos_are_read_and_the_lamps_follow_the_paper(fault):
    pixels, lattice = clean_board(BOARD)
    # A page's edge just one cell from the board can put its size in doubt, so this page has a book's margin.
    pixels = np.pad(pixels, [(72, 72), (72, 72), (0, 0)], "edge")
    photo = camera.photograph(Random(fault), Scene(pixels, [DrawnGrid(None, lattice.nodes + 72)]), {fault})
    (found,), true = solve_image(photo.pixels), Lattice(photo.grids[0].nodes)
    assert (found.board, found.status) == (BOARD, "solved")
    off_centre = np.subtract(found.lamp_pixels, [true.centres[lamp] for lamp in found.lamps])
    assert np.abs(off_centre).max() < 0.15 * true.pitch  # further, and a lamp's bulb would touch the cell's line


@pytest.mark.parametrize("degrees", [90, 180, 270])
def test_reading_order_follows_the_digits(degrees):
    turned = Image.open(SAMPLES / "page.jpg").rotate(degrees, expand=True)
    assert [found.board for found in solve_image(turned)] == truth("page.jpg")


def test_boards_that_nearly_touch():
    picture = picture_of(BOARD)
    page = Image.new("RGB", (2 * picture.width, picture.height), "white")
    page.paste(picture)
    page.paste(picture.crop((68, 0, picture.width, picture.height)), (picture.width - 50, 0))
    assert [found.board for found in solve_image(page)] == [BOARD, BOARD]


def test_no_margin_and_twelve_pixel_cells():
    picture = picture_of(BOARD)
    bare = picture.crop((70, 70, picture.width - 69, picture.height - 69))
    assert [found.board for found in solve_image(bare)] == [BOARD]
    assert [found.board for found in solve_image(picture.reduce(6))] == [BOARD]


@pytest.mark.parametrize("size", [(34, 38), (60, 60), (100, 100)])
def test_a_board_too_large_for_one_pass_of_the_networks(size):
    board = unique_puzzle(Random(1), *size)
    assert min(size) > PIECE
    assert [(found.board, found.status) for found in solve_image(picture_of(board))] == [(board, "solved")]


def test_marks_do_not_change_the_puzzle():
    played = part_played(Random(1), BOARD)
    assert played.lamps and played.crosses
    assert [found.board for found in solve_image(picture_of(played))] == [played]


def test_a_faulty_puzzle_is_reported_as_it_is():
    for value in "#3":
        board = AMBIGUOUS.changed({AMBIGUOUS_CELL: value})
        (found,) = solve_image(picture_of(board))
        assert (found.board, found.status, found.corrections) == (board, solve(board).status, [])
        assert found.status != "solved"


def test_a_hidden_clue_that_matters_is_not_guessed():
    (found,) = solve_image(with_cell_hidden(AMBIGUOUS, AMBIGUOUS_CELL))
    assert (found.status, found.doubtful) == ("uncertain", [AMBIGUOUS_CELL])


@pytest.mark.parametrize("lost", [0.6, 1.5, 2.3, 3.8])
def test_a_cut_off_board_is_not_solved_as_a_smaller_one(lost):
    picture = picture_of(BOARD)
    result = read(picture.crop((0, 0, picture.width - round(72 * (1 + lost)), picture.height)))
    assert (result.boards, advice_for(result)) == ([], advice.CUT_OFF)


def test_advice_fits_the_cause():
    assert advice_for(read(sudoku())) == advice.OTHER_GAME
    assert advice_for(read(picture_of(BOARD).reduce(13))) == advice.TOO_SMALL
    assert advice_for(read(picture_of(BOARD).filter(ImageFilter.GaussianBlur(30)))) == advice.TOO_BLURRED


def test_a_grid_with_no_clue_and_several_solutions_is_no_board():
    assert solve_image(picture_of(Board(("..#..", ".....", "#...#", ".....", "..#..")))) == []


def test_a_board_cut_just_past_a_line_is_not_solved_though_the_rest_has_one_solution():
    picture = picture_of(Board(tuple(f"{row}.{row}" for row in BOARD.rows)))
    cut = picture.crop((0, 0, round((BOARD.width + 1.15) * picture.width / (2 * BOARD.width + 3)), picture.height))
    assert_is_known_to_be_cut(cut)


@pytest.mark.parametrize("top", range(56, 78, 2))
def test_a_frameless_board_that_has_lost_its_top_row_is_not_solved(top):
    picture = Image.open(SAMPLES / "tatham.png")  # the other six rows have one solution, and it is not the puzzle's
    picture = picture.convert("RGB").crop((0, top, *picture.size))
    if [found.board for found in solve_image(picture)] != truth("tatham.png"):  # half a row may be enough
        assert_is_known_to_be_cut(picture)


@pytest.mark.parametrize("fill", ["black", "white", "steelblue"])
def test_a_board_whose_top_row_is_mostly_under_a_bar_is_not_solved_without_it(fill):
    picture = Image.open(SAMPLES / "tatham.png").convert("RGB")
    ImageDraw.Draw(picture).rectangle((0, 0, picture.width, 55), fill)
    if [found.board for found in solve_image(picture)] != truth("tatham.png"):
        assert_is_known_to_be_cut(picture)


@pytest.mark.parametrize("shown", [0.1, 0.25, 0.45])
def test_stubs_of_cells_past_a_side_put_the_size_in_doubt(shown):
    board = unique_puzzle(Random(3), 7, 6)
    picture, lattice = picture_of(Board(tuple(row + row[0] for row in board.rows))), clean_board(board)[1]
    ImageDraw.Draw(picture).rectangle((lattice.corners[1][0] + shown * lattice.pitch, 0, *picture.size), "teal")
    assert_is_known_to_be_cut(picture)


@pytest.mark.parametrize("fill", ["black", "dimgrey", "whitesmoke"])
def test_a_notice_over_a_clue_that_matters_is_not_read_as_cells(fill):
    picture, (x, y) = picture_of(AMBIGUOUS), clean_board(AMBIGUOUS)[1].centres[AMBIGUOUS_CELL]
    ImageDraw.Draw(picture).rounded_rectangle((x - 170, y - 42, x + 60, y + 48), 40, fill)
    assert [found.status for found in solve_image(picture)] == ["uncertain"]


@pytest.mark.parametrize("board", [AMBIGUOUS, BOARD])
def test_a_board_cropped_tight_on_one_side_is_whole(board):
    picture = picture_of(board)
    assert [found.status for found in solve_image(picture.crop((0, 70, picture.width, picture.height)))] == ["solved"]


def test_a_board_showing_through_from_the_other_side_is_left_out():
    picture = picture_of(BOARD)
    page = Image.new("RGB", (2 * picture.width, picture.height), "white")
    page.paste(picture)
    page.paste(Image.blend(ImageOps.mirror(picture), Image.new("RGB", picture.size, "white"), 0.8), (picture.width, 0))
    assert [found.board for found in solve_image(page)] == [BOARD]


def test_a_board_ends_at_its_frame_though_another_shows_through_in_step_with_it():
    picture = picture_of(AMBIGUOUS)
    front, back = (Image.new("RGB", (picture.width + 6 * 72, picture.height), "white") for _ in range(2))
    front.paste(picture)
    back.paste(ImageOps.mirror(picture), (6 * 72, 0))
    page = ImageChops.multiply(front, Image.blend(back, Image.new("RGB", back.size, "white"), 0.8))
    (found,) = solve_image(page)
    assert found.lattice.shape == (10, 10)
    assert found.board == AMBIGUOUS or found.status == "uncertain"


def test_a_fax_is_read_in_its_true_proportions_and_reported_in_its_own_pixels(tmp_path):
    picture_of(EXAMPLE).resize((432, 208)).save(tmp_path / "fax.tif", dpi=(204, 98))
    (found,) = solve_image(tmp_path / "fax.tif")
    assert found.board == EXAMPLE and np.allclose(found.lamp_pixels[0], (108, 52), atol=4)


def test_a_clear_part_of_a_board_yields_to_the_clearer_whole():
    (whole,) = read(picture_of(BOARD)).grids
    rows, columns = whole.box
    outputs = whole.outputs.copy()
    outputs[..., Region.OUTSIDE] = np.maximum(outputs[..., Region.OUTSIDE], outputs[..., Region.CELL] - 4.6)
    outputs[rows.start + 3 :, :, Region.OUTSIDE] = 99
    part = replace(whole, outputs=outputs, box=(slice(rows.start, rows.start + 3), columns))
    assert part.extent_score > CLEAR
    assert find.suppress_overlaps([part], whole) == find.suppress_overlaps([whole], part) == [whole]


def test_a_second_pass_mends_a_lattice_that_strayed():
    pixels, true = clean_board(BOARD)
    strayed = true.nodes.copy()
    strayed[-3:, :3, 1] -= np.outer((10, 25, 45), (1, 0.7, 0.3))
    again = refined(grid_exactly_on(Pyramid(pixels), Lattice(strayed)))
    # A lamp that is a tenth of a cell off still looks centred.
    assert np.abs(again.board_lattice.nodes - true.nodes).max() < 0.1 * true.pitch


@pytest.mark.parametrize("bar", ["####", "1234"])
def test_a_bar_of_buttons_or_numbers_is_never_trusted_as_a_row_of_the_board(bar):
    (found,) = solve_image(picture_of(Board((bar, *EXAMPLE.rows))))
    assert found.board == EXAMPLE or (found.status, found.doubtful_size) == ("uncertain", True)


def test_a_row_of_clues_stays():
    clued = Board((*EXAMPLE.rows, "#1#0"))
    assert [found.board for found in solve_image(picture_of(clued))] == [clued]


def test_a_square_corner_of_a_board_is_not_taken_for_the_whole():
    picture = Image.open(SAMPLES / "tatham.png").convert("RGB")
    (whole,) = solve_image(picture)
    assert_is_known_to_be_cut(picture.crop((0, 0, *np.rint(whole.lattice.nodes[6, 6]))))


def test_giving_its_true_size_does_not_change_how_a_plain_board_is_read():
    page = Page(cv2.imread(str(SAMPLES / "wood.jpg")))
    (plain,), (sized,) = (read_page(page, Options(size=size)).boards for size in (None, (4, 4)))
    assert (sized.status, sized.board) == ("solved", *truth("wood.jpg"))
    assert np.array_equal(sized.lattice.nodes, plain.lattice.nodes)
