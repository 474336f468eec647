"""A double tap is one tap, in real Chromium."""

from playwright.sync_api import expect

from tests.web.player import ID, WAYS

EMPTY = "...0 .1.. ..#. ...."
# Moves the first element that matches over the whole screen, so that any second tap meets it.
EVERYWHERE = """(selector) => {
    Object.assign(document.querySelector(selector).style, { position: "fixed", inset: 0, height: "auto", zIndex: 9 });
}"""


def test_it_makes_one_practice_puzzle_and_presses_nothing_that_appears(player):
    def hint_is_there():
        expect(player.button("Hint")).to_be_visible()
        player.page.evaluate(EVERYWHERE, ".tools button:last-child")

    asked = []
    player.page.on("request", lambda request: "/api/" in request.url and asked.append(request.url))
    player.visit()
    player.press(WAYS)
    player.tap_twice(player.button("Play"), hint_is_there)
    player.page.keyboard.press("c")
    player.reads("Right so far")
    assert [url.split("play/")[1].split("?")[0] for url in asked] == ["practice", "check"]


def test_asking_again_while_a_puzzle_is_on_its_way_makes_no_second_game(desktop):
    desktop.visit()
    held = desktop.hold_next("**/api/**")
    desktop.press(WAYS, "Play", "Play")
    held().continue_()
    expect(desktop.cell(0, 0)).to_be_visible()
    desktop.press("New or saved puzzle")
    expect(desktop.page.locator("#saved .entry")).to_have_count(1)


def test_on_a_list_it_puts_no_mark_on_the_board_that_opens(player):
    def board_is_there():
        player.sees(EMPTY)
        player.page.evaluate(EVERYWHERE, ".board")
        player.page.wait_for_function("() => document.querySelector('.cell').clientWidth > 80")

    player.visit(ID)
    player.press("New or saved puzzle")
    entry = player.page.locator("#saved .entry")
    entry.evaluate("entry => Object.assign(entry.style, { position: 'fixed', inset: '45% 45%', zIndex: 9 })")
    player.tap_twice(entry, board_is_there)
    player.sees(EMPTY)
    expect(player.button("Undo")).to_be_disabled()


def test_it_asks_for_one_hint_but_each_tap_counts_on_a_cell_and_on_undo(player):
    player.visit(ID)
    player.tap_twice(player.cell(3, 3))
    player.sees("...0 .1.. ..#. ...+")
    player.tap_twice(player.button("Undo"))
    player.sees(EMPTY)
    player.tap_twice(player.button("Hint"))
    player.reads("Look at")
    player.tap_twice(player.button("Do it for me"))
    player.press("Check")
    player.reads("Right so far")
    player.sees("..+0 .1.+ ..#. ....")
