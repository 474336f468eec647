import shutil

import pytest

from tools.app.build import build
from tools.app.hosting import CHROMIUM, CHROMIUM_FLAGS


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
