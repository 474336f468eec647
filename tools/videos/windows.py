"""Games in a window for the viewfinder to watch. Each opens a board, and gives a function that makes a mark in it."""

import base64
import io
import os
import shutil
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from PIL import ImageGrab
from playwright.sync_api import Page

from solver import Board
from solver.board import LAMP, Cell
from solver.formats import to_tatham
from tools.app.browsers import display
from tools.videos.watching import game_tab

Marker = Callable[[Cell, str], None]

TILE = 32  # pixels of a cell in Tatham's Light Up, which has half as many round the board
REDRAWING = 0.3  # seconds
SHARE = """async (png) => {
  const picture = await createImageBitmap(new Blob([Uint8Array.from(atob(png), (each) => each.charCodeAt(0))]));
  window.shared ??= document.createElement("canvas");
  Object.assign(shared, { width: picture.width, height: picture.height });
  const paint = () => shared.getContext("2d").drawImage(picture, 0, 0);
  clearInterval(window.painting);
  window.painting = setInterval(paint, 100);
  paint();
  navigator.mediaDevices.getDisplayMedia = async () => shared.captureStream();
}"""


@contextmanager
def own_page(page: Page, board: Board) -> Iterator[Marker]:
    """In a tab that the browser really shares."""
    with game_tab(page, f"{page.url.partition('#')[0]}#{to_tatham(board)}") as tab:
        page.bring_to_front()
        yield lambda cell, mark: tab.locator(f"[data-cell='{cell[0]},{cell[1]}']").press("l" if mark == LAMP else "x")


@contextmanager
def light_up(page: Page, board: Board) -> Iterator[Marker]:
    """Simon Tatham's, under Xvfb. A headless browser can share no window, so it is given a screenshot at each move."""
    program = shutil.which("sgt-lightup", path=f"{os.environ['PATH']}:/usr/games")
    if not (program and shutil.which("xdotool") and shutil.which("Xvfb")):
        raise SystemExit("This needs Debian's sgt-puzzles, xdotool and xvfb.")
    with display() as name:
        environment = os.environ | {"DISPLAY": name, "NO_AT_BRIDGE": "1"}

        def xdotool(*arguments: object) -> str:
            return subprocess.check_output(["xdotool", *map(str, arguments)], env=environment, text=True, timeout=60)

        def share() -> None:
            time.sleep(REDRAWING)
            ImageGrab.grab((left, top, left + width, top + height), xdisplay=name).save(png := io.BytesIO(), "PNG")
            page.evaluate(SHARE, base64.b64encode(png.getvalue()).decode())

        def mark(cell: Cell, value: str) -> None:
            x = left + (width - board.width * TILE) // 2 + cell[1] * TILE + TILE // 2
            y = top + height - (board.height - cell[0]) * TILE
            xdotool("mousemove", x, y, "click", 1 if value == LAMP else 3)
            share()

        with subprocess.Popen([program, to_tatham(board)], env=environment, stderr=subprocess.DEVNULL) as game:
            try:
                window = xdotool("search", "--sync", "--onlyvisible", "--name", "Light Up").split()[0]
                time.sleep(1)  # it sets its size only once it is shown
                place = dict(line.split("=") for line in xdotool("getwindowgeometry", "--shell", window).split())
                left, top, width, height = (int(place[key]) for key in ("X", "Y", "WIDTH", "HEIGHT"))
                share()
                yield mark
            finally:
                game.terminate()


WINDOWS = {"window": own_page, "light-up": light_up}
