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
from tools.generator.materials import fonts
from tools.generator.materials.marks import Mark
from tools.generator.materials.paint import flat, stamp
from tools.generator.mishaps import camera
from tools.generator.puzzles import part_played
from tools.generator.scene import Scene
from tools.generator.themed.games import akari_tiles
from tools.generator.themed.themes import Theme
from tools.generator.themed.tiles import draw_grid
from vision.arrays import Pixels

SAMPLES = Path("samples")
BOOK_SEED, PAGE_SEED = 10, 9  # of the simulated camera
PAPER = (250, 247, 238)
INK = (28, 28, 32)
WHITE = (255, 255, 255)
BOOK = Theme(background=PAPER, open=PAPER, block=INK, clues=((INK, PAPER),), line=(90, 90, 90), frame=INK)
WOOD = Theme(
    background=(36, 48, 44),
    open=(226, 184, 122),
    block=(44, 34, 30),
    clues=(((44, 34, 30), (250, 240, 220)),),
    line_width=0,
    frame=(92, 56, 30),
    frame_width=0.14,
    gap=0.05,
    gap_colour=(92, 56, 30),
    corner=0.07,
    texture="wood",
)
LIGHT = Theme(
    background=(240, 243, 247),
    lit=(255, 244, 176),
    line=(170, 176, 186),
    frame_width=0.05,
    lamp=Mark("bulb", (255, 222, 70), (70, 60, 30), 0.72, 0.05, 3),
    cross=Mark("x", None, (90, 96, 110), 0.32, 0.14),
)
DARK = Theme(
    background=(16, 18, 24),
    open=(62, 68, 84),
    block=(6, 6, 10),
    clues=(((6, 6, 10), (150, 220, 255)),),
    line_width=0,
    frame_width=0,
    gap=0.08,
    gap_colour=(16, 18, 24),
    corner=0.16,
)


def page(boards: list[Board], theme: Theme, pitch: int, title: str) -> Pixels:
    """Two boards to a row, under a title."""
    theme = replace(theme, font=fonts.files("LiberationSans-Bold")[0])
    across = min(len(boards), 2)
    frame = round(theme.frame_width * pitch)
    step_x = (boards[0].width + 1) * pitch
    step_y = (boards[0].height + 1) * pitch
    canvas = flat(len(boards) // across * step_y + 2 * pitch, across * step_x + pitch, theme.background)
    ink = INK if sum(theme.background) > 380 else WHITE
    stamp(canvas, fonts.glyph(theme.font, title, min(pitch * 3 // 4, 40)), ink, pitch, pitch * 0.8)
    for index, board in enumerate(boards):
        grid = draw_grid(Random(0), akari_tiles(Random(0), str(board).split(), theme), theme, (pitch, pitch))
        x = pitch + index % across * step_x
        y = 2 * pitch + index // across * step_y
        canvas[y - frame : y + grid.shape[0] + frame, x - frame : x + grid.shape[1] + frame] = theme.frame
        canvas[y : y + grid.shape[0], x : x + grid.shape[1]] = grid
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
