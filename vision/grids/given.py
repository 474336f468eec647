"""The grid when the user gives its corners or its size."""

import cv2
import numpy as np

from solver.board import MAX_SIDE
from solver.language import _
from vision.arrays import Points
from vision.errors import NoBoardError, UsageError
from vision.grids.find import find_grids
from vision.grids.grid import CLEAR, Grid, grid_exactly_on
from vision.grids.lattice import Lattice
from vision.grids.pyramid import Pyramid
from vision.grids.rectify import rectified
from vision.networks.features import RING, upright
from vision.options import Options

CORNER_SLACK = 0.5  # cells by which a corner placed by hand may miss
SMALLEST_AREA = 100  # square pixels
STRAIGHTENED = 24  # the longer side of the straightened picture, in cells


def as_given(pyramid: Pyramid, grids: list[Grid], options: Options) -> list[Grid]:
    """The grids that were found, or what the user's corners and size make of them."""
    if options.corners:
        return [_at_corners(pyramid, grids, options.corners, options.size)]
    return [at_size(pyramid, grid, options.size) for grid in grids] if options.size else grids


def caution(seen: list[Grid], given: Lattice | None, size: tuple[int, int] | None) -> str | None:
    """A warning if the grid that was found has another size than the given one, which is None if it held no board."""
    # A miscounted grid can have one solution too.
    for grid in seen:
        is_there = given is None or grid.board_lattice.holds(given.corners.mean(0))
        shapes = [sorted(each.board_lattice.shape) for each in (grid, *grid.alternatives)]
        is_alike = sorted(given.shape if given else size or ()) in shapes
        if grid.extent_score > CLEAR and is_there and not is_alike:
            rows, columns = _upright(grid).shape
            return _("the grid looks {rows}x{columns}, unlike the one given; check its size and corners").format(
                rows=rows, columns=columns
            )
    return None


def _upright(grid: Grid) -> Lattice:
    return Lattice(upright(grid.board_lattice.nodes, grid.view))


def _at_corners(pyramid: Pyramid, grids: list[Grid], corners: tuple[float, ...], size: tuple[int, int] | None) -> Grid:
    quad = _clockwise(pyramid, np.reshape(corners, (4, 2)) - 0.5)
    for grid in grids:
        lattice = grid.board_lattice
        miss = np.linalg.norm(lattice.corners[:, None] - quad, axis=-1).min(1).max()
        if miss < CORNER_SLACK * lattice.pitch and sorted(size or lattice.shape) == sorted(lattice.shape):
            return grid  # which follows bent paper, as four corners cannot
    return _clearest(pyramid, _divided(quad, size or _counted(pyramid, quad)))


def at_size(pyramid: Pyramid, grid: Grid, size: tuple[int, int]) -> Grid:
    """The grid was found with a row too many or too few, or with cells of the wrong size."""
    lattice = grid.board_lattice
    for each in (grid, *grid.alternatives):
        if sorted(size) == sorted(each.board_lattice.shape):
            return each
    across, down = abs(_upright(grid).axes[0])
    rows, columns = size if across > down else size[::-1]  # the picture may lie on its side
    lattices = _divided(lattice.corners, size)
    extras = (rows - lattice.shape[0], columns - lattice.shape[1])
    if max(map(abs, extras)) <= RING:
        tops, lefts = (range(RING - max(extra, 0), RING - min(extra, 0) + 1) for extra in extras)
        wide = lattice.widened(RING)
        lattices += [wide.part(slice(top, top + rows), slice(left, left + columns)) for top in tops for left in lefts]
    return _clearest(pyramid, lattices)


def _divided(quad: Points, size: tuple[int, int]) -> list[Lattice]:
    """Both ways round, since the picture may lie on its side."""
    return [Lattice.from_corners(quad, *shape) for shape in dict.fromkeys((size, size[::-1]))]


def _clearest(pyramid: Pyramid, lattices: list[Lattice]) -> Grid:
    return max(
        (grid_exactly_on(pyramid, lattice) for lattice in lattices),
        key=lambda grid: float(grid.inside[grid.box].mean()),
    )


def _clockwise(pyramid: Pyramid, points: Points) -> Points:
    """The corners in order from the top left, however they were given."""
    around = points[np.argsort(np.arctan2(*(points - points.mean(0)).T[::-1]))].astype(np.float32)
    picture_size = np.array([pyramid.width, pyramid.height])
    if (abs(around - picture_size / 2) > 0.6 * picture_size).any():
        raise UsageError(
            _("the corners lie outside the {width}x{height} picture; give them in its pixels").format(
                width=pyramid.width, height=pyramid.height
            )
        )
    if not cv2.isContourConvex(around) or cv2.contourArea(around) < SMALLEST_AREA:
        raise UsageError(_("the corners enclose no four-sided shape; give the four outer corners of the grid"))
    return np.roll(around, -int(around.sum(1).argmin()), 0)


def _counted(pyramid: Pyramid, quad: Points) -> tuple[int, int]:
    """Rows and columns, from the size of the cells that show once the picture is straightened."""
    sides = np.linalg.norm(quad[[3, 1]] - quad[0], axis=1)
    rows, columns = np.maximum(np.rint(sides / sides.max() * STRAIGHTENED), 1).astype(int)
    straight = np.ascontiguousarray(rectified(pyramid, Lattice.from_corners(quad, rows, columns))[..., :3])
    for grid in sorted(find_grids(Pyramid(straight))[0], key=lambda grid: -grid.inside[grid.box].size):
        width, height = (
            abs(grid.board_lattice.corners[2] - grid.board_lattice.corners[0]) / grid.board_lattice.shape[::-1]
        )
        return min(round(straight.shape[0] / height), MAX_SIDE), min(round(straight.shape[1] / width), MAX_SIDE)
    raise NoBoardError(_("the cells could not be counted; give the rows and columns too"))
