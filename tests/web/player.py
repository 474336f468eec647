"""Someone at the page: with real touch events on a phone, and with the mouse on a desktop."""

import base64
import io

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
TAP_CLOCK = """if (!window.tapGap) {
    window.tapGap = 1000;
    const times = new WeakMap();
    let now = 0;
    Object.defineProperty(PointerEvent.prototype, "timeStamp", { get() {
        if (!times.has(this)) times.set(this, (now += this.type === "pointerdown" ? tapGap : 0));
        return times.get(this);
    }});
}"""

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

expect.set_options(timeout=20_000)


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
        page.add_init_script(TAP_CLOCK)
        page.evaluate(f"() => {{ {TAP_CLOCK} }}")

    def visit(self, puzzle=""):
        self.page.goto(f"{self.address}/#{puzzle}" if puzzle else self.address)
        expect(self.cell(0, 0) if puzzle else self.page.locator(".start")).to_be_visible()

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

    def press(self, *names):
        for name in names:
            self.button(name).tap() if self.has_touch else self.button(name).click()

    def tap_twice(self, target, between=lambda: None):
        """A double tap or click on one spot, whatever comes to be there. `between` waits for that."""
        box = target.bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        for count in (1, 2):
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
        expect(self.page.locator(".pager")).to_be_visible()
        for _ in range(self.page.locator(".dots i:not(.told)").count()):
            self.page.locator(".pager button").last.click()
        expect(self.page.locator(".dots i:not(.told)")).to_have_count(0)

    def download(self, name):
        with self.page.expect_download() as download:
            self.press("Menu", name)
        return download.value

    def cell(self, row, column):
        return self.page.locator(f"[data-cell='{row},{column}']")

    def noted(self, note):
        """The cells that have this class."""
        cells = self.page.locator(f".board .cell.{note}").evaluate_all("all => all.map(cell => cell.dataset.cell)")
        return [tuple(map(int, cell.split(","))) for cell in cells]

    def middle(self, cell):
        box = self.cell(*cell).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def tap(self, *cells):
        for point in list(map(self.middle, cells)):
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
        self.page.mouse.up()

    def drag_corners_to(self, corners):
        expect(self.page.locator(".handle")).to_have_count(4)
        for handle, corner in zip(self.page.locator(".handle").all(), corners, strict=True):
            box, to = handle.bounding_box(), self.page.evaluate(ON_SCREEN, corner)
            x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
            self.slide([(x, y), (x + 30, y + 30), (to["x"], to["y"])])

    def touch(self, *moments):
        """Each moment is where the fingers then are."""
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
        return self.page.evaluate(MARKS)

    def sees(self, rows):
        """Waits for this board, given with a space between its rows."""
        rows = " ".join(str(rows).split())
        for _ in range(400):
            if self.marks == rows:
                return
            self.page.wait_for_timeout(50)
        assert self.marks == rows

    def is_left_in_peace(self):
        """Waits until the panel has nothing to say, but perhaps its tip."""
        expect(self.page.locator(".panel")).to_have_attribute("data-tone", "idle")

    def reads(self, text):
        expect(self.page.locator("#message")).to_contain_text(text)
