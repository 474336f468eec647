"""Pictures that are mirrored, spoiled or odd: each is read rightly, or doubted in just the right place."""

from dataclasses import replace
from random import Random

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw, ImageFont, ImageOps

import akari_lens
from solver import solve
from solver.making import new_puzzle
from tests.support import AMBIGUOUS, SAMPLES, picture_of, truth
from tools.generator.held_out.accidents import HELD_OUT
from tools.generator.mishaps import accidents, camera, printing
from tools.generator.scene import DrawnGrid, Scene
from vision import solve_image
from vision.drawing.clean import INK, PAPER, clean_board
from vision.grids import find
from vision.grids.grid import grid_exactly_on
from vision.grids.heatmap import Heatmap
from vision.grids.pyramid import Pyramid
from vision.networks.features import RING, VIEWS, Region, upright, viewed

LAMPS = solve(AMBIGUOUS).lamps
PLAIN_BLOCK = (0, 9)


def with_sign(sign):
    picture, centre = picture_of(AMBIGUOUS), clean_board(AMBIGUOUS)[1].centres[PLAIN_BLOCK]
    ImageDraw.Draw(picture).text(tuple(centre), sign, PAPER, ImageFont.load_default(49), "mm", stroke_width=1)
    return picture


@pytest.mark.parametrize("view", range(VIEWS))
def test_rows_are_as_the_digits_read_and_pixels_as_the_picture_lies(view):
    pixels, lattice = clean_board(AMBIGUOUS)
    x, y = lattice.centres[LAMPS[0]].astype(int)
    is_the_spot = np.zeros(pixels.shape[:2], bool)
    is_the_spot[y, x] = True
    (found,) = solve_image(viewed(pixels, view))
    assert (found.board, found.status, found.to_json()["mirrored"]) == (AMBIGUOUS, "solved", view >= 4)
    assert np.allclose(found.lamp_pixels[0], np.argwhere(viewed(is_the_spot, view))[0, ::-1], atol=6)
    assert np.array_equal(upright(viewed(pixels, view), view), pixels)


def test_a_mirrored_page_keeps_its_reading_order():
    assert [found.board for found in solve_image(ImageOps.mirror(Image.open(SAMPLES / "page.jpg")))] == truth(
        "page.jpg"
    )


def test_a_question_mark_is_a_plain_block():
    assert [(found.board, found.status) for found in solve_image(with_sign("?"))] == [(AMBIGUOUS, "solved")]


def test_a_five_is_doubted_until_the_user_has_spoken():
    (found,) = solve_image(with_sign("5"))
    assert (found.status, found.doubtful, found.doubtful_size) == ("uncertain", [PLAIN_BLOCK], False)
    assert "a 5, or a higher number, at row 1 column 10" in akari_lens.solve(with_sign("5")).boards[0].summary
    assert akari_lens.solve(with_sign("5"), set={PLAIN_BLOCK: "#"}).boards[0].status == "solved"


def test_a_board_that_is_no_rectangle_has_plain_blocks_where_it_has_no_cells():
    picture, nodes = picture_of(AMBIGUOUS), clean_board(AMBIGUOUS)[1].nodes
    pen, (x, y) = ImageDraw.Draw(picture), nodes[7, 3]
    pen.rectangle((0, y, x, picture.height), PAPER[::-1])
    pen.line([tuple(nodes[7, 0]), (x, y), tuple(nodes[10, 3])], INK[::-1], 3)
    (found,) = solve_image(picture)
    assert found.board == AMBIGUOUS.changed({(r, c): "#" for r in (7, 8, 9) for c in (0, 1, 2)})


ACCIDENTS = [accidents.rod, accidents.finger, accidents.glare, accidents.markup, accidents.pointer, *HELD_OUT.values()]


def after(accident, seed):
    pixels, lattice = clean_board(AMBIGUOUS)
    accidents.befall(Random(seed), pixels, DrawnGrid(list(AMBIGUOUS.rows), lattice.nodes), accident)
    return cv2.resize(pixels, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)


@settings(max_examples=12)
@given(st.sampled_from(ACCIDENTS), st.integers(0, 999))
def test_no_accident_makes_it_say_a_false_thing_and_its_questions_settle_any_doubt(accident, seed):
    picture = after(accident, seed)
    answers = {}
    (board,) = akari_lens.solve(picture).boards
    while board.status == "uncertain":
        asked = {question.cell: AMBIGUOUS[question.cell] for question in board.questions}
        assert asked.keys() - answers.keys()
        answers |= asked
        (board,) = akari_lens.solve(picture, set=answers).boards
    assert (board.status, board.lamps, board.mistakes) == ("solved", LAMPS, [])


