"""The pictures that the reader is fitted on, of puzzles as people publish and play them."""

from collections.abc import Iterator
from random import Random

import numpy as np

from solver import Board, solve
from solver.board import BLOCK
from solver.making import new_puzzle, unique_puzzle
from tools.generator.boards.page import lay_out
from tools.generator.boards.pieces import akari
from tools.generator.contents import Contents
from tools.generator.mishaps import accidents, camera, covers, sharing
from tools.generator.puzzles import in_play
from tools.generator.scene import Scene
from tools.generator.styles.paper import printed
from tools.generator.styles.screens import app
from tools.generator.styles.style import Style
from tools.generator.training_scenes import BOLD, legible, training_scenes
from vision.grids.lattice import Lattice

SIZES = {(5, 5): 7, (6, 6): 5, (7, 7): 26, (8, 8): 7, (9, 9): 4, (10, 10): 28, (12, 12): 4, (14, 14): 5}
SIZES |= {(4, 4): 2, (5, 7): 2, (10, 7): 3, (8, 9): 1, (12, 9): 2, (10, 18): 4}
SYMMETRIC = 0.65
FAULTY = {"multiple": 0.12, "unsolvable": 0.04}
PLAIN = 0.65  # the share of pictures that are not as hard as those of training
PLAYED = 0.4
FLUSH = 0.3  # the share of upright pictures of a whole board
COUNTS_DOWN = 0.02  # the share of apps whose clues show only the lamps that they still need


def calibration_scenes(rng: Random, count: int, true_rows: dict[str, list[str]]) -> Iterator[Scene]:
    """`true_rows` gains each board that shows other clues than it has, under the text of what it shows."""

    def rows(rng: Random, _height: int = 0, _width: int = 0) -> list[str]:
        board = _puzzle(rng)
        board = in_play(rng, board, solve(board).lamps) if rng.random() < PLAYED else board
        shown = _counted_down(board) if rng.random() < COUNTS_DOWN else board
        if shown != board:
            true_rows[str(shown)] = str(board).split()
        return str(shown).split()

    plain = round(PLAIN * count)
    for scene in training_scenes(rng, count - plain, Contents(rows, other_games=0, longest_side=18)):
        yield _spoiled_again(rng, scene) if rng.random() < 0.5 else scene
    for _ in range(plain):
        yield _spoiled_again(rng, _plain(rng, rows(rng)))


def _plain(rng: Random, rows: list[str]) -> Scene:
    """As most real pictures are: bold and large, in a screenshot or an easy photo."""
    preset = rng.choice((printed, app))
    painter = legible(rng, preset, 26, 44, digit=13, least=2 * BOLD)[0]
    page = lay_out(rng, [akari(rng, rows)], painter, rng.uniform(0.4, 2.2), 1)
    return camera.photograph(rng, page, set()) if preset is printed and rng.random() < 0.4 else page


def _puzzle(rng: Random) -> Board:
    size = rng.choices(list(SIZES), list(SIZES.values()))[0]
    is_symmetric = rng.random() < SYMMETRIC and min(size) > 5
    board = new_puzzle(rng, *size, "easy") if is_symmetric else unique_puzzle(rng, *size)
    status = rng.choices([*FAULTY, "solved"], [*FAULTY.values(), 1 - sum(FAULTY.values())])[0]
    for clue in rng.sample(list(board.clues()), len(board.clues())):
        if solve(board).status == status:
            break
        board = board.changed({clue: BLOCK if status == "multiple" else rng.choice("0123")})
    return board


def _counted_down(board: Board) -> Board:
    left = {cell: clue - len(board.lamps.intersection(board.sides(cell))) for cell, clue in board.clues().items()}
    return board.changed({cell: str(max(count, 0)) for cell, count in left.items()})


def _spoiled_again(rng: Random, scene: Scene) -> Scene:
    """With the accidents that leave least to go by, which are too rare in training to fit on."""
    grid = scene.grids[0]
    is_upright = np.ptp(grid.nodes[0, :, 1]) < Lattice(grid.nodes).pitch / 10
    is_whole = (grid.nodes > 0).all() and (grid.nodes < scene.pixels.shape[1::-1]).all()
    if len(scene.grids) > 1 or not is_whole:
        return scene
    match rng.choices(("", "cover", "shake", "side", "corner", "splice", "bar"), (62, 19, 4, 6, 3, 3, 3))[0]:
        case "cover":
            pixels = scene.pixels.copy()
            accident = rng.choice((accidents.finger, accidents.finger, accidents.rod, accidents.glare))
            scene = Scene(pixels, [accidents.befall(rng, pixels, grid, accident)])
        case "shake":
            scene = camera.shaken(rng, scene, 0.25)
        case "side":
            return sharing.cropped(rng, scene, rng.choice((1, 1, 2)) + rng.uniform(-0.15, 0.15))
        case "corner" if is_upright:
            return sharing.corner_cut(rng, scene)
        case "splice" if is_upright:
            return sharing.spliced(rng, scene)
        case "bar" if is_upright:
            pixels = scene.pixels.copy()
            return Scene(pixels, [covers.bar(rng, pixels, grid, Style())])
    return _flush(rng, scene) if is_upright and rng.random() < FLUSH else scene


def _flush(rng: Random, scene: Scene) -> Scene:
    """The picture ends with the board: all round, as in a snip; but for a window's bar; or at a phone's two edges."""
    lattice = Lattice(scene.grids[0].nodes)
    margins = np.array([rng.uniform(-0.1, 0.1) * lattice.pitch for _ in range(4)])
    for side in rng.choice(([], [], [rng.randrange(4)], [1, 3])):
        margins[side] = 9 * lattice.pitch
    left, top = np.rint(lattice.corners[0] + 0.5 - margins[:2]).clip(0).astype(int)
    right, bottom = np.rint(lattice.corners[2] + 0.5 + margins[2:]).astype(int)
    return scene.moved(scene.pixels[top:bottom, left:right].copy(), lambda points: points - (left, top))
