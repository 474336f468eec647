"""The ways to a puzzle, and what is said when one fails, in real Chromium."""

import io

from PIL import Image
from playwright.sync_api import expect

from akari_lens import playing
from solver import Board
from solver.formats import to_puzzlink
from solver.tutor.difficulty import grade
from tests.support import AMBIGUOUS, AMBIGUOUS_CELL, EXAMPLE, SAMPLES, picture_of, truth, with_cell_hidden
from tests.web.player import ID, WAYS, png, until
from vision.drawing.clean import clean_board


def test_the_sample_a_link_and_a_practice_puzzle(phone):
    phone.visit()
    phone.press(WAYS, "Try a sample")
    phone.sees(truth("book.jpg")[0])
    phone.press("New or saved puzzle", WAYS)
    phone.page.fill("#link", to_puzzlink(EXAMPLE))
    phone.page.keyboard.press("Enter")
    phone.sees(EXAMPLE)
    phone.press("Menu")
    expect(phone.page.get_by_role("link")).to_have_attribute("href", to_puzzlink(EXAMPLE))
    phone.press("Close", "New or saved puzzle", WAYS)
    phone.page.get_by_label("Size").select_option("5")
    phone.page.get_by_label("Grade").select_option("medium")
    phone.press("Play")
    expect(phone.page.get_by_role("heading", name="Medium 1")).to_be_visible()
    assert grade(Board(tuple(phone.marks.split())), float("inf")).level == "medium"


def test_a_doubtful_cell_is_settled_before_any_answer(phone):
    phone.visit()
    phone.give("thumb.png", png(with_cell_hidden(AMBIGUOUS, AMBIGUOUS_CELL)))
    phone.reads("Are these tiles read right?")
    phone.press("Back to the game")
    phone.sees_the_picture()
    phone.press("Menu", "Solve")
    phone.reads("not read surely enough")
    assert (phone.noted("lamp"), phone.noted("doubt")) == ([], [AMBIGUOUS_CELL])
    expect(phone.page.get_by_role("img", name="This cell in your picture")).to_be_visible()
    expect(phone.page.locator(".pictured")).to_have_count(0)  # so that what was read can be seen
    phone.press(AMBIGUOUS[AMBIGUOUS_CELL], "All is right", "Menu", "Solve")
    phone.reads("The solution")


