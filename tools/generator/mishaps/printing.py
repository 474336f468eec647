"""What presses, paper and fax machines do to a page."""

import math
from random import Random

import cv2
import numpy as np
from PIL import Image

from tools.generator.materials.paint import clouds, shaded
from vision.arrays import Pixels


def halftoned(rng: Random, pixels: Pixels, period: float) -> Pixels:
    """Greys become dots of black ink, `period` pixels apart."""
    y, x = np.ogrid[: pixels.shape[0], : pixels.shape[1]]
    angle = rng.choice((math.pi / 4, math.pi / 4, 0, rng.uniform(0, math.pi)))
    across, down = np.float32(math.tau / period) * np.array([math.cos(angle), math.sin(angle)], np.float32)
    x = x.astype(np.float32)
    y = y.astype(np.float32)
    screen = 0.5 + 0.22 * (np.cos(x * across + y * down) + np.cos(y * across - x * down))
    grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY).astype(np.float32)
    paper = float(np.percentile(grey[::4, ::4], 90)) + 1
    dots = np.clip((grey / paper - screen) * period + 0.5, 0.06, 1)
    return cv2.cvtColor(np.asarray(dots * min(paper, 255), np.uint8), cv2.COLOR_GRAY2RGB)


def grained(rng: Random, pixels: Pixels) -> Pixels:
    """Fibres in the paper, and specks of it showing through the ink."""
    height, width = pixels.shape[:2]
    size = rng.uniform(1.5, 6)
    specks = np.clip(clouds(rng, height, width, size, size) - rng.uniform(0, 1), 0, 2) * rng.uniform(10, 60)
    speckled = cv2.add(pixels, cv2.merge([specks * (pixels[..., 1] < 150)] * 3), dtype=cv2.CV_8U)
    return shaded(speckled, 1 + rng.uniform(0.01, 0.05) * clouds(rng, height, width, size * 2, size))


def faxed(rng: Random, pixels: Pixels) -> Pixels:
    """Black and white only, by dithering."""
    stretched = cv2.normalize(pixels, pixels.copy(), -rng.uniform(0, 30), 255 + rng.uniform(0, 30), cv2.NORM_MINMAX)
    return np.array(Image.fromarray(stretched).convert("1").convert("RGB"))
