"""The mix of pictures that the networks learn from."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from tools.generator.contents import Contents
from tools.generator.legends.choosing import random_legend
from tools.generator.legends.painting import akari_pieces, in_legend, other_pieces
from tools.generator.mishaps import accidents, camera, covers, pencil, printing, sharing
from tools.generator.scene import Scene
from tools.generator.themed import clutter, games, themes
from tools.generator.themed.flourishes import flourished
from tools.generator.themed.page import Puzzle, lay_out
from tools.generator.themed.themes import Theme
from tools.generator.web.pages import STAGE, WebApp, rendered, web_app
from tools.generator.web.styles import random_style

WEB, LEGENDS = 0.1, 0.55  # the shares of scenes that Chromium draws, and that have a random legend
PAPER = 0.7  # the share of the others that are printed


def training_scenes(rng: Random, count: int, contents: Contents) -> Iterator[Scene]:
    apps = [_web_app(rng, contents) for _ in range(round(count * WEB))]
    for scene, (_, theme) in zip(list(rendered([app for app, _ in apps])), apps, strict=True):
        yield _taken(rng, _spoiled(rng, scene, theme), on_paper=False, is_photo=rng.random() < 0.14)
    for _ in range(count - len(apps)):
        yield rng.choices((_in_legend, _close_up, _painted), (LEGENDS, 0.005, 1 - WEB - LEGENDS))[0](rng, contents)


def _in_legend(rng: Random, contents: Contents) -> Scene:
    legend = random_legend(rng)
    height, width = _shape(rng, rng.choice((5, 6, 7, 7, 7, 7, 8, 9, 10, 10)), contents)
    theme = Theme(font=legend.font, background=legend.backdrop, line_width=0)
    if rng.random() < contents.other_games:
        rows = None
        pieces = other_pieces(games.other_tiles(rng, rng.choice(games.OTHER_GAMES), height, width, theme), theme)
    else:
        rows = contents.rows(rng, height, width)
        pieces = akari_pieces(rows)
    smallest = max(16, round(7 / min(numeral.size for numeral in legend.numerals.values())))
    scene = in_legend(rng, pieces, rows, legend, rng.randint(smallest, max(smallest + 4, 42)))
    return _taken(rng, _spoiled(rng, scene, theme), on_paper=False, is_photo=smallest < 22 and rng.random() < 0.06)


def _theme(rng: Random, on_paper: bool) -> Theme:
    theme = themes.printed(rng) if on_paper else themes.on_screen(rng)
    return flourished(rng, themes.harshened(rng, theme, on_paper) if rng.random() < 0.2 else theme, on_paper)


def _shape(rng: Random, side: int, contents: Contents) -> tuple[int, int]:
    side = min(side, contents.longest_side)
    return side, side if rng.random() < 0.75 else max(4, side + rng.randint(-3, 4))


def _web_app(rng: Random, contents: Contents) -> tuple[WebApp, Theme]:
    theme = _theme(rng, on_paper=False)
    rows = contents.rows(rng, *_shape(rng, rng.randint(5, 10), contents))
    pitch = rng.randint(20, min(62, int(STAGE / (1.4 * max(len(rows), len(rows[0])) + 6))))
    return web_app(rng, rows, theme, random_style(rng, theme, pitch), pitch), theme


def _painted(rng: Random, contents: Contents) -> Scene:
    on_paper = rng.random() < PAPER
    theme = _theme(rng, on_paper)
    is_photo = rng.random() < (0.75 if on_paper else 0.2)
    count = rng.choices((1, 2, 4), (8, 1.4, 0.3))[0]
    side = rng.choice((rng.randint(4, 8), rng.randint(5, 11), rng.randint(7, 16 if count == 1 else 10)))
    smallest = max(20 if is_photo else 12, round(6 / theme.digit_height))
    pitch = rng.randint(smallest, max(smallest + 6, min(60, 460 // side // (1 if count == 1 else 2))))
    margin = rng.uniform(0.5, 2.5) if is_photo else rng.choice((0, rng.uniform(0, 1), rng.uniform(1, 4), 2.5))
    if rng.random() < 0.12 and pitch * side < 330:
        margin = rng.uniform(4, 7)
    gap = rng.choice((rng.uniform(0.2, 1.2), rng.uniform(0.6, 2.5)))
    scene = lay_out(rng, [_puzzle(rng, theme, side, contents) for _ in range(count)], theme, pitch, margin, gap)
    if on_paper and pitch > 34 and rng.random() < 0.2:
        scene = replace(scene, pixels=printing.halftoned(rng, scene.pixels, rng.uniform(2.5, pitch / 8)))
    elif on_paper and not is_photo and rng.random() < 0.15 and theme.digit_height > 0.45 and max(theme.block) < 70:
        scene = replace(scene, pixels=printing.faxed(rng, scene.pixels))  # small or grey print would not survive it
    return _taken(rng, _spoiled(rng, scene, theme), on_paper, is_photo)


def _close_up(rng: Random, contents: Contents) -> Scene:
    """A few cells as a 12 MP camera sees them, with the grain of the paper and the ink."""
    theme = themes.harshened(rng, themes.printed(rng), on_paper=True)
    pitch = rng.randint(90, 150)
    scene = lay_out(rng, [_puzzle(rng, theme, 4, contents)], theme, pitch, 0.6, 1)
    pixels = printing.halftoned(rng, scene.pixels, rng.uniform(3, 16)) if rng.random() < 0.7 else scene.pixels
    return camera.photograph(rng, replace(scene, pixels=printing.grained(rng, pixels)), set(), sharpness=3)


def _puzzle(rng: Random, theme: Theme, side: int, contents: Contents) -> Puzzle:
    height, width = _shape(rng, side, contents)
    if rng.random() < contents.other_games:
        game = rng.choice(games.OTHER_GAMES)
        height, width = {"sudoku": (9, 9), "latin": (min(side, 6),) * 2}.get(game, (height, width))
        return Puzzle(games.other_tiles(rng, game, height, width, theme), None, 3 * (game == "sudoku"))
    rows = contents.rows(rng, height, width)
    return Puzzle(games.akari_tiles(rng, rows, theme), rows)


def _spoiled(rng: Random, scene: Scene, theme: Theme) -> Scene:
    grids = []
    for grid in scene.grids:
        if grid.rows and theme.pencil and "*" in "".join(grid.rows):
            grid = pencil.worked_on(rng, scene.pixels, grid, theme)
        if grid.rows and theme.line_width > 0.02 and theme.frame != theme.background and rng.random() < 0.045:
            grid = covers.reshaped(rng, scene.pixels, grid, theme)
        if rng.random() < 0.08:
            clutter.annotate(rng, scene.pixels, grid, theme.font)
        cells = [(r, c) for r, row in enumerate(grid.rows or []) for c, cell in enumerate(row) if cell in "#01234"]
        for cell in rng.sample(cells, min(len(cells), rng.choices((0, 1, 2), (88, 9, 3))[0])):
            grid = covers.smudge(rng, scene.pixels, grid, cell, rng.choice(covers.SMUDGES))
        if len(scene.grids) == 1:
            for _ in range(rng.choices((0, 1, 2), (70, 24, 6))[0]):
                grid = accidents.befall(rng, scene.pixels, grid, accidents.any_accident(rng))
            if grid.rows and rng.random() < 0.04:
                grid = covers.bar(rng, scene.pixels, grid, theme)
        grids.append(grid)
    return replace(scene, grids=grids)


def _taken(rng: Random, scene: Scene, on_paper: bool, is_photo: bool) -> Scene:
    """Photographed or captured, and then passed on."""
    if rng.random() < (0.14 if on_paper else 0.03):
        scene = camera.folded(rng, scene)
    if is_photo:
        faults = {fault for fault in (camera.PAPER_FAULTS if on_paper else camera.SCREEN_FAULTS) if rng.random() < 0.22}
        scene = camera.photograph(rng, scene, faults if on_paper else {"screen", *faults})
    else:
        scene = sharing.screenshot(rng, scene, rng.choice((1, 1, rng.uniform(0.85, 1.2), rng.uniform(1, 1.5))))
    for mishap, chance in (
        (camera.shaken, 0.07 if is_photo else 0.025),
        (sharing.squeezed, 0.05),
        (sharing.forwarded, 0.12),
    ):
        scene = mishap(rng, scene) if rng.random() < chance else scene
    if rng.random() < 0.06:
        return sharing.cropped(rng, scene, rng.choice((rng.uniform(0, 0.25), rng.uniform(0.2, 2.5), 1)))
    return scene
