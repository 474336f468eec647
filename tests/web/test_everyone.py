"""Every screen is in the player's language, and axe-core finds nothing serious on it."""

import io
import os
import re
from random import Random

import pytest
from PIL import Image
from playwright.sync_api import expect

from akari_lens.languages import LANGUAGES, messages
from solver.making import unique_puzzle
from tests.support import AMBIGUOUS, AMBIGUOUS_CELL, ROOT, with_cell_hidden
from tests.web.player import ID, OUT_OF_SIGHT, WAYS, WHAT_IF, png, show_boards

AXE = ROOT / "node_modules/axe-core/axe.min.js"
SERIOUS = """async () => (await axe.run({resultTypes: ["violations"]})).violations
    .filter(({impact}) => impact === "serious" || impact === "critical")
    .map(({id, nodes}) => [id, nodes.map(({html}) => html)])"""
LOOK = """() => [document.documentElement.lang, innerWidth,
    matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light"].join("-")"""
ALL_WORDS = """() => [document.body.innerText, ...[...document.querySelectorAll("*")].flatMap(element =>
    ["aria-label", "title", "placeholder"].map(name => element.getAttribute(name) ?? ""))].join(" ")"""


def tour(player, say=lambda english: english):
    """Stops on each kind of screen, once it is laid out."""
    for stop in stops(player, say):
        player.settle()
        if folder := os.environ.get("AKARI_SCREENSHOTS"):
            player.page.screenshot(path=f"{folder}/{player.page.evaluate(LOOK)}-{stop}.png")
        yield stop


def stops(player, say):
    def press(*names):
        player.press(*map(say, names))

    player.visit(ID)
    player.tap((3, 0), (3, 3), (0, 2))
    press("Check")
    expect(player.page.locator(".wrong")).to_have_count(3)
    yield "mistakes"
    press("Menu", "Restart", "Hint", "Hint", "Hint")
    expect(player.page.locator(".target")).to_have_count(2)
    yield "hint"
    press("Menu")
    expect(player.page.locator("dialog a[href]")).to_be_visible()
    yield "menu"
    press("Correct the puzzle")
    expect(player.page.locator(".correcting")).to_be_visible()
    player.tap((1, 1))
    expect(player.page.locator(".asked")).to_be_visible()
    yield "correcting"
    press("Back to the game")
    player.tap((0, 0), (1, 2), (2, 3), (3, 1))
    player.reads(say("Solved!"))
    yield "solved"
    press("New or saved puzzle")
    expect(player.page.locator("#saved")).to_be_visible()
    player.paste("4x4:c0")
    expect(player.page.locator("[role=alert] .notice")).to_be_visible()
    yield "start"
    press("Close", WAYS)
    expect(player.page.locator(".ways")).to_be_visible()
    yield "ways"
    press("How to play")
    yield "rules"
    press("Close")
    player.give("page.jpg")
    expect(player.page.locator(".outline")).to_have_count(4)
    yield "boards"
    press("Place the corners")
    expect(player.page.locator(".handle")).to_have_count(4)
    yield "corners"
    press("New or saved puzzle")
    player.give("thumb.png", png(with_cell_hidden(AMBIGUOUS, AMBIGUOUS_CELL)))
    expect(player.page.locator(".close-up canvas")).to_be_visible()
    yield "legend"
    press("Wrong size")
    expect(player.page.get_by_role("dialog")).to_be_visible()
    yield "size"
    press("Close", "New or saved puzzle")
    empty = {"name": "0.png", "mimeType": "image/png", "buffer": b""}
    player.page.set_input_files("#file", [empty, empty | {"name": "1", "buffer": ID.encode()}])
    expect(player.page.locator(".listing .warning")).to_be_visible()
    yield "files"
    player.paste("7x7:b01h1hBa0aBaBhBh0Bb")
    press("Suggest a mend")
    expect(player.button(say("Use this mend"))).to_be_visible()
    yield "mends"
    player.paste(WHAT_IF)
    expect(player.page.get_by_role("row")).to_have_count(10)
    press(*["Hint"] * 7)
    expect(player.page.locator(".trouble")).to_have_count(1)
    yield "what-if"
    press("New or saved puzzle")
    show_boards(player.page, [unique_puzzle(Random(seed), 7, 7) for seed in (1, 2)])
    press(WAYS, "Live camera")
    expect(player.button(say("Next board"))).to_be_visible()
    press("Hint")
    expect(player.page.locator(".said .sentence")).to_be_visible()
    yield "viewfinder"


@pytest.mark.skipif(not AXE.exists(), reason="axe-core is not installed; run `make lint-page`")
@pytest.mark.parametrize(("screen", "scheme"), [("phone", "dark"), ("desktop", "light")])
def test_axe_finds_nothing_serious(new_player, screen, scheme):
    player = new_player(screen, color_scheme=scheme)
    player.page.add_init_script(path=AXE)
    found = {stop: player.page.evaluate(SERIOUS) for stop in tour(player)}
    assert len(found) == 16 and {stop: faults for stop, faults in found.items() if faults} == {}


@pytest.mark.parametrize("language", ["en", "uz"])
def test_on_a_phone_nothing_is_cut_off_covered_or_below_the_fold(new_player, language):
    player = new_player(locale=language)
    say = messages(language).get if language != "en" else lambda english: english
    faults = {stop: player.page.evaluate(OUT_OF_SIGHT) for stop in tour(player, say)}
    assert len(faults) == 16 and {stop: found for stop, found in faults.items() if found} == {}


def words(text):
    return set(re.findall(r"[a-z‘]{3,}", text.lower()))


def test_with_uzbek_as_the_browsers_language_nothing_is_english(new_player):
    uzbek = messages("uz")
    translated = [each for each in uzbek.values() if "/api/" not in each]  # routes keep their English names
    english = words(" ".join(uzbek)) - words(re.sub(r"{.*?}", "", str(translated).replace("'", " ")))
    player = new_player(locale="uz-UZ")
    seen = {stop: words(player.page.evaluate(ALL_WORDS)) for stop in tour(player, uzbek.get)}
    assert "ishora" in seen["hint"] and {"hint", "cross"} <= english
    names = {"english", "page", "delete", "enter"}  # of a language, a file and two keys
    assert set().union(*seen.values()) & english <= names
    expect(player.page.locator("html")).to_have_attribute("lang", "uz")


def test_a_chosen_language_is_remembered_and_keeps_the_game(phone):
    phone.visit(ID)
    phone.tap((0, 0))
    phone.press("Menu")
    assert phone.page.locator("#language option").evaluate_all("all => all.map(each => each.value)") == list(LANGUAGES)
    phone.page.select_option("#language", "uz")
    expect(phone.button("Ishora")).to_be_visible()
    phone.page.reload()
    phone.press("Tekshirish")
    phone.reads("Hozircha to‘g‘ri")
    assert phone.noted("lamp") == [(0, 0)]


def test_in_dark_mode_a_ringed_cell_is_lighter_than_an_open_one_and_so_unlike_a_block(desktop):
    desktop.visit(ID)
    desktop.press("Hint", "Hint", "Hint")
    desktop.reads("so cross these cells")
    shots = (Image.open(io.BytesIO(desktop.cell(*cell).screenshot())) for cell in ((0, 2), (0, 0), (2, 2)))
    ringed, plain, block = (shot.convert("L").getpixel((4, 4)) for shot in shots)
    assert ringed > plain > block
