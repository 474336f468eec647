import os
import shutil

import pytest

from tools.running import running_server

SCREENS = {
    "phone": {
        "viewport": {"width": 390, "height": 844},
        "has_touch": True,
        "is_mobile": True,
        "device_scale_factor": 2,
    },
    "desktop": {"viewport": {"width": 1280, "height": 860}, "color_scheme": "dark"},
}
# Holds each request back by up to this many milliseconds, to bring out races.
SLOW_NETWORK = """const send = XMLHttpRequest.prototype.send;
XMLHttpRequest.prototype.send = function (body) { setTimeout(() => send.call(this, body), Math.random() * %s); };"""


@pytest.fixture(scope="session")
def address():
    with running_server() as (_, address):
        yield address


@pytest.fixture(scope="session")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not chromium:
        pytest.skip("there is no Chromium on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-quic"])


@pytest.fixture(params=SCREENS)
def page(request, browser, address):
    """The page at one screen size. A script error or a breach of the content policy fails the test."""
    context = browser.new_context(**SCREENS[request.param])
    page, problems = context.new_page(), []
    page.on("pageerror", lambda error: problems.append(error))
    page.on("console", lambda message: "Content Security" in message.text and problems.append(message.text))
    page.on("request", lambda sent: sent.url.removeprefix("blob:").startswith(address) or problems.append(sent.url))
    if delay := os.environ.get("AKARI_DELAY"):
        page.add_init_script(SLOW_NETWORK % delay)
    page.goto(address)
    yield page
    if folder := os.environ.get("AKARI_SCREENSHOTS"):
        page.screenshot(path=f"{folder}/{request.node.originalname}-{request.param}.png", full_page=True)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    context.close()
    assert not problems
