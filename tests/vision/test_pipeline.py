from dataclasses import replace
from random import Random

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter, ImageOps

from akari_lens.driver import typed
from solver import Board, solve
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
from tools.generator import camera
from tools.generator.puzzles import part_played, unique_puzzle
from tools.generator.scene import DrawnGrid, Scene
from vision import solve_image
from vision.cells.reading import read_grid
from vision.drawing.clean import clean_board
from vision.files.page import Page
from vision.grids import find
from vision.grids.grid import CLEAR, grid_exactly_on
from vision.grids.lattice import Lattice
from vision.grids.pyramid import Pyramid
from vision.grids.second_look import looked_again
from vision.networks.features import Kind
from vision.options import Options
from vision.pipeline import advice_for, read_page
from vision.trust import advice, screening

PICTURES = sorted(path.name for path in SAMPLES.iterdir() if path.suffix in (".jpg", ".png") and path.stem.isalpha())
OUTSIDE, OTHER_GAME = np.eye(len(Kind))[[Kind.OUTSIDE, Kind.OTHER_GAME]]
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


@pytest.mark.parametrize("fault", camera.PAPER_FAULTS)
def test_simulated_photos_are_read_and_the_lamps_follow_the_paper(fault):
    pixels, lattice = clean_board(BOARD)
    photo = camera.photograph(Random(fault), Scene(pixels, [DrawnGrid(None, lattice.nodes)]), {fault})
    (found,), true = solve_image(photo.pixels), Lattice(photo.grids[0].nodes)
    assert (found.board, found.status) == (BOARD, "solved")
    assert (
        np.abs(np.subtract(found.lamp_pixels, [true.centres[lamp] for lamp in found.lamps])).max() < 0.15 * true.pitch
    )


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


def test_a_board_too_large_for_one_pass_of_the_networks():
    board = Board(tuple("#".join([row] * 5) for row in (*BOARD.rows, "#" * BOARD.width) * 6)[:-1])
    assert [found.board for found in solve_image(picture_of(board))] == [board]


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


def test_a_grid_with_no_clue_counts_only_with_one_solution():
    unique = typed(Board((".#.#", "#.#.", ".#.#", "#.#.")), 10)
    assert screening._objection(read(picture_of(EXAMPLE)).grids[0], unique, None) is None
    assert solve_image(picture_of(Board(("..#..", ".....", "#...#", ".....", "..#..")))) == []


def test_a_banner_drawn_as_a_finished_game_is_no_board():
    banner = unique_puzzle(Random(5), 5, 16)
    logo, board = picture_of(banner.changed(dict.fromkeys(solve(banner).lamps, "*"))).reduce(3), picture_of(EXAMPLE)
    page = Image.new("RGB", (board.width, board.height + logo.height), "white")
    page.paste(logo)
    page.paste(board, (0, logo.height))
    assert [found.board for found in solve_image(page)] == [EXAMPLE]
    assert [found.rows for found in solve_image(logo)] == [list(banner.rows)]


def test_a_board_cut_just_past_a_line_is_not_solved_though_the_rest_has_one_solution():
    picture = picture_of(Board(tuple(f"{row}.{row}" for row in BOARD.rows)))
    cut = picture.crop((0, 0, round((BOARD.width + 1.15) * picture.width / (2 * BOARD.width + 3)), picture.height))
    assert_is_known_to_be_cut(cut)


@pytest.mark.parametrize("top", range(56, 78, 2))
def test_a_frameless_board_that_has_lost_its_top_row_is_not_solved(top):
    picture = Image.open(SAMPLES / "tatham.png")  # the other six rows have one solution, and it is not the puzzle's
    assert_is_known_to_be_cut(picture.convert("RGB").crop((0, top, *picture.size)))


@pytest.mark.parametrize("fill", ["black", "white", "steelblue"])
def test_a_board_whose_top_row_is_mostly_under_a_bar_is_not_solved_without_it(fill):
    picture = Image.open(SAMPLES / "tatham.png").convert("RGB")
    ImageDraw.Draw(picture).rectangle((0, 0, picture.width, 55), fill)
    if [found.board for found in solve_image(picture)] != truth("tatham.png"):
        assert_is_known_to_be_cut(picture)


@pytest.mark.parametrize(("shown", "status"), [(0.25, "uncertain"), (0.45, "uncertain"), (None, "solved")])
def test_stubs_of_cells_put_the_size_in_doubt_where_the_network_misses_them(shown, status):
    board = unique_puzzle(Random(3), 7, 6)
    picture = picture_of(Board(tuple(row + row[0] for row in board.rows)) if shown else board)
    lattice = clean_board(board)[1]
    if shown:
        ImageDraw.Draw(picture).rectangle((lattice.corners[1][0] + shown * lattice.pitch, 0, *picture.size), "teal")
    grid = grid_exactly_on(Pyramid(np.ascontiguousarray(np.asarray(picture)[..., ::-1])), lattice)
    grid.kinds[..., Kind.CUT_OFF] = 0
    assert screening.decide(grid, read_grid(grid, "builtin", False), 10, False).found.status == status


