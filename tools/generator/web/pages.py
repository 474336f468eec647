"""Boards as web apps, drawn by Chromium."""

import base64
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

import cv2
import numpy as np
from playwright.sync_api import sync_playwright

from tools.generator.boards.clutter import WORDS
from tools.generator.boards.pieces import Piece, akari
from tools.generator.materials.paint import any_colour, mix, standing_out
from tools.generator.scene import DrawnGrid, Scene
from tools.generator.styles.style import FALLBACKS, Style
from tools.generator.web.styles import StyledCell, Stylesheet
from tools.generator.web.surfaces import css
from vision.arrays import Numbers

STAGE = 800  # pixels a side that one app may take
ACROSS = 3  # apps a side in one screenshot, since a screenshot costs more than an app
SHEET = f"""<style>
* {{ box-sizing: border-box }}
body {{ margin: 0; display: flex; flex-wrap: wrap }}
.stage {{ width: {STAGE}px; height: {STAGE}px; overflow: hidden; contain: strict }}
.app, .board {{ width: max-content }}
.board {{ display: grid }}
.bar {{ display: flex; overflow: hidden; width: 0; min-width: 100%; white-space: nowrap }}
.cell {{ display: flex; position: relative; min-width: 0; min-height: 0 }}
</style>"""
MEASURE = """() => [...document.querySelectorAll(".app")].map((app) => [app, ...app.querySelectorAll(".cell")]
  .map((part) => part.getBoundingClientRect()).map((box) => [box.left, box.top, box.right, box.bottom]))"""


@dataclass(frozen=True)
class WebApp:
    rows: list[str]
    tiles: Numbers
    html: str


def web_app(rng: Random, rows: list[str], style: Style, sheet: Stylesheet, pitch: int) -> WebApp:
    height = len(rows)
    width = len(rows[0])
    cells = [_styled(piece, sheet) for row in akari(rng, rows).pieces for piece in row]
    keys = list(zip(cells, "".join(rows), strict=True))
    tiles = np.reshape([keys.index(key) for key in keys], (height, width))
    pointed = rng.randrange(3 * height * width)
    inside = "".join(
        f'<div class="cell" style="{sheet.cell}{styled.css}{sheet.pointed * (index == pointed)}">{styled.content}</div>'
        for index, styled in enumerate(cells)
    )
    # In a table that sizes its own columns, their widths follow what is in them.
    unevenness = rng.choice((0.1, 0.2, 0.35)) if rng.random() < 0.1 else 0
    aspect = rng.uniform(0.75, 1.2) if rng.random() < 0.12 else 1
    columns = " ".join(f"{pitch * aspect * (1 - unevenness * rng.random()):.1f}px" for _ in range(width))
    grid = f"grid-template-columns:{columns};grid-auto-rows:{pitch}px;gap:{sheet.gap}px;{sheet.board}"
    above, below = (_bar(rng, style, pitch) if rng.random() < 0.55 else "" for _ in range(2))
    margins = " ".join(f"{rng.choice((0, 8, rng.randint(0, 2 * pitch), pitch, 2 * pitch))}px" for _ in range(4))
    board = f'<div class="board" style="{grid}">{inside}</div>'
    return WebApp(
        rows, tiles, f'<div class="app" style="padding:{margins};{_backdrop(rng, style)}">{above}{board}{below}</div>'
    )


def _styled(piece: Piece, sheet: Stylesheet) -> StyledCell:
    state = piece.role if piece.role in sheet.cells else FALLBACKS[piece.role]
    cell = sheet.cells[{"floor": "cross", "lit": "lit-cross"}[state] if piece.signs == "cross" else state]
    return StyledCell(cell.css, cell.content.replace("{}", piece.text))


def _bar(rng: Random, style: Style, pitch: int) -> str:
    """A row of buttons, or a heading."""
    fill = rng.choice((any_colour(rng), style.colour("block"), style.colour("floor")))
    styling = (
        f"background:{css(fill)};color:{css(standing_out(rng, fill))};border:0;border-radius:{rng.randint(0, 12)}px;"
    )
    tag, styling = rng.choice(
        (("button", styling), ("button", ""), ("b", f"color:{css(standing_out(rng, style.background))};"))
    )
    styling += f"font-size:{max(10, pitch * rng.uniform(0.25, 0.6)):.0f}px;flex:{rng.choice(('1', 'none'))}"
    parts = "".join(f'<{tag} style="{styling}">{word}</{tag}>' for word in rng.sample(WORDS, rng.randint(1, 5)))
    spacing = f"gap:{rng.choice((0, 4, 10))}px;margin:{rng.choice((0, 4, rng.randint(0, pitch)))}px 0"
    return f'<div class="bar" style="height:{pitch * rng.uniform(0.6, 1.2):.0f}px;{spacing}">{parts}</div>'


def _backdrop(rng: Random, style: Style) -> str:
    ground = css(style.background)
    other = css(mix(style.background, any_colour(rng), 0.6))
    third = css(any_colour(rng))
    size = rng.randint(12, 90)
    backdrops = {
        ground: 14,
        f"linear-gradient({rng.randrange(360)}deg,{ground},{other})": 3,
        f"repeating-conic-gradient({ground} 0 {rng.randint(5, 25)}%,{other} 0 33%) 0 0/{size}px {size * 1.3}px": 1,
        f"radial-gradient({third} 20%,#0000 45%) 0 0/{size}px {size * 1.7}px,"
        f"repeating-linear-gradient({rng.choice((0, 45, 90))}deg,{ground} 0 {size // 3}px,{other} {size // 2}px)": 2,
    }
    return f"background:{rng.choices(list(backdrops), list(backdrops.values()))[0]}"


def rendered(apps: list[WebApp]) -> Iterator[Scene]:
    """Each app's screenshot. Chromium must be on the PATH."""
    if not apps:
        return
    chromium = shutil.which("chromium")
    if not chromium:
        raise SystemExit("Chromium is missing; install the packages listed in docs/training.md.")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu", "--disable-quic"])
        page = browser.new_page(viewport={"width": ACROSS * STAGE, "height": ACROSS * STAGE})
        devtools = page.context.new_cdp_session(page)
        for start in range(0, len(apps), ACROSS**2):
            batch = apps[start : start + ACROSS**2]
            page.set_content(SHEET + "".join(f'<div class="stage">{app.html}</div>' for app in batch))
            encoded = base64.b64decode(devtools.send("Page.captureScreenshot", {"optimizeForSpeed": True})["data"])
            shot = np.asarray(cv2.imdecode(np.frombuffer(encoded, np.uint8), cv2.IMREAD_COLOR))
            for app, boxes in zip(batch, page.evaluate(MEASURE), strict=True):
                left, top, right, bottom = map(int, boxes[0])
                pixels = shot[top : min(bottom, top + STAGE), left : min(right, left + STAGE), ::-1].copy()
                cells = np.reshape(boxes[1:], (len(app.rows), -1, 4)) - (left, top, left, top)
                lines = _lines(cells[0, :, 0], cells[0, :, 2]), _lines(cells[:, 0, 1], cells[:, 0, 3])
                yield Scene(pixels, [DrawnGrid(app.rows, np.stack(np.meshgrid(*lines), -1) - 0.5, tiles=app.tiles)])


def _lines(starts: Numbers, ends: Numbers) -> Numbers:
    """The grid's lines run down the middle of the gaps between cells."""
    half_gap = (starts[1] - ends[0]) / 2
    return np.append(starts - half_gap, ends[-1] + half_gap)
