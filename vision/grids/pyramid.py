"""A picture at full size, half size, quarter size and so on, each made when first wanted."""

import cv2
import numpy as np

from vision.arrays import Numbers, Pixels, Points

BAND = 256  # rows at a time: in the app OpenCV copies all that it is given, into a memory that never shrinks


class Pyramid:
    def __init__(self, pixels: Pixels) -> None:
        self._levels = [pixels]
        self.height, self.width = pixels.shape[:2]

    def halvings_to(self, most_pixels: int) -> int:
        halvings = 0
        while self.height * self.width >> 2 * halvings > most_pixels:
            halvings += 1
        return halvings

    def lacks(self, points: Points, inset: float = 0) -> Numbers:
        """Whether each point is outside the picture, or within `inset` pixels of its edge."""
        return np.asarray(((points < inset) | (points > np.array([self.width, self.height]) - inset)).any(-1))

    def level(self, halvings: int) -> Pixels:
        while len(self._levels) <= halvings:
            self._levels.append(_halved(self._levels[-1]))
        return self._levels[halvings]


def _halved(pixels: Pixels) -> Pixels:
    height, width = (max(1, side // 2) for side in pixels.shape[:2])
    half = np.empty((height, width, *pixels.shape[2:]), pixels.dtype)
    for top in range(0, height, BAND):
        band = half[top : top + BAND]
        even = pixels[2 * top : 2 * (top + len(band)), : 2 * width]
        band[:] = cv2.resize(even, (width, len(band)), interpolation=cv2.INTER_AREA)
    return half


def scaled(points: Points, factor: float) -> Points:
    """Where the points fall once their picture is resized."""
    return (points + 0.5) * factor - 0.5
