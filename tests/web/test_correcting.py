"""Questions about a doubtful picture, corners, and readings that are junk, in real Chromium."""

import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.support import AMBIGUOUS, AMBIGUOUS_CELL, EXAMPLE, truth, with_cell_hidden
from tests.web.player import png

# Two cells of wood.jpg as a reader might misread them, and what it would ask.
QUESTIONS = [
    {"cell": [2, 2], "like": [[0, 3]], "guesses": ["1", "#", "3"]},
    {"cell": [1, 1], "like": [], "guesses": ["2", "1"]},
]


def reading_as(player, change):
    """Lets `change(board, request)` alter the first board of each reading. Gives the list of requests."""
    requests = []

    def altered(route):
        requests.append(route.request.post_data_json)
        reading = route.fetch().json()
        change(reading["boards"][0], requests[-1])
        route.fulfill(json=reading)

    player.page.route("**/read?*", altered)
    return requests


def with_questions(board, request):
    answered = [cell for cell, _value in request.get("settings", [])]
    left = [question for question in QUESTIONS if question["cell"] not in answered]
    for question in left:
        r, c = question["cell"]
        board["rows"][r] = board["rows"][r][:c] + question["guesses"][0] + board["rows"][r][c + 1 :]
    if left:
        doubtful = [cell for question in left for cell in (question["cell"], *question["like"])]
        board |= {"status": "uncertain", "questions": left, "doubtful": doubtful}


def test_one_tap_mends_a_hidden_cell(phone):
    phone.visit()
    phone.give("thumb.png", png(with_cell_hidden(AMBIGUOUS, AMBIGUOUS_CELL)))
    phone.reads("What is this?")
    assert phone.noted("asked") == [AMBIGUOUS_CELL]
    phone.press(AMBIGUOUS[AMBIGUOUS_CELL])
    phone.is_left_in_peace()
    phone.sees(AMBIGUOUS)
    assert phone.noted("doubt") + phone.noted("doubt-mark") == []


def test_questions_come_one_at_a_time_and_each_answer_is_a_move(phone):
    requests = reading_as(phone, with_questions)
    phone.visit()
    phone.give("wood.jpg")
    phone.reads("Row 3 column 3. Your answer also settles 1 cell like it.")
    assert phone.page.locator(".answers .primary").all_inner_texts() == ["1", "Block"]
    phone.tap((0, 0))
    phone.press("Block")
    phone.reads("Row 2 column 2.")
    assert phone.noted("doubt") == [(1, 1)]
    phone.page.reload()
    phone.press("1")
    phone.sees("*..0 .1.. ..#. ....")
    assert (requests[-1]["settings"], phone.noted("doubt")) == ([[[2, 2], "#"], [[1, 1], "1"]], [])
    phone.press("Undo")
    phone.reads("Row 2 column 2.")
    phone.press("The rest is right")
    phone.sees("*..0 .2.. ..#. ....")
    assert phone.noted("doubt") == []
    expect(phone.page.locator(".question")).to_be_hidden()


def test_an_answer_is_about_its_own_board_of_several(phone):
    def doubting_the_third(route):
        reading = route.fetch().json()
        if len(reading["boards"]) > 1:
            reading["boards"][2] |= {"status": "uncertain", "doubtful": [[0, 0]]}
        route.fulfill(json=reading)

    board = truth("page.jpg")[2]
    phone.page.route("**/read?*", doubting_the_third)
    phone.visit()
    phone.give("page.jpg")
    phone.page.get_by_role("button", name="Board 3").tap()
    phone.page.locator(".answers .primary").tap()
    phone.is_left_in_peace()
    phone.sees(board)


def test_one_tap_mends_a_size_that_is_a_line_short(phone):
    def short(board, request):
        if "size" not in request:
            board |= {
                "rows": board["rows"][:3],
                "nodes": board["nodes"][:4],
                "status": "uncertain",
                "doubtful_size": True,
            }

    reading_as(phone, short)
    phone.visit()
    phone.give("wood.jpg")
    phone.reads("How many rows and columns?")
    phone.press("4 × 4")
    phone.sees(EXAMPLE)
    phone.press("New or saved puzzle")
    expect(phone.page.locator("#saved .entry")).to_have_count(1)
    phone.give("wood.jpg")
    phone.sees(EXAMPLE)


