"""What comes to lie on a board: things, glare, markup and pointers.

An accident paints itself near a spot, and gives how much of each pixel it has hidden, from 0 to 255.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from random import Random

import cv2
import numpy as np

from tools.generator.boards.clutter import write
from tools.generator.materials import assets, fonts
from tools.generator.materials.paint import (
    BLACK,
    RED,
    WHITE,
    Colour,
    any_colour,
    arrays,
    flat,
    grey,
    hsv,
    resized,
    stamp,
    standing_out,
    textured,
)
from tools.generator.scene import DrawnGrid
from vision.arrays import Pixels, Points
from vision.grids.lattice import Lattice

HIDDEN, BLOTTED = 0.8, 0.55  # the covered share of a cell, and of its middle, from which it cannot be read
SAMPLES = 8  # points a side at which a cell's cover is measured

Offsets = Points | Sequence[Points | tuple[float, float]]


@dataclass(frozen=True)
class Spot:
    canvas: Pixels  # (height, width, 3)
    at: Points  # (2,)
    pitch: float

    def mask(self) -> Pixels:
        return np.zeros(self.canvas.shape[:2], np.uint8)

    def pixels_of(self, offsets: Offsets) -> Points:
        """Offsets from the spot, in cells, as whole pixels."""
        return np.asarray(np.rint(self.at + np.array(offsets, float) * self.pitch), np.int32)

    def line(self, offsets: Offsets, width: float) -> Pixels:
        thickness = max(1, round(width * self.pitch))
        return cv2.polylines(self.mask(), [self.pixels_of(offsets)], False, 255, thickness, cv2.LINE_AA)

    def shape(self, offsets: Offsets) -> Pixels:
        return cv2.fillPoly(self.mask(), [self.pixels_of(offsets)], 255, cv2.LINE_AA)

    def softened(self, mask: Pixels, cells: float) -> Pixels:
        reach = 2 * round(cells * self.pitch) + 1
        return cv2.blur(cv2.blur(mask, (reach, reach)), (reach, reach))

    def lay(self, mask: Pixels, ink: Colour | Pixels, opacity: float = 1) -> Pixels:
        """Paint through the mask. What is under a see-through layer can still be read, so that hides nothing."""
        mask = cv2.convertScaleAbs(mask, alpha=opacity)
        x, y, width, height = cv2.boundingRect(mask)
        window = np.s_[y : y + height, x : x + width]
        stamp(self.canvas, mask[window], ink if isinstance(ink, tuple) else ink[window], x, y)
        return cv2.threshold(mask, 225, 255, cv2.THRESH_BINARY)[1]

    def put_down(self, rng: Random, mask: Pixels, colour: Colour) -> Pixels:
        """A solid thing, often with a shadow and some shading."""
        if rng.random() < 0.6:
            shift = [round(self.pitch * rng.uniform(-0.25, 0.25)) for _ in range(2)]
            self.lay(self.softened(np.roll(mask, shift, (0, 1)), rng.uniform(0.05, 0.25)), BLACK, rng.uniform(0.1, 0.5))
        ink: Colour | Pixels = colour
        if rng.random() < 0.4:
            ink = textured(
                rng, flat(len(mask), mask.shape[1], colour), rng.choice(("glow", "stone", "wood")), rng.uniform(0, 0.15)
            )
        return self.lay(self.softened(mask, rng.choice((0, rng.uniform(0, 0.08)))), ink)


Accident = Callable[[Random, Spot], Pixels]


def befall(rng: Random, canvas: Pixels, grid: DrawnGrid, accident: Accident) -> DrawnGrid:
    """Let the accident happen at some cell, which is a block more often than chance would have it."""
    lattice = Lattice(grid.nodes)
    rows, columns = lattice.shape
    blocks = [(r, c) for r, row in enumerate(grid.rows or []) for c, cell in enumerate(row) if cell not in ".*+"]
    cell = rng.choice(blocks) if blocks and rng.random() < 0.4 else (rng.randrange(rows), rng.randrange(columns))
    miss = arrays(rng).uniform(-1, 1, 2) * rng.choice((0.1, 0.25, 0.5)) * lattice.pitch * (accident is not hover)
    mask = accident(rng, Spot(canvas, lattice.centres[cell] + miss, lattice.pitch))
    x, y = cv2.split(lattice.pixel_map(SAMPLES))
    flat_mask = cv2.remap(mask, x, y, cv2.INTER_LINEAR)
    cover = flat_mask.reshape(rows, SAMPLES, columns, SAMPLES).swapaxes(1, 2) / 255
    hidden = [(r, c) for r, c in np.argwhere(cover.mean((2, 3)) > HIDDEN).tolist()]
    blotted = [(r, c) for r, c in np.argwhere(cover[..., 2:-2, 2:-2].mean((2, 3)) > BLOTTED).tolist()]
    if accident is button:  # which can pass for a mark
        hidden = blotted
    return replace(grid, hidden=(*grid.hidden, *hidden), blotted=(*grid.blotted, *blotted))


def heading(rng: Random) -> Points:
    """A direction, which is often along the grid."""
    angle = rng.uniform(0, math.tau) if rng.random() < 0.55 else rng.randrange(4) * math.pi / 2 + rng.gauss(0, 0.03)
    return np.array([math.cos(angle), math.sin(angle)])


def loop(rng: Random, radius: float, wobble: float, turns: float = 1, points: int = 40) -> Points:
    angles = rng.uniform(0, math.tau) + np.linspace(0, math.tau * turns, points)
    radii = radius * (1 + wobble * np.sin(angles * rng.uniform(0.5, 5) + rng.uniform(0, 6)))
    return np.column_stack([radii * np.cos(angles), radii * np.sin(angles) * rng.uniform(0.75, 1.3)])


def _thing_colour(rng: Random, spot: Spot) -> Colour:
    """Often that of a block or of an open cell, which is the hard case."""
    sample = spot.canvas[::7, ::7].reshape(-1, 3)
    red, green, blue = map(int, sample[np.argsort(sample[:, 1])[len(sample) // 12]])
    like_a_block = (red, green, blue)
    plain = (grey(rng.uniform(0, 55)), grey(rng.uniform(215, 255)))
    return rng.choice((like_a_block, *plain, any_colour(rng), any_colour(rng)))


def rod(rng: Random, spot: Spot) -> Pixels:
    """A pen, a pencil or a cable."""
    way = heading(rng)
    width = rng.uniform(0.25, 1.15)
    return spot.put_down(rng, spot.line([way * rng.choice((0, 0, -9)), way * 14], width), _thing_colour(rng, spot))


def pen(rng: Random, spot: Spot) -> Pixels:
    """One whose point is on the board, with a cone and a shining barrel."""
    way = heading(rng)
    side = np.array([-way[1], way[0]]) * rng.uniform(0.15, 0.55)
    neck = way * rng.uniform(0.6, 1.8)
    barrel = spot.shape([0 * way, neck + side, way * 14 + side, way * 14 - side, neck - side])
    hidden = spot.put_down(rng, barrel, _thing_colour(rng, spot))
    spot.lay(spot.shape([0 * way, neck + side, neck - side]), rng.choice(((225, 190, 140), grey(170), BLACK)))
    spot.lay(spot.line([neck + side / 3, way * 14 + side / 3], 0.08), WHITE, rng.uniform(0, 0.6))
    return hidden


def finger(rng: Random, spot: Spot) -> Pixels:
    skin = hsv(rng.uniform(0.02, 0.09), rng.uniform(0.2, 0.65), rng.uniform(0.25, 0.97))
    return spot.put_down(rng, spot.line([(0, 0), heading(rng) * rng.uniform(1, 12)], rng.uniform(0.8, 2.4)), skin)


def blob(rng: Random, spot: Spot) -> Pixels:
    """Anything at all: a blot, a coin, a scrap."""
    outline = loop(rng, rng.choice((rng.uniform(0.25, 0.7), rng.uniform(0.5, 1.7))), rng.uniform(0, 0.3))
    mask = spot.shape(outline[:: rng.choice((1, 1, 8, 10, 13))])
    if rng.random() < 0.3:
        return spot.lay(spot.softened(mask, rng.uniform(0, 0.15)), _thing_colour(rng, spot), rng.uniform(0.2, 0.7))
    return spot.put_down(rng, mask, _thing_colour(rng, spot))


def notice(rng: Random, spot: Spot) -> Pixels:
    """A message, a tooltip or a button that an app lays over the board."""
    across = rng.uniform(0.7, 3.5)
    down = rng.uniform(0.3, 0.9)
    fill = _thing_colour(rng, spot)
    corners = np.array([(-across, -down), (across, -down), (across, down), (-across, down)])
    mask = spot.shape(corners) if rng.random() < 0.5 else spot.line([(down - across, 0), (across, 0)], 2 * down)
    hidden = spot.lay(mask, fill, rng.choice((1, 1, 1, 0.9, 0.7)))
    left, top = spot.pixels_of(np.array([-0.8 * across, -0.4 * down]))
    box = (left, top, 1.7 * across * spot.pitch, max(6, 0.8 * down * spot.pitch))
    write(rng, spot.canvas, fonts.pick(rng), standing_out(rng, fill), box)
    return hidden


def glare(rng: Random, spot: Spot) -> Pixels:
    streak = spot.line([(0, 0), heading(rng) * rng.choice((0, 0, rng.uniform(0, 3)))], rng.uniform(0.6, 2.4))
    light = rng.choice((WHITE, WHITE, hsv(rng.random(), 0.06, 1)))
    return spot.lay(spot.softened(streak, rng.uniform(0.08, 0.45)), light, rng.choice((1, rng.uniform(0.6, 1))))


def highlighter(rng: Random, spot: Spot) -> Pixels:
    mask = spot.line([(0, 0), heading(rng) * rng.uniform(0.3, 6)], rng.uniform(0.35, 1.1))
    ink = hsv(rng.choice((0.16, rng.random())), rng.uniform(0.4, 1), 1)
    if rng.random() < 0.5:
        return spot.lay(mask, ink, rng.uniform(0.25, 0.6))
    spot.lay(mask, cv2.multiply(spot.canvas, (*ink, 0), scale=1 / 255))  # real ink only darkens
    return spot.mask()


def markup(rng: Random, spot: Spot) -> Pixels:
    """Drawn on a screenshot with a finger: a loop, an arrow, a stroke or a scrawl."""
    way = heading(rng)
    barb = np.array([-way[1], way[0]]) * 0.3
    path = rng.choice(
        (
            loop(rng, rng.uniform(0.5, 1.9), rng.uniform(0, 0.15), rng.uniform(0.9, 1.3)),
            np.array([way * rng.uniform(1.5, 5), (0, 0), way / 2 + barb, (0, 0), way / 2 - barb]),
            np.cumsum(way * 0.4 + arrays(rng).normal(0, 0.15, (rng.randint(3, 12), 2)), 0),
            arrays(rng).uniform(-1, 1, (rng.randint(4, 12), 2)) * rng.uniform(0.5, 1),
        )
    )
    return spot.lay(spot.line(path, rng.uniform(0.04, 0.2)), rng.choice((RED, RED, BLACK, any_colour(rng))))


def pointer(rng: Random, spot: Spot) -> Pixels:
    arrow = [(0, 0), (0.65, 0.62), (0.36, 0.64), (0.52, 0.97), (0.38, 1), (0.23, 0.68), (0, 0.88), (0, 0)]
    hand = [(0, 0), (0.15, 0), (0.17, 0.3), (0.6, 0.42), (0.5, 0.95), (0.05, 0.95), (-0.25, 0.5), (0, 0.55), (0, 0)]
    outline = (np.array(rng.choice((arrow, arrow, hand))) - 0.25) * rng.uniform(0.3, 1.1)
    fill, edge = rng.sample((BLACK, WHITE), 2)
    hidden = spot.lay(spot.shape(outline), fill)
    spot.lay(spot.line(outline, 0.03), edge)
    return hidden


def selection(rng: Random, spot: Spot) -> Pixels:
    box = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)]) * rng.uniform(0.36, 0.55)
    return spot.lay(spot.line(box, rng.uniform(0.04, 0.12)), any_colour(rng))


def hover(rng: Random, spot: Spot) -> Pixels:
    """An app shades the cell under the pointer, and sometimes its row and column."""
    colour = rng.choice((BLACK, grey(rng.uniform(40, 200)), WHITE, any_colour(rng), any_colour(rng)))
    box = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * rng.uniform(0.42, 0.5)
    if rng.random() < 0.15:
        for stretch in ((30, 1), (1, 30)):
            spot.lay(spot.shape(box * stretch), colour, 0.15)
    return spot.lay(spot.shape(box), colour, rng.uniform(0.12, 0.88))


def button(rng: Random, spot: Spot) -> Pixels:
    """One that floats over an app. Nothing under it can be relied on, even if it is see-through."""
    radius = rng.uniform(0.4, 0.8)
    fill = rng.choice((grey(rng.uniform(0, 90)), WHITE, any_colour(rng)))
    mask = spot.line([(0, 0), (0, 0)], 2 * radius)
    spot.lay(mask, fill, rng.choice((1, rng.uniform(0.35, 1))))
    ink = standing_out(rng, fill)
    if rng.random() < 0.4:
        for _ in range(rng.randint(1, 3)):
            spot.lay(spot.line([(0, 0), (0, 0)], 2 * radius * rng.uniform(0.3, 0.8)), ink, rng.uniform(0.2, 0.9))
    else:
        side = 1.1 * radius * spot.pitch
        shape = resized(assets.icon(rng, assets.ANYTHING, False)[0][..., 3], side, side)
        stamp(spot.canvas, shape, ink, *(spot.at - side / 2))
    return mask


def sticker(rng: Random, spot: Spot) -> Pixels:
    side = spot.pitch * rng.uniform(0.9, 2.4)
    picture = resized(np.asarray(fonts.emoji(rng.choice("😀🤔👍👆🎉🐱🍀❤🔍📌🏆"))), side, side)
    left, top = spot.at - side / 2
    stamp(spot.canvas, picture[..., 3], picture[..., :3], left, top)
    cover = np.zeros_like(spot.canvas)
    stamp(cover, picture[..., 3], WHITE, left, top)
    return np.ascontiguousarray(cover[..., 0])


def any_accident(rng: Random) -> Accident:
    return rng.choices(list(TRAINED), list(TRAINED.values()))[0]


# With how often each is drawn.
TRAINED: dict[Accident, int] = {
    rod: 5,
    pen: 5,
    finger: 4,
    blob: 4,
    notice: 2,
    glare: 6,
    highlighter: 3,
    markup: 5,
    pointer: 6,
    selection: 1,
    hover: 7,
    button: 4,
    sticker: 1,
}
