"""No game is lost, in real Chromium."""

import re

import pytest
from playwright.sync_api import expect

from tests.support import ROOT, SAMPLES
from tests.web.player import ID, WAYS, until

PLAYED = "*..0 .1.. ..#. ...."
COUNT_FILES = """new Promise(resolve => indexedDB.open("akari-lens").onsuccess = ({target}) =>
    target.result.transaction("files").objectStore("files").count().onsuccess = ({target}) => resolve(target.result))"""
TWO_DAYS_ON = """const [now, get] = [Date.now, IDBObjectStore.prototype.get];
Date.now = () => now() + 48 * 3600 * 1000;
window.filesRead = 0;
IDBObjectStore.prototype.get = function (key) { filesRead += this.name === "files"; return get.call(this, key); };"""
# A host whose start the test ends, with `endStart()` or `failStart()`.
SLOW_START = """export function start(onProgress) {
  onProgress(0.25);
  return new Promise((resolve, reject) => {
    Object.assign(window, { endStart: resolve, failStart: () => reject(new Failure("No room.")) });
  });
}"""


def play_on_the_photo(player):
    player.visit()
    player.give("wood.jpg")
    player.sees_the_picture()
    player.tap((0, 0))
    player.sees(PLAYED)


def saved(player):
    return player.page.locator("#saved .entry")


def wait_until_no_file_is_kept(player):
    until(player.page, lambda: player.page.evaluate(COUNT_FILES) == 0)


def test_a_game_and_its_picture_outlive_the_tab_and_the_servers_memory(player, new_player):
    play_on_the_photo(player)
    later = new_player(context=player.page.context)
    later.has_touch = player.has_touch
    player.page.close()
    later.page.route("**/api/**", lambda route: route.abort())
    later.visit()
    saved(later).click()
    later.sees(PLAYED)
    later.sees_the_picture()
    later.page.go_back()
    later.page.reload()
    expect(saved(later)).to_contain_text("1 lamp")
    later.visit(ID)
    later.sees(PLAYED)

    later.page.unroute("**/api/**")
    for _ in range(2):  # the second time, the server has forgotten the file, as after a restart
        assert later.download("Download the answer").suggested_filename == "wood.solved.jpg"
        forgotten = re.compile("uploads/[^/]+")
        later.page.route(forgotten, lambda route: route.continue_(url=f"{later.address}/api/uploads/0/answer"), times=1)
    later.press("Undo")
    later.sees("...0 .1.. ..#. ....")


def test_a_paste_the_same_photo_and_new_corners_lose_nothing(phone):
    play_on_the_photo(phone)
    phone.paste("3x1:c")
    phone.sees("...")
    phone.page.go_back()
    phone.sees(PLAYED)
    phone.press("New or saved puzzle")
    phone.give("wood.jpg")
    phone.sees(PLAYED)

    for rows, board in (("", PLAYED), ("3", None)):
        phone.press("Menu", "Place the corners")
        expect(phone.page.locator(".handle")).to_have_count(4)
        for field in ("Rows", "Columns"):
            phone.page.get_by_label(field).fill(rows)
        phone.press("Read this grid")
        phone.sees(board) if board else expect(phone.page.get_by_role("row")).to_have_count(3)
    phone.page.go_back()
    expect(phone.page.locator(".handle")).to_have_count(4)
    phone.page.go_back()
    phone.sees(PLAYED)
    phone.press("New or saved puzzle")
    expect(saved(phone)).to_have_count(2)  # the try at three rows was left unplayed


@pytest.mark.parametrize(("rows_down", "first_row"), [(0, "*..0"), (1, "...0")])
def test_marks_come_along_with_new_corners_only_onto_the_same_cells(phone, rows_down, first_row):
    def misread(route):
        reading = route.fetch().json()
        board = reading["boards"][0]
        board["rows"][2] = "..2."
        shift = rows_down * (board["nodes"][1][0][1] - board["nodes"][0][0][1])
        board["nodes"] = [[[x, y + shift] for x, y in row] for row in board["nodes"]]
        route.fulfill(json=reading)

    play_on_the_photo(phone)
    phone.page.route("**/read?*", misread)
    phone.press("Menu", "Place the corners")
    expect(phone.page.locator(".handle")).to_have_count(4)
    phone.press("Read this grid")
    phone.sees(f"{first_row} .1.. ..2. ....")


def test_equal_boards_of_one_picture_are_two_games_and_each_deletion_can_be_undone(phone):
    def twice(route):
        reading = route.fetch().json()
        (board,) = reading["boards"]
        reading["boards"].append(board | {"nodes": [[[x + 2000, y] for x, y in row] for row in board["nodes"]]})
        route.fulfill(json=reading)

    phone.page.route("**/read?*", twice)
    phone.visit()
    phone.give("wood.jpg")
    phone.press(phone.page.get_by_role("button", name="Board 1"))
    phone.sees_the_picture()
    phone.tap((0, 0))
    phone.page.go_back()
    phone.press(phone.page.get_by_role("button", name="Board 2"))
    phone.sees("...0 .1.. ..#. ....")

    phone.press("New or saved puzzle")
    bins = phone.page.get_by_role("button", name="Delete wood.jpg, board")
    bins.last.scroll_into_view_if_needed()
    place = bins.last.bounding_box()
    phone.press(bins.first)
    assert bins.bounding_box() == place  # so a second tap does not meet it
    phone.press(bins)
    wait_until_no_file_is_kept(phone)
    phone.press(phone.button("Undo").first)  # not the one whose deletion took the picture
    expect(saved(phone)).to_have_count(1)
    assert phone.page.evaluate(COUNT_FILES) == 2
    phone.press("Undo")
    expect(saved(phone).last).to_contain_text("1 lamp")


