"""Marks the centres of a picture's cells, at whichever sizes they show."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision import features, networks
from vision.arrays import Numbers, Pixels, Points
from vision.pyramid import Pyramid

FIRST_LOOK = 300_000  # pixels; larger levels are looked at only where that is called for
CLOSEST_LOOK = 13_000_000  # pixels
SMALLEST_LEVEL = 40  # pixels a side
TILE, OVERLAP = 1024, 64  # pixels; a large level goes through the network in pieces, to bound memory
FAINTEST_PEAK = 0.22
FINE_PATCH = 40  # heat-map pixels that must say "too fine" to earn a closer look


@dataclass(frozen=True)
class Centres:
    """What the finder saw at one level, in heat-map pixels."""

    heat: Numbers
    interior: Numbers
    too_fine: Numbers
    scale: int  # picture pixels to one of the heat map's

    @cached_property
    def peaks(self) -> tuple[Points, Numbers]:
        """The centres to a fraction of a pixel, in row order, and how strong each is."""
        heat = cv2.copyMakeBorder(self.heat, 1, 1, 1, 1, cv2.BORDER_REPLICATE)
        y, x = np.nonzero((self.heat > FAINTEST_PEAK) & (self.heat >= cv2.dilate(self.heat, np.ones((3, 3)))))
        middle = np.log(self.heat[y, x])

        def summit(before: Numbers, after: Numbers) -> Numbers:
            before, after = np.log(before + 1e-4), np.log(after + 1e-4)
            return np.asarray(
                np.clip((after - before) / (2 * np.maximum(2 * middle - before - after, 1e-3)), -0.5, 0.5)
            )

        across, down = summit(heat[y + 1, x], heat[y + 1, x + 2]), summit(heat[y, x + 1], heat[y + 2, x + 1])
        return np.column_stack([x + across, y + down]), self.heat[y, x]

    @property
    def evidence(self) -> float:
        """Peaks are highest where cells are of the size that suits the finder, and are then placed most exactly."""
        return float((self.peaks[1] ** 4).sum())

    @property
    def wants_closer_look(self) -> bool:
        return int((self.too_fine > 0.4).sum()) >= FINE_PATCH


def first_look(pyramid: Pyramid) -> list[Centres]:
    """The small levels, finest first."""
    halvings = pyramid.halvings_to(FIRST_LOOK)
    looks = [look_at(pyramid, halvings)]
    while min(pyramid.height, pyramid.width) >> (halvings := halvings + 1) >= SMALLEST_LEVEL:
        looks.append(look_at(pyramid, halvings))
    return looks


def closer_look(pyramid: Pyramid, last: Centres) -> Centres | None:
    """The next finer level, if there is one."""
    halvings = last.scale.bit_length() - 3
    if halvings < 0 or pyramid.height * pyramid.width >> 2 * halvings > CLOSEST_LOOK:
        return None
    return look_at(pyramid, halvings)


def look_at(pyramid: Pyramid, halvings: int) -> Centres:
    pixels = pyramid.level(halvings)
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
    heat, interior, too_fine = 1 / (1 + np.exp(-scores[:, : (height + 1) // 2, : (width + 1) // 2].clip(-20, 20)))
    return Centres(heat, interior, too_fine, 2 << halvings)


def _tiles(length: int) -> Iterator[tuple[slice, slice]]:
    """Each piece's pixels, and the part of its heat map to keep."""
    for start in range(0, length, TILE):
        lead = min(start, OVERLAP)
        yield slice(start - lead, start + TILE + OVERLAP), slice(lead // 2, (lead + TILE) // 2)


def _scores(pixels: Pixels) -> Numbers:
    packed = networks.run("finder", features.finder_input(pixels)[None])[0]
    _, height, width = packed.shape
    return np.reshape(packed.reshape(3, 2, 2, height, width).transpose(0, 3, 1, 4, 2), (3, 2 * height, 2 * width))