def test_most_accidents_leave_no_doubt():
    found = [solve_image(after(accident, seed))[0] for accident in ACCIDENTS for seed in range(4)]
    answers = [each.lamps for each in found if each.status != "uncertain"]
    # Some of the others hide a clue on which the answer depends.
    assert len(found) == 36 and len(answers) >= 26 and all(lamps == LAMPS for lamps in answers)


@pytest.mark.parametrize(("row", "length"), [(9, 2), (8, 1), (3, 2)])
def test_a_pen_as_black_as_the_blocks_is_not_taken_for_them(row, length):
    pixels, lattice = clean_board(AMBIGUOUS)
    top, (right, bottom) = int(lattice.nodes[row, 0, 1]), lattice.nodes[row + 1, length].astype(int)
    pixels[top + 2 : bottom - 1, :right] = INK
    (found,) = solve_image(pixels)
    misread = {cell for cell in np.ndindex(10, 10) if found.rows[cell[0]][cell[1]] != AMBIGUOUS[cell]}
    assert found.status == "uncertain" or (found.status, found.lamps) == ("solved", LAMPS)
    assert misread <= set(found.doubtful) <= {(row, column) for column in range(length)}


def test_a_pen_that_hides_a_block_is_not_taken_for_floor():
    pixels, lattice = clean_board(AMBIGUOUS)
    (left, top), bottom = lattice.nodes[PLAIN_BLOCK].astype(int), int(lattice.nodes[1, 0, 1])
    pixels[top + 2 : bottom - 1, left - 2 :] = (40, 40, 200)
    (found,) = solve_image(pixels)
    assert found.confidence[0][9] < 0.95 and found.doubtful == [PLAIN_BLOCK]
    assert found.status == "uncertain" or (found.status, found.lamps) == ("solved", LAMPS)


def test_a_box_that_reaches_the_rectified_grids_edge_may_be_truncated():
    pixels, lattice = clean_board(AMBIGUOUS)
    flush = pixels[: int(lattice.nodes[-1, 0, 1])]
    grid = grid_exactly_on(Pyramid(flush), lattice.part(slice(0, 10), slice(RING + 1, 10)))
    assert replace(grid, box=(grid.box[0], slice(0, grid.box[1].stop))).sides.truncation > 0


def test_a_board_across_a_fold_is_read():
    pixels, lattice = clean_board(AMBIGUOUS)
    scenes = (camera.folded(Random(seed), Scene(pixels, [DrawnGrid(None, lattice.nodes)])) for seed in range(6))
    read = [(found.board, found.status) for scene in scenes for found in solve_image(scene.pixels)]
    assert read == [(AMBIGUOUS, "solved")] * 6


def with_narrow_column(column, share):
    pixels, lattice = clean_board(AMBIGUOUS)
    left, right = lattice.nodes[0, column : column + 2, 0].astype(int)
    narrow = cv2.resize(pixels[:, left + 3 : right - 2], None, fx=share, fy=1, interpolation=cv2.INTER_AREA)
    return np.hstack([pixels[:, : left + 3], narrow, pixels[:, right - 2 :]])


@pytest.mark.parametrize("share", [0.2, 0.3, 0.5])
@pytest.mark.parametrize("view", [0, 1])
def test_a_narrow_line_of_cells_is_not_skipped(share, view):
    (found,) = solve_image(viewed(with_narrow_column(4, share), view))
    assert found.board == AMBIGUOUS and not found.doubtful_size
    assert found.status == "solved" or {column for _, column in found.doubtful} == {4}


def test_the_user_s_word_is_taken_on_a_board_with_a_narrow_column():
    picture = with_narrow_column(4, 0.2)
    for said in ({"size": (10, 10)}, {"set": {PLAIN_BLOCK: "#"}}):
        report = akari_lens.solve(picture, **said)
        assert (report.boards[0].board, report.boards[0].status, report.warnings) == (AMBIGUOUS, "solved", [])