def test_corners_are_dragged_onto_a_grid_that_was_not_found(player):
    several = Board(("#......", "...1...", ".#...2.", "...#...", ".1...#.", "...0...", "......#"))
    pixels, lattice = clean_board(several)
    stretched = png(Image.fromarray(pixels).resize((pixels.shape[1] * 5 // 2, pixels.shape[0] // 2)))
    player.visit()
    player.give("bare.png", stretched)
    player.reads("No Akari board found")
    player.drag_corners_to((lattice.corners * (2.5, 0.5)).tolist())
    player.page.get_by_label("Columns").fill("7")
    player.page.get_by_label("Rows").fill("7")
    player.page.get_by_label("Rows").press("Enter")
    player.sees(several)

    player.press("New or saved puzzle")
    player.give("bare.png", stretched)
    player.sees(several)
    expect(player.page.locator("#message")).not_to_contain_text("No Akari board found")


# No clue and several solutions, so it is not reported.
CLUELESS = Board(("#......", "...#...", ".#...#.", "...#...", ".#...#.", "...#...", "......#"))


def test_a_doubted_reading_from_corners_is_kept_once_it_is_confirmed(phone):
    def doubting(route):
        reading = route.fetch().json()
        for board in [] if route.request.post_data_json.get("accept") else reading["boards"]:
            board |= {"status": "uncertain", "doubtful": [[0, 0]]}
        route.fulfill(json=reading)

    pixels, lattice = clean_board(CLUELESS)
    phone.page.route("**/read?*", doubting)
    phone.visit()
    phone.give("bare.png", png(Image.fromarray(pixels)))
    phone.drag_corners_to(lattice.corners.tolist())
    phone.press("Read this grid")
    with phone.page.expect_request_finished(lambda sent: "/read?" in sent.url and "accept" in sent.post_data_json):
        phone.press("All is right")
    phone.press("New or saved puzzle")
    phone.give("bare.png", png(Image.fromarray(pixels)))
    phone.sees(CLUELESS)


def test_light_that_is_only_in_the_picture_is_covered(phone):
    phone.visit()
    phone.give("played.png")
    phone.sees_the_picture()
    lit = phone.noted("lit")
    assert len(lit) > 30 and phone.noted("changed") == []
    phone.press("Menu", "Restart", "Show my picture")
    phone.sees_the_picture()
    assert set(phone.noted("changed")) >= set(lit)


def test_a_text_file_is_called_by_its_name(phone):
    phone.visit()
    phone.give("hard", str(EXAMPLE).encode())
    expect(phone.page.get_by_role("heading", level=1)).to_have_text("hard")


def test_a_blank_picture_gets_sentences_and_no_flag(phone):
    phone.visit()
    phone.give("blank.png", png(Image.new("RGB", (400, 400), "white")))
    expect(phone.page.locator(".handle")).to_have_count(4)
    assert "--" not in phone.page.inner_text("main")
    phone.press("Read this grid")
    phone.reads("give the rows and columns too")
    assert "--" not in phone.page.inner_text("main")
    phone.page.get_by_label("Rows").fill("4")
    phone.press("Read this grid")
    phone.reads("Give both")


def test_a_long_reason_for_no_board_leaves_room_for_what_to_do(phone):
    def another_kind(route):
        reading = route.fetch().json()
        reading["error"]["message"] = (
            "No Akari board found: the grid looks like another kind of puzzle; "
            "an Akari has blocks, some with a digit from 0 to 4."
        )
        route.fulfill(json=reading)

    phone.page.route("**/read?*", another_kind)
    phone.visit()
    phone.give("blank.png", png(Image.new("RGB", (400, 400), "white")))
    phone.reads("another kind of puzzle")
    assert phone.page.locator("#message").evaluate("box => box.scrollHeight <= box.clientHeight")


def test_the_pages_of_a_pdf(desktop):
    first, second = picture_of(EXAMPLE), Image.open(SAMPLES / "dark.png")
    first.save(data := io.BytesIO(), "PDF", save_all=True, append_images=[second], resolution=200)
    desktop.visit()
    desktop.give("two.pdf", data.getvalue())
    desktop.page.get_by_label("Page", exact=True).select_option("2")
    desktop.page.get_by_role("button", name="9 × 7").click()
    desktop.sees(truth("dark.png")[0])
    desktop.sees_the_picture()


def test_a_bad_file_gets_a_sentence_its_name_stays_text_and_a_failed_upload_is_retried(phone):
    phone.visit()
    phone.give("<img src=x onerror=alert(1)>.jpg", (SAMPLES / "book.jpg").read_bytes()[:3000])
    expect(phone.page.get_by_role("alert")).to_contain_text(
        "<img src=x onerror=alert(1)>.jpg: the JPEG file is damaged"
    )
    expect(phone.page.locator("img")).to_have_count(0)
    phone.page.route("**/api/files*", lambda route: route.abort(), times=1)
    stalled = {"error": {"code": "unreadable", "message": "Send it again."}}
    phone.page.route("**/api/files*", lambda route: route.fulfill(status=422, json=stalled), times=1)
    phone.give("wood.jpg")
    phone.press("Try again", "Try again")
    phone.sees(EXAMPLE)


def test_practice_is_always_a_new_game_of_the_remembered_kind_and_offers_the_next(phone):
    phone.page.route("**/practice?*", lambda route: route.fulfill(json=playing.call("open", {"text": ID})))
    phone.visit()
    phone.press(WAYS)
    phone.page.get_by_label("Size").select_option("4")
    phone.page.get_by_label("Grade").select_option("medium")
    phone.page.reload()
    phone.press("Play", "Menu", "Solve")
    phone.reads("The solution")
    with phone.page.expect_request("**/practice?*") as sent:
        phone.press("Next puzzle")
    assert sent.value.post_data_json == {"size": [4, 4], "level": "medium", "lang": "en"}
    phone.sees(EXAMPLE)


def test_typed_text_has_room_and_outlasts_a_reload_and_a_return(phone):
    text = str(truth("book.jpg")[0])
    box = phone.page.locator("textarea")
    phone.visit()
    phone.press(WAYS)
    box.fill(text)
    phone.page.reload()
    expect(box).to_have_value(text)
    assert box.evaluate("box => box.scrollHeight <= box.clientHeight")
    phone.press("Open")
    phone.sees(text)
    phone.page.go_back()
    expect(box).to_have_value(text)


def test_several_dropped_files_are_all_opened_and_an_svg_is_called_one(desktop):
    files = {"wood.jpg": list((SAMPLES / "wood.jpg").read_bytes()), "row.txt": list(b"3x1:c")}
    files["board.svg"] = list(b'<?xml version="1.0"?>\n<!-- a > b -->\n<svg xmlns="http://www.w3.org/2000/svg"/>')
    desktop.visit()
    desktop.page.evaluate(
        """files => {
            const dataTransfer = new DataTransfer();
            for (const [name, bytes] of Object.entries(files)) {
                dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
            }
            document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
        }""",
        files,
    )
    expect(desktop.page.locator(".warning")).to_contain_text("board.svg: it is an SVG drawing")
    for name, board in (("wood.jpg", EXAMPLE), ("row.txt", "...")):
        desktop.page.get_by_role("button", name=name).click()
        desktop.sees(board)
        desktop.page.go_back()


def test_several_photos_say_what_they_hold_and_are_downloaded_together_under_distinct_names(phone):
    pictures = [
        ("image.png", png(picture_of(EXAMPLE))),
        ("image.png", (SAMPLES / "dark.png").read_bytes()),
        ("thumb.png", png(with_cell_hidden(AMBIGUOUS, AMBIGUOUS_CELL))),
        ("blank.png", png(Image.new("RGB", (400, 400), "white"))),
        ("image.txt", b"3x1:a2a"),
    ]
    names = []
    phone.page.on("download", lambda download: names.append(download.suggested_filename))
    phone.visit()
    phone.page.set_input_files(
        "#file", [{"name": name, "mimeType": "image/png", "buffer": data} for name, data in pictures]
    )
    outcomes = ["Solved", "Solved", "Unsure", "No puzzle found", "Solved"]
    expect(phone.page.locator(".files .quiet")).to_have_text(outcomes)
    phone.press("Download all answers")
    expect(phone.page.get_by_role("alert")).to_contain_text("3 pictures are in your downloads. 1 board was left out")
    until(phone.page, lambda: len(names) == 3)
    assert names == ["image.solved.png", "image (2).solved.png", "image (3).solved.png"]


def test_the_start_screen_has_one_main_action(player):
    player.visit()
    main = "Take a photo" if player.has_touch else "Choose a file"
    expect(player.page.get_by_role("button")).to_have_text([main, WAYS])
    with player.page.expect_file_chooser():
        player.press(main)
