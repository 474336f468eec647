"""What capturing, cropping, saving and sending do to a picture."""

from random import Random

import cv2
import numpy as np

from tools.generator.scene import Scene
from vision.arrays import Pixels
from vision.grids.lattice import Lattice


def _rescaled(scene: Scene, across: float, down: float, method: int = cv2.INTER_AREA) -> Scene:
    height, width = scene.pixels.shape[:2]
    size = (round(width * across), round(height * down))
    pixels = cv2.resize(scene.pixels, size, interpolation=method)
    return scene.moved(pixels, lambda nodes: (nodes + 0.5) * np.divide(size, (width, height)) - 0.5)


def screenshot(rng: Random, page: Scene, scale: float = 1) -> Scene:
    """The page as it comes through a rescale and, often, a JPEG."""
    scene = _rescaled(page, scale, scale, rng.choice((cv2.INTER_AREA, cv2.INTER_LINEAR, cv2.INTER_CUBIC)))
    return Scene(as_jpeg(scene.pixels, rng.randint(35, 95)), scene.grids) if rng.random() < 0.35 else scene


def forwarded(rng: Random, scene: Scene) -> Scene:
    """Through a messenger, which shrinks a picture and compresses it hard."""
    scale = min(1, rng.uniform(11, 26) / Lattice(scene.grids[0].nodes).pitch)
    scene = _rescaled(scene, scale, scale)
    return Scene(as_jpeg(scene.pixels, rng.randint(25, 75)), scene.grids)


def squeezed(rng: Random, scene: Scene) -> Scene:
    across, down = rng.sample((1.25, rng.uniform(0.55, 1)), 2)
    return _rescaled(scene, across, down, cv2.INTER_LINEAR)


def cropped(rng: Random, scene: Scene, cells: float) -> Scene:
    """The picture's edge takes this many cells off one side of the first board."""
    nodes = scene.grids[0].nodes
    axis, from_start = rng.randrange(2), rng.random() < 0.5
    low, high = nodes[..., axis].min(), nodes[..., axis].max()
    depth = (high - low) / (nodes.shape[1 - axis] - 1) * cells
    start = max(0, round(low + depth)) if from_start else 0
    keep = slice(start, None if from_start else max(16, round(high - depth)))
    pixels = np.ascontiguousarray(scene.pixels[:, keep] if axis == 0 else scene.pixels[keep])
    return scene.moved(pixels, lambda points: points - np.eye(2)[axis] * start)


def as_jpeg(pixels: Pixels, quality: int) -> Pixels:
    data = cv2.imencode(".jpg", pixels[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, quality])[1]
    return np.ascontiguousarray(np.asarray(cv2.imdecode(data, cv2.IMREAD_COLOR))[..., ::-1])
