"""Draws the pictures in `samples/`, and writes each one's true boards beside it.

The Tatham screenshot is of the real program, so it needs `sgt-puzzles` and `xvfb`.
"""

import os
import shutil
import subprocess
import time
from dataclasses import replace
from pathlib import Path
from random import Random

from PIL import Image, ImageGrab

from solver import Board, solve
from solver.formats import to_tatham
from solver.making import unique_puzzle
from tools.generator.boards.painter import Painter
from tools.generator.boards.pieces import akari
from tools.generator.materials import fonts
from tools.generator.materials.marks import Mark
from tools.generator.materials.paint import flat, stamp
from tools.generator.materials.signs import marked
from tools.generator.materials.surfaces import Surface
from tools.generator.mishaps import camera
from tools.generator.puzzles import part_played
from tools.generator.scene import Scene
from tools.generator.styles.style import Style, plain
from vision.arrays import Pixels

SAMPLES = Path("samples")
BOOK_SEED, PAGE_SEED = 10, 9  # of the simulated camera
PAPER = (250, 247, 238)
INK = (28, 28, 32)
WHITE = (255, 255, 255)
BOOK = plain(Surface(PAPER), INK, PAPER, line=(90, 90, 90), line_width=0.03, frame=INK, frame_width=0.08)
WOOD = plain(Surface((226, 184, 122), inset=0.025, radius=0.07), (44, 34, 30), (250, 240, 220), texture="wood")
WOOD = replace(WOOD, background=(36, 48, 44), backdrop=(92, 56, 30), frame=(92, 56, 30), frame_width=0.14)
LIGHT = plain(Surface(WHITE), (0, 0, 0), WHITE, (255, 244, 176), background=(240, 243, 247))
LIGHT = replace(LIGHT, line=(170, 176, 186), line_width=0.03, frame_width=0.05)
LIGHT.signs["lamp"] = marked(Mark("bulb", (255, 222, 70), (70, 60, 30), 0.72, 0.05, 3))
LIGHT.signs["cross"] = marked(Mark("x", None, (90, 96, 110), 0.32, 0.14))
DARK = plain(Surface((62, 68, 84), inset=0.04, radius=0.16), (6, 6, 10), (150, 220, 255))
DARK = replace(DARK, background=(16, 18, 24), backdrop=(16, 18, 24))


def page(boards: list[Board], style: Style, pitch: int, title: str) -> Pixels:
    """Two boards to a row, under a title."""
    style = replace(style, font=fonts.files("LiberationSans-Bold")[0])
    across = min(len(boards), 2)
    step_x = (boards[0].width + 1) * pitch
    step_y = (boards[0].height + 1) * pitch
    canvas = flat(len(boards) // across * step_y + 2 * pitch, across * step_x + pitch, style.background)
    ink = INK if sum(style.background) > 380 else WHITE
    stamp(canvas, fonts.glyph(style.font, title, min(pitch * 3 // 4, 40)), ink, pitch, pitch * 0.8)
    for index, board in enumerate(boards):
        x = pitch + index % across * step_x
        y = 2 * pitch + index // across * step_y
        Painter(style, pitch).paint(Random(0), canvas, akari(Random(0), str(board).split()), x, y)
    return canvas


def tatham_screenshot(board: Board) -> Image.Image:
    with subprocess.Popen(["Xvfb", "-displayfd", "1"], stdout=subprocess.PIPE, text=True) as screen:
        assert screen.stdout
        display = os.environ["DISPLAY"] = f":{screen.stdout.readline().strip()}"
        with subprocess.Popen(["/usr/games/sgt-lightup", to_tatham(board)]) as game:
            time.sleep(5)
            picture = ImageGrab.grab(xdisplay=display)
            game.terminate()
        screen.terminate()
    return picture.crop(picture.getbbox())


def save(name: str, picture: Pixels | Image.Image, boards: list[Board]) -> None:
    (picture if isinstance(picture, Image.Image) else Image.fromarray(picture)).save(SAMPLES / name, quality=85)
    (SAMPLES / name).with_suffix(".txt").write_text("\n\n".join(map(str, boards)) + "\n")


def main() -> None:
    rng = Random(7)
    book, tatham, dark = (unique_puzzle(rng, *size) for size in ((10, 10), (7, 7), (9, 7)))
    several = [unique_puzzle(rng, 7, 7) for _ in range(4)]
    example = Board.parse("...0\n.1..\n..#.\n....")
    played = part_played(rng, unique_puzzle(rng, 8, 8))
    solution = solve(played).lamps
    free = (cell for cell in played.open_cells() if played[cell] == "." and cell not in solution)
    played = played.changed({next(cell for cell in free if played.lamps.isdisjoint(played.seen_from(cell))): "*"})
    for name, boards, pitch, seed in (("book.jpg", [book], 64, BOOK_SEED), ("page.jpg", several, 52, PAGE_SEED)):
        flat_page = Scene(page(boards, BOOK, pitch, "Akari"), [])
        save(name, camera.photograph(Random(seed), flat_page, {"curl"}).pixels, boards)
    save("wood.jpg", page([example], WOOD, 96, "Level 1"), [example])
    save("played.png", page([played], LIGHT, 52, "Light Up"), [played])
    save("dark.png", page([dark], DARK, 56, "Night puzzle"), [dark])
    save("tatham.png", tatham_screenshot(tatham), [tatham])
    shutil.copy(SAMPLES / "book.jpg", "akari_lens/web/static/sample.jpg")


if __name__ == "__main__":
    main()
