"""What the viewfinder's tests do at the page, and look for there."""

import base64
import os

from playwright.sync_api import expect

from akari_lens.languages import messages
from tests.web.player import SHOW, png
from tools.videos.watching import open_viewfinder

CHOSEN = "painted.at(-1)?.boards.find(({ isChosen }) => isChosen)?.found"


def says(page, words):
    expect(page.locator(".said")).to_contain_text(words)


def hints(page):
    expect(page.locator(".said .sentence")).to_be_visible()


def press(page, *names):
    for name in names:
        if name in ("Live camera", "Watch a window", messages("uz")["Live camera"]):
            open_viewfinder(page, name)
        else:
            page.get_by_role("button", name=name, exact=True).click()


def shot(page, name):
    folder = os.environ.get("AKARI_SCREENSHOTS")
    if folder:
        page.screenshot(path=f"{folder}/viewfinder-{name}.png")


def hold_up(page, picture):
    page.evaluate(SHOW, base64.b64encode(png(picture)).decode())
