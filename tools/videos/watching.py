"""Shows videos to the viewfinder through Chromium's fake camera, and records what it paints."""

import json
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Page, Playwright

from tools.app.hosting import CHROMIUM, CHROMIUM_FLAGS
from tools.videos.files import BIT_SIZE, BITS

JPEG_START = b"\xff\xd8"
PATIENCE = 300_000  # milliseconds
GAME_TITLE = "The game"  # of the tab that is shared, when one is asked for
PHONE: dict[str, Any] = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}
DESKTOP: dict[str, Any] = {"viewport": {"width": 1280, "height": 800}, "has_touch": False, "is_mobile": False}

# A frame's number is read from the pixels that the tracker itself was given.
RECORD = f"""window.painted = [];
addEventListener("painted", ({{ detail: {{ frame, boards, chosen }} }}) => {{
  const {{ grey, width, scale }} = frame.levelFor(1);
  const bit = (i) => grey[{BIT_SIZE} * scale * (width / 2 + i + 0.5)] > 127;
  const number = Array.from({{ length: {BITS} }}, (_, i) => bit(i) << i).reduce((a, b) => a + b);
  const shown = boards.map((board) => ({{
    found: board.taken?.found, overlay: board.help.overlay, mesh: board.track.mesh, isChosen: board === chosen,
  }}));
  painted.push({{ number, time: performance.now() / 1000, boards: shown }});
}});"""

RECORDED = """() => {
  const recorded = ({ found, overlay, mesh, isChosen }) => {
    const centres = overlay && found.rows.map((row, r) => [...row].map((_, c) => mesh.at([c + 0.5, r + 0.5])));
    const { rows = null, player, doubtful_marks } = found ?? {};
    return { rows, player, doubtful_marks, centres: centres ?? null, is_chosen: isChosen };
  };
  return JSON.stringify(painted.map((frame) => ({ ...frame, boards: frame.boards.map(recorded) })));
}"""

# As a player would, who wants the solution of every board as soon as it is taken.
ASK_FOR_SOLUTIONS = """let asked = -Infinity;
addEventListener("painted", ({ detail: { boards } }) => {
  if (!boards.some(({ taken, help }) => taken && !help.overlay)) return;
  const named = (name) => [...document.querySelectorAll("button")].find((button) => button.textContent === name);
  if (named("Solution").matches("[aria-pressed=true], [aria-disabled=true]")) {
    named("Next board").click();
    asked = -Infinity;
  } else if (performance.now() > asked + 2000) {
    named("Solution").click();
    asked = performance.now();
  }
});"""

# As a player would, who is playing one board of several. It may have been read any way up.
TAP_ONCE = """(rows) => {
  const cellsOf = (rows) => [...rows.join("")].sort().join();
  removeEventListener("painted", window.tapOnce);
  window.tapOnce = ({ detail: { boards } }) => {
    const played = boards.find(({ taken }) => taken && cellsOf(taken.found.rows) === cellsOf(rows));
    if (!played) return;
    const canvas = document.querySelector(".viewfinder canvas");
    const { left, top, width } = canvas.getBoundingClientRect();
    const [x, y] = played.track.mesh.middle.map((at) => (at * width) / canvas.width);
    canvas.dispatchEvent(new MouseEvent("click", { clientX: left + x, clientY: top + y }));
    removeEventListener("painted", tapOnce);
  };
  addEventListener("painted", tapOnce);
}"""


@dataclass(frozen=True)
class FakeCamera:
    browser: Browser
    film: Path  # which Chromium opens afresh each time that the camera starts

    def load(self, video: Path, slowed: int = 1) -> None:
        """Slow motion is each frame several times over."""
        with self.film.open("wb") as film:
            for frame in video.read_bytes().split(JPEG_START)[1:]:
                film.write((JPEG_START + frame) * slowed)

    def page(self, address: str, **options: Any) -> Page:
        """The start screen, once the engine is ready."""
        page = self.browser.new_context(**{"permissions": ["camera"], **PHONE, **options}).new_page()
        page.set_default_timeout(PATIENCE)
        page.add_init_script(RECORD)
        page.goto(address)
        page.evaluate("import('./ask.js').then((ask) => ask.start())")
        return page


@contextmanager
def fake_camera(playwright: Playwright) -> Iterator[FakeCamera]:
    with tempfile.TemporaryDirectory() as folder:
        film = Path(folder) / "film.mjpeg"
        film.touch()
        flags = ["--use-fake-device-for-media-stream", f"--use-file-for-fake-video-capture={film}"]
        flags.append(f"--auto-select-tab-capture-source-by-title={GAME_TITLE}")
        with playwright.chromium.launch(executable_path=CHROMIUM, args=[*CHROMIUM_FLAGS, *flags]) as browser:
            yield FakeCamera(browser, film)


def game_tab(watching: Page, address: str) -> Page:
    """Another tab of the same browser, on this product's own page, which "Watch a window" will be given."""
    tab = watching.context.new_page()
    tab.goto(address)
    tab.locator("[data-cell]").first.wait_for()
    tab.evaluate("title => document.title = title", GAME_TITLE)
    return tab


def open_viewfinder(page: Page, name: str = "Live camera") -> None:
    """From the start screen, or from its list of other ways, which leaving the viewfinder returns to."""
    page.locator(".start, .ways").wait_for()
    if page.locator(".start").count():
        page.locator(".begin .link").click()
    page.get_by_role("button", name=name).click()


def watched(page: Page, frames: int) -> list[dict[str, Any]]:
    """Opens the viewfinder for one run of the video, which then starts again. Gives each frame that was painted."""
    page.evaluate("painted.length = 0")
    open_viewfinder(page)
    is_over = f"() => painted.some((now, i) => now.number >= {frames - 1} || now.number < painted[i - 1]?.number)"
    page.wait_for_function(is_over, polling=500)
    page.go_back()
    painted = list(json.loads(page.evaluate(RECORDED)))
    restarts = (i for i in range(1, len(painted)) if painted[i]["number"] < painted[i - 1]["number"])
    return painted[: next(restarts, None)]
