import pytest

from tools.app.hosting import CHROMIUM
from tools.generator.materials import fonts
from tools.running import running_server
from tools.videos.watching import fake_camera


@pytest.fixture(scope="module")
def playwright():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="module")
def camera(playwright):
    if not CHROMIUM:
        pytest.skip("there is no Chromium on PATH")
    try:
        list(map(fonts.files, fonts.HELD_OUT + fonts.TRAINED))
    except SystemExit as missing:
        pytest.skip(str(missing))
    with fake_camera(playwright) as camera:
        yield camera


@pytest.fixture(scope="module")
def address(camera):
    with running_server() as (_, address):
        yield address
