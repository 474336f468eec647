"""Accidents that training never draws, to measure whether doubt carries over to what nobody thought of."""

from random import Random

import numpy as np

from tools.generator.materials.paint import arrays, grey, hsv
from tools.generator.mishaps.accidents import Accident, Spot, heading, loop
from vision.arrays import Pixels


def coffee_ring(rng: Random, spot: Spot) -> Pixels:
    radius = rng.uniform(1.5, 3)
    brown = hsv(0.07, 0.75, rng.uniform(0.25, 0.5))
    ring = loop(rng, radius, 0.02)
    spot.lay(spot.shape(ring - ring[0]), brown, 0.25)
    return spot.lay(
        spot.softened(spot.line(ring - ring[0], rng.uniform(0.2, 0.5)), 0.05), brown, rng.uniform(0.6, 0.95)
    )


def paper_clip(rng: Random, spot: Spot) -> Pixels:
    way = heading(rng)
    wire = np.array([(0.6, 0.15), (2.4, 0.15), (2.6, 0), (2.4, -0.2), (0, -0.2), (-0.25, 0.05), (0, 0.35), (3, 0.35)])
    return spot.put_down(rng, spot.line(wire @ [way, (-way[1], way[0])], 0.1), grey(rng.uniform(60, 200)))


def crumbs(rng: Random, spot: Spot) -> Pixels:
    places = arrays(rng).normal(0, 1, (rng.randint(5, 14), 2))
    mask = np.max([spot.shape(loop(rng, rng.uniform(0.06, 0.3), 0.3, points=7) + place) for place in places], 0)
    return spot.put_down(rng, mask, hsv(0.08, rng.uniform(0.3, 0.8), rng.uniform(0.15, 0.85)))


def patterned_tape(rng: Random, spot: Spot) -> Pixels:
    way = heading(rng)
    width = rng.uniform(0.35, 0.7)
    hue = rng.random()
    side = np.array([-way[1], way[0]]) * width
    hidden = spot.mask()
    for stripe in range(-5, 6):
        corners = np.array([side, way / 3 + side, way / 3 - side, -side]) + way * stripe / 3
        hidden |= spot.lay(spot.shape(corners), hsv(hue, 0.7, 0.5) if stripe % 2 else grey(245))
    return hidden


HELD_OUT: dict[str, Accident] = {
    "coffee ring": coffee_ring,
    "paper clip": paper_clip,
    "crumbs": crumbs,
    "patterned tape": patterned_tape,
}
