"""The pictures that the reader is fitted on: drawn as for training, but of puzzles as people publish and play them."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

import numpy as np

from solver import Board, solve
from solver.board import BLOCK
from solver.making import new_puzzle, unique_puzzle
from tools.generator.contents import Contents
from tools.generator.mishaps import accidents, camera, sharing
from tools.generator.puzzles import in_play
from tools.generator.scene import Scene
from tools.generator.training_scenes import training_scenes
from vision.grids.lattice import Lattice

SIZES = {(5, 5): 7, (6, 6): 5, (7, 7): 26, (8, 8): 7, (9, 9): 4, (10, 10): 28, (12, 12): 4, (14, 14): 5}
SIZES |= {(4, 4): 2, (5, 7): 2, (10, 7): 3, (8, 9): 1, (12, 9): 2, (10, 18): 4}
SYMMETRIC = 0.65
FAULTY = {"multiple": 0.06, "unsolvable": 0.02}
PLAYED = 0.4
COUNTS_DOWN = 0.02  # the share of apps whose clues show only the lamps that they still need


def calibration_scenes(rng: Random, count: int) -> Iterator[Scene]:
    true_rows = {}

    def rows(rng: Random, _height: int, _width: int) -> list[str]:
        board = _puzzle(rng)
        board = in_play(rng, board, solve(board).lamps) if rng.random() < PLAYED else board
        shown = _counted_down(board) if rng.random() < COUNTS_DOWN else board
        true_rows[str(shown)] = str(board).split()
        return str(shown).split()

    for scene in training_scenes(rng, count, Contents(rows, other_games=0, longest_side=18)):
        grids = [replace(grid, rows=true_rows.get("\n".join(grid.rows or []), grid.rows)) for grid in scene.grids]
        yield _spoiled_again(rng, replace(scene, grids=grids))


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
    pitch = Lattice(grid.nodes).pitch
    is_upright = np.ptp(grid.nodes[0, :, 1]) < pitch / 10
    is_whole = (grid.nodes > 0).all() and (grid.nodes < scene.pixels.shape[1::-1]).all()
    if len(scene.grids) > 1 or not is_whole:
        return scene
    match rng.choices(("", "cover", "shake", "snip", "side", "corner", "splice"), (47, 16, 4, 18, 10, 2, 3))[0]:
        case "cover":
            pixels = scene.pixels.copy()
            accident = rng.choice((accidents.finger, accidents.finger, accidents.rod, accidents.glare))
            return Scene(pixels, [accidents.befall(rng, pixels, grid, accident)])
        case "shake":
            return camera.shaken(rng, scene, 0.25)
        case "snip" if is_upright:
            margins = np.array([[rng.uniform(-0.1, 0.1) * pitch for _ in range(2)] for _ in range(2)])
            (left, top), (right, bottom) = np.rint(grid.nodes[[0, -1], [0, -1]] + 0.5 + margins).clip(0).astype(int)
            return scene.moved(scene.pixels[top:bottom, left:right].copy(), lambda points: points - (left, top))
        case "side":
            return sharing.cropped(rng, scene, rng.choice((1, 1, 2)) + rng.uniform(-0.15, 0.15))
        case "corner" if is_upright:
            return sharing.corner_cut(rng, scene)
        case "splice" if is_upright:
            return sharing.spliced(rng, scene)
    return scene
