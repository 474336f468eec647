"""A doubtful size, corners, and readings that are junk, in real Chromium."""

import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.support import EXAMPLE, truth
from tests.web.player import OUT_OF_SIGHT, png


def reading_as(player, change):
    """Lets `change(board, request)` alter the first board of each reading. Gives the list of requests."""
    requests = []

    def altered(route):
        requests.append(route.request.post_data_json)
        reading = route.fetch().json()
        for board in reading["boards"][:1]:
            change(board, requests[-1])
        route.fulfill(json=reading)

    player.page.route("**/read?*", altered)
    return requests


def with_a_doubt(board, request):
    """As a reader might misread wood.jpg."""
    if not request.get("accept"):
        board["rows"][2] = "..1."
        board |= {"status": "uncertain", "doubtful": [[2, 2]]}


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
    phone.press(phone.page.get_by_role("button", name="Board 3"))
    with phone.page.expect_response("**/read?*") as confirmed:
        phone.press("All is right")
    assert [each["rows"] for each in confirmed.value.json()["boards"]] == [list(board.rows)]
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
                "tiles": [],
            }

    reading_as(phone, short)
    phone.visit()
    phone.give("wood.jpg")
    phone.reads("How many rows and columns?")
    assert phone.page.evaluate(OUT_OF_SIGHT) == []
    expect(phone.page.locator(".legend")).to_have_count(0)
    phone.press("4 × 4")
    phone.sees(EXAMPLE)
    phone.press("New or saved puzzle")
    expect(phone.page.locator("#saved .entry")).to_have_count(1)
    phone.give("wood.jpg")
    phone.sees(EXAMPLE)


def test_three_taps_give_any_common_size(phone):
    requests = reading_as(phone, with_a_doubt)
    phone.visit()
    phone.give("wood.jpg")
    phone.press("Wrong size")
    with phone.page.expect_response("**/read?*"):
        for group in ("Rows", "Columns"):
            phone.press(phone.page.get_by_role("group", name=group).get_by_role("button", name="5", exact=True))
    assert requests[-1]["size"] == [5, 5]
    expect(phone.page.get_by_role("dialog")).to_have_count(0)


def test_a_doubtful_mark_looks_unlike_a_doubtful_cell_and_once_settled_is_not_sent_or_drawn(phone):
    reading_as(phone, lambda board, _request: board.update(doubtful=[[2, 2]], doubtful_marks=[[3, 3], [3, 0]]))
    phone.visit()
    phone.give("wood.jpg")
    phone.reads("The marks in dashed rings")
    assert (phone.noted("doubt"), phone.noted("doubt-mark")) == ([(2, 2)], [(3, 0), (3, 3)])
    phone.tap((3, 0))
    with phone.page.expect_request("**/answer?*") as sent:
        phone.download("Download the answer")
    assert sent.value.post_data_json["boards"][0]["doubtful_marks"] == [[3, 3]]
    phone.press("Menu", "Restart")
    assert phone.noted("doubt-mark") == []
    phone.press("Undo", "They are read right")
    assert phone.noted("doubt") + phone.noted("doubt-mark") == []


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
        is_mended = then == "mended" and "accept" in request
        board |= {"rows": ["." * len(row) for row in board["rows"]], "player": {"lamps": [], "crosses": []}}
        board |= {"status": "solved" if is_mended else "uncertain", "doubtful": [[0, 0], [0, 1]]}
        board |= {"doubtful_size": False, "taught": None}

    reading_as(phone, doubting)
    phone.visit()
    phone.give("wood.jpg")
    phone.press("Menu", "Place the corners")
    expect(phone.page.locator(".handle")).to_have_count(4)
    for field in ("Rows", "Columns"):
        phone.page.get_by_label(field).fill("3")
    phone.press("Read this grid")
    with phone.page.expect_request_finished(lambda sent: "/read?" in sent.url and "accept" in sent.post_data_json):
        phone.press("All is right")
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
    phone.sees_the_picture()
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
    phone.press(phone.page.get_by_role("button", name="Board 2"))
    phone.sees(truth("page.jpg")[2])
    phone.page.reload()
    phone.press("Menu", "Other boards", "Bring back 1 removed board")
    expect(phone.page.locator(".outline")).to_have_count(4)
    phone.press(phone.page.get_by_role("button", name="Board 2"))
    phone.sees(truth("page.jpg")[1])


def test_a_confirmation_that_does_not_reach_the_server_stands_and_says_so(phone):
    reading_as(phone, with_a_doubt)
    phone.visit()
    phone.give("wood.jpg")
    phone.reads("What is at row 3 column 3?")
    phone.page.route("**/read?*", lambda route: route.abort(), times=1)
    phone.press("Block", "All is right")
    phone.reads("its tiles were not remembered. Your computer did not answer")
    phone.sees(EXAMPLE)
    phone.press("Menu", "Solve")
    phone.reads("The solution")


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
