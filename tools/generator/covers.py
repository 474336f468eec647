"""What hides part of a board that lies flat: smudges, thumbs, notices and an app's bars."""

from dataclasses import replace
from random import Random

import cv2
import numpy as np

from tools.generator.clutter import write
from tools.generator.paint import BLACK, WHITE, any_colour, clouds, flat, grey, hsv, stamp, standing_out, textured
from tools.generator.scene import DrawnGrid
from tools.generator.themes import Theme
from vision.arrays import Pixels
from vision.grids.lattice import Lattice

SMUDGES = ("smeared", "blotted", "hidden")


def smudge(rng: Random, canvas: Pixels, grid: DrawnGrid, cell: tuple[int, int], how: str) -> DrawnGrid:
    """Smear a cell, blot out its middle, or hide it whole as a fingertip or a crumb would."""
    (left, top), (right, bottom) = np.rint(grid.nodes[cell] + 0.5), np.rint(grid.nodes[cell[0] + 1, cell[1] + 1] + 0.5)
    width, height = int(right - left), int(bottom - top)
    if how == "smeared":
        window = canvas[int(top) : int(bottom), int(left) : int(right)]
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


def thumb(rng: Random, canvas: Pixels, grid: DrawnGrid, _theme: Theme) -> DrawnGrid:
    lattice, cover = Lattice(grid.nodes), np.zeros(canvas.shape[:2], np.uint8)
    rows, columns = lattice.shape
    along, end = rng.random(), rng.choice((0, 1, rng.random()))
    middle = lattice.at(np.array(rng.choice(((along, end), (end, along)))) * (columns, rows))
    width = lattice.pitch * rng.uniform(1, 2.6)
    cv2.ellipse(cover, (tuple(middle), (width, width * rng.uniform(1.1, 2.5)), rng.uniform(0, 180)), (255,), -1)
    skin = flat(
        len(cover), len(cover[0]), hsv(rng.uniform(0.02, 0.09), rng.uniform(0.25, 0.6), rng.uniform(0.35, 0.95))
    )
    skin = textured(rng, skin, rng.choice(("glow", "stone")), rng.uniform(0, 0.08))
    stamp(canvas, cv2.GaussianBlur(cover, (0, 0), lattice.pitch * rng.uniform(0.01, 0.08)), skin, 0, 0)
    return _hidden_by(cover, grid)


def notice(rng: Random, canvas: Pixels, grid: DrawnGrid, theme: Theme) -> DrawnGrid:
    """A message that an app lays over the board."""
    lattice, cover = Lattice(grid.nodes), np.zeros(canvas.shape[:2], np.uint8)
    rows, columns = lattice.shape
    x, y = lattice.at(np.array([columns * rng.uniform(0.4, 0.6), rng.choice((rows - 0.5, rng.uniform(0, rows)))]))
    width, height = lattice.pitch * rng.uniform(2, min(columns - 1, 7)), lattice.pitch * rng.uniform(0.7, 1.5)
    ends = (round(x - (width - height) / 2), round(y)), (round(x + (width - height) / 2), round(y))
    if rng.random() < 0.5:
        cv2.line(cover, *ends, (255,), round(height))
    else:
        cv2.rectangle(cover, [round(at) for at in (x - width / 2, y - height / 2, width, height)], (255,), -1)
    fill = rng.choice((grey(rng.uniform(20, 110)), grey(rng.uniform(225, 255)), any_colour(rng)))
    stamp(canvas, cover, fill, 0, 0)
    write(
        rng, canvas, theme.font, standing_out(rng, fill), (x - width * 0.42, y - height / 5, width * 0.9, height / 2.5)
    )
    return _hidden_by(cover, grid)


def bar(rng: Random, canvas: Pixels, grid: DrawnGrid, theme: Theme) -> DrawnGrid:
    """Covers most of one outer line of cells and all beyond it, as when a board is scrolled or cropped and padded."""
    turn = rng.choice((0, 0, 1, 2, 2, 3))
    cells = np.rot90(np.indices(Lattice(grid.nodes).shape).transpose(1, 2, 0), turn)[0]
    outer, inner = np.rot90(grid.nodes, turn)[:2, 0]
    axis = 1 - turn % 2
    edge = round(outer[axis] + (inner - outer)[axis] * rng.uniform(0.4, 0.82))
    beyond = slice(None, max(edge, 0)) if inner[axis] > outer[axis] else slice(edge, None)
    fill = rng.choice((BLACK, WHITE, theme.background, theme.background, any_colour(rng), any_colour(rng)))
    canvas[(beyond, slice(None)) if axis else (slice(None), beyond)] = fill
    return replace(grid, cut_off=tuple(map(tuple, cells.tolist())))


def _hidden_by(cover: Pixels, grid: DrawnGrid) -> DrawnGrid:
    lattice = Lattice(grid.nodes)
    near = cv2.blur(cover, (round(0.7 * lattice.pitch),) * 2)
    x, y = np.rint(lattice.centres).astype(int).transpose(2, 0, 1)
    return replace(grid, hidden=(*grid.hidden, *((r, c) for r, c in np.argwhere(near[y, x] > 165).tolist())))
