"""A picture at full size, half size, quarter size and so on, each made when first wanted."""

import cv2

from vision.arrays import Pixels, Points


class Pyramid:
    def __init__(self, pixels: Pixels) -> None:
        self._levels = [pixels]
        self.height, self.width = pixels.shape[:2]

    def halvings_to(self, most_pixels: int) -> int:
        halvings = 0
        while self.height * self.width >> 2 * halvings > most_pixels:
            halvings += 1
        return halvings

    def level(self, halvings: int) -> Pixels:
        while len(self._levels) <= halvings:
            larger = self._levels[-1]
            height, width = (max(1, side // 2) for side in larger.shape[:2])
            even = larger[: 2 * height, : 2 * width]
            self._levels.append(cv2.resize(even, (width, height), interpolation=cv2.INTER_AREA))
        return self._levels[halvings]


def scaled(points: Points, factor: float) -> Points:
    """Where the points fall once their picture is resized."""
    return (points + 0.5) * factor - 0.5
