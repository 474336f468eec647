"""The grid when the user gives its corners or its size."""

import cv2
import numpy as np

from solver.board import MAX_SIDE
from vision.arrays import Points
from vision.digits import read_builtin
from vision.errors import NoBoardError, UsageError
from vision.features import RING
from vision.find import find_layouts
from vision.lattice import Lattice
from vision.layout import CLEAR, Layout, lay_out_exactly
from vision.options import Options
from vision.pyramid import Pyramid
from vision.reading import read_cells
from vision.sheet import flatten

CORNER_SLACK = 0.5  # cells by which a corner placed by hand may miss
SMALLEST_AREA = 100  # square pixels
STRAIGHTENED = 24  # the longer side of the straightened picture, in the sheet's cells


def overruled(pyramid: Pyramid, found: list[Layout], options: Options) -> list[Layout]:
    if options.corners:
        return [_at_corners(pyramid, found, options.corners, options.size)]
    return [_at_size(pyramid, layout, options.size) for layout in found] if options.size else found


def caution(seen: list[Layout], given: Lattice | None) -> str | None:
    """The user's word stands, but a miscounted grid can have one solution too. `given` is None if it held no board."""
    for layout in seen:
        is_there = given is None or layout.board_lattice.holds(given.corners.mean(0))
        is_alike = given is not None and sorted(given.shape) == sorted(layout.board_lattice.shape)
        if layout.clarity > CLEAR and is_there and not is_alike:
            rows, columns = _upright(layout).shape
            return f"the grid looks {rows}x{columns}, unlike the one given; check --size or --corners, or leave it out"
    return None


def _upright(layout: Layout) -> Lattice:
    return read_cells(layout, read_builtin).lattice


def _at_corners(
    pyramid: Pyramid, found: list[Layout], corners: tuple[float, ...], size: tuple[int, int] | None
) -> Layout:
    quad = _clockwise(pyramid, np.reshape(corners, (4, 2)) - 0.5)
    for layout in found:
        lattice = layout.board_lattice
        miss = np.linalg.norm(lattice.corners[:, None] - quad, axis=-1).min(1).max()
        if miss < CORNER_SLACK * lattice.pitch and sorted(size or lattice.shape) == sorted(lattice.shape):
            return layout  # which follows bent paper, as four corners cannot
    return _clearest(pyramid, _divided(quad, size or _counted(pyramid, quad)))


def _at_size(pyramid: Pyramid, layout: Layout, size: tuple[int, int]) -> Layout:
    """The grid was found with a row too many or too few, or with cells of the wrong size."""
    lattice = layout.board_lattice
    if sorted(size) == sorted(lattice.shape):
        return layout
    across, down = abs(_upright(layout).axes[0])
    rows, columns = size if across > down else size[::-1]  # the picture may lie on its side
    lattices, extras = _divided(lattice.corners, size), (rows - lattice.shape[0], columns - lattice.shape[1])
    if max(map(abs, extras)) <= RING:
        tops, lefts = (range(RING - max(extra, 0), RING - min(extra, 0) + 1) for extra in extras)
        wide = lattice.widened(RING)
        lattices += [wide.part(slice(top, top + rows), slice(left, left + columns)) for top in tops for left in lefts]
    return _clearest(pyramid, lattices)


def _divided(quad: Points, size: tuple[int, int]) -> list[Lattice]:
    """Both ways round, since the picture may lie on its side."""
    return [Lattice.from_corners(quad, *shape) for shape in dict.fromkeys((size, size[::-1]))]


def _clearest(pyramid: Pyramid, lattices: list[Lattice]) -> Layout:
    return max(
        (lay_out_exactly(pyramid, lattice) for lattice in lattices),
        key=lambda layout: float(layout.inside[layout.box].mean()),
    )


def _clockwise(pyramid: Pyramid, points: Points) -> Points:
    """The corners in order from the top left, however they were given."""
    around = points[np.argsort(np.arctan2(*(points - points.mean(0)).T[::-1]))].astype(np.float32)
    extent = np.array([pyramid.width, pyramid.height])
    if (abs(around - extent / 2) > 0.6 * extent).any():
        raise UsageError(
            f"the corners lie outside the {pyramid.width}x{pyramid.height} picture; give them in its pixels"
        )
    if not cv2.isContourConvex(around) or cv2.contourArea(around) < SMALLEST_AREA:
        raise UsageError("the corners enclose no four-sided shape; give the four outer corners of the grid")
    return np.roll(around, -int(around.sum(1).argmin()), 0)


def _counted(pyramid: Pyramid, quad: Points) -> tuple[int, int]:
    """Rows and columns, from the size of the cells that show once the picture is straightened."""
    sides = np.linalg.norm(quad[[3, 1]] - quad[0], axis=1)
    rows, columns = np.maximum(np.rint(sides / sides.max() * STRAIGHTENED), 1).astype(int)
    straight = np.ascontiguousarray(flatten(pyramid, Lattice.from_corners(quad, rows, columns))[..., :3])
    for layout in sorted(find_layouts(Pyramid(straight))[0], key=lambda layout: -layout.inside[layout.box].size):
        width, height = (
            abs(layout.board_lattice.corners[2] - layout.board_lattice.corners[0]) / layout.board_lattice.shape[::-1]
        )
        return min(round(straight.shape[0] / height), MAX_SIDE), min(round(straight.shape[1] / width), MAX_SIDE)
    raise NoBoardError("the cells could not be counted; give the rows and columns too (--size on the command line)")
