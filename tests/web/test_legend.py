"""The legend of a board's tiles, and the apps that it teaches, in real Chromium."""

import base64
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from solver import Board
from tests.support import AMBIGUOUS, AMBIGUOUS_CELL, EXAMPLE, truth, with_cell_hidden
from tests.vision.readings import cells_of
from tests.vision.test_teaching import OTHER, SWAPPED, in_the_odd_app
from tests.web.player import OUT_OF_SIGHT, SCREENS, SHOW, WAYS, Player, png, show_boards
from tests.web.test_correcting import reading_as

# With its 1s and 2s swapped it has one solution too, so the reader has no cause to doubt.
MONDAY = Board((".1...0", "......", "..02.1", "....#.", "....1.", "#.0..."))
REMEMBERED = "These tiles are remembered"
PUT_APPS = """apps => new Promise(resolve => indexedDB.open("akari-lens").onsuccess = ({target}) => {
    const transaction = target.result.transaction("apps", "readwrite");
    for (const app of apps) transaction.objectStore("apps").put(app, app.key);
    transaction.oncomplete = () => resolve();
})"""


def shot(board, scale=0.6):
    return png(Image.fromarray(in_the_odd_app(board, scale)[..., ::-1]))


def tile(player, name):
    return player.page.get_by_role("group", name="Tiles").get_by_role("button", name=name).first


def teach(player):
    player.visit()
    player.give("monday.png", shot(MONDAY))
    player.press("Menu", "Correct the puzzle")
    player.sees(str(MONDAY).translate(SWAPPED))
    player.reads("Are these tiles read right?")
    expect(player.page.locator(".tile canvas").first).to_have_attribute("width", re.compile(r"\d"))  # of the picture
    one, two = (tile(player, f"{value}, ").element_handle() for value in "12")
    places = one.bounding_box(), two.bounding_box(), player.button("1").bounding_box()
    player.press(one)
    assert player.noted("asked") == cells_of(MONDAY, "2")
    player.press("2")
    player.sees(str(MONDAY).replace("1", "2"))
    assert (one.bounding_box(), two.bounding_box(), player.button("1").bounding_box()) == places
    player.press(two, "1", "All is right")
    player.reads(REMEMBERED)
    player.sees(MONDAY)


def test_an_app_is_taught_once_and_is_known_after_the_browser_was_closed(browser, chromium, address, tmp_path):
    def opened():
        settings = SCREENS["phone"] | {"executable_path": chromium}
        return Player(browser.browser_type.launch_persistent_context(tmp_path, **settings).new_page(), address, True)

    teach(phone := opened())
    phone.page.context.close()
    phone = opened()
    phone.visit()
    phone.give("tuesday.png", shot(OTHER, 0.45))
    phone.sees(OTHER)
    phone.is_left_in_peace()
    phone.page.context.close()


def test_a_taught_picture_goes_on_with_its_game_until_its_app_is_forgotten(phone):
    teach(phone)
    phone.tap(cell := cells_of(MONDAY, ".")[0])
    phone.press("New or saved puzzle")
    phone.give("monday.png", shot(MONDAY))
    phone.sees(MONDAY.changed({cell: "*"}))
    phone.press("New or saved puzzle", "Apps that you taught")
    expect(phone.page.locator(".taught canvas")).to_have_count(len(set("".join(MONDAY.rows))))
    phone.press("Forget monday.png", "Undo", "Forget monday.png", "Close")
    expect(phone.button("Apps that you taught")).to_be_hidden()
    phone.give("again.png", shot(MONDAY))
    phone.sees(str(MONDAY).translate(SWAPPED))


def test_a_watched_window_is_read_with_the_legend(desktop):
    teach(desktop)
    desktop.press("New or saved puzzle")
    window = Image.new("RGB", (900, 700), "white")
    window.paste(Image.fromarray(in_the_odd_app(OTHER)[..., ::-1]), (100, 50))
    desktop.page.evaluate(SHOW, base64.b64encode(png(window)).decode())
    with desktop.page.expect_response(
        lambda reply: "/look" in reply.url and any(each["board"] for each in reply.json()["detections"])
    ) as taken:
        desktop.press(WAYS, "Watch a window")
    assert taken.value.json()["detections"][0]["board"]["rows"] == list(OTHER.rows)


@pytest.mark.parametrize(
    ("news", "said"),
    [({"doubtful": [[0, 1]]}, "1 cell could not be read."), ({"status": "multiple"}, "in more than one way")],
)
def test_the_viewfinder_takes_a_board_with_a_caveat_and_says_it(phone, news, said):
    def altered(route):
        reply = route.fetch().json()
        for detection in reply["detections"]:
            detection["board"] = detection["board"] and detection["board"] | news
        route.fulfill(json=reply)

    phone.page.route("**/look?*", altered)
    phone.visit()
    show_boards(phone.page, [MONDAY])
    phone.press(WAYS, "Live camera")
    expect(phone.page.locator(".said")).to_contain_text(said)
    expect(phone.page.locator(".said")).to_contain_text("Got it: 6 × 6")


