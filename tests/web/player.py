"""Someone at the page: with real touch events on a phone, and with the mouse on a desktop.

An action returns once the page has handled it, and a look first waits for any help that was asked for.
So a test may read the page straight after either. Only the opening of a puzzle needs a wait of the test's own.
"""

import base64
import io
import time
from contextlib import contextmanager, suppress

from PIL import Image
from playwright.sync_api import expect

from tests.support import SAMPLES
from vision.drawing.clean import clean_board

ID = "4x4:c0a1dBe"
WAYS = "Other ways to start"
WHAT_IF = """
.#...0..*1
..1...*1.1
.#.......*
.2*+1.....
1.#.......
.......#.#
.....0.*#.
...+...+#.
1.3.+..1+*
#+*+0+.*#.
"""
PATIENCE = 60  # seconds, for a busy machine
SCREENS = {
    "phone": {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True},
    "desktop": {"viewport": {"width": 1280, "height": 800}, "color_scheme": "dark"},
}
# The board as text, from what a screen reader is told in English.
MARKS = """() => [...document.querySelectorAll('[role=row]')].map(row => [...row.children].map(cell =>
    /lamp/.test(cell.ariaLabel) ? '*' : /cross/.test(cell.ariaLabel) ? '+' :
    /block/.test(cell.ariaLabel) ? '#' : cell.textContent || '.').join('')).join(' ')"""

# The buttons and words that are not wholly in sight. Only the list of saved games, and what follows it, may scroll.
OUT_OF_SIGHT = """() => [...(document.querySelector("dialog") ?? document.body)
    .querySelectorAll("button, select, textarea, input, p, li, h2, #message, .said")]
    .filter(each => each.checkVisibility({visibilityProperty: true}) && each.getClientRects().length)
    .filter(each => !each.closest("#saved, #saved ~ *"))
    .filter(each => !each.matches(".for-keys:not(:focus-visible)"))
    .filter(each => {
        const {left, right, top, bottom} = each.getBoundingClientRect();
        const shows = y => each.contains(document.elementFromPoint((left + right) / 2, y));
        const overflows = each.scrollHeight > each.clientHeight + 1 || each.scrollWidth > each.clientWidth + 1;
        return overflows || left < 0 || right > innerWidth || !shows(top + 2) || !shows(bottom - 2);
    }).map(each => each.outerHTML.slice(0, 120))"""
# Taps are a second apart by the page's clock, or `tapGap` milliseconds, however fast or slow the machine is.
# `handled` counts events, since a touch may reach the page after the call that sent it has returned.
INSTRUMENTS = """if (!window.tapGap) {
    window.tapGap = 1000;
    window.handled = {click: 0, pointerup: 0};
    for (const type in handled) addEventListener(type, () => handled[type]++, true);
    const times = new WeakMap();
    let now = 0;
    Object.defineProperty(PointerEvent.prototype, "timeStamp", { get() {
        if (!times.has(this)) times.set(this, (now += this.type === "pointerdown" ? tapGap : 0));
        return times.get(this);
    }});
}"""
# A board is laid out only at the next frame. An observer waits for that even while the page's clock is stopped.
LAID_OUT = """() => new Promise(resolve => {
    for (const animation of document.getAnimations()) animation.finish();
    const observer = new ResizeObserver(() => resolve(observer.disconnect()));
    observer.observe(document.documentElement);
})"""

# From now on the camera and any shared window show this picture.
SHOW = """async (picture) => {
    const bytes = Uint8Array.from(atob(picture), character => character.charCodeAt(0));
    const isFirst = !window.shown;
    window.shown = await createImageBitmap(new Blob([bytes]));
    if (!isFirst) return;
    const canvas = Object.assign(document.createElement("canvas"), {width: shown.width, height: shown.height});
    setInterval(() => canvas.getContext("2d").drawImage(shown, 0, 0), 100);
    const open = async () => (window.stream = canvas.captureStream());
    Object.assign(navigator.mediaDevices, {getUserMedia: open, getDisplayMedia: open});
}"""

expect.set_options(timeout=1000 * PATIENCE)


def until(page, is_true):
    """Waits for it, while the page's events and routes are served."""
    deadline = time.monotonic() + PATIENCE
    while not is_true():
        assert time.monotonic() < deadline, "it never came true"
        page.wait_for_timeout(20)


def png(picture):
    picture.save(data := io.BytesIO(), "PNG")
    return data.getvalue()


