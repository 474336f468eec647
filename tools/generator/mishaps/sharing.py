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


def forwarded(rng: Random, scene: Scene, least_pitch: float = 11) -> Scene:
    """Through a messenger, which shrinks a picture and compresses it hard."""
    scale = min(1, rng.uniform(least_pitch, least_pitch + 15) / Lattice(scene.grids[0].nodes).pitch)
    scene = _rescaled(scene, scale, scale)
    return Scene(as_jpeg(scene.pixels, rng.randint(25, 75)), scene.grids)


def squeezed(rng: Random, scene: Scene) -> Scene:
    across, down = rng.sample((1.25, rng.uniform(0.55, 1)), 2)
    return _rescaled(scene, across, down, cv2.INTER_LINEAR)


def cropped(rng: Random, scene: Scene, cells: float) -> Scene:
    """The picture's edge takes this many cells off one side of the first board."""
    nodes = scene.grids[0].nodes
    axis = rng.randrange(2)
    from_start = rng.random() < 0.5
    low = nodes[..., axis].min()
    high = nodes[..., axis].max()
    depth = (high - low) / (nodes.shape[1 - axis] - 1) * cells
    start = max(0, round(low + depth)) if from_start else 0
    keep = slice(start, None if from_start else max(16, round(high - depth)))
    pixels = np.ascontiguousarray(scene.pixels[:, keep] if axis == 0 else scene.pixels[keep])
    return scene.moved(pixels, lambda points: points - np.eye(2)[axis] * start)


def snipped(rng: Random, scene: Scene, stubs: int = 0) -> Scene:
    """Cropped by hand round the first board. On `stubs` of its sides the crop slips, and leaves part of a line."""
    lattice = Lattice(scene.grids[0].nodes)
    looseness = rng.choice((0.1, 0.3, 0.8))
    margins = np.array([rng.uniform(-0.1, looseness) for _ in range(4)])
    for side in rng.sample(range(4), stubs):
        margins[side] = -rng.uniform(0.15, 0.85) - (rng.random() < 0.25 and min(lattice.shape) > 6)
    size = scene.pixels.shape[1::-1]
    start = np.clip(np.rint(lattice.corners.min(0) + 0.5 - margins[:2] * lattice.pitch), 0, size).astype(int)
    end = np.clip(np.rint(lattice.corners.max(0) + 0.5 + margins[2:] * lattice.pitch), 0, size).astype(int)
    grids = [grid for grid in scene.grids if ((grid.nodes > start) & (grid.nodes < end)).all(-1).any()]
    pixels = scene.pixels[start[1] : end[1], start[0] : end[0]].copy()
    return Scene(pixels, grids).moved(pixels, lambda points: points - start)


def corner_cut(rng: Random, scene: Scene) -> Scene:
    """Cropped by hand, with about a row and a column lost, so that a square board stays square."""
    lattice = Lattice(scene.grids[0].nodes)
    lost = np.array([rng.uniform(0.55, 1.1) for _ in range(2)]) * lattice.pitch
    is_first = np.array([rng.randrange(2) for _ in range(2)])
    left, top = np.rint(lattice.corners[0] + 0.5 + lost * is_first).astype(int)
    right, bottom = np.rint(lattice.corners[2] + 0.5 - lost * (1 - is_first)).astype(int)
    return scene.moved(scene.pixels[top:bottom, left:right].copy(), lambda points: points - (left, top))


def spliced(rng: Random, scene: Scene) -> Scene:
    """A scrolling screenshot has lost or repeated a strip of the board, which is often some whole rows."""
    lattice = Lattice(scene.grids[0].nodes)
    height = round(lattice.pitch * rng.choice((1, 1, 2, rng.uniform(0.5, 2.5))))
    top = round(rng.uniform(lattice.nodes[1, 0, 1], lattice.nodes[-2, 0, 1] - height))
    ends = rng.sample((top, top + height), 2)
    return Scene(np.vstack([scene.pixels[: ends[0]], scene.pixels[ends[1] :]]), scene.grids)


def as_jpeg(pixels: Pixels, quality: int) -> Pixels:
    data = cv2.imencode(".jpg", pixels[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, quality])[1]
    return np.ascontiguousarray(np.asarray(cv2.imdecode(data, cv2.IMREAD_COLOR))[..., ::-1])