def test_damaged_and_huge_legends_stop_no_reading_and_spoil_no_other(phone):
    teach(phone)
    texts = ["{", None, '{"format": "akari-legend", "version": 2}', "é", "x" * 9_000_000]
    apps = [{"key": str(key), "name": "bad", "taught": 9e15, "legend": text} for key, text in enumerate(texts)]
    phone.page.evaluate(PUT_APPS, apps)
    phone.press("New or saved puzzle", "Apps that you taught")
    expect(phone.page.get_by_text("It is damaged")).to_have_count(len(texts))
    phone.press("Close")
    phone.give("tuesday.png", shot(OTHER))
    phone.sees(OTHER)


def test_a_cell_that_is_changed_alone_stays_apart_from_its_tile(phone):
    alone, *others = cells_of(MONDAY, "1")
    phone.visit()
    phone.give("monday.png", shot(MONDAY))
    phone.press("Menu", "Correct the puzzle")
    as_read = Board.parse(str(MONDAY).translate(SWAPPED))
    phone.reads("Are these tiles read right?")
    phone.tap(alone)
    phone.press("Block")
    phone.sees(as_read.changed({alone: "#"}))
    phone.press(tile(phone, "2, "))
    phone.press("1")
    wanted = as_read.changed({alone: "#"} | dict.fromkeys(others, "1"))
    with phone.page.expect_response("**/read?*") as confirmed:
        phone.press("All is right")
    assert others and confirmed.value.json()["boards"][0]["rows"] == list(wanted.rows)
    phone.press("Undo", "Undo")
    phone.sees(as_read.changed({alone: "#"}))


def test_the_doubtful_tile_comes_first_and_an_answer_outlasts_a_reload(phone):
    phone.visit()
    phone.give("thumb.png", png(with_cell_hidden(AMBIGUOUS, AMBIGUOUS_CELL)))
    expect(phone.page.locator(".tile").first).to_have_class("tile doubtful")
    assert phone.noted("asked") == [AMBIGUOUS_CELL]
    phone.press(AMBIGUOUS[AMBIGUOUS_CELL])
    phone.page.reload()
    phone.press("All is right")
    phone.sees(AMBIGUOUS)
    assert phone.noted("doubt") + phone.noted("doubt-mark") == []


def test_a_photo_with_a_tile_for_each_cell_leaves_the_buttons_in_sight_and_teaches_nothing(phone):
    def scattered(board, _request):
        cells = [cell for each in board["tiles"] for cell in each["cells"]]
        board |= {"tiles": [{"cells": [cell]} for cell in cells]}

    reading_as(phone, scattered)
    phone.visit()
    phone.give("book.jpg")
    phone.press("Menu", "Correct the puzzle")
    (board,) = truth("book.jpg")
    expect(phone.page.locator(".tile canvas")).to_have_count(board.height * board.width)
    phone.press(phone.page.locator(".tile").last)
    assert [each for each in phone.page.evaluate(OUT_OF_SIGHT) if 'class="tile"' not in each] == []
    with phone.page.expect_response("**/read?*") as confirmed:
        phone.press("All is right")
    assert confirmed.value.json()["boards"][0]["taught"] is None


@pytest.fixture
def harmless(phone):
    reading_as(phone, lambda board, request: request.get("accept") or board.update(doubtful=[[0, 3], [1, 1]]))
    phone.visit()
    phone.give("wood.jpg")
    phone.reads("2 cells could not be read. They make no difference to the lamps.")
    return phone


def test_a_solved_board_with_doubtful_cells_plays_at_once(harmless):
    expect(harmless.page.locator(".panel button:visible")).to_have_count(0)
    harmless.press("Menu", "Solve")
    harmless.sees("*..0 .1*. ..#* .*..")


def test_a_hint_that_needs_a_doubtful_cell_leads_to_its_tile(harmless):
    harmless.press("Hint")
    harmless.reads("The next step depends on what could not be read")
    assert harmless.noted("asked") == [(0, 3)]
    harmless.press("All is right", "Hint")
    expect(harmless.page.locator(".pager")).to_be_visible()
    harmless.sees(EXAMPLE)


def test_a_doubtful_cell_is_not_handed_on_as_fact(harmless):
    for item in ("Copy the puzzle", "Open on puzz.link"):
        harmless.press("Menu", item)
        harmless.reads("Confirm it, and then try again.")
    harmless.press("All is right", "Menu")
    expect(harmless.page.locator("dialog a[href*='puzz.link']")).to_be_visible()
