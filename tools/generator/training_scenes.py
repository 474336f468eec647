"""The mix of pictures that the networks learn from."""

from dataclasses import replace
from random import Random

import cv2
import numpy as np
from PIL import Image

from tools.generator import camera, clutter, covers, games, themes
from tools.generator.flourishes import flourished
from tools.generator.page import Puzzle, lay_out
from tools.generator.scene import Scene

COVERED = 0.12  # of the pictures of one board


def training_scene(rng: Random, harsh: bool = False) -> Scene:
    """A harsh scene is more often a photo, with more faults, greyer blocks and odder type."""
    on_paper = rng.random() < (0.5 if harsh else 0.35)
    theme = themes.printed(rng) if on_paper else themes.on_screen(rng)
    theme = flourished(rng, themes.harshened(rng, theme, on_paper) if harsh else theme, on_paper)
    photographed = rng.random() < (0.75 if on_paper else 0.12) + 0.45 * harsh
    count = rng.choices((1, 2, 4), (7, 2, 1))[0]
    side = rng.choice((rng.randint(4, 8), rng.randint(5, 11), rng.randint(7, 18 if count == 1 else 10)))
    smallest = max(20 if photographed else 12, round(6 / theme.digit_height))
    pitch = rng.randint(smallest, max(smallest + 4, min(64, 520 // side // (1 if count == 1 else 2))))
    puzzles = [_puzzle(rng, theme, side) for _ in range(count)]
    pitch += 8 * harsh
    margin = rng.uniform(0.5, 3) if photographed else rng.choice((0, rng.uniform(0, 1), rng.uniform(1, 4), 2.5))
    if rng.random() < 0.12 and pitch * side < 330:
        margin = rng.uniform(4, 8)
    gap = rng.choice((rng.uniform(0.2, 1.2), rng.uniform(0.6, 2.5)))
    scene = _spoiled(rng, lay_out(rng, puzzles, theme, pitch, margin, gap), theme)
    if photographed:
        faults = {
            fault
            for fault in (camera.PAPER_FAULTS if on_paper else camera.SCREEN_FAULTS)
            if rng.random() < (0.3 if harsh else 0.22)
        }
        faults |= {"thin-paper"} if on_paper and margin > 4 and rng.random() < 0.5 else set()
        scene = camera.photograph(rng, scene, faults if on_paper else {"screen", *faults})
    else:
        scene = camera.screenshot(rng, scene, rng.choice((1, rng.uniform(0.85, 1.2), rng.uniform(1, 1.8))))
        if on_paper and rng.random() < 0.15:
            scene = _faxed(rng, scene, theme)
    if rng.random() < 0.12:
        return camera.cropped(rng, scene, rng.choice((rng.uniform(0, 0.25), rng.uniform(0.5, 2.5), 1)))
    return scene


def _puzzle(rng: Random, theme: themes.Theme, side: int) -> Puzzle:
    height, width = side, side if rng.random() < 0.6 else max(4, side + rng.randint(-3, 4))
    if rng.random() < 0.11:
        game = rng.choice(games.OTHER_GAMES)
        height, width = {"sudoku": (9, 9), "latin": (min(side, 6),) * 2}.get(game, (height, width))
        return Puzzle(games.other_tiles(rng, game, height, width, theme), None, 3 * (game == "sudoku"))
    rows = games.random_layout(rng, height, width)
    rows = games.part_played(rng, rows) if rng.random() < 0.6 else rows
    return Puzzle(games.akari_tiles(rng, rows, theme), rows)


def _spoiled(rng: Random, scene: Scene, theme: themes.Theme) -> Scene:
    grids = []
    for grid in scene.grids:
        if rng.random() < 0.12:
            clutter.annotate(rng, scene.pixels, grid, theme.font)
        for _ in range(rng.choice((0, 0, 0, 0, 0, 1, 2, 3))):
            cells = {(r, c): cell for r, row in enumerate(grid.rows or []) for c, cell in enumerate(row)}
            how = rng.choice(covers.SMUDGES)
            anywhere = how != "blotted" and rng.random() < 0.3
            if places := [place for place, cell in cells.items() if anywhere or cell not in games.OPEN]:
                grid = covers.smudge(rng, scene.pixels, grid, rng.choice(places), how)
        if len(scene.grids) == 1 and grid.rows and rng.random() < COVERED:
            grid = rng.choice((covers.thumb, covers.notice, covers.bar, covers.bar))(rng, scene.pixels, grid, theme)
        grids.append(grid)
    return replace(scene, grids=grids)


def _faxed(rng: Random, scene: Scene, theme: themes.Theme) -> Scene:
    """Black and white only, by dithering. Small print would not survive it."""
    if theme.digit_height < 0.45 or max(theme.block) > 70:
        return scene
    stretched = cv2.normalize(
        scene.pixels, scene.pixels.copy(), -rng.uniform(0, 30), 255 + rng.uniform(0, 30), cv2.NORM_MINMAX
    )
    return replace(scene, pixels=np.array(Image.fromarray(stretched).convert("1").convert("RGB")))
