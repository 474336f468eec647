"""The app in Firefox and WebKit. The other tests here have it in Chromium."""

import base64
import time

import pytest

from tests.support import SAMPLES, truth
from tests.web.player import LAID_OUT, MARKS
from tools.app.browsers import PATIENCE, driven, missing_for
from tools.app.hosting import hosted

# By a drop, since an import from here would start a second copy of the page in Firefox.
GIVE = """const [name, base64] = arguments;
const file = new File([Uint8Array.from(atob(base64), (character) => character.charCodeAt(0))], name);
const dataTransfer = new DataTransfer();
dataTransfer.items.add(file);
document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));"""

# With no graphics card, a moving bar costs as much as the work that it stands for.
HIDE_PROGRESS = "document.styleSheets[0].insertRule('progress { visibility: hidden }')"
LAID_OUT_THEN = f"({LAID_OUT})().then(arguments[0])"
QUICK_START = {"javascript.options.wasm_optimizingjit": False}  # or Firefox optimises all of the engine, used or not


class Visitor:
    def __init__(self, driver):
        self.driver = driver

    def visit(self, address):
        self.driver.get(address)
        self.driver.execute_script(HIDE_PROGRESS)
        self.reads("ready to work offline")

    def until(self, script, wanted):
        deadline = time.monotonic() + PATIENCE
        while wanted not in self.driver.execute_script(f"return {script}"):
            assert time.monotonic() < deadline, self.driver.execute_script("return document.body.innerText")
            time.sleep(1)
        self.driver.execute_async_script(LAID_OUT_THEN)

    def reads(self, words):
        self.until("document.body.innerText", words)

    def sees(self, board):
        self.until(f"({MARKS})()", " ".join(str(board).split()))

    def press(self, name):
        self.until("document.body.innerHTML", name)
        self.driver.find_element("xpath", f"//button[.='{name}' or @aria-label='{name}']").click()

    def give(self, name, data):
        self.driver.execute_script(GIVE, name, base64.b64encode(data).decode())


def needing(name):
    missing = missing_for(name)
    return pytest.mark.skipif(bool(missing), reason=f"not on PATH: {', '.join(missing)}")


@pytest.mark.parametrize("name", [pytest.param(name, marks=needing(name)) for name in ("firefox", "webkit")])
def test_it_loads_plays_reloads_and_solves_offline_and_calls_a_cut_file_damaged(app, name):
    (board,) = truth("book.jpg")
    r, c = board.open_cells()[0]
    with driven(name, QUICK_START) as driver:
        visitor = Visitor(driver)
        with hosted(app) as address:
            visitor.visit(address)
            visitor.press("Other ways to start")
            visitor.press("Try a sample")
            visitor.sees(board)
            driver.find_element("css selector", f"[data-cell='{r},{c}']").click()
            visitor.sees(board.changed({(r, c): "*"}))
        driver.execute_script("document.body.replaceChildren(); location.reload()")  # with the server gone
        visitor.sees(board.changed({(r, c): "*"}))
        driver.execute_script(HIDE_PROGRESS)
        visitor.press("Menu")
        visitor.reads("Restart")
        visitor.press("Solve")
        visitor.reads("The solution")
        for sample in ("wood.jpg", "dark.png"):
            data = (SAMPLES / sample).read_bytes()
            visitor.give(sample, data[: len(data) * 9 // 10])
            visitor.reads(f"{sample}: the {'PNG' if sample.endswith('png') else 'JPEG'} file is damaged")
        visitor.give("wood.jpg", (SAMPLES / "wood.jpg").read_bytes()[:-2])  # which lacks only its end marker
        visitor.sees(truth("wood.jpg")[0])


@needing("firefox")
def test_a_canvas_that_is_scrambled_against_fingerprinting_is_said(app):
    with driven("firefox", QUICK_START | {"privacy.resistFingerprinting": True}) as driver, hosted(app) as address:
        visitor = Visitor(driver)
        visitor.visit(address)
        visitor.give("wood.jpg", (SAMPLES / "wood.jpg").read_bytes())
        visitor.reads("wood.jpg: this browser scrambles pictures")
