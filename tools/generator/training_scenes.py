"""The mix of pictures that the networks learn from."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from random import Random

from tools.generator.boards import clutter, games
from tools.generator.boards.page import lay_out, showing_holes
from tools.generator.boards.painter import Painter
from tools.generator.boards.pieces import Puzzle, akari
from tools.generator.contents import Contents
from tools.generator.materials.paint import apart
from tools.generator.mishaps import accidents, camera, covers, pencil, printing, sharing
from tools.generator.puzzles import outlined
from tools.generator.scene import HOLE, Scene
from tools.generator.styles.paper import freehand, printed
from tools.generator.styles.screens import app, terminal
from tools.generator.styles.style import Style
from tools.generator.web.pages import STAGE, WebApp, rendered, web_app
from tools.generator.web.styles import stylesheet

Preset = Callable[[Random], Style]
WEB = 0.08  # the share of scenes that Chromium draws
UNSPOILED = 0.45  # the share of screenshots that nothing has happened to, as with most real ones
# How often each of the others is drawn, and the share of those that is photographed.
PRESETS: dict[Preset, tuple[float, float]] = {
    app: (60, 0.16),
    printed: (26, 0.62),
    freehand: (11, 0.8),
    terminal: (6, 0.1),
}
# The contrasts, in grey levels, that a board needs to be read: as it is, through a camera, and in a bad photo.
FAINT, PLAIN, BOLD = 10, 18, 30


def training_scenes(rng: Random, count: int, contents: Contents) -> Iterator[Scene]:
    apps = [_web_app(rng, contents) for _ in range(round(count * WEB))]
    for scene, (_, style) in zip(list(rendered([each for each, _ in apps])), apps, strict=True):
        if rng.random() < UNSPOILED:
            yield _as_captured(rng, scene)
        else:
            yield _taken(rng, _spoiled(rng, scene, style), 0.3, PLAIN, on_paper=False, is_photo=rng.random() < 0.3)
    for _ in range(count - len(apps)):
        yield _close_up(rng, contents) if rng.random() < 0.005 else _painted(rng, contents)


def legible(
    rng: Random, preset: Preset, smallest: int, largest: int, digit: float = 7, least: float = FAINT
) -> tuple[Painter, float]:
    """A painter, and its contrast of at least `least`. Its pitch is in this range, if digits get `digit` pixels."""
    while True:
        style = preset(rng)
        needed = max(smallest, round(digit / style.numeral.size))
        painter = Painter(style, rng.randint(needed, max(needed + 4, largest)))
        if (contrast := painter.contrast()) >= least:
            return painter, contrast


def _shape(rng: Random, side: int, contents: Contents) -> tuple[int, int]:
    side = min(side, contents.longest_side)
    return side, side if rng.random() < 0.75 else max(4, side + rng.randint(-3, 4))


def _web_app(rng: Random, contents: Contents) -> tuple[WebApp, Style]:
    rows = [row.replace(HOLE, "#") for row in contents.rows(rng, *_shape(rng, rng.randint(5, 10), contents))]
    pitch = rng.randint(20, max(20, min(62, int(STAGE / (1.4 * max(len(rows), len(rows[0])) + 6)))))
    while True:  # CSS gives tiles rims and shapes of its own, so colour must tell the blocks
        style = legible(rng, app, pitch, pitch, digit=0, least=BOLD)[0].style
        if min(apart(style.colour("block"), style.colour(role)) for role in ("floor", "lit")) >= BOLD:
            return web_app(rng, rows, style, stylesheet(rng, style, pitch), pitch), style


def _painted(rng: Random, contents: Contents) -> Scene:
    preset = rng.choices(list(PRESETS), [weight for weight, _ in PRESETS.values()])[0]
    on_paper = preset in (printed, freehand)
    is_photo = rng.random() < PRESETS[preset][1]
    is_ruled = preset in (app, printed)  # and so has an edge, which can show a hole or part it from a neighbour
    crowds = (64, 30, 3, 3) if preset is printed else (94, 5, 0.7, 0.3)
    count = rng.choices((1, 2, 4, rng.choice((6, 9, 12, 16))), crowds)[0] if is_ruled else 1
    side = rng.choice((rng.randint(4, 8), rng.randint(5, 10), 7, rng.randint(7, 16 if is_ruled else 10)))
    side = rng.randint(17, 25) if is_ruled and rng.random() < 0.025 else side
    side = side if count == 1 else min(side, 10 if count < 6 else 7)
    shape = _shape(rng, side, contents)
    shapes = [shape if rng.random() < 0.8 else _shape(rng, side, contents) for _ in range(count)]
    puzzles = [_puzzle(rng, each, contents, is_ruled) for each in shapes]
    shaped = [puzzle.rows for puzzle in puzzles if puzzle.rows and HOLE in "".join(puzzle.rows)]

    def fitted(rng: Random) -> Style:
        style = (preset if is_ruled or not shaped else printed)(rng)
        if not all(puzzle.rows for puzzle in puzzles):
            games.furnish(rng, style)
        for rows in shaped:
            style = showing_holes(rng, style, rows)
        return style

    smallest = 22 if is_photo or not is_ruled else 12 if on_paper else 16
    largest = min(56 if on_paper else 46, round(400 / side / count**0.4))
    painter, contrast = legible(rng, fitted, smallest, largest, *((10, PLAIN) if is_photo else (7, FAINT)))
    style = painter.style
    margin = rng.uniform(0.5, 2.2) if is_photo else rng.choice((0, rng.uniform(0, 1), rng.uniform(1, 4), 2.1))
    is_roomy = rng.random() < (0.5 if style.ruling else 0.06) and painter.pitch * side < 340
    margin = rng.uniform(3, 7) if is_roomy else margin + 0.4 * (not is_ruled)
    closest = 0.06 if preset is printed and style.frame_width > 0.03 else 0.3 + 2 * style.surface("floor").inset
    scene = lay_out(rng, puzzles, painter, margin, closest + rng.uniform(0, rng.choice((0.1, 0.1, 0.3, 1, 2.4))))
    if not on_paper and not is_photo and rng.random() < UNSPOILED:
        return _as_captured(rng, scene)
    scene = _spoiled(rng, scene, style)
    is_sturdy = preset is printed and contrast > BOLD and style.numeral.size > 0.45
    if preset is freehand and not style.ruling:
        scene = camera.warped(rng, scene)
    elif is_sturdy and painter.pitch > 34 and rng.random() < 0.3:
        scene = replace(scene, pixels=printing.halftoned(rng, scene.pixels, rng.uniform(2.5, painter.pitch / 8)))
    elif is_sturdy and not is_photo and rng.random() < 0.2 and max(style.colour("block")) < 70:
        scene = replace(scene, pixels=printing.faxed(rng, scene.pixels))
    return _taken(rng, scene, style.numeral.size, contrast, on_paper, is_photo)


def _close_up(rng: Random, contents: Contents) -> Scene:
    """A few cells as a 12 MP camera sees them, with the grain of the paper and the ink."""
    rows = [row.replace(HOLE, "#") for row in contents.rows(rng, *_shape(rng, 4, contents))]
    scene = lay_out(rng, [akari(rng, rows)], legible(rng, printed, 90, 150, least=BOLD)[0], 0.6, 1)
    pixels = printing.halftoned(rng, scene.pixels, rng.uniform(3, 10)) if rng.random() < 0.7 else scene.pixels
    return camera.photograph(rng, replace(scene, pixels=printing.grained(rng, pixels)), set(), sharpness=3)


def _puzzle(rng: Random, shape: tuple[int, int], contents: Contents, is_ruled: bool) -> Puzzle:
    if rng.random() < contents.other_games:
        return games.other_game(rng, rng.choice(games.OTHER_GAMES if is_ruled else games.UNMISTAKABLE), *shape)
    rows = contents.rows(rng, *shape)
    return akari(rng, outlined(rng, rows) if is_ruled and rng.random() < contents.outlines else rows)


def _spoiled(rng: Random, scene: Scene, style: Style) -> Scene:
    grids = []
    for grid in scene.grids:
        if "*" in "".join(grid.rows or []):
            grid = pencil.worked_on(rng, scene.pixels, grid, style)
        if rng.random() < 0.08:
            clutter.annotate(rng, scene.pixels, grid, style.font)
        cells = [(r, c) for r, row in enumerate(grid.rows or []) for c, cell in enumerate(row) if cell in "#01234"]
        for cell in rng.sample(cells, min(len(cells), rng.choices((0, 1, 2), (88, 9, 3))[0])):
            grid = covers.smudge(rng, scene.pixels, grid, cell, rng.choice(covers.SMUDGES[style.numeral.size < 0.4 :]))
        if len(scene.grids) == 1:
            for _ in range(rng.choices((0, 1, 2), (70, 24, 6))[0]):
                grid = accidents.befall(rng, scene.pixels, grid, accidents.any_accident(rng))
            if grid.rows and rng.random() < 0.04:
                grid = covers.bar(rng, scene.pixels, grid, style)
        grids.append(grid)
    return replace(scene, grids=grids)


def _as_captured(rng: Random, scene: Scene) -> Scene:
    return sharing.snipped(rng, scene, 0) if rng.random() < 0.2 else scene


def _taken(rng: Random, scene: Scene, digit: float, contrast: float, on_paper: bool, is_photo: bool) -> Scene:
    """Photographed or captured, and then passed on: no more roughly than digits of this size, in cells, can bear."""
    if rng.random() < (0.12 if on_paper else 0.02):
        scene = camera.folded(rng, scene)
    faults = set[str]()
    if is_photo:
        faults = {fault for fault in (camera.PAPER_FAULTS if on_paper else camera.SCREEN_FAULTS) if rng.random() < 0.22}
        faults -= {"blur", "glare", "dim", "thin-paper"} if contrast < BOLD else {"blur"} if digit < 0.45 else set()
        if not on_paper:
            scene = camera.on_a_display(rng, scene)
            faults |= {"screen"} if rng.random() < (0.75 if contrast > BOLD else 0.3) else set()
        scene = camera.photograph(rng, scene, faults, sharpness=1 if digit > 0.3 else 1.7)
    elif contrast > PLAIN or rng.random() < 0.3:
        scene = sharing.screenshot(rng, scene, rng.choice((1, 1, rng.uniform(0.85, 1.2), rng.uniform(1, 1.5))))
    if contrast > BOLD and "blur" not in faults:
        if digit > 0.4 and rng.random() < (0.14 if is_photo else 0.05):
            scene = camera.shaken(rng, scene, 0.25 * digit)
        elif rng.random() < 0.2:
            scene = sharing.forwarded(rng, scene, max(11, (10 if is_photo else 6.5) / digit))
    if digit > 0.3 and rng.random() < 0.05:
        scene = sharing.squeezed(rng, scene)
    crop = rng.choices(("", "whole", "stub", "side"), (90, 4, 2, 4) if is_photo else (74, 16, 5, 5))[0]
    if crop == "side":
        return sharing.cropped(rng, scene, rng.choice((rng.uniform(0, 0.25), rng.uniform(0.2, 2.5), 1)))
    return sharing.snipped(rng, scene, rng.choice((1, 1, 2)) * (crop == "stub")) if crop else scene
