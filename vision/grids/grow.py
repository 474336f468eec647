"""Grows lattices from cell centres: each step expects the next cell where the last steps point.

Points are complex numbers here, x + yj, which makes a step one addition.
"""

import heapq
from collections.abc import Sequence
from itertools import count

import cv2
import numpy as np

from vision.arrays import Numbers, Points
from vision.grids.heatmap import Heatmap
from vision.grids.lattice import Lattice

STEP_TOLERANCE = 0.24  # cells
FOLLOWING = 0.5  # the share of a step's surprise that the next step expects too
SQUEEZED = 0.55  # of a step, into or out of a fold
LAST_RESORT = 3  # more doubt than any whole step has
SURE_PEAK = 0.65
WEAKEST_SEED = 0.4
LEAST_INTERIOR = 0.35  # between two neighbours; less means that they are in different grids
FEWEST_CELLS = 9
LEAST_FILL = 0.4  # share of an outer row or column that must have been found
MOST_SEEDS = 1500
STEPS = ((1, 0), (-1, 0), (0, 1), (0, -1))


def grow_lattices(heatmap: Heatmap, clear: Sequence[Lattice] = ()) -> list[Lattice]:
    """A lattice from each strong peak outside the clear grids, the strongest first."""
    points, strengths = heatmap.peaks
    if len(points) < FEWEST_CELLS:
        return []
    may_seed = (strengths > WEAKEST_SEED) & ~heatmap.covered_by(clear)[tuple(points.astype(int).T[::-1])]
    if not may_seed.any():
        return []
    field = _Field(points, strengths, heatmap.interior)
    candidates = []
    seeds = (int(seed) for seed in np.argsort(-strengths) if may_seed[seed] and seed not in field.taken)
    for seed, _ in zip(seeds, range(MOST_SEEDS), strict=False):
        grown = field.grow(seed)
        if len(grown) < FEWEST_CELLS:
            continue
        field.taken.update(grown.values())
        cells, members = _trimmed(_unsheared(np.array(list(grown))), np.array(list(grown.values())))
        if len(cells) >= FEWEST_CELLS and cells.max(0).min() >= 2:
            lattice = _upright(Lattice.through(cells, heatmap.in_picture(points[members])))
            candidates.append((float(strengths[members].sum()), lattice))
    return [lattice for _strength, lattice in sorted(candidates, key=lambda each: -each[0])]


