"""The page in real Chromium, at phone and desktop size."""

import io
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from solver import Board, solve
from solver.formats import to_puzzlink
from tests.support import AMBIGUOUS, AMBIGUOUS_CELL, EXAMPLE, SAMPLES, truth, with_cell_hidden
from vision import solve_image
from vision.drawing.clean import clean_board

expect.set_options(timeout=20_000)


def give(page, name, data=None):
    page.set_input_files(
        "#file", {"name": name, "mimeType": "image/png", "buffer": data or (SAMPLES / name).read_bytes()}
    )


def png(picture):
    picture.save(data := io.BytesIO(), "PNG")
    return data.getvalue()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def cell(page, row, column):
    return page.get_by_role("gridcell", name=f"Row {row} column {column}:")


def drawn(page, sprite):
    return page.locator(f"#picture [data-sprite='{sprite}'] image")


def says(page, text):
    expect(page.locator("#message")).to_contain_text(text)


def test_start(page):
    expect(page.get_by_role("button", name="Take a photo")).to_be_visible()


def test_upload_spoils_nothing_then_solves_and_downloads(page):
    board = truth("book.jpg")[0]
    give(page, "book.jpg")
    says(page, "Found a board of 10 × 10 cells")
    expect(page.locator("#puzzlink")).to_have_attribute("href", to_puzzlink(board))
    expect(drawn(page, "lamp")).to_have_count(0)
    expect(page.locator("#grid .lamp")).to_have_count(0)
    press(page, "Solve")
    expect(drawn(page, "lamp")).to_have_count(len(solve(board).lamps))
    with page.expect_download() as download:
        press(page, "Download the answer")
    assert download.value.suggested_filename == "book.solved.jpg"
    assert Image.open(download.value.path()).size == Image.open(SAMPLES / "book.jpg").size
    assert sorted(solve_image(download.value.path())[0].board.lamps) == solve(board).lamps


def test_hints_step_forward_and_back(page):
    give(page, "wood.jpg")
    press(page, "Hint")
    says(page, "The 0 at row 1 column 4")
    press(page, "Next step")
    says(page, "The cell at row 2 column 3 is dark")
    expect(drawn(page, "lamp")).to_have_count(1)
    press(page, "Back")
    expect(drawn(page, "lamp")).to_have_count(0)
    page.select_option("#language", "uz")
    says(page, "«Chiroq yo‘q»")
    page.select_option("#language", "en")
    says(page, "The 0 at row 1 column 4")


def test_check_follows_play_and_undo(page):
    give(page, "played.png")
    press(page, "Check")
    says(page, "No solution has a lamp at row 3 column 8")
    cell(page, 3, 8).click()
    says(page, "Right so far")
    press(page, "Undo")
    expect(drawn(page, "wrong")).to_have_count(1)


def test_correcting_a_doubtful_cell_needs_no_new_upload(page):
    give(page, "thumb.png", png(with_cell_hidden(AMBIGUOUS, AMBIGUOUS_CELL)))
    says(page, "I am not sure")
    sent = []
    page.on("request", lambda request: sent.append(request.url))
    press(page, "Solve")
    page.get_by_role("gridcell", name=re.compile("not read surely")).click()
    press(page, AMBIGUOUS[AMBIGUOUS_CELL])
    says(page, "Solved")
    press(page, "Solve")
    says(page, "Found a board")
    expect(page.locator("#message")).not_to_contain_text("gives one solution")
    expect(page.locator("#puzzlink")).to_have_attribute("href", to_puzzlink(AMBIGUOUS))
    assert not [url for url in sent if "/uploads" in url]


def test_correction_shows_the_cell_close_up(page):
    give(page, "book.jpg")
    cell(page, 1, 3).click()
    expect(page.get_by_role("dialog")).to_contain_text("What is at row 1 column 3?")


def test_dragging_corners_onto_a_grid_that_was_not_found(page):
    board = Board((".....", ".#...", "...#.", "#....", "....."))  # no clue and several solutions, so not reported
    pixels, lattice = clean_board(board)
    give(page, "bare.png", png(Image.fromarray(pixels)))
    expect(page.get_by_role("alert")).to_contain_text("no Akari board found")
    for handle, (x, y) in zip(page.locator(".handle").all(), lattice.corners.tolist(), strict=True):
        handle.hover()
        target = page.evaluate(f"new DOMPoint({x}, {y}).matrixTransform(picture.getScreenCTM()).toJSON()")
        page.mouse.down()
        page.mouse.move(target["x"], target["y"], steps=3)
        page.mouse.up()
    press(page, "Read this grid")
    expect(page.locator("#puzzlink")).to_have_attribute("href", to_puzzlink(board))
    press(page, "Place the corners")
    expect(page.locator(".handle")).to_have_count(4)


