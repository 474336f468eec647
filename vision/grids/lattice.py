"""A grid's place in a picture: one point for each node, so that it can follow bent paper."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.arrays import Numbers, Points

BEND_REACH = 1.1  # cells over which the paper is taken to be flat
UNBENT = 0.045  # cells; a smaller bend is taken for noise


@dataclass(frozen=True, eq=False)
class Lattice:
    nodes: Points  # (rows + 1, columns + 1, 2): where its lines cross

    @classmethod
    def from_corners(cls, corners: Points, rows: int, columns: int) -> "Lattice":
        """Flat paper, from its top left, top right, bottom right and bottom left corners."""
        flat = np.array([(0, 0), (columns, 0), (columns, rows), (0, rows)], np.float32)
        return cls(_project(cv2.getPerspectiveTransform(flat, corners.astype(np.float32)), _places(rows, columns)))

    @classmethod
    def through(cls, cells: Numbers, centres: Points) -> "Lattice":
        """The smooth lattice through the centres of some cells, given as (column, row) from 0."""
        columns, rows = cells.max(0) + 1
        middles = cells + 0.5
        places = _places(rows, columns)
        linear = np.linalg.lstsq(np.column_stack([middles, np.ones(len(cells))]), centres, rcond=None)[0]
        affine, perspective = np.vstack([linear.T, (0, 0, 1)]), _homography(middles, centres)
        # On a small grid, perspective shows only at the rim, where a bend is too noisy to go by.
        flat = cls(_project(affine, places))
        is_slanted = np.abs(_project(perspective, places) - flat.nodes).max() > 2 * UNBENT * flat.pitch
        # The plainest homography that fits is the most exact, since the others also follow the noise.
        for homography in [perspective] if is_slanted else [affine, perspective]:
            plain = cls(_project(homography, places))
            bend = _smoothed(cells, centres - _project(homography, middles))
            if np.abs(bend[1:-1, 1:-1]).max() < UNBENT * plain.pitch:
                return plain
        return cls(plain.nodes + bend)

    @property
    def shape(self) -> tuple[int, int]:
        return self.nodes.shape[0] - 1, self.nodes.shape[1] - 1

    @property
    def corners(self) -> Points:
        return np.asarray(self.nodes[[0, 0, -1, -1], [0, -1, -1, 0]])

    @property
    def axes(self) -> Points:
        """The way that its rows run and the way that its columns do, each as two opposite sides added up."""
        top_left, top_right, bottom_right, bottom_left = self.corners
        return np.array(
            [top_right + bottom_right - top_left - bottom_left, bottom_left + bottom_right - top_left - top_right]
        )

    @cached_property
    def centres(self) -> Points:
        return np.asarray((self.nodes[:-1, :-1] + self.nodes[:-1, 1:] + self.nodes[1:, :-1] + self.nodes[1:, 1:]) / 4)

    @cached_property
    def pitch(self) -> float:
        """A typical cell's shorter side, in pixels."""
        return min(float(np.linalg.norm(np.diff(self.nodes, axis=axis), axis=-1).mean()) for axis in (0, 1))

    @property
    def is_mirrored(self) -> bool:
        return bool(np.linalg.det(self.axes) < 0)

    def holds(self, point: Points) -> bool:
        return cv2.pointPolygonTest(self.corners.astype(np.float32), (float(point[0]), float(point[1])), False) > 0

    def turned(self, quarters: int) -> "Lattice":
        """The same grid, numbered as it would be after turning the picture anticlockwise."""
        return Lattice(np.rot90(self.nodes, quarters))

    def part(self, rows: slice, columns: slice) -> "Lattice":
        return Lattice(self.nodes[rows.start : rows.stop + 1, columns.start : columns.stop + 1])

    def widened(self, cells: int) -> "Lattice":
        """The grid carried on for some cells on every side."""
        rows, columns = self.shape
        homography = _homography(_places(rows, columns).reshape(-1, 2), self.nodes.reshape(-1, 2))
        bend = self.nodes - _project(homography, _places(rows, columns))
        bend = np.pad(bend, ((cells, cells), (cells, cells), (0, 0)), "reflect", reflect_type="odd")
        return Lattice(_project(homography, _places(rows + 2 * cells, columns + 2 * cells) - cells) + bend)

    def unbent(self) -> "Lattice":
        """The flat lattice that fits most of the nodes, whatever the others do."""
        places = _places(*self.shape)
        homography = cv2.findHomography(
            places.reshape(-1, 2), self.nodes.reshape(-1, 2), cv2.RANSAC, 3 * UNBENT * self.pitch
        )[0]
        return self if homography is None else Lattice(_project(homography, places))

    def at(self, places: Points) -> Points:
        """Where places on the grid, given as (column, row) with fractions, are in the picture."""
        corner = np.clip(np.floor(places).astype(int), 0, np.array(self.shape[::-1]) - 1)
        c = corner[..., 0]
        r = corner[..., 1]
        across = (places - corner)[..., :1]
        down = (places - corner)[..., 1:]
        upper, lower = (self.nodes[row, c] * (1 - across) + self.nodes[row, c + 1] * across for row in (r, r + 1))
        return np.asarray(upper * (1 - down) + lower * down)

    def pixel_map(self, cell_size: int) -> Points:
        """For each pixel of the grid drawn flat, its place in the picture."""
        height, width = self.nodes.shape[:2]
        dense = cv2.resize(self.nodes.astype(np.float32), (width * cell_size, height * cell_size))
        return dense[cell_size // 2 : -cell_size // 2, cell_size // 2 : -cell_size // 2]


def _places(rows: int, columns: int) -> Points:
    return np.stack(np.meshgrid(np.arange(columns + 1.0), np.arange(rows + 1.0)), -1)


def _homography(places: Points, points: Points) -> Numbers:
    homography = cv2.findHomography(places, points)[0]
    return np.eye(3) if homography is None else homography


def _project(homography: Numbers, places: Points) -> Points:
    return cv2.perspectiveTransform(places.reshape(1, -1, 2), homography).reshape(places.shape)


def _smoothed(cells: Numbers, values: Numbers) -> Numbers:
    """At each node, the value of a plane fitted to the cells near it."""
    columns, rows = cells.max(0) + 1
    known = np.zeros((3, rows, columns))
    known[:, cells[:, 1], cells[:, 0]] = np.column_stack([np.ones(len(cells)), values]).T

    def weights(count: int) -> list[Numbers]:
        away = np.arange(count) + 0.5 - np.arange(count + 1)[:, None]
        near = np.exp(-0.5 * (away / BEND_REACH) ** 2) + 0.002 / (1 + away**4)  # the tail bridges holes
        return [near * away**power for power in range(3)]

    down = weights(rows)
    across = weights(columns)
    terms = ((0, 0), (0, 1), (1, 0))
    normal = np.stack(
        [np.stack([down[a + c] @ known[0] @ across[b + d].T for a, b in terms], -1) for c, d in terms], -1
    )
    normal += np.diag([1e-9, 0.02, 0.02]) * (normal[..., :1, :1] + 1e-9)
    sums = np.stack([down[a] @ known[1:] @ across[b].T for a, b in terms]).transpose(2, 3, 0, 1)
    return np.asarray(np.linalg.solve(normal, sums)[..., 0, :])
