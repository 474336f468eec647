"""What takes a clue or a side away from a board that lies flat: smudges and an app's bars."""

from dataclasses import replace
from random import Random

import cv2
import numpy as np

from solver.board import Cell
from tools.generator.boards import clutter
from tools.generator.materials import fonts
from tools.generator.materials.paint import (
    BLACK,
    WHITE,
    Colour,
    any_colour,
    clouds,
    flat,
    grey,
    mix,
    stamp,
    standing_out,
)
from tools.generator.scene import DrawnGrid
from tools.generator.styles.style import Style
from vision.arrays import Pixels
from vision.grids.lattice import Lattice

SMUDGES = ("smeared", "blotted", "hidden")


def smudge(rng: Random, canvas: Pixels, grid: DrawnGrid, cell: Cell, how: str) -> DrawnGrid:
    """Smear a cell, blot out its middle, or hide it whole as a fingertip or a crumb would."""
    left, top = np.rint(grid.nodes[cell] + 0.5)
    right, bottom = np.rint(grid.nodes[cell[0] + 1, cell[1] + 1] + 0.5)
    width = int(right - left)
    height = int(bottom - top)
    window = canvas[int(top) : int(bottom), int(left) : int(right)]
    if how == "smeared" and window.size:
        blurred = cv2.GaussianBlur(window, (0, 0), width * rng.uniform(0.02, 0.07))
        window[:] = blurred
    radius = {"smeared": rng.uniform(0.25, 0.5), "blotted": rng.uniform(0.34, 0.42), "hidden": rng.uniform(0.6, 0.75)}[
        how
    ]
    y, x = np.mgrid[-1 : 1 : 2j * height, -1 : 1 : 2j * width]
    distance = np.hypot(x, y) + rng.uniform(0, 0.05) * clouds(rng, 2 * height, 2 * width, width / 3, height / 3)
    cover = np.clip((radius - distance) / rng.uniform(0.03, 0.15) + 0.7, 0, 1)
    opacity = rng.uniform(0.2, 0.6) if how == "smeared" else 1
    ink = rng.choice((grey(rng.uniform(70, 235)), (214, 160, 130), (120, 80, 45), any_colour(rng)))
    stamp(canvas, (cover * opacity * 255).astype(np.uint8), ink, left - width / 2, top - height / 2)
    if how == "hidden":
        return replace(grid, hidden=(*grid.hidden, cell))
    return replace(grid, blotted=(*grid.blotted, cell)) if how == "blotted" else grid


def bar(rng: Random, canvas: Pixels, grid: DrawnGrid, style: Style) -> DrawnGrid:
    """Covers one side of the picture, up to some way into the board."""
    turn = rng.choice((0, 0, 1, 2, 2, 3))
    depth = rng.uniform(0.2, 1.9)
    lattice = Lattice(grid.nodes)
    lines = np.rot90(np.indices(lattice.shape).transpose(1, 2, 0), turn)[: round(depth - 0.05)]
    outer, inner = np.rot90(grid.nodes, turn)[:2, 0]
    axis = 1 - turn % 2
    edge = round(outer[axis] + (inner - outer)[axis] * depth)
    beyond = slice(None, max(edge, 0)) if inner[axis] > outer[axis] else slice(edge, None)
    region = canvas[(beyond, slice(None)) if axis else (slice(None), beyond)]
    region[:] = bar_face(rng, len(region), region.shape[1], lattice.pitch, style.background)
    return replace(grid, barred=tuple((r, c) for r, c in lines.reshape(-1, 2).tolist()))


def bar_face(rng: Random, height: int, width: int, pitch: float, background: Colour) -> Pixels:
    """Plain, or with words, buttons or a keyboard's keys."""
    fill = rng.choice(
        (BLACK, WHITE, grey(rng.uniform(200, 250)), grey(rng.uniform(10, 60)), background, any_colour(rng))
    )
    face = flat(max(height, 1), max(width, 1), fill)
    font = fonts.pick(rng)
    match rng.choice(("plain", "plain", "words", "buttons", "keys")):
        case "words":
            box = (rng.uniform(0, width / 3), rng.uniform(0, height), width, max(7, pitch * rng.uniform(0.3, 0.8)))
            clutter.write(rng, face, font, standing_out(rng, fill), box)
        case "buttons":
            box = (0, rng.uniform(0, height), width, pitch * rng.uniform(0.7, 1.2))
            clutter.buttons(rng, face, Style(font=font), box)
        case "keys":
            step = pitch * rng.uniform(0.6, 2)
            colour = rng.choice((WHITE, mix(fill, standing_out(rng, fill), 0.3)))
            for y in np.arange(step * rng.uniform(0.05, 0.4), height, step):
                for x in np.arange(step * rng.uniform(0, 0.4), width, step):
                    cv2.rectangle(face, (int(x), int(y), int(step * 0.85), int(step * 0.82)), colour, -1)
    return face[:height, :width]
