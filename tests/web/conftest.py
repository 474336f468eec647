import os
import shutil

import pytest

from tools.running import running_server

# Holds each request back by up to this many milliseconds, to bring out races.
# It keeps off setTimeout, which stops with the page's clock.
SLOW_NETWORK = """{ const send = XMLHttpRequest.prototype.send;
XMLHttpRequest.prototype.send = function (body) {
  scheduler.postTask(() => send.call(this, body), { delay: Math.random() * %s });
}; }"""


@pytest.fixture(scope="session")
def address():
    with running_server() as (_, address):
        yield address


@pytest.fixture(scope="session")
def chromium():
    path = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    return path or pytest.skip("there is no Chromium on PATH")


@pytest.fixture(scope="module")
def browser(chromium):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-quic"])


@pytest.fixture
def new_player(request, browser, address):
    """Each has a browser of their own, unless given one. A script error or a breach of the policy fails the test."""
    from tests.web.player import SCREENS, Player

    players, problems = [], []

    def new_player(screen="phone", context=None, **settings):
        page = (context or browser.new_context(**SCREENS[screen] | settings)).new_page()
        page.on("pageerror", lambda error: problems.append(error))
        page.on("console", lambda message: "Content Security" in message.text and problems.append(message.text))
        page.on("request", lambda sent: sent.url.removeprefix("blob:").startswith(address) or problems.append(sent.url))
        if delay := os.environ.get("AKARI_DELAY"):
            page.add_init_script(SLOW_NETWORK % delay)
        players.append(Player(page, address, has_touch=screen == "phone"))
        return players[-1]

    yield new_player
    page = players[-1].page
    if folder := os.environ.get("AKARI_SCREENSHOTS"):
        page.screenshot(path=f"{folder}/{request.node.name}.png")
    fits = page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    for player in players:
        if not player.page.is_closed():
            player.page.unroute_all(behavior="ignoreErrors")  # a request may still be in a test's hands
        player.page.context.close()
    assert fits and not problems


@pytest.fixture(params=["phone", "desktop"])
def player(request, new_player):
    return new_player(request.param)


@pytest.fixture
def phone(new_player):
    return new_player("phone")


@pytest.fixture
def desktop(new_player):
    return new_player("desktop")
