"""Draws the pictures in `docs/images/`, with the product itself. The page's screenshot needs Chromium."""

import shutil
import subprocess
import tempfile
from pathlib import Path

from PIL import Image, ImageOps
from playwright.sync_api import sync_playwright

from tools.running import AKARI, running_server

IMAGES = Path("docs/images")
BOOK = "samples/book.jpg"
GAP = 12  # pixels


def side_by_side(name: str, paths: list[Path], height: int) -> None:
    pictures = [ImageOps.contain(Image.open(path).convert("RGB"), (10 * height, height)) for path in paths]
    strip, left = Image.new("RGB", (sum(picture.width + GAP for picture in pictures) - GAP, height), "white"), 0
    for picture in pictures:
        strip.paste(picture, (left, 0))
        left += picture.width + GAP
    strip.save(IMAGES / name, quality=85)


def screenshots(folder: Path) -> list[Path]:
    with running_server() as (_, address), sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        phone = browser.new_page(viewport={"width": 390, "height": 760}, device_scale_factor=2)
        desktop = browser.new_page(viewport={"width": 1200, "height": 760}, color_scheme="dark")
        for page, button in ((phone, "Hint"), (desktop, "Solve")):
            page.goto(address)
            page.get_by_role("button", name="Try a sample").click()
            page.get_by_role("button", name=button).click()
            page.wait_for_timeout(1500)
            page.screenshot(path=folder / f"{button}.png")
    return [folder / "Hint.png", folder / "Solve.png"]


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for command in (
            ["solve", BOOK, "--debug", name],
            ["hint", BOOK, "--steps", "2"],
            ["check", "samples/played.png"],
        ):
            subprocess.run([*AKARI, *command, "-o", name], stdout=subprocess.DEVNULL)
        solved = folder / "book.solved.jpg"
        side_by_side("before-after.jpg", [Path(BOOK), solved], 480)
        side_by_side("stages.jpg", [*sorted(folder.glob("[1-5]-*.png")), solved], 320)
        side_by_side("tutor.jpg", [folder / "book.hint.jpg", folder / "played.check.png"], 480)
        side_by_side("page.jpg", screenshots(folder), 640)


if __name__ == "__main__":
    main()
