"""Pictures for measuring: real puzzles, in type faces and themes that training never saw."""

from dataclasses import dataclass, replace
from random import Random

from solver import Board, solve
from solver.making import new_puzzle, unique_puzzle
from tools.generator.boards.page import lay_out, showing_holes
from tools.generator.boards.painter import Painter
from tools.generator.boards.pieces import akari
from tools.generator.held_out.accidents import HELD_OUT
from tools.generator.held_out.themes import held_out_theme
from tools.generator.held_out.web import held_out_style
from tools.generator.mishaps import accidents, camera, covers, pencil, printing, sharing
from tools.generator.puzzles import in_play, outlined_puzzle, part_played
from tools.generator.scene import Scene
from tools.generator.styles import paper, screens
from tools.generator.styles.style import Style
from tools.generator.training_scenes import legible
from tools.generator.web.pages import rendered, web_app

SIZES = ((5, 5), (7, 7), (7, 7), (8, 8), (10, 10), (10, 10), (10, 10), (12, 9), (14, 14), (10, 18), (17, 17), (25, 25))
KINDS = {
    "book photo": 40,
    "app screenshot": 25,
    "web app": 15,
    "pencilled": 5,
    "photo of a screen": 8,
    "smeared clue": 3,
    "blotted clue": 2,
    "hidden clue": 2,
}
# These kinds are drawn only on request: most of their boards cannot be read, and must just not be answered wrongly.
CROPS = {
    "cut on a line": (1, 2),
    "cut near a line": (0.8, 0.9, 1.1, 1.2),
    "cropped tight": (-0.08, -0.15),
}  # cells lost
ACCIDENTS = {"thumb": accidents.finger, "pen": accidents.rod, "glare": accidents.glare}
ACCIDENTS |= {"hover": accidents.hover, "floating button": accidents.button} | HELD_OUT
RANDOM_STYLES = {"random legend": screens.app, "text board": screens.terminal, "hand-drawn": paper.freehand}
LAYOUTS = ("outline", "close pair", "crowded page")
ON_REQUEST = (*RANDOM_STYLES, *LAYOUTS, *CROPS, "snipped", "stub", "corner cut", "under a bar", "spliced", *ACCIDENTS)


@dataclass(frozen=True)
class HeldOutScene:
    kind: str
    theme: str
    scene: Scene


def staged(rng: Random, boards: list[Board], style: Style, pitch: int, margin: float = 2, gap: float = 2) -> Scene:
    return lay_out(rng, [akari(rng, str(board).split()) for board in boards], Painter(style, pitch), margin, gap)


def held_out_scene(rng: Random, kinds: list[str]) -> HeldOutScene:
    kind = rng.choices(kinds, [KINDS.get(kind, 1) for kind in kinds])[0]
    if kind in RANDOM_STYLES:
        return _styled_scene(rng, kind)
    if kind in LAYOUTS:
        return _layout_scene(rng, kind)
    if kind not in KINDS:
        return _partial_scene(rng, kind)
    if kind == "web app":
        return _web_scene(rng)
    is_smudged = kind.endswith("clue")
    on_paper = kind in ("book photo", "pencilled") or is_smudged
    name, style = held_out_theme(rng, on_paper)
    size = rng.choice(SIZES)
    count = rng.choice((1, 1, 2, 4)) if kind == "book photo" and max(size) <= 10 else 1
    boards = [unique_puzzle(rng, *size) for _ in range(count)]
    boards = [part_played(rng, board) if kind == "pencilled" or rng.random() < 0.4 else board for board in boards]
    if kind == "app screenshot":
        page = staged(rng, boards, style, rng.choice((rng.randint(14, 30), rng.randint(24, 70))), rng.choice((0, 1, 3)))
        return HeldOutScene(kind, name, sharing.screenshot(rng, page, rng.choice((1, rng.uniform(0.87, 1.4)))))
    page = staged(rng, boards, style, rng.randint(30, 60), rng.uniform(1.5, 3), rng.uniform(0.5, 2.5))
    if kind == "pencilled":
        page = replace(page, grids=[pencil.worked_on(rng, page.pixels, page.grids[0], style)])
    if on_paper and rng.random() < 0.15:
        page = replace(page, pixels=printing.halftoned(rng, page.pixels, rng.uniform(2.5, 4)))
    if is_smudged:
        clue = rng.choice(list(boards[0].clues()) or [(0, 0)])
        page = replace(page, grids=[covers.smudge(rng, page.pixels, page.grids[0], clue, kind.split()[0])])
    faults = set(rng.sample(camera.PAPER_FAULTS if on_paper else camera.SCREEN_FAULTS, rng.choice((0, 1, 1, 2))))
    return HeldOutScene(kind, name, camera.photograph(rng, page, faults if on_paper else {"screen", *faults}))


