"""Simulates photographing a page or a screen."""

import math
from dataclasses import dataclass
from random import Random

import cv2
import numpy as np

from tools.generator.materials.paint import any_colour, arrays, clouds, flat, resized, shaded, stamp, textured
from tools.generator.mishaps.sharing import as_jpeg
from tools.generator.scene import Scene
from vision.arrays import Numbers, Pixels, Points
from vision.grids.lattice import Lattice

PAPER_FAULTS = ("curl", "steep", "askew", "sideways", "shadow", "glare", "dim", "blur", "thin-paper")
SCREEN_FAULTS = ("steep", "askew", "glare", "blur")


@dataclass(frozen=True)
class Bend:
    """A page that rolls into its spine, as an exactly invertible map from flat to bent."""

    flat_x: Numbers
    bent_x: Numbers
    lift: Numbers  # how far the paper has sunk at each x, as a share of the camera's distance
    level_y: float  # the line that the camera looks straight down on

    @classmethod
    def random(cls, rng: Random, width: int, height: int, strength: float) -> "Bend":
        x = np.linspace(-2 * width, 3 * width, 600)
        from_spine = np.clip(x if rng.random() < 0.5 else width - x, 0, None) / width
        slope = strength * np.exp(-from_spine / rng.uniform(0.12, 0.4))
        slope += rng.uniform(0, 0.2) * np.sin(x / width * rng.uniform(3, 10) + rng.uniform(0, 6))
        bent = np.cumsum(np.cos(slope)) * (x[1] - x[0])
        depth = np.cumsum(np.sin(slope)) * (x[1] - x[0])
        lift = np.clip((depth - depth[300]) / max(width, height) * rng.choice((-0.7, 0.7)), -0.3, 0.3)
        return cls(x, bent - bent[300] + x[300], lift, height * rng.uniform(-0.3, 1.3))

    def forward(self, points: Points) -> Points:
        x = points[..., 0]
        y = points[..., 1] - self.level_y
        scale = 1 + np.interp(x, self.flat_x, self.lift)
        return np.stack([np.interp(x, self.flat_x, self.bent_x), y * scale + self.level_y], -1)

    def backward(self, points: Points) -> Points:
        x = np.interp(points[..., 0], self.bent_x, self.flat_x)
        y = points[..., 1] - self.level_y
        return np.stack([x, y / (1 + np.interp(x, self.flat_x, self.lift)) + self.level_y], -1)


def photograph(rng: Random, page: Scene, faults: set[str], sharpness: float = 1) -> Scene:
    pixels = page.pixels
    if "thin-paper" in faults:
        pixels = _showing_through(rng, page)
    scene = _project(rng, Scene(pixels, page.grids), faults)
    pitch = min(
        (float(np.linalg.norm(grid.nodes[1, 1] - grid.nodes[0, 0])) / 1.414 for grid in scene.grids), default=30
    )
    pixels = _light(rng, scene.pixels, faults)
    if "screen" in faults:
        pixels = _moire(rng, pixels)
    blur = pitch * rng.uniform(0.03, 0.07) if "blur" in faults else rng.uniform(0.3, max(0.6, pitch * 0.025))
    blur /= sharpness
    pixels = cv2.GaussianBlur(pixels, (0, 0), blur, sigmaY=blur * rng.uniform(0.6, 1.1))
    if rng.random() < 0.25:  # phones sharpen
        pixels = cv2.addWeighted(pixels, 1.7, cv2.GaussianBlur(pixels, (0, 0), 1.8), -0.7, 0)
    grain = clouds(rng, pixels.shape[0], pixels.shape[1], *(rng.choice((1, 1, 1.6)),) * 2) * rng.uniform(0.5, 5)
    in_colour = cv2.merge([grain, rng.choice((grain, grain[::-1])), rng.choice((grain, grain[:, ::-1]))])
    pixels = cv2.add(pixels, in_colour, dtype=cv2.CV_8U)
    return Scene(as_jpeg(pixels, rng.randint(45, 95)), scene.grids)