def test_the_dots_of_a_halftone_are_not_followed_down():
    page = printing.halftoned(Random(0), cv2.resize(clean_board(AMBIGUOUS)[0], (2400, 2400)) // 2 + 120, 9)
    grids, heatmaps = find.find_grids(Pyramid(page))
    assert [grid.board_lattice.shape for grid in grids] == [(10, 10)]
    assert sum(4 * heatmap.centres.size for heatmap in heatmaps) < 500_000


def test_a_small_board_on_a_large_desktop_is_found_by_looking_closely_there_alone():
    desktop = Image.new("RGB", (3840, 2160), "whitesmoke")
    desktop.paste(picture_of(AMBIGUOUS).reduce(3), (2900, 700))
    grids, heatmaps = find.find_grids(Pyramid(np.ascontiguousarray(np.asarray(desktop)[..., ::-1])))
    assert [grid.board_lattice.shape for grid in grids] == [(10, 10)]
    assert sum(4 * heatmap.centres.size for heatmap in heatmaps) < 500_000


@pytest.mark.parametrize(("side", "pitch"), [(7, 24), (10, 26)])
def test_a_page_full_of_boards_is_not_one_grid_and_each_is_placed_exactly(side, pitch):
    page, centres = np.full((3040, 1840, 3), 255, np.uint8), {}
    for number in range(24):
        board = new_puzzle(Random(number), side, side, "easy")
        pixels, lattice = clean_board(board)
        scale, left, top = pitch / lattice.pitch, 40 + number % 4 * 441, 60 + number // 4 * 471
        small = cv2.resize(pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        page[top : top + len(small), left : left + small.shape[1]] = small
        centres[board] = lattice.centres * scale + (left, top)
    found = solve_image(page)
    assert [(each.board, each.status) for each in found] == [(board, "solved") for board in centres]
    assert max(np.abs(each.lattice.centres - centres[each.board]).max() for each in found) < 0.15 * pitch


def test_lines_that_a_rescale_has_lost_leave_no_holes():
    picture = picture_of(AMBIGUOUS)
    thinned = picture.resize((picture.width * 2 // 3, picture.height // 3), Image.Resampling.NEAREST)
    assert [(found.board, found.status) for found in solve_image(thinned.resize(picture.size))] == [
        (AMBIGUOUS, "solved")
    ]


def test_a_fine_grid_that_shows_in_two_interlocking_patches_is_looked_at_whole():
    too_fine = np.zeros((200, 200))
    too_fine[20:180, 20:60] = too_fine[20:40, 20:120] = too_fine[80:180, 100:180] = 1
    heatmap = Heatmap(np.zeros_like(too_fine), np.zeros_like(too_fine), too_fine, halvings=1)
    assert heatmap.too_fine_windows([]) == [(48, 48, 752, 752)]


@pytest.mark.parametrize("colour", [(128, 128, 128), (95, 95, 95), (170, 110, 40)])
def test_a_selected_cell_is_no_block(colour):
    pixels, lattice = clean_board(AMBIGUOUS)
    cv2.rectangle(pixels, lattice.nodes[6, 4].astype(int) + 2, lattice.nodes[7, 5].astype(int) - 2, colour, -1)
    (found,) = solve_image(pixels)
    assert found.board == AMBIGUOUS
    assert (found.status, found.doubtful) in [("solved", []), ("solved", [(6, 4)]), ("uncertain", [(6, 4)])]


def test_a_fragment_of_another_game_does_not_end_the_search():
    pixels, lattice = clean_board(AMBIGUOUS)
    grid = grid_exactly_on(Pyramid(pixels), lattice)
    fragment = replace(grid, box=(slice(RING, RING + 3), slice(RING, RING + 3)))
    other_game = replace(grid, outputs=grid.outputs + 99 * (np.arange(grid.outputs.shape[-1]) == Region.OTHER_GAME))
    search = find._Search(grid.pyramid)
    search.grids = [fragment, other_game]
    assert search.has_no_board
    search.grids.append(grid)
    assert not search.has_no_board


def test_the_grain_of_a_row_of_blocks_is_no_ruled_line():
    pixels = clean_board(AMBIGUOUS.changed({(4, column): "#" for column in range(8)}))[0]
    grain = np.random.default_rng(0).normal(0, 3, (*pixels.shape[:2], 1))
    grids, _ = find.find_grids(Pyramid(np.clip(pixels + grain, 0, 255).astype(np.uint8)))
    (grid,) = find.with_second_pass(grids, settled=())
    assert (grid.board_lattice.shape, grid.alternatives) == ((10, 10), ())
