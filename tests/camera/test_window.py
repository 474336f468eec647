"""The viewfinder on a shared window, in Chromium. Nothing here depends on speed."""

import re
from random import Random

from PIL import Image
from playwright.sync_api import expect

from solver import solve
from solver.formats import to_tatham
from solver.making import unique_puzzle
from tests.camera.viewer import CHOSEN, hints, hold_up, press, says, shot
from tests.support import ROOT, picture_of
from tests.web.player import show_boards
from tools.videos.watching import DESKTOP, game_tab


def reads_lamps(page, count):
    page.wait_for_function(f"() => {CHOSEN}?.player.lamps.length === {count}")


def to_the_move(page):
    """Gives each sentence as it shows."""
    shown = []
    press(page, "Hint")
    while True:
        hints(page)
        shown.append(page.locator(".said [aria-hidden]").inner_text())
        if page.evaluate("painted.at(-1).boards.some(({ overlay }) => overlay?.told?.length)"):
            return shown
        page.evaluate("document.querySelector('.said .sentence').className = ''")
        press(page, "Tell me more")


def test_a_game_in_a_shared_tab_is_followed_checked_hinted_at_and_played_on(camera, address, opened):
    def play(*cells):
        for r, c in cells:
            tab.locator(f"[data-cell='{r},{c}']").dispatch_event("click")

    board = unique_puzzle(Random(1), 7, 7)
    lamps = solve(board).lamps
    r, c = wrong = next(cell for cell in board.seen_from(lamps[-1]) if cell not in board.seen_from(lamps[0]))
    page = opened(None, **DESKTOP)
    tab = game_tab(page, f"{address}/#{to_tatham(board)}")
    page.bring_to_front()
    press(page, "Watch a window")
    says(page, "Got it: 7 × 7")
    play(lamps[0])
    reads_lamps(page, 1)
    press(page, "Check")
    says(page, "Right so far")
    play(wrong)
    says(page, "1 thing is wrong")
    shot(page, "window")
    play(wrong, wrong)
    says(page, "Right so far")

    to_the_move(page)
    play(wrong)
    says(page, "Got it")
    reads_lamps(page, 2)
    to_the_move(page)
    says(page, f"row {r + 1} column {c + 1}")

    tab.goto(f"{address}/#{to_tatham(unique_puzzle(Random(2), 6, 6))}")
    says(page, "Got it: 6 × 6")
    expect(page.get_by_role("button", name="Hint")).to_be_visible()


def test_a_hint_is_one_sentence_at_a_time_that_needs_no_row_numbers(opened):
    page = opened(None, **DESKTOP)
    hold_up(page, picture_of(unique_puzzle(Random(1), 7, 7)))
    press(page, "Watch a window")
    says(page, "Got it")
    places = [page.locator(each).bounding_box() for each in (".actions .primary", ".stage")]
    sentences = to_the_move(page)
    shot(page, "window-hint")
    assert len(sentences) > 2 and not re.search(r"(row|column) \d", " ".join(sentences))
    assert places == [page.locator(each).bounding_box() for each in (".actions .primary", ".stage")]
    press(page, "Step back")
    expect(page.locator(".said [aria-hidden]")).to_have_text(sentences[-2])


def test_the_share_is_kept_when_another_window_is_cancelled(opened):
    page = opened(None, **DESKTOP)
    show_boards(page, [unique_puzzle(Random(1), 7, 7)])
    press(page, "Watch a window")
    says(page, "Got it")
    page.evaluate("void (navigator.mediaDevices.getDisplayMedia = () => Promise.reject(new DOMException()))")
    press(page, "Another window", "Hint")
    hints(page)
    assert page.evaluate("stream.active")


def test_a_windows_hint_goes_with_its_page_and_its_buttons_with_the_sharing(opened):
    def enabled():
        return [name for name in ("Check", "Solution", "Play") if page.get_by_role("button", name=name).is_enabled()]

    one, other = unique_puzzle(Random(1), 7, 7), unique_puzzle(Random(2), 6, 6)
    page = opened(None, **DESKTOP)
    show_boards(page, [one])
    press(page, "Watch a window", "Hint")
    hints(page)
    show_boards(page, [None, None, None, other])
    says(page, "Got it: 6 × 6")
    press(page, "Hint")
    hints(page)
    show_boards(page, [])
    expect(page.get_by_role("button", name="Play")).to_be_disabled()
    expect(page.locator(".said .sentence")).to_have_count(0)

    show_boards(page, [one])
    says(page, "Got it: 7 × 7")
    assert enabled() == ["Check", "Solution", "Play"]
    page.evaluate("stream.getTracks()[0].dispatchEvent(new Event('ended'))")
    page.get_by_role("button", name="Choose a window").wait_for()
    says(page, "Sharing has stopped.")
    assert enabled() == ["Play"]
    expect(page.get_by_role("button", name="Hint")).to_be_disabled()


def test_a_window_that_scrolls_keeps_its_marks_says_that_it_waits_and_catches_up(opened):
    def show(name, scrolled=0):
        picture = Image.open(ROOT / "tests" / "data" / f"{name}.png")
        picture = picture.transform(picture.size, Image.AFFINE, (1, 0, 0, 0, 1, scrolled))
        hold_up(page, picture)

    page = opened(None, **DESKTOP)
    show("light-empty")
    press(page, "Watch a window")
    says(page, "Got it: 5 × 5")
    show("light-empty", 215)
    says(page, "Show the whole board, so that every mark is read.")
    assert page.evaluate(f"{CHOSEN}.player") == {"lamps": [], "crosses": []}
    show("light-lit")
    says(page, "Solved!")
