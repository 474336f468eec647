"""What a player's pencil and eraser leave on a printed board, besides lamps and crosses."""

from dataclasses import replace
from random import Random

import numpy as np

from solver.board import Cell
from tools.generator.boards.pieces import seen_from
from tools.generator.materials.marks import Mark, draw_mark
from tools.generator.materials.paint import Colour, arrays, mix, resized, stamp
from tools.generator.mishaps.accidents import Spot, loop
from tools.generator.scene import DrawnGrid
from tools.generator.styles.style import Style
from vision.arrays import Pixels, Points
from vision.grids.lattice import Lattice


def worked_on(rng: Random, canvas: Pixels, grid: DrawnGrid, style: Style) -> DrawnGrid:
    if not (mark := style.pencil) or grid.tiles is None:
        return grid
    tiles = grid.tiles.copy()
    rows = [list(row) for row in grid.rows or []]
    lattice = Lattice(grid.nodes)
    lead = mark.outline
    width = mark.stroke * mark.size if mark.shape != "dot" else rng.uniform(0.03, 0.06)

    def some(values: str, share: float) -> list[Cell]:
        return [cell for cell in np.ndindex(lattice.shape) if rows[cell[0]][cell[1]] in values and rng.random() < share]

    def draw(cell: Cell, path: Points, colour: Colour, opacity: float = 1) -> None:
        # On a window of the canvas, since a mask of the whole page for each stroke would be slow.
        ends = lattice.centres[cell] + lattice.pitch * np.array([path.min(0) - 0.2, path.max(0) + 0.2])
        (left, top), (right, bottom) = np.maximum(ends, 0).astype(int)
        spot = Spot(canvas[top:bottom, left:right], lattice.centres[cell] - (left, top), lattice.pitch)
        spot.lay(spot.line(path, width), colour, opacity)

    if rng.random() < 0.5:
        opacity = rng.uniform(0.45, 1)
        gap = rng.uniform(0.2, 0.55)
        shake = rng.uniform(0, rng.choice((0.03, 0.09)))
        for lamp in some("*", rng.choice((1, 1, 0.6))):
            for ray in _rays(rng, grid.rows or [], lamp, gap, shake):
                draw(lamp, ray, lead, opacity)
    if rng.random() < 0.35:
        for cell in some(".+", rng.uniform(0.02, 0.12)):
            _ghost(rng, canvas, lattice.centres[cell], lattice.pitch, mark)
    if rng.random() < 0.3 and mark.shape in ("pencil-ring", "pencil-star"):
        for r, c in some(".", rng.uniform(0.02, 0.08)):
            draw((r, c), loop(rng, mark.size * 0.42, 0.05), lead)
            draw((r, c), _scribble(rng), lead)
            rows[r][c] = "+"
            tiles[r, c] = grid.tiles.max() + 1
    if rng.random() < 0.2:
        tick = np.array(rng.choice(([(-0.4, 0.4), (0.4, -0.4)], [(0.1, 0.2), (0.22, 0.38), (0.45, -0.05)])))
        for cell in some("01234", rng.uniform(0.2, 0.9)):
            draw(
                cell,
                tick + arrays(rng).normal(0, 0.05, tick.shape),
                mix(lead, style.colour("floor"), 0.1),
                rng.uniform(0.5, 1),
            )
    return replace(grid, rows=["".join(row) for row in rows], tiles=tiles)


def _rays(rng: Random, rows: list[str], lamp: Cell, gap: float, shake: float) -> list[Points]:
    """A line each way from the lamp, as far as its light goes."""
    seen = [(c - lamp[1], r - lamp[0]) for r, c in seen_from(rows, *lamp)]
    rays = []
    for way in np.array([(1, 0), (-1, 0), (0, 1), (0, -1)]):
        reach = max((int(way @ offset) for offset in seen), default=0)
        if reach > 0:
            along = np.linspace(gap, reach + rng.uniform(0, 0.45), reach + 1)[:, None] * way
            rays.append(along + arrays(rng).normal(0, shake, along.shape) + rng.gauss(0, shake))
    return rays


def _scribble(rng: Random) -> Points:
    strokes = rng.randint(6, 18)
    reach = rng.uniform(0.25, 0.42)
    zigzag = np.column_stack([np.linspace(-reach, reach, strokes), reach * (-1.0) ** np.arange(strokes)])
    angle = rng.choice((0, np.pi / 2, rng.uniform(0, np.pi)))
    turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    return np.asarray((zigzag + arrays(rng).normal(0, 0.05, zigzag.shape)) @ turn)


def _ghost(rng: Random, canvas: Pixels, at: Points, pitch: float, mark: Mark) -> None:
    """What is left of an erased lamp."""
    side = mark.size * pitch
    sprite = resized(draw_mark(replace(mark, variant=rng.randrange(99))), side, side)
    left, top = at - side / 2 + arrays(rng).normal(0, 0.05 * pitch, 2)
    stamp(canvas, (sprite[..., 3] * rng.uniform(0.06, 0.28)).astype(np.uint8), mark.outline, left, top)
