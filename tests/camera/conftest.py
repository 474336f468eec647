import json

import pytest

from tests.camera.viewer import press
from tests.web.player import PATIENCE
from tools.app.hosting import CHROMIUM
from tools.generator.materials import fonts
from tools.running import running_server
from tools.videos.files import write_video
from tools.videos.plot import random_plot
from tools.videos.watching import fake_camera

KEEP_STREAMS = """const ask = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
window.streams = [];
navigator.mediaDevices.getUserMedia = async (wanted) => streams[streams.push(await ask(wanted)) - 1];"""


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


@pytest.fixture(scope="module")
def truth(camera, tmp_path_factory):
    write_video(random_plot("test", (7, 7), frozenset()), video := tmp_path_factory.mktemp("film") / "a.mjpeg", 2, 2.5)
    camera.load(video)
    return json.loads(video.with_suffix(".json").read_text())


@pytest.fixture
def opened(camera, address, truth):
    """Opens the viewfinder. A script error or a breach of the content policy fails the test."""
    pages, problems = [], []

    def opened(name="Live camera", before="", **options):
        pages.append(page := camera.page(address, **options))
        page.set_default_timeout(1000 * PATIENCE)
        page.on("pageerror", lambda error: problems.append(error))
        page.on("console", lambda message: message.type == "error" and problems.append(message.text))
        page.evaluate(f"() => {{ {KEEP_STREAMS} {before} }}")
        if name:
            press(page, name)
        return page

    yield opened
    pages[0].unroute_all(behavior="ignoreErrors")  # a frame may still be in a test's hands
    pages[0].context.close()
    assert not problems
