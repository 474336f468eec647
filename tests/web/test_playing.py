"""Taps, drags, keys and zoom, in real Chromium."""

import pytest
from playwright.sync_api import expect

from akari_lens.languages import messages
from tests.web.player import ID, OUT_OF_SIGHT

EMPTY = "...0 .1.. ..#. ...."
LARGE = "25x25:" + "z" * 23 + "y0a"  # its one clue is at row 25 column 24


def test_a_tap_goes_lamp_cross_clear_and_each_is_undone(player):
    player.visit(ID)
    for first_row in ("*..0", "+..0", "...0"):
        player.tap((0, 0))
        player.sees(f"{first_row} .1.. ..#. ....")
    player.press("Undo", "Undo")
    player.sees("*..0 .1.. ..#. ....")
    player.press("Redo")
    player.sees("+..0 .1.. ..#. ....")
    player.tap((0, 3), (2, 2))  # blocks
    player.sees("+..0 .1.. ..#. ....")
    expect(player.page.get_by_role("dialog")).to_have_count(0)


def test_a_drag_spreads_crosses_or_clears_them_and_spares_lamps(player):
    player.visit(ID)
    player.tap((3, 2))
    player.drag((3, 0), (3, 3), (2, 3))
    player.sees("...0 .1.. ..#+ ++*+")
    player.drag((3, 0), (3, 3))
    player.sees("...0 .1.. ..#+ ..*.")
    player.press("Undo")
    player.sees("...0 .1.. ..#+ ++*+")
    player.press("Undo")
    player.drag((3, 2), (3, 1))  # a lamp's next mark is a cross
    player.sees("...0 .1.. ..#. .++.")


def test_a_finger_that_slips_over_a_line_still_taps(phone):
    phone.visit(ID)
    box = phone.cell(0, 0).bounding_box()
    edge, y = box["x"] + box["width"], box["y"] + 20
    phone.slide([(edge - 3, y), (edge + 3, y)])
    phone.sees("*..0 .1.. ..#. ....")


def test_quick_taps_all_count(phone):
    phone.visit(ID)
    phone.tap(*[(3, 3)] * 8, (0, 0))
    phone.sees("*..0 .1.. ..#. ...+")


def test_a_screen_readers_click_is_a_tap(phone):
    phone.visit(ID)
    phone.cell(0, 0).evaluate("cell => cell.click()")
    phone.sees("*..0 .1.. ..#. ....")


def test_a_right_click_crosses(desktop):
    desktop.visit(ID)
    for first_row in ("+..0", "...0"):
        desktop.cell(0, 0).click(button="right")
        desktop.sees(f"{first_row} .1.. ..#. ....")


def test_the_keys(desktop):
    desktop.visit(ID)
    for keys, board in [
        ("ArrowDown Enter ArrowRight x ArrowDown ArrowRight Space", "*+.0 .1*. ..#. ...."),
        ("Control+z u", "*..0 .1.. ..#. ...."),
        ("Control+y Control+Shift+Z", "*+.0 .1*. ..#. ...."),
        ("Delete", "*+.0 .1.. ..#. ...."),
        ("r", EMPTY),
        ("d", "..+0 .1.+ ..#. ...."),
    ]:
        for key in keys.split():
            desktop.page.keyboard.press(key)
        desktop.sees(board)
    desktop.page.keyboard.press("h")
    desktop.reads("Look at row 2 column 3")
    expect(desktop.cell(1, 2)).to_be_focused()
    expect(desktop.cell(1, 2)).to_have_css("outline-style", "solid")
    desktop.page.keyboard.press("ArrowUp")
    expect(desktop.cell(1, 2)).to_have_css("outline-style", "none")  # so a reason is not drawn as the focus is


def test_light_and_broken_rules_show_at_once_and_wrong_moves_do_not(player):
    player.visit(ID)
    player.page.route("**/api/**", lambda route: route.abort())
    player.tap((1, 0))  # legal, and in no solution
    assert player.noted("lit") == [(0, 0), (1, 0), (2, 0), (3, 0)]
    assert (player.noted("met"), player.noted("broken"), player.noted("wrong")) == ([(1, 1)], [], [])
    expect(player.cell(1, 1).locator(".is-met")).to_be_visible()
    player.tap((3, 0), (0, 2))
    assert player.noted("broken") == [(0, 3), (1, 0), (3, 0)]
    expect(player.page.locator(".board .is-broken")).to_have_count(3)
    expect(player.cell(3, 0)).to_have_accessible_name("Row 4 column 1: lamp, shines on another")
    expect(player.cell(0, 3)).to_have_accessible_name("Row 1 column 4: clue 0, overfull")
    player.press("Menu", "Restart")
    player.tap((0, 0), (1, 2), (2, 3), (3, 1))
    player.reads("Solved!")


def test_a_0_is_ticked_only_once_its_sides_are_crossed_or_lit(phone):
    phone.visit(ID)
    assert phone.noted("met") == []
    phone.tap((1, 3), (1, 3))
    assert phone.noted("met") == []
    phone.tap((0, 0))
    assert phone.noted("met") == [(0, 3)]


def test_solve_is_out_of_a_slips_reach_of_every_other_item_of_the_menu(phone):
    phone.visit(ID)
    phone.press("Menu")
    top = phone.button("Solve").bounding_box()["y"]
    others = [each.bounding_box() for each in phone.page.locator(".menu > *").all()]
    assert len(others) > 5 and top - max(box["y"] + box["height"] for box in others) >= 24


