import shutil
from urllib.parse import urlsplit

import cv2
import pytest

from tests.support import SAMPLES
from tools.app.build import build, seal
from tools.app.hosting import CHROMIUM, hosted, solve
from tools.videos.watching import fake_camera

# As iOS is reported to.
REFUSE_LARGE_MEMORIES = """WebAssembly.Memory = new Proxy(WebAssembly.Memory, {
  construct(Memory, [wanted]) {
    if (wanted.shared && wanted.maximum > 16384) throw new RangeError("over 1 GiB");
    return new Memory(wanted);
  },
});
"""


@pytest.fixture(scope="session")
def app(tmp_path_factory):
    """As it is built, but that its worker refuses a shared memory of over 1 GiB."""
    if not (shutil.which("npm") and CHROMIUM):
        pytest.skip("the app needs Node.js to be built, and Chromium to be tried")
    build(folder := tmp_path_factory.mktemp("app"))
    (engine,) = folder.glob("engine-*")
    (engine / "refusing.js").write_text(REFUSE_LARGE_MEMORIES)
    (engine / "worker.js").write_text('import "./refusing.js";\n' + (engine / "worker.js").read_text("utf-8"), "utf-8")
    seal(folder)
    return folder


@pytest.fixture(scope="module")
def browser(app):
    """Its camera shows the sample photo."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright, fake_camera(playwright) as camera:
        frame = cv2.imencode(".jpg", cv2.resize(cv2.imread(str(SAMPLES / "book.jpg")), (720, 960)))[1]
        camera.film.write_bytes(frame.tobytes() * 2)
        yield camera.browser


@pytest.fixture(scope="module")
def offline(app, browser):
    """The page on its second visit, by when the server has gone. A script error or a breach of the policy fails."""
    from tests.web.player import SCREENS

    with browser.new_context(**SCREENS["phone"], permissions=["camera"]) as context:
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
