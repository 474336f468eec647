"""Hints that point: one short sentence at a time, with its cells lit, in real Chromium."""

import pytest
from playwright.sync_api import expect

from akari_lens import playing
from akari_lens.languages import messages
from tests.support import as_cells
from tests.web.player import ID, OUT_OF_SIGHT
from tools.figures import TECHNIQUES

# The sentence as it shows, and the cells that are lit in the colour of each of its phrases.
SHOWN = """() => [
    document.querySelector(".sentence > [aria-hidden]").textContent,
    [...document.querySelectorAll(".sentence [data-role]")].map(({dataset: {role}}) =>
        [...document.querySelectorAll(`.board .cell.spoken.${role}`)].map(cell => cell.dataset.cell)),
]"""
PLACES = "buttons => buttons.map(each => [each.ariaLabel ?? each.textContent, each.getBoundingClientRect().toJSON()])"


def open_board(player, rows):
    player.visit()
    player.paste("\n".join(rows.split()))
    expect(player.cell(0, 0)).to_be_visible()


@pytest.mark.parametrize("language", ["en", "uz"])
def test_each_sentence_of_each_technique_fits_and_lights_the_cells_that_it_speaks_of(new_player, language):
    phone = new_player(locale=language)
    say = messages(language).get if language != "en" else lambda english: english
    for rows in TECHNIQUES.values():
        (step,) = playing.call("hint", {"cells": rows.split(), "lang": language})["steps"]
        open_board(phone, rows)
        for stage in step["stages"]:
            phone.press(say("Hint"))
            phone.reads(stage["text"])
            words, lit = phone.page.evaluate(SHOWN)
            assert words == "".join(phrase["words"] for phrase in stage["phrases"])
            spoken = [sorted(as_cells(phrase["cells"])) for phrase in stage["phrases"] if phrase["role"]]
            assert [[tuple(map(int, cell.split(","))) for cell in cells] for cells in lit] == spoken
            assert phone.page.evaluate(OUT_OF_SIGHT) == []
        phone.press(say("Hint"))
        phone.reads(say("Tap each ringed cell."))
        assert phone.page.evaluate(OUT_OF_SIGHT) == []


def test_a_count_shows_its_rooms_and_then_the_two_that_a_lamp_would_take(phone):
    open_board(phone, TECHNIQUES["one-to-spare"])
    phone.press(*["Hint"] * 7)
    phone.reads("that is room for just 3")
    expect(phone.page.locator(".is-room")).to_have_count(3)
    phone.press("Tell me more")
    phone.reads("A lamp in this cell would light this stretch and this cell.")
    assert (phone.noted("supposed"), phone.noted("room")) == ([(4, 4)], [(3, 4), (4, 1), (4, 2), (4, 3), (4, 4)])
    phone.press("Step back")
    phone.reads("that is room for just 3")
    assert phone.noted("supposed") == []


def test_a_game_is_told_once_that_a_lit_cell_takes_no_lamp(phone):
    open_board(phone, "..#.. .2.#. *....")
    phone.press("Hint", "Hint", "Hint")
    phone.reads("A lit cell takes no lamp.")
    assert phone.noted("spoken") == [(1, 0), (2, 1)]
    phone.page.reload()
    phone.press("Hint", "Hint", "Hint")
    phone.reads("This 2 has just 2 free sides")


def test_a_hint_goes_with_the_mark_that_it_rests_on(phone):
    phone.visit(ID)
    phone.tap((1, 2))
    phone.press("Hint", "Hint", "Hint")
    phone.reads("This 1 has enough lamps")
    phone.press("Undo")
    phone.is_left_in_peace()
    assert phone.noted("target") == []


def test_do_it_for_me_makes_no_clash_with_a_stray_lamp(phone):
    open_board(phone, "..+0 .1.+ ..#. ....")
    phone.press("Hint")
    phone.reads("Look at")
    phone.tap((1, 0))  # the hint's lamp would give the 1 a second
    phone.press("Do it for me")
    phone.sees("..+0 .1*+ ..#. ....")
    phone.press("Undo")
    phone.sees("..+0 *1.+ ..#. ....")


def test_no_button_moves_or_changes_its_name_during_a_hint_or_comes_under_the_last_tap(phone):
    buttons = phone.page.get_by_role("button")
    open_board(phone, TECHNIQUES["shared-lines"])
    phone.press("Hint")
    phone.reads("Look at")
    first = buttons.evaluate_all(PLACES)
    phone.press_through()
    assert buttons.evaluate_all(PLACES) == first

    open_board(phone, "*..0 .1*. ..#* ..+.")
    phone.press("Hint")
    phone.reads("Look at")
    pressed = phone.button("Do it for me").bounding_box()
    phone.press("Do it for me")
    phone.reads("Solved!")
    offered = phone.button("Next puzzle").bounding_box()
    assert offered["y"] + offered["height"] <= pressed["y"]


@pytest.mark.parametrize("has_clipboard", [True, False])
def test_a_mended_puzzle_is_copied(new_player, has_clipboard):
    phone = new_player(permissions=["clipboard-read", "clipboard-write"])
    if not has_clipboard:  # as on a local network, where the page is not a secure one
        phone.page.add_init_script("delete Navigator.prototype.clipboard")
    phone.visit("4x1:bBa")
    phone.press("Suggest a mend", "Use this mend")
    phone.reads("The puzzle now has one solution.")
    phone.press("Copy the puzzle")
    if has_clipboard:
        expect(phone.page.get_by_role("alert")).to_contain_text("copied")
        assert phone.page.evaluate("navigator.clipboard.readText()") == "..1."
    else:
        expect(phone.page.get_by_role("textbox")).to_have_value("..1.")