@pytest.mark.parametrize("fill", ["black", "dimgrey", "whitesmoke"])
def test_a_notice_over_a_clue_that_matters_is_not_read_as_cells(fill):
    picture, (x, y) = picture_of(AMBIGUOUS), clean_board(AMBIGUOUS)[1].centres[AMBIGUOUS_CELL]
    ImageDraw.Draw(picture).rounded_rectangle((x - 170, y - 42, x + 60, y + 48), 40, fill)
    assert [found.status for found in solve_image(picture)] == ["uncertain"]


def test_a_board_cropped_tight_on_one_side_is_whole():
    picture = picture_of(BOARD)
    assert [found.status for found in solve_image(picture.crop((0, 70, picture.width, picture.height)))] == ["solved"]


def test_a_board_showing_through_from_the_other_side_is_left_out():
    picture = picture_of(BOARD)
    page = Image.new("RGB", (2 * picture.width, picture.height), "white")
    page.paste(picture)
    page.paste(Image.blend(ImageOps.mirror(picture), Image.new("RGB", picture.size, "white"), 0.8), (picture.width, 0))
    assert [found.board for found in solve_image(page)] == [BOARD]


def test_an_unclear_grid_far_fainter_than_another_game_is_left_out():
    (strong,) = read(picture_of(BOARD)).grids
    (faint,) = read(Image.blend(picture_of(BOARD), Image.new("RGB", picture_of(BOARD).size, "white"), 0.75)).grids
    other_game = replace(strong, kinds=np.where(strong.inside[..., None] > 0.5, OTHER_GAME, OUTSIDE))
    unclear = replace(faint, kinds=0.9 * faint.kinds + 0.1 * OUTSIDE)
    several = typed(AMBIGUOUS.changed({AMBIGUOUS_CELL: "#"}), 10)
    kept = [
        len(screening.reported([screening.Verdict(grid, several, None)], [other_game, grid]))
        for grid in (faint, unclear)
    ]
    assert kept == [1, 0]


def test_a_clear_part_of_a_board_yields_to_the_clearer_whole():
    (whole,) = read(picture_of(BOARD)).grids
    rows, columns = whole.box
    kinds = 0.99 * whole.kinds + 0.01 * OUTSIDE
    kinds[rows.start + 3 :] = OUTSIDE
    part = replace(whole, kinds=kinds, box=(slice(rows.start, rows.start + 3), columns))
    assert part.clarity > CLEAR
    assert find.suppress_overlaps([part], whole) == find.suppress_overlaps([whole], part) == [whole]


@pytest.mark.parametrize(("columns", "rivals"), [(9, [(8, 8)]), (10, [])])
def test_a_slightly_doubtful_line_is_questioned_where_the_rest_is_square(columns, rivals):
    (seen,) = read(picture_of(BOARD)).grids
    rows, first = seen.box[0], seen.box[1].start
    kinds = seen.kinds.copy()
    kinds[:, first + columns :] = OUTSIDE
    kinds[rows, first] = 0.992 * kinds[rows, first] + 0.008 * OUTSIDE
    grid = replace(seen, kinds=kinds, box=(rows, slice(first, first + columns)))
    assert [grid.inside[box].shape for box, _ in grid.rival_boxes()] == rivals


def test_a_second_look_mends_a_lattice_that_strayed():
    pixels, true = clean_board(BOARD)
    strayed = true.nodes.copy()
    strayed[-3:, :3, 1] -= np.outer((10, 25, 45), (1, 0.7, 0.3))
    again = looked_again(Pyramid(pixels), grid_exactly_on(Pyramid(pixels), Lattice(strayed)))
    assert np.abs(again.board_lattice.nodes - true.nodes).max() < 0.1 * true.pitch


@pytest.mark.parametrize("bar", ["####", "1234"])
def test_a_bar_of_buttons_or_numbers_is_no_row_of_the_board(bar):
    assert [found.board for found in solve_image(picture_of(Board((bar, *EXAMPLE.rows))))] == [EXAMPLE]


def test_a_bar_between_two_boards_parts_them_but_a_row_of_clues_stays():
    joined = Board((*EXAMPLE.rows, "####", *EXAMPLE.rows))
    assert [found.board for found in solve_image(picture_of(joined))] == [EXAMPLE, EXAMPLE]
    clued = Board((*EXAMPLE.rows, "#1#0"))
    assert [found.board for found in solve_image(picture_of(clued))] == [clued]