def test_three_taps_give_any_common_size(phone):
    requests = reading_as(phone, with_questions)
    phone.visit()
    phone.give("wood.jpg")
    phone.press("Wrong size")
    with phone.page.expect_response("**/read?*"):
        for group in ("Rows", "Columns"):
            phone.page.get_by_role("group", name=group).get_by_role("button", name="4", exact=True).tap()
    assert requests[-1]["size"] == [4, 4]
    expect(phone.page.get_by_role("dialog")).to_have_count(0)


def test_a_doubtful_mark_looks_unlike_a_doubtful_cell_and_once_settled_is_not_sent_or_drawn(phone):
    reading_as(phone, lambda board, _request: board.update(doubtful=[[2, 2]], doubtful_marks=[[3, 3], [3, 0]]))
    phone.visit()
    phone.give("wood.jpg")
    phone.reads("Cells with a question mark were not read surely.The marks in dashed rings")
    assert (phone.noted("doubt"), phone.noted("doubt-mark")) == ([(2, 2)], [(3, 0), (3, 3)])
    phone.tap((3, 0))
    with phone.page.expect_request("**/answer?*") as sent:
        phone.download("Download the answer")
    assert sent.value.post_data_json["boards"][0]["doubtful_marks"] == [[3, 3]]
    phone.press("Menu", "Restart")
    assert phone.noted("doubt-mark") == []
    phone.press("They are read right")
    assert phone.noted("doubt") == []


def test_a_bad_reading_from_corners_does_not_come_back(phone):
    phone.visit()
    phone.give("wood.jpg")
    phone.press("Menu", "Place the corners")
    expect(phone.page.locator(".handle")).to_have_count(4)
    for field in ("Rows", "Columns"):
        phone.page.get_by_label(field).fill("3")
    phone.press("Read this grid")
    expect(phone.page.get_by_role("row")).to_have_count(3)
    phone.press("New or saved puzzle")
    phone.give("wood.jpg")
    phone.sees(EXAMPLE)


@pytest.mark.parametrize(("then", "rows"), [("answered", 4), ("played", 3), ("mended", 3)])
def test_corners_outdo_an_uncertain_reading_only_if_played_or_mended(phone, then, rows):
    def doubting(board, request):
        is_mended = then == "mended" and "settings" in request
        board |= {"rows": ["." * len(row) for row in board["rows"]], "player": {"lamps": [], "crosses": []}}
        board |= {"status": "solved" if is_mended else "uncertain", "doubtful": [[0, 0], [0, 1]]}
        board |= {"questions": [], "doubtful_size": False}

    reading_as(phone, doubting)
    phone.visit()
    phone.give("wood.jpg")
    phone.press("Menu", "Place the corners")
    expect(phone.page.locator(".handle")).to_have_count(4)
    for field in ("Rows", "Columns"):
        phone.page.get_by_label(field).fill("3")
    phone.press("Read this grid", "Block")
    expect(phone.button("Undo")).to_be_enabled()
    if then == "played":
        phone.tap((2, 2))
    phone.press("New or saved puzzle")
    phone.give("wood.jpg")
    expect(phone.page.get_by_role("row")).to_have_count(rows)


@pytest.mark.parametrize("colour", ["#7a3fd0", "#d9c2ff", "#2a1050"])
def test_doubts_stand_out_on_a_violet_theme(phone, colour):
    def contrast(cell):
        """The share of the cell that has become far lighter or darker."""
        now = np.array(Image.open(io.BytesIO(phone.page.screenshot(clip=boxes[cell]))).convert("L"), int)
        return (abs(now - Image.new("RGB", (1, 1), colour).convert("L").getpixel((0, 0))) > 100).mean()

    violet = png(Image.new("RGB", (64, 64), colour))

    def flat(route):
        route.fulfill(response=route.fetch(), body=violet)

    reading_as(phone, lambda board, _request: board.update(doubtful=[[1, 2]], doubtful_marks=[[3, 1]]))
    phone.page.route("**/picture?*", flat)
    phone.visit()
    phone.give("wood.jpg")
    expect(phone.page.locator(".pictured")).to_be_visible()
    boxes = {cell: phone.cell(*cell).bounding_box() for cell in [(1, 2), (3, 1), (2, 1)]}
    assert min(contrast((1, 2)), contrast((3, 1))) > 0.05 > 5 * contrast((2, 1))