@pytest.mark.parametrize("language", ["en", "uz"])
def test_a_finish_has_room_for_its_note(new_player, language):
    phone = new_player(locale=language)
    say = messages(language).get if language != "en" else lambda english: english
    note = say("This is the puzzle as you corrected it, not as it was first read.")
    phone.visit(ID)
    phone.press(say("Menu"), say("Correct the puzzle"))
    phone.tap((1, 1))
    phone.press(say("Block"), say("Back to the game"))
    phone.tap((0, 0), (1, 2), (2, 3), (3, 1))
    phone.reads(note)
    assert phone.page.evaluate(OUT_OF_SIGHT) == []


def test_restart_clears_the_photos_marks_and_can_be_undone(player):
    player.visit()
    player.give("played.png")
    player.sees_the_picture()
    read, lamps = player.marks, player.noted("lamp")
    player.press("Menu", "Restart")
    player.sees(read.replace("*", ".").replace("+", "."))
    expect(player.page.locator(".pictured")).to_have_count(0)
    assert lamps and set(player.noted("changed")) >= set(lamps)  # which hides them if the picture is shown again
    player.press("Undo")
    player.sees(read)


def test_the_board_and_its_controls_are_on_screen_and_nothing_moves_it(player):
    player.visit()
    player.give("book.jpg")
    player.sees_the_picture()
    grid = player.page.get_by_role("grid")
    place = grid.bounding_box()
    assert place["width"] >= 350
    for part in (grid, *map(player.button, ("Undo", "Hint", "Hard step", "Menu"))):
        expect(part).to_be_in_viewport(ratio=1)
    for buttons, text in [
        (["Hint"], "Look at"),
        (["Menu", "To the next lamp"], "Step 1 of"),
        (["Check"], "Right so far"),
        (["Show my picture"], "Right so far"),
        (["Menu", "Solve"], "The solution"),
    ]:
        player.press(*buttons)
        player.reads(text)
        assert grid.bounding_box() == place
    expect(player.page.locator(".pictured")).to_have_count(0)


def test_a_large_board_pinches_and_pans_with_its_numbers_in_view(phone):
    phone.visit(LARGE)
    fitted = phone.cell(12, 12).bounding_box()["width"]
    middle = phone.middle((12, 12))
    phone.pinch(middle, 60, 180)
    assert phone.cell(12, 12).bounding_box()["width"] == 3 * fitted
    assert phone.middle((12, 12)) == pytest.approx(middle, abs=3)

    phone.touch([(150, 200), (250, 200)], [(110, 170), (210, 170)], [(70, 140), (170, 140)])
    x, y = phone.middle((12, 12))
    assert (x, y) == pytest.approx((middle[0] - 80, middle[1] - 60), abs=4)
    for side, axis, length, centre in (("left", "y", "height", y), ("top", "x", "width", x)):
        number = phone.page.locator(f".ruler.{side} span").nth(12)
        expect(number).to_be_in_viewport(ratio=1)
        assert number.bounding_box()[axis] + number.bounding_box()[length] / 2 == pytest.approx(centre, abs=1)
    assert phone.noted("lamp") + phone.noted("cross") == []
    phone.tap((13, 14))
    assert phone.noted("lamp") == [(13, 14)]


def test_a_second_finger_calls_a_drag_off(phone):
    phone.visit(LARGE)
    phone.touch([(100, 200)], [(150, 200)], [(150, 200), (250, 200)], [(120, 200), (280, 200)])
    assert phone.noted("cross") == []
    expect(phone.button("Undo")).to_be_disabled()


def test_a_hint_brings_its_cells_into_view(player):
    player.visit(LARGE)
    player.press("Zoom in", "Zoom in")
    expect(player.cell(24, 23)).not_to_be_in_viewport()
    player.press("Hint", "Hint", "Hint")
    player.reads("so cross these cells")
    assert player.noted("target")
    for cell in [(24, 23), *player.noted("target")]:
        expect(player.cell(*cell)).to_be_in_viewport(ratio=1)


def test_correcting_is_a_mode_and_enter_twice_changes_nothing(desktop):
    desktop.visit(ID)
    desktop.cell(1, 1).focus()
    desktop.page.keyboard.press("Enter")
    expect(desktop.page.get_by_role("dialog")).to_have_count(0)

    desktop.press("Menu", "Correct the puzzle")
    desktop.reads("Correcting the puzzle")
    desktop.cell(1, 1).focus()
    desktop.page.keyboard.press("Enter")
    desktop.reads("What is at row 2 column 2?")
    expect(desktop.button("1")).to_be_focused()
    desktop.page.keyboard.press("Enter")
    desktop.press("Back to the game")
    desktop.sees(EMPTY)
    expect(desktop.button("Undo")).to_be_disabled()


def test_a_corrected_puzzle_is_called_so_and_can_be_undone(player):
    player.visit(ID)
    player.press("Menu", "Correct the puzzle")
    player.reads("Correcting the puzzle")
    player.tap((1, 1))
    player.press("Block", "Back to the game")
    player.tap((0, 0), (1, 2), (2, 3), (3, 1))
    player.reads("as you corrected it")
    assert player.page.url.endswith("#4x4:c0aBdBe")
    player.press(*["Undo"] * 5)
    player.sees(EMPTY)


def test_back_closes_a_dialog(player):
    player.visit(ID)
    player.tap((0, 0))
    player.press("Menu", "How to play")
    expect(player.page.get_by_role("dialog")).to_contain_text("No lamp may shine on another")
    player.page.go_back()
    expect(player.page.locator("dialog")).to_have_count(0)
    player.sees("*..0 .1.. ..#. ....")
