"""Storage that is slow, blocked, full or closed, and what earlier releases left in it, in real Chromium."""

import json
from pathlib import Path

from playwright.sync_api import expect

from tests.support import SAMPLES
from tests.web.player import ID, WAYS, until
from tests.web.test_keeping import COUNT_FILES, PLAYED, play_on_the_photo, saved

BLOCKED = """for (const name of ["indexedDB", "localStorage", "sessionStorage"])
    Object.defineProperty(window, name, {get() { throw new DOMException("", "SecurityError"); }});"""
FULL = "IDBObjectStore.prototype.put = () => { throw new DOMException('', 'QuotaExceededError'); };"
# The database opens only at the test's `letOpen()`.
SLOW_STORAGE = """const open = indexedDB.open.bind(indexedDB);
indexedDB.open = (...given) => {
  const request = {};
  window.letOpen = () => open(...given).onsuccess = ({target}) => {
    request.result = target.result;
    request.onsuccess();
  };
  return request;
};"""
# `connections` are the page's own. While `refuses` is set, no other opens.
KEEP_CONNECTIONS = """const open = indexedDB.open.bind(indexedDB);
window.connections = [];
indexedDB.open = (...given) => {
  if (window.refuses) throw new DOMException("", "UnknownError");
  const request = open(...given);
  request.addEventListener("success", () => connections.push(request.result));
  return request;
};"""
# Writes records into the database as version 1 has it. The picture stands for the file and for its page.
WRITE_RECORDS = """([{games, sources, files}, picture]) => new Promise(resolve => {
  const request = indexedDB.open("akari-lens", 1);
  request.onupgradeneeded = () => {
    const create = name => request.result.createObjectStore(name);
    const [ofGames, ofSources, ofFiles] = ["games", "sources", "files"].map(create);
    for (const game of games) ofGames.put(game, game.key);
    for (const source of sources) ofSources.put(source, source.key);
    for (const [key, file] of files) ofFiles.put({...file, bytes: new Uint8Array(picture).buffer}, key);
  };
  request.onsuccess = () => resolve(request.result.close());
})"""
MOVES_KEPT = """new Promise(resolve => indexedDB.open("akari-lens").onsuccess = ({target}) =>
    target.result.transaction("games").objectStore("games").getAll().onsuccess = ({target}) =>
        resolve(target.result[0].past.length))"""


def test_storage_that_opens_late_is_used(phone, new_player):
    phone.visit("3x1:c")
    phone.page.add_init_script(SLOW_STORAGE)
    phone.page.goto("about:blank")
    phone.visit(ID)
    phone.tap((0, 0))
    phone.press("New or saved puzzle")
    expect(phone.page.locator(".warning")).to_be_visible()
    phone.page.evaluate("() => { letOpen(); }")
    expect(saved(phone)).to_have_count(2)
    expect(phone.page.locator(".warning")).to_be_hidden()
    later = new_player(context=phone.page.context)
    later.visit(ID)
    later.sees(PLAYED)


def test_with_storage_blocked_it_says_so_and_works(phone):
    phone.page.add_init_script(BLOCKED)
    play_on_the_photo(phone)
    phone.reads("storage is blocked")
    assert phone.download("Download the answer").suggested_filename == "wood.solved.jpg"
    phone.press("New or saved puzzle")
    expect(phone.page.locator(".warning")).to_contain_text("storage is blocked")
    phone.press(WAYS)
    phone.page.select_option("#language", "uz")
    phone.press("Yangi yoki saqlangan boshqotirma")
    expect(saved(phone)).to_contain_text("1 ta chiroq")
    phone.press(saved(phone))
    expect(phone.cell(0, 0)).to_have_accessible_name("1-qator, 1-ustun: chiroq, yoritilgan")


def test_storage_that_fills_up_is_said(phone):
    phone.visit(ID)
    phone.page.evaluate(f"() => {{ {FULL} }}")
    phone.tap((0, 0))
    expect(phone.page.get_by_role("alert")).to_contain_text("blocked or full")
    phone.sees(PLAYED)


