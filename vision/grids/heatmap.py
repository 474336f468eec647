"""Has the finder network mark the centres of a picture's cells, on each level of its pyramid."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.arrays import Numbers, Pixels, Points
from vision.grids.lattice import Lattice
from vision.grids.pyramid import Pyramid, scaled
from vision.networks import features, runtime

SMALLEST_LEVEL = 40  # pixels a side
PIECE = 1024  # pixels; a large level goes through the network in pieces, to bound memory
OVERLAP = 64
FAINTEST_PEAK = 0.22
TOO_FINE = 0.4  # the probability from which a closer look is taken
FINE_PATCH = 20  # heatmap pixels that must say "too fine" to earn a closer look
FINE_MARGIN = 8  # heatmap pixels that a closer look takes in around them

Window = tuple[int, int, int, int]  # left, top, right and bottom, in the picture's pixels


@dataclass(frozen=True)
class Heatmap:
    """What the finder saw at one level, in heatmap pixels."""

    centres: Numbers  # (height, width): the probability that a cell's centre is here
    interior: Numbers  # (height, width): that this is inside a grid
    too_fine: Numbers  # (height, width): that there is a grid here whose cells are too small to mark
    halvings: int  # of the level that it was made from, which has twice its pixels a side
    origin: tuple[int, int] = (0, 0)  # its top left corner, in the picture's pixels

    @property
    def scale(self) -> int:
        return 2 << self.halvings

    def in_picture(self, points: Points) -> Points:
        return scaled(points, self.scale) + self.origin

    def covered_by(self, lattices: Sequence[Lattice]) -> Numbers:
        covered = np.zeros(self.centres.shape, np.uint8)
        for lattice in lattices:
            cv2.fillConvexPoly(covered, np.rint((lattice.corners - self.origin) / self.scale).astype(np.int32), 1)
        return covered > 0

    @cached_property
    def peaks(self) -> tuple[Points, Numbers]:
        """The centres to a fraction of a pixel, in row order, and how strong each is."""
        heat = cv2.copyMakeBorder(self.centres, 1, 1, 1, 1, cv2.BORDER_REPLICATE)
        y, x = np.nonzero((self.centres > FAINTEST_PEAK) & (self.centres >= cv2.dilate(self.centres, np.ones((3, 3)))))
        middle = np.log(self.centres[y, x])

        def summit(before: Numbers, after: Numbers) -> Numbers:
            before = np.log(before + 1e-4)
            after = np.log(after + 1e-4)
            return np.asarray(
                np.clip((after - before) / (2 * np.maximum(2 * middle - before - after, 1e-3)), -0.5, 0.5)
            )

        across = summit(heat[y + 1, x], heat[y + 1, x + 2])
        down = summit(heat[y, x + 1], heat[y + 2, x + 1])
        return np.column_stack([x + across, y + down]), self.centres[y, x]

    @property
    def evidence(self) -> float:
        """Peaks are highest where cells are of the size that suits the finder, and are then placed most exactly."""
        return float((self.peaks[1] ** 4).sum())

    def is_too_coarse_for(self, lattice: Lattice) -> bool:
        """The finder marks some cells that it also calls too fine, but places them badly."""
        return bool(self.halvings and self.too_fine[self.covered_by([lattice])].mean() > TOO_FINE)

    def too_fine_windows(self, clear: Sequence[Lattice]) -> list[Window]:
        """Around each patch of grid that is too fine to mark and lies outside the clear ones, the largest first."""
        is_fine = self.too_fine > TOO_FINE
        patches = cv2.dilate((is_fine | (self.interior > 0.5)).astype(np.uint8), np.ones((2 * FINE_MARGIN + 1,) * 2))
        # Patches whose boxes overlap are one: the finder may miss a band of a large board.
        for x, y, width, height, _ in cv2.connectedComponentsWithStats(patches)[2][1:].tolist():
            patches[y : y + height, x : x + width] = 1
        count, labels, stats, _ = cv2.connectedComponentsWithStats(patches)
        unexplained = np.bincount(np.asarray(labels)[is_fine & ~self.covered_by(clear)], minlength=count)
        boxes = [stats[label, :4].tolist() for label in np.argsort(-unexplained) if unexplained[label] >= FINE_PATCH]
        left, top = self.origin
        scale = self.scale
        return [
            (left + x * scale, top + y * scale, left + (x + w) * scale, top + (y + h) * scale) for x, y, w, h in boxes
        ]


def coarse_heatmaps(pyramid: Pyramid, most_pixels: int) -> list[Heatmap]:
    """The small levels, finest first."""
    finest = pyramid.halvings_to(most_pixels)
    levels = (min(pyramid.height, pyramid.width) // SMALLEST_LEVEL).bit_length()
    return [heatmap_at(pyramid, halvings) for halvings in range(finest, max(levels, finest + 1))]


def heatmap_at(pyramid: Pyramid, halvings: int, window: Window | None = None) -> Heatmap:
    left, top, right, bottom = (side >> halvings for side in window or (0, 0, pyramid.width, pyramid.height))
    pixels = pyramid.level(halvings)[top : max(bottom, 1), left : max(right, 1)]
    height, width = pixels.shape[:2]
    padded = cv2.copyMakeBorder(pixels, 0, -height % 16, 0, -width % 16, cv2.BORDER_REPLICATE)
    scores = np.block(
        [
            [
                _scores(padded[rows, columns])[:, kept_rows, kept_columns]
                for columns, kept_columns in _tiles(padded.shape[1])
            ]
            for rows, kept_rows in _tiles(padded.shape[0])
        ]
    )
    heat, interior, too_fine = runtime.sigmoid(scores[:, : (height + 1) // 2, : (width + 1) // 2])
    return Heatmap(heat, interior, too_fine, halvings, (left << halvings, top << halvings))


def _tiles(length: int) -> Iterator[tuple[slice, slice]]:
    """Each piece's pixels, and the part of its heatmap to keep."""
    for start in range(0, length, PIECE):
        lead = min(start, OVERLAP)
        yield slice(start - lead, start + PIECE + OVERLAP), slice(lead // 2, (lead + PIECE) // 2)


def _scores(pixels: Pixels) -> Numbers:
    packed = runtime.run("finder", features.finder_input(pixels)[None])[0]
    _, height, width = packed.shape
    return np.reshape(packed.reshape(3, 2, 2, height, width).transpose(0, 3, 1, 4, 2), (3, 2 * height, 2 * width))
