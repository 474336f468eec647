"""What happens in a video: which pages there are, how the hand moves, and what gets in the way."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

import numpy as np

from solver import Board
from solver.making import unique_puzzle
from tools.generator.boards.page import lay_out
from tools.generator.boards.painter import Painter
from tools.generator.boards.pieces import akari
from tools.generator.held_out.scenes import SIZES
from tools.generator.held_out.themes import held_out_theme
from tools.generator.materials.paint import clouds, shaded
from tools.generator.mishaps.camera import Bend
from tools.generator.puzzles import part_played
from tools.generator.scene import Scene
from tools.generator.styles.style import Style
from tools.videos.pencilling import Visit, random_visits
from vision.arrays import Numbers

SECONDS, ARRIVAL, TURN_STARTS = 13.0, 1.2, 6.5
BOARDS_WIDTH = 640  # pixels of a flat page, about as many as the camera gives them
MARGIN = 0.16  # of that width
GAME_SECONDS = 32.0
LARGEST_PENCILLED = 14  # cells a side
TROUBLES = ("curl", "glare", "finger", "jolt")


@dataclass(frozen=True)
class Wander:
    """Smooth random motion along some axes: a sum of waves."""

    sizes: Numbers  # (waves, axes)
    hertz: Numbers
    phases: Numbers

    @classmethod
    def random(cls, rng: Random, reach: list[float], slowest: float, fastest: float) -> "Wander":
        def drawn(low: float, high: float) -> Numbers:
            return np.array([[rng.uniform(low, high) for _ in reach] for _ in range(3)])

        return cls(drawn(0.2, 0.5) * reach, drawn(slowest, fastest), drawn(0, math.tau))

    def at(self, time: float) -> Numbers:
        return np.asarray((self.sizes * np.sin(math.tau * self.hertz * time + self.phases)).sum(0))


@dataclass(frozen=True)
class Plot:
    seed: str
    troubles: frozenset[str]
    pages: list[Scene]  # two, with different puzzles in the same places
    bends: tuple[Bend, Bend]  # the paper moves to and fro between these
    stance: Numbers  # the camera's x, y and distance, in page widths; then its two tilts and its roll, in radians
    drift: Wander
    shake: Wander
    entrance: Numbers  # how far from its stance the camera starts
    jolts: list[tuple[float, Numbers]]  # when it is knocked, and how far
    turn_seconds: float
    turns_back: bool  # the leaf comes down on the first page, where otherwise it lifts that away
    visits: tuple[Visit, ...] = ()  # of a hand to the first board. With any, the page is never turned

    def camera_at(self, time: float) -> Numbers:
        pose = self.stance + self.drift.at(time) + self.shake.at(time) + self.entrance * (1 - eased(time / ARRIVAL))
        for start, knock in self.jolts:
            pose = pose + knock * (eased((time - start) / 0.2) - eased((time - start - 0.3) / 0.8))
        return np.asarray(pose)

    def bend_at(self, time: float) -> Bend:
        one, other = self.bends
        share = 0.5 - 0.5 * math.cos(1.3 * time)
        return replace(
            one,
            bent_x=one.bent_x + share * (other.bent_x - one.bent_x),
            lift=one.lift + share * (other.lift - one.lift),
        )

    def leaf_angle_at(self, time: float) -> float:
        """From 0, where the leaf lies on the right, to pi, where it lies on the left."""
        angle = 0 if self.visits else math.pi * eased((time - TURN_STARTS) / self.turn_seconds)
        return math.pi - angle if self.turns_back else angle


def eased(share: float) -> float:
    share = min(max(share, 0), 1)
    return share * share * (3 - 2 * share)


def random_plot(
    seed: str,
    size: tuple[int, int] | None = None,
    troubles: frozenset[str] | None = None,
    sizes: Sequence[tuple[int, int]] = SIZES,
    count: int | None = None,
) -> Plot:
    """`count` is of the boards on each page."""
    rng = Random(seed)
    troubles = frozenset(each for each in TROUBLES if rng.random() < 0.5) if troubles is None else troubles
    count = count or (1 if size else rng.choice((1, 1, 1, 2)))
    size = size or rng.choice(sizes if count == 1 else sizes[:7])
    style = held_out_theme(rng, on_paper=True)[1]
    layout_seed = rng.random()
    pages = [_page(rng, [unique_puzzle(rng, *size) for _ in range(count)], style, layout_seed) for _ in range(2)]
    height, width = pages[0].pixels.shape[:2]
    curl = rng.uniform(0.5, 1) if "curl" in troubles else 0.15
    bend_seed = rng.random()
    one, other = (Bend.random(Random(bend_seed), width, height, curl * share) for share in (1, 0.6))
    roll = rng.uniform(-0.15, 0.15) + (math.pi / 2 if rng.random() < 0.15 else 0)
    across, down = (width, height) if roll < 1 else (height, width)
    distance = rng.uniform(1.3, 1.65) * max(across, down * 0.62) / width
    way = rng.uniform(0, math.tau)
    knocks = [(start + rng.random(), rng.uniform(0, math.tau)) for start in (4, 10.5) if "jolt" in troubles]
    return Plot(
        seed=seed,
        troubles=troubles,
        pages=pages,
        bends=(one, other),
        stance=np.array([0, 0, distance, rng.uniform(-0.35, 0.35), rng.uniform(-0.2, 0.2), roll]),
        drift=Wander.random(rng, [0.07, 0.1, 0.1, 0.12, 0.12, 0.12], 0.08, 0.4),
        shake=Wander.random(rng, [rng.uniform(0.002, 0.008)] * 3 + [0.004] * 3, 2, 8),
        entrance=np.array([math.cos(way), 1.5 * math.sin(way), rng.uniform(0, 0.5), 0, 0, rng.uniform(-0.3, 0.3)]),
        jolts=[(start, 0.12 * np.array([math.cos(to), math.sin(to), 0, 0, 0, 0])) for start, to in knocks],
        turn_seconds=rng.uniform(0.5, 1.1),
        turns_back=rng.random() < 0.4,
    )


def random_game(seed: str, size: tuple[int, int] | None = None, seconds: float = GAME_SECONDS) -> Plot:
    """The phone is held over one page, of boards that a person would pencil, while its first board is played."""
    rng = Random(f"{seed} game")
    troubles = frozenset(each for each in ("curl", "jolt") if rng.random() < 0.5)
    plot = random_plot(seed, size, troubles, [each for each in SIZES if max(each) <= LARGEST_PENCILLED])
    board = Board.from_marked(plot.pages[0].grids[0].rows or [])
    return replace(plot, turns_back=False, visits=tuple(random_visits(rng, board, seconds)))


def _page(rng: Random, boards: list[Board], style: Style, layout_seed: float) -> Scene:
    marked = [str(part_played(rng, board) if rng.random() < 0.3 else board).split() for board in boards]
    puzzles = [akari(rng, rows) for rows in marked]
    pitch = min(BOARDS_WIDTH // boards[0].width // math.isqrt(len(boards)), 80)
    page = lay_out(Random(layout_seed), puzzles, Painter(style, pitch), MARGIN * boards[0].width, gap=1.5)
    height, width = page.pixels.shape[:2]
    light = rng.uniform(0.7, 0.95) * (1 + rng.uniform(0.02, 0.1) * clouds(rng, height, width, width / 2, height / 2))
    return replace(page, pixels=shaded(page.pixels, light))