def show_boards(page, boards):
    """Holds up to the viewfinder a sheet with room for two rows of two boards. None leaves a place empty."""
    sheet = Image.new("RGB", (900, 1200), "white")
    for index, board in enumerate(boards):
        if board:
            picture = Image.fromarray(clean_board(board)[0][..., ::-1]).resize((380, 380))
            sheet.paste(picture, (50 + 420 * (index % 2), 200 + 420 * (index // 2)))
    page.evaluate(SHOW, base64.b64encode(png(sheet)).decode())


ON_SCREEN = (
    "([x, y]) => new DOMPoint(x, y).matrixTransform(document.querySelector('.photo svg').getScreenCTM()).toJSON()"
)


class Player:
    def __init__(self, page, address, has_touch):
        self.page, self.address, self.has_touch = page, address, has_touch
        self._devtools = page.context.new_cdp_session(page)
        page.set_default_timeout(1000 * PATIENCE)
        page.add_init_script(INSTRUMENTS)
        page.evaluate(f"() => {{ {INSTRUMENTS} }}")

    @contextmanager
    def _until_handled(self, event):
        before = self.page.evaluate(f"handled.{event}")
        yield
        # A dialog's choice is acted on only once the dialog has left the history, and the document.
        is_handled = f"handled.{event} > {before} && !document.querySelector('dialog:not([open])')"
        until(self.page, lambda: self.page.evaluate(is_handled))
        self.page.evaluate(LAID_OUT)

    def settle(self):
        """Waits until all help that was asked for has come, and is laid out."""
        until(self.page, lambda: not self.page.locator(".play.busy").count())
        self.page.evaluate(LAID_OUT)

    def hold_next(self, url):
        """Keeps the next such request from the server. Gives a function that waits for it, and gives its route."""
        held = []
        self.page.route(url, lambda route: held.append(route), times=1)
        return lambda: until(self.page, lambda: held) or held[0]

    def visit(self, puzzle=""):
        self.page.goto(f"{self.address}/#{puzzle}" if puzzle else self.address)
        expect(self.cell(0, 0) if puzzle else self.page.locator(".start")).to_be_visible()
        self.settle()

    def give(self, name, data=None):
        file = {"name": name, "mimeType": "image/png", "buffer": data or (SAMPLES / name).read_bytes()}
        self.page.set_input_files("#file", file)

    def paste(self, text):
        self.page.evaluate(
            """text => {
                const clipboardData = new DataTransfer();
                clipboardData.setData("text/plain", text);
                document.body.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true}));
            }""",
            text,
        )

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, *targets):
        """Each is a button's name, or a locator."""
        for target in targets:
            control = self.button(target) if isinstance(target, str) else target
            with self._until_handled("click"):
                control.tap() if self.has_touch else control.click()

    def tap_twice(self, target, between=lambda: None):
        """A double tap or click on one spot, whatever comes to be there. `between` waits for that."""
        x, y = self._middle_of(target)
        for count in (1, 2):
            with self._until_handled("pointerup"):
                if self.has_touch:
                    self.page.touchscreen.tap(x, y)
                else:
                    self.page.mouse.move(x, y)
                    self.page.mouse.down(click_count=count)
                    self.page.mouse.up(click_count=count)
            self.page.evaluate("gap => void (tapGap = gap)", 100 if count == 1 else 1000)
            if count == 1:
                between()

    def press_through(self):
        """To the last sentence of a hint."""
        self.settle()
        expect(self.page.locator(".pager")).to_be_visible()
        self.press(*["Tell me more"] * self.page.locator(".dots i:not(.told)").count())
        expect(self.page.locator(".dots i:not(.told)")).to_have_count(0)

    def download(self, name):
        with self.page.expect_download() as download:
            self.press("Menu", name)
        return download.value

    def cell(self, row, column):
        return self.page.locator(f"[data-cell='{row},{column}']")

    def noted(self, note):
        """The cells that have this class."""
        self.settle()
        cells = self.page.locator(f".board .cell.{note}").evaluate_all("all => all.map(cell => cell.dataset.cell)")
        return [tuple(map(int, cell.split(","))) for cell in cells]

    def middle(self, cell):
        return self._middle_of(self.cell(*cell))

    def _middle_of(self, target):
        target.wait_for()
        self.page.evaluate(LAID_OUT)
        box = target.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def tap(self, *cells):
        for point in list(map(self.middle, cells)):
            with self._until_handled("pointerup"):
                (self.page.touchscreen.tap if self.has_touch else self.page.mouse.click)(*point)

    def drag(self, *cells):
        self.slide(list(map(self.middle, cells)))

    def slide(self, points):
        if self.has_touch:
            return self.touch(*([point] for point in points))
        self.page.mouse.move(*points[0])
        self.page.mouse.down()
        for point in points[1:]:
            self.page.mouse.move(*point)
        with self._until_handled("pointerup"):
            self.page.mouse.up()

    def drag_corners_to(self, corners):
        expect(self.page.locator(".handle")).to_have_count(4)
        for handle, corner in zip(self.page.locator(".handle").all(), corners, strict=True):
            (x, y), to = self._middle_of(handle), self.page.evaluate(ON_SCREEN, corner)
            self.slide([(x, y), (x + 30, y + 30), (to["x"], to["y"])])

    def touch(self, *moments):
        """Each moment is where the fingers then are."""
        with self._until_handled("pointerup"):
            for before, fingers in zip([[], *moments], [*moments, []], strict=True):
                kind = "touchMove" if len(fingers) == len(before) else "touchStart" if fingers else "touchEnd"
                points = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(fingers)]
                self._devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def pinch(self, middle, first, last):
        """From one distance between the fingers to another."""
        x, y = middle
        gaps = [first + (last - first) * step / 4 for step in range(5)]
        self.touch(*([(x - gap / 2, y), (x + gap / 2, y)] for gap in gaps))

    @property
    def marks(self):
        self.settle()
        return self.page.evaluate(MARKS)

    def sees(self, rows):
        """Waits for this board, given with a space between its rows."""
        rows = " ".join(str(rows).split())
        with suppress(AssertionError):  # the next line shows what differs
            until(self.page, lambda: self.marks == rows)
        assert self.marks == rows, f"the board is {self.marks}, not {rows}"

    def sees_the_picture(self):
        expect(self.page.locator(".pictured")).to_be_visible()
        self.settle()

    def is_left_in_peace(self):
        """Waits until the panel has nothing to say, but perhaps its tip."""
        self.settle()
        expect(self.page.locator(".panel")).to_have_attribute("data-tone", "idle")

    def reads(self, text):
        self.settle()  # or the words might be those of the help before
        expect(self.page.locator("#message")).to_contain_text(text)
        self.settle()

    def is_kept_waiting(self, text):
        expect(self.page.locator(".busy #message")).to_contain_text(text)