def test_a_junk_board_is_removed_until_it_is_brought_back(phone):
    phone.visit()
    phone.give("page.jpg")
    for button, count in (("Remove number 2", 3), ("Bring back 1 removed board", 4), ("Remove number 2", 3)):
        phone.press(button)
        expect(phone.page.locator(".outline")).to_have_count(count)
    phone.press("New or saved puzzle")
    phone.give("page.jpg")
    expect(phone.page.locator(".outline")).to_have_count(3)
    phone.page.get_by_role("button", name="Board 2").tap()
    phone.sees(truth("page.jpg")[2])
    phone.page.reload()
    phone.press("Menu", "Other boards", "Bring back 1 removed board")
    expect(phone.page.locator(".outline")).to_have_count(4)
    phone.page.get_by_role("button", name="Board 2").tap()
    phone.sees(truth("page.jpg")[1])


@pytest.mark.parametrize("is_correcting", [False, True])
def test_a_correction_that_does_not_reach_the_server_says_so(phone, is_correcting):
    reading_as(phone, with_questions)
    phone.visit()
    phone.give("wood.jpg")
    phone.reads("What is this?")
    phone.page.route("**/read?*", lambda route: route.abort(), times=1)
    if is_correcting:
        phone.press("Correct the puzzle")
        phone.tap((2, 2))
    phone.press("Block")
    phone.reads("The correction was not made." if is_correcting else "did not answer")
    phone.reads("did not answer")
    phone.sees("...0 .2.. ..1. ....")


@pytest.mark.parametrize(("is_played", "games"), [(False, 1), (True, 2)])
def test_a_failed_try_at_the_corners_leaves_no_game_unless_it_is_played(phone, is_played, games):
    def failing(board, request):
        if "corners" in request:
            board |= {"rows": ["4...", *["...."] * 3], "status": "unsolvable"}

    reading_as(phone, failing)
    phone.visit()
    phone.give("wood.jpg")
    phone.press("Menu", "Place the corners")
    expect(phone.page.locator(".handle")).to_have_count(4)
    phone.press("Read this grid")
    phone.reads("cannot be solved")
    phone.page.reload()
    phone.reads("cannot be solved")
    if is_played:
        phone.tap((3, 3))
    phone.press("New or saved puzzle")
    expect(phone.page.locator("#saved .entry")).to_have_count(games)


def corners_of(player):
    return [float(number) for number in player.page.locator(".quad").get_attribute("points").split(",")]


def test_after_a_reading_both_back_and_the_menu_lead_to_the_corners_and_size_that_were_given(phone):
    def is_as_given():
        expect(phone.page.get_by_label("Rows")).to_have_value("3")
        expect(phone.page.locator(".handle")).to_have_count(4)
        return corners_of(phone) == given

    phone.visit()
    phone.give("wood.jpg")
    phone.press("Menu", "Place the corners")
    phone.drag_corners_to([[120, 200], [470, 190], [480, 500], [100, 520]])
    for field in ("Rows", "Columns"):
        phone.page.get_by_label(field).fill("3")
    given = corners_of(phone)
    phone.press("Read this grid")
    expect(phone.page.get_by_role("row")).to_have_count(3)
    phone.page.go_back()
    assert is_as_given()
    phone.page.go_forward()
    phone.press("Menu", "Place the corners")
    assert is_as_given()


def test_the_corners_screen_zooms_and_keeps_all_that_was_placed_typed_and_said(player):
    def warning(route):
        route.fulfill(json=route.fetch().json() | {"warnings": ["Mind this."]})

    player.page.route("**/read?*", warning)
    player.visit()
    player.give("wood.jpg")
    player.reads("Mind this.")
    player.page.reload()
    player.reads("Mind this.")
    player.press("Menu", "Place the corners")
    wanted = [[120, 200], [470, 190], [480, 500], [100, 520]]
    player.drag_corners_to(wanted)
    player.page.get_by_label("Rows").fill("5")

    image, handle = player.page.locator(".photo image"), player.page.locator(".handle").last
    before = image.bounding_box()["width"], handle.bounding_box()["width"]
    player.press("Zoom in", "Zoom in")
    assert (image.bounding_box()["width"] / 4, handle.bounding_box()["width"]) == pytest.approx(before, abs=2)
    expect(handle).to_be_in_viewport(ratio=1)  # the one that was last held
    if player.has_touch:
        player.pinch((195, 150), 200, 100)
        assert image.bounding_box()["width"] == pytest.approx(2 * before[0], rel=0.02)

    player.page.reload()
    player.page.go_back()
    player.reads("Mind this.")
    player.page.go_forward()
    expect(player.page.get_by_label("Rows")).to_have_value("5")
    assert corners_of(player) == pytest.approx([at for corner in wanted for at in corner], abs=3)