def test_an_old_games_picture_is_kept_and_not_read_at_the_start(phone):
    play_on_the_photo(phone)
    phone.page.add_init_script(TWO_DAYS_ON)
    phone.visit()
    assert (phone.page.evaluate(COUNT_FILES), phone.page.evaluate("filesRead")) == (2, 0)


def test_a_corrected_puzzle_is_not_listed_as_plainly_solved(phone):
    phone.visit("2x1:b")
    phone.press("Menu", "Correct the puzzle")
    expect(phone.button("Back to the game")).to_be_visible()
    phone.tap((0, 1))
    phone.press("Block", "Back to the game")
    phone.tap((0, 0))
    phone.press("Next puzzle")
    expect(saved(phone)).to_contain_text("Solved, as corrected")


def test_deleting_takes_the_picture_too_and_can_be_undone(phone):
    play_on_the_photo(phone)
    phone.press("New or saved puzzle", "Delete wood.jpg")
    wait_until_no_file_is_kept(phone)
    assert saved(phone).count() == 0
    phone.press("Undo")
    expect(saved(phone)).to_have_count(1)
    assert phone.page.evaluate(COUNT_FILES) == 2
    phone.visit(ID)
    phone.sees(PLAYED)
    phone.sees_the_picture()


def test_two_tabs_do_not_overwrite_each_other(desktop, new_player):
    desktop.visit(ID)
    other = new_player("desktop", desktop.page.context)
    other.visit(ID)
    other.tap((0, 0))
    desktop.sees(PLAYED)
    desktop.tap((3, 1))
    other.sees("*..0 .1.. ..#. .*..")


def test_saved_games_are_played_while_the_engine_starts(phone):
    phone.visit(ID)
    host = (ROOT / "akari_lens/web/static/host.js").read_text("utf-8")
    slow = host.replace("export async function start(_onProgress) {}", SLOW_START)
    slow = slow.replace('place = "server"', 'place = "device"')
    phone.page.route(f"{phone.address}/host.js", lambda route: route.fulfill(body=slow, content_type="text/javascript"))
    phone.visit()
    expect(phone.page.locator(".engine progress")).to_have_attribute("value", "0.25")
    phone.page.evaluate("failStart()")
    expect(phone.page.locator(".engine")).to_contain_text("No room.")
    phone.press("Try again", WAYS, "Play", "New or saved puzzle")
    phone.press(saved(phone))
    phone.sees("...0 .1.. ..#. ....")
    phone.tap((0, 0))
    phone.press("Check")
    phone.is_kept_waiting("Getting ready")
    phone.page.evaluate("endStart()")
    phone.reads("Right so far")
    expect(phone.page.get_by_role("alert")).to_contain_text("Your new puzzle is ready")
    phone.sees(PLAYED)


def test_a_game_given_up_is_not_listed_as_solved_until_it_is_played_out(phone):
    phone.visit(ID)
    phone.press("Menu", "Solve")
    phone.reads("The solution")
    phone.tap((3, 3), (3, 3), (3, 3))  # and a move after it changes nothing
    phone.reads("The solution")
    phone.press("New or saved puzzle")
    expect(saved(phone)).to_contain_text("Solution shown")
    phone.press(saved(phone))
    phone.press("Menu", "Restart")
    phone.sees("...0 .1.. ..#. ....")
    phone.tap((0, 0), (1, 2), (2, 3), (3, 1))
    phone.press("New or saved puzzle")
    expect(saved(phone)).to_contain_text("Solved")


def test_no_two_games_have_one_name(phone):
    phone.visit()
    for name, sample in (("image.jpg", "wood.jpg"), ("image.jpg", "dark.png")):
        phone.give(name, (SAMPLES / sample).read_bytes())
        expect(phone.cell(0, 0)).to_be_visible()
        phone.press("New or saved puzzle")
    for _ in range(2):
        phone.press(WAYS, "Play")
        expect(phone.cell(0, 0)).to_be_visible()
        phone.press("New or saved puzzle")
    phone.page.reload()
    expect(saved(phone).locator("b")).to_have_text(["Easy 2", "Easy 1", "image.jpg (2)", "image.jpg"])
    expect(saved(phone).locator("canvas")).to_have_count(4)


def test_a_finish_gives_the_time_in_play_and_the_hints_used_and_both_outlast_a_reload(phone):
    phone.page.clock.install()
    phone.page.clock.pause_at(phone.page.evaluate("Date.now() / 1000 + 3600"))
    phone.visit(ID)
    phone.page.clock.fast_forward("02:00")
    phone.press("Hint", "Do it for me")
    phone.sees("..+0 .1.+ ..#. ....")
    phone.press("New or saved puzzle")
    phone.page.clock.fast_forward("05:00")  # away from the game
    phone.page.reload()
    phone.press(saved(phone))
    phone.sees("..+0 .1.+ ..#. ....")
    phone.page.clock.fast_forward("01:00")
    phone.tap((0, 0), (1, 2), (2, 3), (3, 1))
    phone.reads(re.compile(r"Solved!3:\d\d · 1 hint"))
    expect(phone.page.locator(".ruler.top")).to_be_hidden()  # those numbers name no cell
