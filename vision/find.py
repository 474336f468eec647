"""Finds every grid in a picture."""

from functools import reduce

import cv2
import numpy as np

from solver.board import MAX_SIDE
from vision.centres import Centres, closer_look, first_look
from vision.grow import grow_lattices
from vision.lattice import Lattice
from vision.layout import CLEAR, Layout, lay_out
from vision.pyramid import Pyramid
from vision.second_look import looked_again
from vision.walls import without_walls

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
    kept: list[Layout] = []
    # The level that saw most goes first. The others then grow only what it left unclear.
    for look in sorted(looks, key=lambda look: -look.evidence):
        clear = [layout.board_lattice for layout in kept if layout.clarity > CLEAR]
        for candidate in sorted(grow_lattices(look, clear), key=lambda found: -found.evidence)[:MOST_CANDIDATES]:
            is_known = any(old.clarity > CLEAR and _covers(old.board_lattice, candidate.lattice) for old in kept)
            if not is_known and max(candidate.lattice.shape) <= MAX_SIDE:
                kept = reduce(_with, lay_out(pyramid, candidate.lattice), kept)
    trimmed = (board for layout in kept for board in without_walls(looked_again(pyramid, layout)))
    return reduce(_with, trimmed, [])


def _with(kept: list[Layout], layout: Layout) -> list[Layout]:
    """The layout replaces those that it overlaps if it is better. A clear one yields only alone, and to a clearer."""
    rivals = [other for other in kept if _overlap(other.board_lattice, layout.board_lattice)]
    clear = [rival.clarity for rival in rivals if rival.clarity > CLEAR]
    is_clear_enough = len(clear) <= 1 and layout.clarity >= max([FAINTEST, *clear])
    if not is_clear_enough or any(rival.merit >= layout.merit for rival in rivals):
        return kept
    return [other for other in kept if other not in rivals] + [layout]


def _covers(board: Lattice, candidate: Lattice) -> bool:
    """A much larger candidate may hold a second board as well."""
    board_area, area = (cv2.contourArea(lattice.corners.astype(np.float32)) for lattice in (board, candidate))
    return _overlap(board, candidate) and area < 1.5 * board_area


def _overlap(one: Lattice, other: Lattice) -> bool:
    return one.holds(other.corners.mean(0)) or other.holds(one.corners.mean(0))


def reading_order(lattices: list[Lattice]) -> list[int]:
    """Row by row and left to right, the way up that the boards themselves are."""
    if not lattices:
        return []
    to_page = np.linalg.pinv(np.sum([lattice.axes for lattice in lattices], 0))
    places = [lattice.corners @ to_page for lattice in lattices]
    waiting, order = sorted(range(len(places)), key=lambda i: places[i][:, 1].mean()), []
    while waiting:
        bottom = places[waiting[0]][2:, 1].mean()
        row = [i for i in waiting if i == waiting[0] or np.average(places[i][:, 1], weights=(2, 2, 1, 1)) < bottom]
        order += sorted(row, key=lambda i: places[i][:, 0].mean())
        waiting = [i for i in waiting if i not in row]
    return order
