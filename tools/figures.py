"""Draws the pictures in `docs/images/`, with the product itself. The page's screenshot needs Chromium."""

import shutil
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click
import pypdfium2
from PIL import Image, ImageOps
from playwright.sync_api import sync_playwright

import akari_lens
from akari_lens.report import Report
from solver import Board
from tools.running import AKARI, running_server

IMAGES = Path("docs/images")
BOOK = "samples/book.jpg"
PLAYED = "samples/played.png"
GAP, SMALL = 12, 220  # pixels

# The boards of docs/rules.md, row by row. Each technique is the first hint on its own.
TECHNIQUES = {
    "met": "1*2.. .3... ..... ..... ...0.",
    "needs-all": "2.... ..... ...3. ..... .....",
    "only-place": ".2.+0 ...10 ..... ..... .0..0",
    "either-side": ".11.. ....2 ..... 2.... .....",
    "diagonals": "..... ..... .3... ...0. 1....",
    "shared-sides": "01... ..3.. ....1 ..... .....",
    "lit-from-a-side": ".2... +.++. ++00+ +.+0+ .1.+.",
    "shared-lines": "..... .3... ...01 ..... 1....",
    "one-to-spare": "1.... ..... ...01 ...1. 1....",
    "what-if": "..#.. .1..1 ..1.. ..0.. #....",
}
MISTAKES = {
    "shining": "*..0 .1*. ..#* .*.*",
    "overfull": "...0 *1*. ..#. ....",
    "hasty": "...0 .1.. .*#. ....",
    "dark": "*..0 .1*. ..#. .*..",
}
PUZZLE = "...0 .1.. ..#. ...."


def board_of(rows: str) -> Board:
    return Board.from_marked(rows.split())


def small(name: str, report: Report[Any]) -> None:
    whole = report.image()
    picture = whole.crop((0, 0, whole.width, whole.width)).resize(  # less any caption
        (SMALL, SMALL), Image.Resampling.LANCZOS
    )
    picture.quantize(64, Image.Quantize.FASTOCTREE).save(IMAGES / "rules" / f"{name}.png", optimize=True)


def side_by_side(name: str, paths: list[Path], height: int) -> None:
    pictures = [ImageOps.contain(Image.open(path).convert("RGB"), (10 * height, height)) for path in paths]
    strip = Image.new("RGB", (sum(picture.width + GAP for picture in pictures) - GAP, height), "white")
    left = 0
    for picture in pictures:
        strip.paste(picture, (left, 0))
        left += picture.width + GAP
    strip.save(IMAGES / name, quality=85)


def screenshots(folder: Path) -> list[Path]:
    with running_server() as (_, address), sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        phone = browser.new_page(viewport={"width": 390, "height": 664}, device_scale_factor=2)
        desktop = browser.new_page(viewport={"width": 1200, "height": 760}, color_scheme="dark")
        for name, page, buttons in (("phone", phone, ["Hint"] * 3), ("desktop", desktop, ["Menu", "Solve"])):
            page.goto(address)
            page.get_by_role("button", name="Other ways to start").click()
            page.get_by_role("button", name="Try a sample").click()
            for button in buttons:  # each press of Hint says more
                page.get_by_role("button", name=button, exact=True).click()
                page.wait_for_timeout(3000)
            page.screenshot(path=folder / f"{name}.png")
    return [folder / "phone.png", folder / "desktop.png"]


def rules(_folder: Path) -> None:
    (IMAGES / "rules").mkdir(exist_ok=True)
    small("puzzle", akari_lens.read(board_of(PUZZLE)))
    small("solution", akari_lens.solve(board_of(PUZZLE)))
    for call, boards in ((akari_lens.check, MISTAKES), (akari_lens.hint, TECHNIQUES)):
        for name, rows in boards.items():
            small(name, call(board_of(rows)))


def answers(folder: Path) -> None:
    run("solve", BOOK, "--debug", folder, "-o", folder)
    run("hint", BOOK, "--steps", "2", "-o", folder)
    run("check", PLAYED, "-o", folder)
    for style in ("glow", "plain"):
        run("solve", PLAYED, "samples/dark.png", "--style", style, "-o", folder / style)
    solved = folder / "book.solved.jpg"
    side_by_side("before-after.jpg", [Path(BOOK), solved], 480)
    side_by_side("stages.jpg", [*sorted(folder.glob("[1-5]-*.png")), solved], 320)
    side_by_side("tutor.jpg", [folder / "book.hint.jpg", folder / "played.check.png"], 480)
    side_by_side("styles.jpg", sorted(folder.glob("*/*.solved.png")), 280)


def printed(folder: Path) -> None:
    run("book", "samples/page.jpg", "-o", folder / "club.pdf")
    run("hint", BOOK, "--all", "-o", folder / "walk.pdf")
    pages = [*pypdfium2.PdfDocument(folder / "club.pdf"), pypdfium2.PdfDocument(folder / "walk.pdf")[2]]
    paths = [folder / f"{number}.png" for number in range(len(pages))]
    for page, path in zip(pages, paths, strict=True):
        ImageOps.expand(page.render(scale=2).to_pil(), 3, "grey").save(path)
    side_by_side("printed.jpg", paths, 420)


def page(folder: Path) -> None:
    side_by_side("page.jpg", screenshots(folder), 640)


def run(*words: object) -> None:
    subprocess.run([*AKARI, *map(str, words)], stdout=subprocess.DEVNULL)


PARTS: dict[str, Callable[[Path], None]] = {"rules": rules, "answers": answers, "printed": printed, "page": page}


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
def main(parts: tuple[str, ...]) -> None:
    for part in parts or PARTS:
        with tempfile.TemporaryDirectory() as folder:
            PARTS[part](Path(folder))


if __name__ == "__main__":
    main()
