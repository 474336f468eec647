"""Finds every grid in a picture."""

import math

import numpy as np

from solver.board import MAX_SIDE
from vision.centres import Centres, closer_look, first_look
from vision.grow import grow_lattices
from vision.lattice import Lattice
from vision.layout import Layout, lay_out
from vision.pyramid import Pyramid

CLEAR = 0.97  # a layout this clear needs no second opinion from another level
FAINTEST = 0.6
MOST_CANDIDATES = 150
FRUITLESS_LOOK = 2_500_000  # pixels; how closely to look when nothing at all has shown


def find_layouts(pyramid: Pyramid) -> tuple[list[Layout], list[Centres]]:
    """The grids, and the heat maps that they came from, finest first."""
    looks = first_look(pyramid)
    while looks[0].wants_closer_look and (closer := closer_look(pyramid, looks[0])):
        looks.insert(0, closer)
    layouts = _layouts(pyramid, looks)
    while not layouts and looks[0].heat.size * 16 < FRUITLESS_LOOK and (closer := closer_look(pyramid, looks[0])):
        looks.insert(0, closer)
        layouts = _layouts(pyramid, [closer])
    return layouts, looks


def _layouts(pyramid: Pyramid, looks: list[Centres]) -> list[Layout]:
    candidates = sorted((found for look in looks for found in grow_lattices(look)), key=lambda found: -found.evidence)
    kept: list[Layout] = []
    for candidate in candidates[:MOST_CANDIDATES]:
        if max(candidate.lattice.shape) > MAX_SIDE:
            continue
        if any(layout.clarity > CLEAR and _overlap(layout.board_lattice, candidate.lattice) for layout in kept):
            continue
        for layout in lay_out(pyramid, candidate.lattice):
            rivals = [other for other in kept if _overlap(other.board_lattice, layout.board_lattice)]
            if layout.clarity > FAINTEST and all(_merit(layout) > _merit(rival) for rival in rivals):
                kept = [other for other in kept if all(other is not rival for rival in rivals)] + [layout]
    return kept


def _merit(layout: Layout) -> float:
    return (
        layout.clarity * float(layout.kinds[layout.box].max(-1).mean()) * math.pow(layout.inside[layout.box].size, 0.1)
    )


def _overlap(one: Lattice, other: Lattice) -> bool:
    return one.holds(other.corners.mean(0)) or other.holds(one.corners.mean(0))


def reading_order(lattices: list[Lattice]) -> list[int]:
    """Row by row and left to right, the way up that the boards themselves are."""
    if not lattices:
        return []
    across = sum(
        lattice.corners[1] + lattice.corners[2] - lattice.corners[0] - lattice.corners[3] for lattice in lattices
    )
    down = sum(
        lattice.corners[3] + lattice.corners[2] - lattice.corners[0] - lattice.corners[1] for lattice in lattices
    )
    to_page = np.linalg.pinv(np.array([across, down]))
    places = [lattice.corners @ to_page for lattice in lattices]
    waiting, order = sorted(range(len(places)), key=lambda i: places[i][:, 1].mean()), []
    while waiting:
        bottom = places[waiting[0]][2:, 1].mean()
        row = [i for i in waiting if i == waiting[0] or np.average(places[i][:, 1], weights=(2, 2, 1, 1)) < bottom]
        order += sorted(row, key=lambda i: places[i][:, 0].mean())
        waiting = [i for i in waiting if i not in row]
    return order
