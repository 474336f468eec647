"""Films a plot: each frame's pixels, and where its boards truly are."""

import math
from dataclasses import dataclass
from random import Random

import cv2
import numpy as np

from tools.generator.materials.paint import arrays, flat, hsv, textured
from tools.generator.mishaps import accidents
from tools.generator.scene import Scene
from tools.videos.pencilling import draw_hand, draw_mark
from tools.videos.plot import TURN_STARTS, Plot, Wander, eased
from vision.arrays import Numbers, Pixels, Points
from vision.grids.lattice import Lattice

WIDTH, HEIGHT, FOCAL_LENGTH = 720, 1280, 950  # pixels, as a phone held upright gives them
RATE = 30  # frames a second
EXPOSURE = 1 / 60  # seconds
COARSE = 8  # pixels between the points at which the paper's place is worked out
FINGER_SECONDS = 2.5


@dataclass(frozen=True)
class Sight:
    """The truth about one board in one frame."""

    nodes: Points  # (rows + 1, columns + 1, 2), in the frame's pixels
    uncovered: float  # the share of its cells that face the camera with no other page over them
    in_full_view: bool  # within the frame, on a page that lies open. Glare or a finger may be on it


class Film:
    def __init__(self, plot: Plot) -> None:
        self.plot = plot
        rng = Random(f"{plot.seed} film")
        self.page_height, self.page_width = plot.pages[0].pixels.shape[:2]
        self.leaf, self.under = plot.pages[::-1] if plot.turns_back else plot.pages
        self.table = textured(rng, flat(HEIGHT, WIDTH, hsv(0.08, rng.uniform(0.1, 0.6), 0.5)), "wood", 0.08)
        self.reverse = cv2.blur(self.leaf.pixels, (self.page_width, self.page_height))  # blank paper
        self.grain = (arrays(rng).standard_normal((HEIGHT + 64, WIDTH + 64, 3)) * rng.uniform(1, 4)).astype(np.int8)
        self.softness = rng.uniform(0.6, 1.3)
        self.glare, self.finger = (Wander.random(rng, [0.5, 0.5], 0.15, 0.5) for _ in range(2))
        self.finger_times = (rng.uniform(0.5, 3.5), TURN_STARTS + rng.uniform(1, 3.5))

    def sights(self, time: float) -> list[Sight]:
        """Of the first page's boards, and then the second's."""
        angle = self.plot.leaf_angle_at(time)
        sights = []
        for page in self.plot.pages:
            for grid in page.grids:
                lattice = Lattice(self._in_frame(time, angle if page is self.leaf else 0, grid.nodes))
                if page is self.leaf:
                    uncovered = float(angle < math.pi / 2 and not lattice.is_mirrored)
                    lies_open = angle == 0
                else:
                    uncovered = 1 - self._under_leaf(time, lattice.centres).mean() if angle else 0
                    lies_open = not self._under_leaf(time, lattice.nodes).any()
                is_inside = bool(((lattice.nodes >= 0) & (lattice.nodes < (WIDTH, HEIGHT))).all())
                sights.append(Sight(lattice.nodes, float(uncovered), lies_open and is_inside))
        return sights

    def frame(self, time: float) -> Pixels:
        """In blue, green and red."""
        pixels = self.table.copy()
        angle = self.plot.leaf_angle_at(time)
        if angle > 0:
            self._lay(pixels, time, 0, self.under.pixels)
        shows_back = Lattice(self._in_frame(time, angle, self.leaf.grids[0].nodes)).is_mirrored
        self._lay(pixels, time, angle, self.reverse if shows_back else self._pencilled(time))
        self._obstruct(pixels, time, self.leaf if angle < math.pi / 2 else self.under)
        pixels = cv2.GaussianBlur(self._smeared(pixels, time), (0, 0), self.softness)
        top, left = arrays(Random(time)).integers(64, size=2)
        pixels = cv2.add(pixels, self.grain[top : top + HEIGHT, left : left + WIDTH], dtype=cv2.CV_8U)
        return cv2.convertScaleAbs(cv2.cvtColor(pixels, cv2.COLOR_RGB2BGR), alpha=1 + 0.08 * math.sin(2 * time))

    def _pencilled(self, time: float) -> Pixels:
        """The leaf, with the marks that have been made by now."""
        page = self.leaf.pixels.copy()
        lattice = Lattice(self.leaf.grids[0].nodes)
        for visit in self.plot.visits:
            if visit.mark and time >= visit.written:
                draw_mark(Random(str(visit)), page, lattice.centres[visit.cell], lattice.pitch, visit.mark)
        return page

    def _homography(self, time: float, angle: float) -> Numbers:
        """From a page that is lifted by this angle about its left edge, to the frame."""
        x, y, distance, *tilts, roll = self.plot.camera_at(time)
        rotation = cv2.Rodrigues(np.array([0, 0, roll]))[0] @ cv2.Rodrigues(np.array([*tilts, 0]))[0]
        width = self.page_width
        height = self.page_height
        lifted = np.array([[math.cos(angle), 0, -width / 2], [0, 1, -height / 2], [-math.sin(angle), 0, 0]])
        in_camera = rotation @ lifted
        in_camera[:, 2] += np.array([-x, -y, distance]) * width
        return np.asarray(
            np.array([[FOCAL_LENGTH, 0, WIDTH / 2], [0, FOCAL_LENGTH, HEIGHT / 2], [0, 0, 1]]) @ in_camera
        )

    def _in_frame(self, time: float, angle: float, points: Points) -> Points:
        return _projected(self._homography(time, angle), self.plot.bend_at(time).forward(points))

    def _on_page(self, time: float, angle: float, points: Points) -> Points:
        return self.plot.bend_at(time).backward(_projected(np.linalg.inv(self._homography(time, angle)), points))

    def _under_leaf(self, time: float, points: Points) -> Numbers:
        on_leaf = self._on_page(time, self.plot.leaf_angle_at(time), points)
        return np.asarray(((on_leaf >= 0) & (on_leaf < (self.page_width, self.page_height))).all(-1))

    def _lay(self, pixels: Pixels, time: float, angle: float, page: Pixels) -> None:
        x, y = (np.arange((COARSE - 1) / 2, side, COARSE) for side in (WIDTH, HEIGHT))
        coarse = self._on_page(time, angle, np.stack(np.meshgrid(x, y), -1)).astype(np.float32)
        across, down = cv2.split(cv2.resize(coarse, (WIDTH, HEIGHT)))
        cv2.remap(page, across, down, cv2.INTER_LINEAR, pixels, cv2.BORDER_TRANSPARENT)

    def _obstruct(self, pixels: Pixels, time: float, page: Scene) -> None:
        """Each accident is drawn from the same seed in every frame, so it keeps its shape as it moves."""
        lattice = Lattice(self._in_frame(time, 0, page.grids[0].nodes))
        middle = lattice.corners.mean(0)
        span = lattice.pitch * min(lattice.shape)
        size = span / 10  # a finger is as wide on a board of any number of cells
        for visit in self.plot.visits:
            if visit.start < time < visit.end:
                draw_hand(Random(self.plot.seed), pixels, visit, time, lattice.centres[visit.cell], span)
        if "glare" in self.plot.troubles:
            accidents.glare(Random(self.plot.seed), accidents.Spot(pixels, middle + span * self.glare.at(time), size))
        for start in self.finger_times if "finger" in self.plot.troubles else ():
            if 0 < time - start < FINGER_SECONDS:
                away = 2 - eased((time - start) / 0.4) - eased((start + FINGER_SECONDS - time) / 0.4)
                tip = middle + span * (self.finger.at(time) + np.array([0, 1.5 * away]))
                accidents.finger(Random(self.plot.seed), accidents.Spot(pixels, tip, size))

    def _smeared(self, pixels: Pixels, time: float) -> Pixels:
        middle = np.array([[self.page_width, self.page_height]]) / 2
        before, after = (self._in_frame(time + side * EXPOSURE / 2, 0, middle)[0] for side in (-1, 1))
        end = np.rint((after - before) / 2).astype(int)
        reach = int(np.abs(end).max())
        if not reach:
            return pixels
        path = cv2.line(np.zeros((2 * reach + 1,) * 2, np.float32), reach - end, reach + end, 1)
        return cv2.filter2D(pixels, -1, path / path.sum())


def _projected(homography: Numbers, points: Points) -> Points:
    """A point behind the camera goes far off."""
    moved = points @ homography[:, :2].T + homography[:, 2]
    return np.asarray(moved[..., :2] / np.maximum(moved[..., 2:], 1e-9))
