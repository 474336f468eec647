"""Measures how the viewfinder follows a game in Chromium. Run it on a quiet machine.

PLACE is `paper`, for simulated videos of a game being pencilled; `window`, for a shared tab of our own page; or
`light-up`, for the window of Simon Tatham's game.
"""

import json
import math
import os
import tempfile
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from random import Random, SystemRandom

import click
import numpy as np
from playwright.sync_api import Page, sync_playwright

from solver import Board, solve
from solver.board import CROSS, LAMP, Cell
from solver.making import unique_puzzle
from tools.videos.benchmark import LEAST_SHARE, product
from tools.videos.files import write_video
from tools.videos.film import RATE
from tools.videos.plot import GAME_SECONDS, random_game
from tools.videos.scoring import Json, marks_shown
from tools.videos.watching import DESKTOP, RECORDED, TAP_ONCE, FakeCamera, fake_camera, open_viewfinder, watched
from tools.videos.windows import WINDOWS

IN_TIME = 2.0  # seconds
A_MOVE = 2500  # milliseconds from one move in a window to the next
TAKING = 20_000  # milliseconds, after which a window's board counts as never taken
SIDES = (5, 7, 7, 10)


@dataclass(frozen=True)
class Mark:
    """Its times are in seconds, by the clock of the painted frames."""

    cell: Cell
    value: str
    made: float
    uncovered: float


@dataclass(frozen=True)
class Score:
    waits: list[float]  # seconds from each new mark's uncovering until it shows with no doubt, or infinity
    invented: set[tuple[Cell, str]]  # marks that showed with no doubt, and were not there
    strayed: bool  # that the choice left the board that is played


def scored(painted: list[Json], board: Board, marks: list[Mark]) -> Score:
    waits = dict.fromkeys(marks, math.inf)
    invented = set[tuple[Cell, str]]()
    choices = []
    for frame in painted:
        now = board.changed({mark.cell: mark.value for mark in marks if mark.made <= frame["time"]})
        for each in frame["boards"]:
            shown = marks_shown(each, board)
            choices += [shown is not None] * each["is_chosen"]
            invented |= {(cell, value) for cell, value in (shown or {}).items() if now[cell] != value}
            for mark in marks:
                if shown and shown.get(mark.cell) == mark.value:
                    waits[mark] = min(waits[mark], max(frame["time"] - mark.uncovered, 0))
    return Score(list(waits.values()), invented, choices != sorted(choices))


def filmed(video: Path) -> None:
    if not video.with_suffix(".json").exists():
        write_video(random_game(video.stem), video, 0, GAME_SECONDS)


def on_paper(camera: FakeCamera, page: Page, video: Path) -> Score:
    camera.load(video)
    truth = json.loads(video.with_suffix(".json").read_text())
    page.evaluate(TAP_ONCE, Board.from_marked(truth["boards"][0]).rows)
    painted = watched(page, len(truth["frames"]))
    numbers, times = ([frame[name] for frame in painted] for name in ("number", "time"))

    def time_at(seconds: float) -> float:
        return float(np.interp(seconds * RATE, numbers, times))

    marks = [
        Mark((r, c), value, time_at(made), time_at(uncovered)) for (r, c), value, made, uncovered in truth["marks"]
    ]
    return scored(painted, Board.from_marked(truth["boards"][0]), marks)


def in_a_window(page: Page, rng: Random, place: str) -> Score:
    """A whole game, with a cross after every third lamp."""
    side = rng.choice(SIDES)
    board = unique_puzzle(rng, side, side)
    lamps = solve(board).lamps
    others = [cell for cell in board.open_cells() if cell not in lamps]
    moves = [(cell, LAMP) for cell in lamps] + [(cell, CROSS) for cell in rng.sample(others, len(lamps) // 3)]
    rng.shuffle(moves)
    with WINDOWS[place](page, board) as make:
        page.evaluate("painted.length = 0")
        open_viewfinder(page, "Watch a window")
        for _ in range(TAKING // A_MOVE):
            if not page.get_by_text("Got it").count():
                page.wait_for_timeout(A_MOVE)
        marks = []
        for (r, c), value in moves:
            now = page.evaluate("performance.now() / 1000")
            make((r, c), value)
            marks.append(Mark((r, c), value, now, now))
            page.wait_for_timeout(A_MOVE)
        page.go_back()
    return scored(json.loads(page.evaluate(RECORDED)), board, marks)


def measured(place: str, videos: list[Path], host: str) -> Iterator[Score]:
    with product(host) as address, sync_playwright() as playwright, fake_camera(playwright) as camera:
        page = camera.page(address, **(DESKTOP if place in WINDOWS else {}))
        for video in videos:
            rng = Random(video.stem)
            score = in_a_window(page, rng, place) if place in WINDOWS else on_paper(camera, page, video)
            click.echo(f"{video.stem:10} shown after {np.round(score.waits, 1)} s; invented {sorted(score.invented)}")
            yield score


def is_met(scores: list[Score]) -> bool:
    waits = np.array([wait for score in scores for wait in score.waits])
    in_time = waits <= IN_TIME
    invented = sum(len(score.invented) for score in scores)
    strayed = sum(score.strayed for score in scores)
    click.echo(f"marks: {len(waits)}; shown {np.isfinite(waits).sum()}; invented {invented}")
    click.echo(f"shown within {IN_TIME:g} s: {in_time.sum()} ({in_time.mean():.1%}); median {np.median(waits):.1f} s")
    click.echo(f"games in which the choice left the board: {strayed}")
    return bool(in_time.mean() >= LEAST_SHARE) and not invented and not strayed


@click.command(help=__doc__)
@click.argument("place", type=click.Choice(["paper", *WINDOWS]))
@click.option("--games", "count", default=10, show_default=True, help="Each takes about 35 s.")
@click.option("--seed", type=int, help="Repeat an earlier run; a fresh one by default.")
@click.option("--host", type=click.Choice(["app", "server"]), default="app", show_default=True)
@click.option(
    "--keep", type=click.Path(exists=True, path_type=Path), help="A folder for the videos, to use them again."
)
def main(place: str, count: int, seed: int | None, host: str, keep: Path | None) -> None:
    seed = SystemRandom().randrange(10**6) if seed is None else seed
    click.echo(f"seed {seed}, on the {host}")
    with tempfile.TemporaryDirectory() as folder:
        videos = [(keep or Path(folder)) / f"game-{seed}-{number}.mjpeg" for number in range(count)]
        if place == "paper":
            with ProcessPoolExecutor(os.cpu_count()) as pool:
                list(pool.map(filmed, videos))
        scores = list(measured(place, videos, host))
    raise SystemExit(int(not is_met(scores)))


if __name__ == "__main__":
    main()