def test_tapping_one_of_several_boards(page):
    give(page, "page.jpg")
    expect(page.locator(".outline")).to_have_count(4)
    press(page, "Board 2")
    expect(page.locator("#puzzlink")).to_have_attribute("href", to_puzzlink(truth("page.jpg")[1]))
    page.locator(".outline").nth(2).click()
    expect(page.locator("#puzzlink")).to_have_attribute("href", to_puzzlink(truth("page.jpg")[2]))


def test_turning_the_pages_of_a_pdf(page):
    first, second = (Image.open(SAMPLES / name) for name in ("wood.jpg", "dark.png"))
    first.save(data := io.BytesIO(), "PDF", save_all=True, append_images=[second], resolution=200)
    give(page, "two.pdf", data.getvalue())
    says(page, "4 × 4")
    page.get_by_label("Page", exact=True).select_option("2")
    says(page, "9 × 7")


def test_a_bad_file_gets_a_sentence_and_its_name_stays_text(page):
    give(page, "<img src=x onerror=alert(1)>.jpg", (SAMPLES / "book.jpg").read_bytes()[:3000])
    expect(page.get_by_role("alert")).to_contain_text("<img src=x onerror=alert(1)>.jpg: the JPEG file is damaged")
    expect(page.locator("#error img")).to_have_count(0)


def test_a_link_is_played_by_keyboard(page):
    page.fill("#link", to_puzzlink(EXAMPLE))
    page.keyboard.press("Enter")
    cell(page, 1, 1).focus()
    for key in ("Enter", "ArrowDown", "ArrowRight", "ArrowRight", "Space"):
        page.keyboard.press(key)
    expect(cell(page, 2, 3)).to_have_accessible_name("Row 2 column 3: lamp, lit")
    expect(drawn(page, "lamp")).to_have_count(2)


def test_the_sample_and_a_pasted_board(page):
    press(page, "Try a sample")
    says(page, "10 × 10")
    page.evaluate(
        """text => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text/plain", text);
            document.body.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true}));
        }""",
        str(EXAMPLE),
    )
    says(page, "4 × 4")


def test_hints_that_were_passed_stay_and_a_tap_on_the_ring_makes_the_move(page):
    give(page, "wood.jpg")
    press(page, "Hint")
    says(page, "The 0 at row 1 column 4")
    cell(page, 1, 3).click()
    expect(page.locator("#grid .cross")).to_have_count(2)
    press(page, "Undo")
    expect(page.locator("#grid .cross")).to_have_count(0)
    press(page, "Hint")
    press(page, "Next step")
    says(page, "row 2 column 3")
    press(page, "Check")
    says(page, "Right so far")
    expect(page.locator("#grid .cross")).to_have_count(2)


def test_playing_on_the_picture_itself_to_the_end(page):
    page.fill("#link", "*..0\n.1*.\n..#.\n....")
    press(page, "Open")
    cell(page, 3, 4).click()
    press(page, "Place the corners")
    press(page, "Read this grid")
    press(page, "Zoom in")
    box = page.locator(".outline").bounding_box()
    page.locator(".outline").click(position={"x": box["width"] * 3 / 8, "y": box["height"] * 7 / 8})
    says(page, "Complete")
    page.go_back()
    expect(page.get_by_role("button", name="Take a photo")).to_be_visible()


@pytest.mark.parametrize("target", [".outline", "#boards button"])
def test_a_tap_is_not_lost_when_an_answer_arrives_during_it(page, target):
    first, second, *_ = truth("page.jpg")
    give(page, "page.jpg")
    expect(page.locator("#puzzlink")).to_have_attribute("href", to_puzzlink(first))
    held = []
    page.route("**/api/board", lambda route: held.append(route), times=1)
    page.locator("#grid .open").first.click()
    expect(page.locator("#progress")).to_be_visible()
    page.locator(target).nth(1).hover()
    page.mouse.down()
    held[0].continue_()
    expect(drawn(page, "lamp")).to_have_count(1)
    page.mouse.up()
    expect(page.locator("#puzzlink")).to_have_attribute("href", to_puzzlink(second))


def test_a_reload_keeps_the_game(page):
    give(page, "page.jpg")
    press(page, "Board 2")
    expect(page.locator("#puzzlink")).to_have_attribute("href", to_puzzlink(truth("page.jpg")[1]))
    page.locator("#grid .open").first.click()
    page.reload()
    expect(page.locator("#puzzlink")).to_have_attribute("href", to_puzzlink(truth("page.jpg")[1]))
    expect(drawn(page, "lamp")).to_have_count(1)
    press(page, "New")
    expect(page.get_by_role("button", name="Take a photo")).to_be_visible()


def test_a_reload_says_so_when_the_server_has_dropped_the_picture(page):
    give(page, "wood.jpg")
    says(page, "4 × 4")
    page.route("**/pages/1", lambda route: route.continue_(url=re.sub("uploads/[^/]+", "uploads/0", route.request.url)))
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("no longer holds that picture")
    expect(page.get_by_role("button", name="Take a photo")).to_be_visible()