class _Field:
    """The peaks of one heatmap."""

    def __init__(self, points: Points, strengths: Numbers, interior: Numbers) -> None:
        self.array = points[:, 0] + 1j * points[:, 1]
        self.points: list[complex] = self.array.tolist()
        self.strengths: list[float] = strengths.tolist()
        self.interior = interior
        self.taken: set[int] = set()
        x, y = np.rint(points).astype(int).clip(0, np.array(interior.shape[::-1]) - 1).T
        elsewhere = np.ones(interior.shape, np.uint8)
        elsewhere[y, x] = 0
        labels: Numbers = cv2.distanceTransformWithLabels(elsewhere, cv2.DIST_L2, 3, labelType=cv2.DIST_LABEL_PIXEL)[1]
        peak_of = np.zeros(labels.max() + 1, np.int32)
        peak_of[labels[y, x]] = np.arange(len(points))
        self.nearest = peak_of[labels]

    def grow(self, seed: int) -> dict[tuple[int, int], int]:
        """The peak at each (column, row) that can be reached from the seed."""
        sides = self._sides(seed)
        if sides is None:
            return {}
        # The surest step is always taken first, so that a false peak cannot lead a whole region astray.
        grown = dict[tuple[int, int], int]()
        used = set[int]()
        order = count()
        queue = [(0.0, next(order), 0, 0, seed, *sides)]
        while queue:
            _, _, column, row, peak, across, down = heapq.heappop(queue)
            if (column, row) in grown or peak in used:
                continue
            grown[column, row] = peak
            here = self.points[peak]
            used.add(peak)
            for i, j in STEPS:
                step = i * across + j * down
                if (column + i, row + j) in grown:
                    continue
                found = self._step(here, step, across, down)
                if found is not None:
                    surprise = self.points[found] - here - step
                    doubt = abs(surprise / step) / STEP_TOLERANCE - self.strengths[found]
                    new_sides = across + i * surprise * FOLLOWING, down + j * surprise * FOLLOWING
                    heapq.heappush(queue, (doubt, next(order), column + i, row + j, found, *new_sides))
                    continue
                found = self._step(here, SQUEEZED * step, across, down)
                if found is not None and self.strengths[found] > SURE_PEAK:
                    doubt = LAST_RESORT - self.strengths[found]
                    heapq.heappush(queue, (doubt, next(order), column + i, row + j, found, across, down))
        return grown

    def _step(self, here: complex, step: complex, across: complex, down: complex) -> int | None:
        there = here + step
        between = here + step / 2
        height, width = self.nearest.shape
        if not (-1 <= there.real <= width and -1 <= there.imag <= height):
            return None
        peak: int = self.nearest.item(min(int(there.imag + 0.5), height - 1), min(int(there.real + 0.5), width - 1))
        miss = self.points[peak] - there
        room = STEP_TOLERANCE * _cross(across, down)
        if abs(_cross(miss, down)) > room or abs(_cross(across, miss)) > room or peak in self.taken:
            return None
        inside = self.interior.item(min(int(between.imag + 0.5), height - 1), min(int(between.real + 0.5), width - 1))
        return peak if inside > LEAST_INTERIOR else None

    def _sides(self, seed: int) -> tuple[complex, complex] | None:
        """The two shortest steps, not in line, that meet a peak both forwards and backwards."""
        offsets = self.array - self.array[seed]
        near: list[complex] = sorted(offsets[np.argpartition(np.abs(offsets), 8)[:9]].tolist(), key=abs)[1:]
        steps = [(a - b) / 2 for a in near for b in near if abs(a + b) < STEP_TOLERANCE * abs(a)]
        for step in steps[1:]:
            area = _cross(steps[0], step)
            if area > 0.5 * abs(steps[0]) * abs(step) and abs(step) < 2.4 * abs(steps[0]):
                # With a peak between the steps, they skip cells: a neighbour of this seed is out of place.
                halves = np.array([steps[0], step, steps[0] + step, steps[0] - step]) / 2
                gaps = np.abs(np.subtract.outer(np.concatenate([halves, -halves]), near))
                return (steps[0], step) if gaps.min() > STEP_TOLERANCE * abs(steps[0]) else None
        return None


def _cross(a: complex, b: complex) -> float:
    return a.real * b.imag - a.imag * b.real


def _unsheared(cells: Numbers) -> Numbers:
    """At a steep angle a diagonal can be shorter than a side. The true sides give the tightest rectangle."""
    shears = ([[1, 0], [0, 1]], [[1, 1], [0, 1]], [[1, -1], [0, 1]], [[1, 0], [1, 1]], [[1, 0], [-1, 1]])
    sheared: list[Numbers] = [cells @ np.array(shear) for shear in shears]
    return min(sheared, key=lambda cells: int(np.prod(np.ptp(cells, axis=0) + 1)))


def _trimmed(cells: Numbers, members: Numbers) -> tuple[Numbers, Numbers]:
    """Without the thinly filled outer rows and columns that stray peaks make."""
    while len(cells):
        cells = cells - cells.min(0)
        last = cells.max(0)
        edges = [(cells[:, axis] == end, last[1 - axis] + 1) for axis in (0, 1) for end in (0, last[axis])]
        edge, length = min(edges, key=lambda pair: float(pair[0].sum() / pair[1]))
        if edge.sum() >= LEAST_FILL * length:
            break
        cells = cells[~edge]
        members = members[~edge]
    return cells, members


def _upright(lattice: Lattice) -> Lattice:
    """Numbered so that rows run as nearly rightwards as they can."""

    def rightwards(turned: Lattice) -> float:
        across, down = turned.axes
        return float(across[0] / np.linalg.norm(across) + down[1] / np.linalg.norm(down))

    return max(map(lattice.turned, range(4)), key=rightwards)