def _showing_through(rng: Random, page: Scene) -> Pixels:
    """The other side's puzzles show faintly, often level with this side's, and at times in step with its lines."""
    pixels = page.pixels
    height, width = pixels.shape[:2]
    shift = (rng.choice((0, rng.randrange(height))), rng.randrange(width))
    if page.grids and rng.random() < 0.5:
        lines = page.grids[0].nodes[0, :, 0].tolist()
        shift = (0, round(rng.choice(lines) + rng.choice((lines[0], lines[-1]))) + 1 - width)
    back = cv2.blur(cv2.cvtColor(np.roll(pixels[:, ::-1], shift, (0, 1)), cv2.COLOR_RGB2GRAY), (3, 3))
    return shaded(pixels, 1 - rng.uniform(0.05, 0.33) * (1 - back / np.float32(255)))


def _project(rng: Random, page: Scene, faults: set[str]) -> Scene:
    height, width = page.pixels.shape[:2]
    bend = Bend.random(rng, width, height, rng.uniform(0.5, 1.2) if "curl" in faults else 0)
    turn = rng.uniform(-45, 45) if "askew" in faults else rng.uniform(-6, 6)
    turn += rng.choice((90, 180, 270)) if "sideways" in faults else 0
    view = _view(
        rng, width, height, math.radians(rng.uniform(25, 58) if "steep" in faults else rng.uniform(0, 18)), turn
    )
    corners = _apply(view, bend.forward(np.array([(0, 0), (width, 0), (width, height), (0, height)], float)))
    border = rng.uniform(0.01, 0.1) * max(width, height)
    view = np.vstack([np.hstack([np.eye(2), (border - corners.min(0))[:, None]]), [0, 0, 1]]) @ view
    size = (np.ptp(corners, axis=0) + 2 * border).astype(int) // 4 * 4
    coarse = np.stack(np.meshgrid(np.arange(1.5, size[0], 4), np.arange(1.5, size[1], 4)), -1)
    source = cv2.resize(bend.backward(_apply(np.linalg.inv(view), coarse)).astype(np.float32), tuple(size))
    table = textured(rng, flat(size[1], size[0], any_colour(rng)), rng.choice(("wood", "stone")), rng.uniform(0, 0.25))
    cv2.remap(page.pixels, source[..., 0], source[..., 1], cv2.INTER_LINEAR, table, cv2.BORDER_TRANSPARENT)
    return page.moved(table, lambda nodes: _apply(view, bend.forward(nodes)))


def _view(rng: Random, width: int, height: int, tilt: float, turn: float) -> Numbers:
    """The homography of a camera tilted by `tilt` radians and turned by `turn` degrees."""
    axis = rng.choice((0, math.pi / 2, rng.uniform(0, math.tau)))
    distance = max(width, height) * rng.uniform(1.2, 2.2)
    tilted = cv2.Rodrigues(tilt * rng.choice((-1, 1)) * np.array([math.cos(axis), math.sin(axis), 0]))[0]
    rotation = cv2.Rodrigues(np.array([0, 0, math.radians(turn)]))[0] @ tilted
    pose = np.column_stack([rotation[:, 0], rotation[:, 1], [0, 0, distance]])
    centring = np.array([[1, 0, -width / 2], [0, 1, -height / 2], [0, 0, 1]])
    return np.asarray(np.diag([distance, distance, 1]) @ pose @ centring)


def _apply(homography: Numbers, points: Points) -> Points:
    return cv2.perspectiveTransform(points.reshape(1, -1, 2), homography).reshape(points.shape)