def _web_scene(rng: Random) -> HeldOutScene:
    board = unique_puzzle(rng, *rng.choice(SIZES[:7]))
    pitch = rng.randint(26, 46)
    name, style, sheet = held_out_style(rng, pitch)
    rows = str(part_played(rng, board) if rng.random() < 0.6 else board).split()
    (scene,) = rendered([web_app(rng, rows, style, sheet, pitch)])
    return HeldOutScene("web app", name, sharing.screenshot(rng, scene))


def _styled_scene(rng: Random, kind: str) -> HeldOutScene:
    """With icons, textures, numerals, type faces and writers that training never saw."""
    painter, _ = legible(rng, lambda rng: RANDOM_STYLES[kind](rng, True), 28, 60, digit=9)
    board = _any_sound_puzzle(rng, *rng.choice(SIZES[: 9 if kind == "random legend" else 7]))
    rows = str(in_play(rng, board, solve(board).lamps) if rng.random() < 0.6 else board).split()
    page = lay_out(rng, [akari(rng, rows)], painter, rng.choice((0, rng.random(), 2, 2, 2)) + (kind == "hand-drawn"), 0)
    if kind != "hand-drawn":
        return HeldOutScene(kind, kind, sharing.screenshot(rng, page))
    return HeldOutScene(
        kind, kind, camera.photograph(rng, page if painter.style.ruling else camera.warped(rng, page), set())
    )


def _layout_scene(rng: Random, kind: str) -> HeldOutScene:
    name, style = held_out_theme(rng, on_paper := kind == "crowded page" or rng.random() < 0.7)
    if kind == "outline":
        rows = outlined_puzzle(rng, *rng.choice(SIZES[1:7]))
        page = lay_out(rng, [akari(rng, rows)], Painter(showing_holes(rng, style, rows), rng.randint(26, 50)), 2, 0)
    elif kind == "close pair":
        size = rng.choice(SIZES[:7])
        gap = rng.uniform(0.1 if on_paper else 0.3, 0.6)
        page = staged(rng, [unique_puzzle(rng, *size) for _ in range(2)], style, rng.randint(26, 50), gap=gap)
    else:
        boards = [unique_puzzle(rng, 7, 7) for _ in range(rng.choice((12, 20, 30)))]
        page = staged(rng, boards, style, rng.randint(18, 28), gap=rng.uniform(0.5, 1.5))
    is_photo = on_paper and kind != "crowded page" and rng.random() < 0.4
    return HeldOutScene(kind, name, camera.photograph(rng, page, set()) if is_photo else sharing.screenshot(rng, page))


def _any_sound_puzzle(rng: Random, height: int, width: int) -> Board:
    """Most published puzzles are symmetric."""
    if rng.random() < 0.7 and min(height, width) > 5:
        return new_puzzle(rng, height, width, "easy")
    return unique_puzzle(rng, height, width)


def _partial_scene(rng: Random, kind: str) -> HeldOutScene:
    """A screenshot of a page or an app, in which the board is cropped or partly covered."""
    name, style = held_out_theme(rng, on_paper=rng.random() < 0.5)
    page = staged(rng, [_any_sound_puzzle(rng, *rng.choice(SIZES[:-1]))], style, rng.randint(24, 60))
    if kind in CROPS:
        return HeldOutScene(kind, name, sharing.cropped(rng, sharing.screenshot(rng, page), rng.choice(CROPS[kind])))
    if kind in ("snipped", "stub"):
        return HeldOutScene(kind, name, sharing.snipped(rng, sharing.screenshot(rng, page), int(kind == "stub")))
    if kind in ("corner cut", "spliced"):
        return HeldOutScene(kind, name, (sharing.corner_cut if kind == "corner cut" else sharing.spliced)(rng, page))
    if kind in ACCIDENTS:
        grid = accidents.befall(rng, page.pixels, page.grids[0], ACCIDENTS[kind])
    else:
        grid = covers.bar(rng, page.pixels, page.grids[0], style)
    return HeldOutScene(kind, name, sharing.screenshot(rng, replace(page, grids=[grid])))