def test_once_there_is_room_again_what_was_refused_is_saved_and_the_warning_goes(phone):
    phone.visit()
    phone.page.evaluate(f"() => {{ window.put = IDBObjectStore.prototype.put; {FULL} }}")
    phone.give("wood.jpg")
    phone.sees_the_picture()
    phone.reads("blocked or full")
    phone.page.evaluate("() => { IDBObjectStore.prototype.put = put; }")
    phone.tap((0, 0))
    expect(phone.page.locator("body")).not_to_contain_text("blocked or full")
    assert phone.page.evaluate(COUNT_FILES) == 2
    phone.page.reload()
    phone.sees(PLAYED)


def test_a_database_that_the_browser_closes_is_opened_again(phone):
    phone.page.add_init_script(KEEP_CONNECTIONS)
    phone.visit(ID)
    phone.page.evaluate("connections.pop().close()")
    phone.tap((0, 0))
    until(phone.page, lambda: phone.page.evaluate(MOVES_KEPT) == 1)
    expect(phone.page.get_by_role("alert")).to_be_empty()

    phone.page.evaluate("window.refuses = true; connections.forEach(each => each.close())")
    phone.tap((3, 1))
    expect(phone.page.get_by_role("alert")).to_contain_text("blocked or full")
    phone.page.evaluate("window.refuses = false")
    phone.tap((1, 2))
    expect(phone.page.get_by_role("alert")).to_be_empty()
    phone.page.reload()
    phone.sees("*..0 .1*. ..#. .*..")


def visit_with_records_of(player, release):
    records = json.loads(Path(__file__).with_name(f"saved_by_{release}.json").read_text())
    player.page.goto(f"{player.address}/icon.svg")
    player.page.evaluate(WRITE_RECORDS, [records, list((SAMPLES / "wood.jpg").read_bytes())])
    player.page.route("**/api/**", lambda route: route.abort())
    player.visit()


def test_games_saved_by_the_last_release_open_whole_and_claim_no_time(phone):
    """Release d7a8aa9 wrote them: a practice game, one given up, and a photo's with one of two questions answered."""
    visit_with_records_of(phone, "d7a8aa9")
    expect(saved(phone)).to_contain_text(["Easy 1", "Solution shown", "wood.jpg"])
    phone.press(saved(phone).first)
    phone.sees("..+0 .1.+ ..2. 1...")
    phone.tap((0, 0), (1, 2), (2, 3), (3, 1))
    expect(phone.page.locator("#message")).to_have_text("Solved!")
    phone.press("New or saved puzzle")
    phone.press(saved(phone).last)
    phone.sees("*..0 .2.. ..#. ..++")
    phone.reads("What is at row 2 column 2?")
    phone.press("Back to the game")
    phone.sees_the_picture()
    phone.press("Redo")
    phone.sees("*..0 .2*. ..#. ..++")
    phone.press("Undo", "Undo", "Undo")
    phone.sees("*..0 .2.. ..1. ....")
    phone.press("Correct the puzzle")
    phone.reads("What is at row 3 column 3?")


def test_a_game_saved_by_an_earlier_release_opens_with_its_moves_its_photo_and_its_undo_steps(phone):
    """The records are those that release 424db81 wrote, after three moves and an undo on a doubtful reading."""
    visit_with_records_of(phone, "424db81")
    phone.press(saved(phone))
    phone.sees("*..0 .1.. ..#. ++..")
    phone.press("Back to the game")
    phone.sees_the_picture()
    phone.press("Redo")
    phone.sees("*..0 .1*. ..#. ++..")
    phone.press("Undo", "Undo")
    phone.sees(PLAYED)
    phone.press("Correct the puzzle")
    phone.reads("What is at row 3 column 3?")
    phone.press("Block", "Back to the game")
    phone.is_left_in_peace()


def test_safari_is_told_that_its_games_expire_unless_the_page_is_installed(phone):
    phone.page.add_init_script("Object.defineProperty(navigator, 'vendor', { value: 'Apple Computer, Inc.' })")
    phone.visit(ID)
    phone.press("New or saved puzzle")
    expect(phone.page.locator("#saved")).to_contain_text("after seven days")
    phone.page.add_init_script("navigator.standalone = true")
    phone.page.reload()
    expect(saved(phone)).to_have_count(1)
    expect(phone.page.locator("#saved")).not_to_contain_text("after seven days")
