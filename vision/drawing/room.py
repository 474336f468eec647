"""Where a picture is bare, so that something can be written on it without hiding anything."""

import cv2
import numpy as np

from vision.arrays import Numbers, Pixels, Points
from vision.grids.lattice import Lattice
from vision.grids.pyramid import Pyramid

MOST_SURVEYED_PIXELS = 3_000_000  # a larger picture is looked at reduced
FAINT = 20  # steps of brightness between near pixels, for any mark at all
BOLD = 45  # and for plain print
CLEARANCE = 0.2  # of a box's height, kept bare around it
FURTHEST_SPOT = 0.6  # of a board's size: how far from it a box still seems to belong to it

Spot = tuple[float, float, float, float]  # left, top, width, height


class Room:
    def __init__(self, pixels: Pixels, boards: list[Lattice]) -> None:
        self.height, self.width = pixels.shape[:2]
        self._scale = 0.5 ** Pyramid(pixels).halvings_to(MOST_SURVEYED_PIXELS)
        self._boards = boards
        # A quick reduction will do: it skips some pixels, but print in so large a picture is thick.
        small = cv2.resize(pixels, None, fx=self._scale, fy=self._scale)
        near = np.ones((3, 3), np.uint8)
        self._contrast = np.maximum.reduce(cv2.split(cv2.dilate(small, near) - cv2.erode(small, near)))
        self._taken = (self._contrast > FAINT).astype(np.uint8)
        for board in boards:
            self.take([board.corners])

    def take(self, shapes: list[Points]) -> None:
        cv2.fillPoly(self._taken, [np.rint(shape * self._scale).astype(np.int32) for shape in shapes], 1)

    def overhang(self, shapes: list[Points]) -> float:
        """The pixels by which they leave the picture."""
        points = np.concatenate(shapes)
        return float(max(-points.min(), (points - (self.width, self.height)).max()))

    def share_printed(self, squares: list[Points]) -> float:
        """Of the middles of some squares, each given by its four corners in turn."""
        corner, right, _, below = np.array(squares).swapaxes(0, 1)
        across, down = np.mgrid[0.15:0.85:12j, 0.15:0.85:12j].reshape(2, -1, 1, 1)
        points = corner + across * (right - corner) + down * (below - corner)
        x, y = np.rint(points.reshape(-1, 2) * self._scale).astype(int).T
        inside = (x >= 0) & (y >= 0) & (x < self._contrast.shape[1]) & (y < self._contrast.shape[0])
        return float((self._contrast[y[inside], x[inside]] > BOLD).sum() / len(x))

    def take_near(self, board: Lattice, size: Points) -> Spot | None:
        """A bare box of this width and height, nearer to this board than to any other, and above it if it can be."""
        span = np.ceil((size + 2 * CLEARANCE * size[1]) * self._scale).astype(int)
        reach = FURTHEST_SPOT * np.ptp(board.corners, axis=0).max()
        start = np.maximum((board.corners.min(0) - reach - size) * self._scale, 0).astype(int)
        stop = np.maximum((board.corners.max(0) + reach + size) * self._scale, 0).astype(int)
        corners = _bare_boxes(self._taken[start[1] : stop[1], start[0] : stop[0]], *span) + start
        middles = (corners + span / 2) / self._scale
        gaps = _gaps(board, middles, size)
        is_its_own = gaps < reach
        for other in self._boards:
            is_its_own &= gaps <= _gaps(other, middles, size)
        if not is_its_own.any():
            return None
        top = board.corners[:, 0].mean(), board.corners[:, 1].min()
        middle = middles[np.where(is_its_own, gaps + 0.15 * np.hypot(*(middles - top).T), np.inf).argmin()]
        self.take([middle + size / 2 * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])])
        return *(middle - size / 2).tolist(), *size.tolist()


def _bare_boxes(taken: Pixels, width: int, height: int) -> Points:
    """The top left corners of boxes with nothing in them, by a summed-area table. Every other one is enough."""
    sums = np.pad(taken.cumsum(0, np.int32).cumsum(1, np.int32), ((1, 0), (1, 0)))
    counts = sums[height:, width:] - sums[:-height, width:] - sums[height:, :-width] + sums[:-height, :-width]
    return 2 * np.argwhere(counts[::2, ::2] == 0)[:, ::-1]


def _gaps(board: Lattice, middles: Points, size: Points) -> Numbers:
    """From the box around a board to boxes of this size."""
    apart = np.maximum(board.corners.min(0) - middles, middles - board.corners.max(0)) - size / 2
    return np.asarray(np.hypot(*np.maximum(apart, 0).T))
