import shutil
from urllib.parse import urlsplit

import pytest

from tests.support import SAMPLES
from tools.app.build import build
from tools.app.hosting import CHROMIUM, CHROMIUM_FLAGS, hosted, solve


@pytest.fixture(scope="session")
def app(tmp_path_factory):
    if not (shutil.which("npm") and CHROMIUM):
        pytest.skip("the app needs Node.js to be built, and Chromium to be tried")
    build(folder := tmp_path_factory.mktemp("app"))
    return folder


@pytest.fixture(scope="module")
def browser(app):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=CHROMIUM_FLAGS)


@pytest.fixture(scope="module")
def offline(app, browser):
    """The page on its second visit, by when the server has gone. A script error or a breach of the policy fails."""
    from tests.web.player import SCREENS

    with browser.new_context(**SCREENS["phone"]) as context:
        page, problems = context.new_page(), []
        page.on("pageerror", lambda error: problems.append(error))
        page.on("console", lambda message: "Content Security" in message.text and problems.append(message.text))
        with hosted(app) as address:
            context.on("request", lambda sent: urlsplit(address).netloc in sent.url or problems.append(sent.url))
            page.goto(f"{address}index.html")
            page.evaluate("navigator.serviceWorker.ready.then(() => {})")
        context.set_offline(True)
        page.goto(address)
        solve(page, SAMPLES / "wood.jpg")  # so that no test waits for the start, or the slow first reading
        yield page
    assert not problems