def _light(rng: Random, pixels: Pixels, faults: set[str]) -> Pixels:
    height, width = pixels.shape[:2]
    small = (height // 4, width // 4)
    gain = 1 + rng.uniform(0.02, 0.12) * clouds(rng, *small, small[1] / 2, small[0] / 2)
    if "shadow" in faults:
        edge = clouds(rng, *small, small[1] / 1.5, small[0] / 1.5)
        gain *= 1 - rng.uniform(0.3, 0.65) * np.clip((edge - np.median(edge)) * rng.uniform(3, 30), 0, 1)
    exposure = rng.uniform(0.22, 0.5) if "dim" in faults else rng.uniform(0.6, 1.05)
    warmth = rng.uniform(0, 0.3) if "dim" in faults else rng.uniform(-0.08, 0.14)
    tint = exposure * np.array([1 + warmth / 2, rng.uniform(0.96, 1.06), 1 - 1.5 * warmth], np.float32)
    haze = rng.choice((0.02, rng.uniform(0, 0.15), rng.uniform(0, 0.4)))
    pixels = cv2.convertScaleAbs(pixels, alpha=1 - haze, beta=haze * 230)
    pixels = cv2.multiply(pixels, resized(gain[..., None] * tint, width, height), dtype=cv2.CV_8U)
    if "glare" in faults:
        y, x = np.ogrid[: small[0], : small[1]]
        spot = sum(
            ((at - n * rng.uniform(0.2, 0.8)) / (n * rng.uniform(0.08, 0.3))) ** 2
            for at, n in ((y, small[0]), (x, small[1]))
        )
        glare = (rng.uniform(0.4, 0.82) * 255 * np.exp(-spot)).astype(np.uint8)
        stamp(pixels, resized(glare, width, height), (255, 255, 250), 0, 0)
    return pixels


def _moire(rng: Random, pixels: Pixels) -> Pixels:
    y, x = (axis.astype(np.float32) for axis in np.ogrid[: pixels.shape[0], : pixels.shape[1]])
    for period in (rng.uniform(2.2, 5), rng.uniform(6, 45)):
        angle = rng.uniform(0, math.pi)
        curve = rng.uniform(-6e-4, 6e-4)
        phase = (x * math.cos(angle) + y * math.sin(angle) + curve * x * y) * (math.tau / period)
        colours = arrays(rng).uniform(0, rng.choice((0.3, 4)), 3).astype(np.float32)
        depth = rng.uniform(0.02, rng.choice((0.12, 0.35)))
        gain = cv2.merge([1 + depth * np.sin(phase + offset) for offset in colours])
        pixels = cv2.multiply(pixels, gain, dtype=cv2.CV_8U)
    return pixels


def on_a_display(rng: Random, scene: Scene) -> Scene:
    """As a camera will find it: blooming, off in tone, with the room mirrored in it, and in a bezel."""
    height, width = scene.pixels.shape[:2]
    pitch = Lattice(scene.grids[0].nodes).pitch
    tones = np.linspace(0, 1, 256)[:, None] ** (rng.uniform(0.7, 1.35) * arrays(rng).uniform(0.9, 1.1, 3))
    pixels = cv2.LUT(scene.pixels, np.clip(tones * rng.uniform(235, 290), 0, 255).astype(np.uint8)[None])
    if rng.random() < 0.5:
        bloom = rng.uniform(0.05, 0.3)
        pixels = cv2.addWeighted(pixels, 1 - bloom / 2, cv2.blur(pixels, (round(pitch / 3),) * 2), bloom, 0)
    if rng.random() < 0.5:
        room = clouds(rng, height // 4, width // 4, width / rng.uniform(6, 20), height / rng.uniform(6, 20))
        mirrored = np.clip(room * rng.uniform(0.5, 8), 0, 1) * rng.uniform(10, 55)
        stamp(pixels, resized(mirrored.astype(np.uint8), width, height), (235, 240, 255), 0, 0)
    if rng.random() < 0.4:  # the display's own rows and columns
        step = rng.randint(2, 4)
        pixels[::step] = cv2.convertScaleAbs(pixels[::step], alpha=rng.uniform(0.75, 0.95))
        pixels[:, ::step] = cv2.convertScaleAbs(pixels[:, ::step], alpha=rng.uniform(0.75, 1))
    elif rng.random() < 0.3:  # or, from close by, its red, green and blue stripes
        stripes = np.arange(width)[:, None] % 3 == range(3)
        depth = rng.uniform(0.15, 0.6)
        pixels = np.clip(pixels * (1 + depth * (1.5 * stripes - 0.75)), 0, 255).astype(np.uint8)
    bezel = round(pitch * rng.uniform(0.2, 0.9)) * (rng.random() < 0.6)
    colour = (rng.choice((8, 20, 35, 200)),) * 3
    pixels = cv2.copyMakeBorder(pixels, bezel, bezel, bezel, bezel, cv2.BORDER_CONSTANT, value=colour)
    return scene.moved(pixels, lambda nodes: nodes + bezel)


def warped(rng: Random, scene: Scene) -> Scene:
    """With rows and columns of uneven width that bow, as a hand lays them out."""
    height, width = scene.pixels.shape[:2]
    pitch = Lattice(scene.grids[0].nodes).pitch
    uneven, bowed = (pitch * rng.uniform(0.02, 0.1) for _ in range(2))
    across = bowed * clouds(rng, height, width, 4 * pitch, 4 * pitch) + uneven * clouds(rng, 1, width, 1.3 * pitch, 1)
    down = bowed * clouds(rng, height, width, 4 * pitch, 4 * pitch) + uneven * clouds(rng, height, 1, 1, 1.3 * pitch)
    maps = across + np.arange(width, dtype=np.float32), down + np.arange(height, dtype=np.float32)[:, None]
    pixels = cv2.remap(scene.pixels, *maps, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)

    def move(points: Points) -> Points:
        moved = points
        for _ in range(6):
            x, y = np.clip(np.rint(moved), 0, (width - 1, height - 1)).astype(int).transpose(2, 0, 1)
            moved = points - np.stack([across[y, x], down[y, x]], -1)
        return moved

    return scene.moved(pixels, move)


def shaken(rng: Random, scene: Scene, most: float = 0.22) -> Scene:
    """The camera moved while the picture was taken, by up to `most` cells each way."""
    reach = Lattice(scene.grids[0].nodes).pitch * rng.uniform(0.05, most)
    angle = rng.uniform(0, math.pi)
    middle = math.ceil(reach)
    end = np.rint(reach * np.array([math.cos(angle), math.sin(angle)])).astype(int)
    path = cv2.line(np.zeros((2 * middle + 1,) * 2, np.float32), middle - end, middle + end, 1)
    return Scene(cv2.filter2D(scene.pixels, -1, path / path.sum()), scene.grids)


def folded(rng: Random, scene: Scene) -> Scene:
    """A book's fold runs down through the first board: the paper narrows, dips and darkens there."""
    nodes = scene.grids[0].nodes
    height, width = scene.pixels.shape[:2]
    pitch = Lattice(nodes).pitch
    x = np.arange(-width, 2.0 * width)
    away = (x - rng.uniform(nodes[0, 1, 0], nodes[0, -2, 0])) / pitch
    depth = 1 / np.cosh(np.clip(away / rng.uniform(0.3, 1.2), -30, 30))
    # Each column of the picture shows this column of the flat page.
    flat_x = x + pitch * rng.uniform(0, 0.55) * away / np.hypot(away, rng.uniform(0.2, 0.7))
    dip = pitch * rng.uniform(-0.4, 0.4) * depth
    shown = slice(width, 2 * width)
    across, down = np.meshgrid(flat_x[shown], np.arange(height))
    maps = across.astype(np.float32), (down + dip[shown]).astype(np.float32)
    pixels = cv2.remap(scene.pixels, *maps, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)

    def move(points: Points) -> Points:
        moved = np.interp(points[..., 0], flat_x, x)
        return np.stack([moved, points[..., 1] - np.interp(moved, x, dip)], -1)

    return scene.moved(shaded(pixels, np.tile(1 - rng.uniform(0.15, 0.75) * depth[shown], (height, 1))), move)
