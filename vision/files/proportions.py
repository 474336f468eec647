"""Makes oblong pixels, such as a fax has, square."""

import math
from dataclasses import replace

import cv2
import numpy as np

from vision.arrays import Points
from vision.files import limits
from vision.files.page import Page


def with_square_pixels(page: Page) -> tuple[Page, Points]:
    """The page in its true proportions, within the limits on a picture's size, and its scale across and down."""
    size = np.array(page.pixels.shape[1::-1])
    wanted = size * np.maximum((1 / page.pixel_aspect, page.pixel_aspect), 1)
    wanted *= min(1, limits.MAX_PICTURE_SIDE / wanted.max(), math.sqrt(limits.MAX_PIXELS / wanted.prod()))
    width, height = (max(round(side), 1) for side in wanted)
    stretched = replace(page, pixels=cv2.resize(page.pixels, (width, height)), pixel_aspect=1)
    return stretched, np.array([width, height]) / size
