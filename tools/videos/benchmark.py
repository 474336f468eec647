"""Measures the live camera in Chromium, on simulated hand-held videos. Run it on a quiet machine."""

import json
import math
import os
import tempfile
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from random import SystemRandom

import click
import numpy as np
from playwright.sync_api import sync_playwright

from tools.app.build import build
from tools.app.hosting import hosted
from tools.running import running_server
from tools.videos.files import write_video
from tools.videos.plot import random_plot
from tools.videos.scoring import Score, scored
from tools.videos.watching import ASK_FOR_SOLUTIONS, fake_camera, watched

IN_TIME, LEAST_SHARE, LEAST_RATE = 3.0, 0.95, 15  # seconds; of boards and of frames; frames a second


@contextmanager
def product(host: str) -> Iterator[str]:
    """Its address."""
    if host == "server":
        with running_server() as (_, address):
            yield address
    else:
        with tempfile.TemporaryDirectory() as folder:
            app = Path(folder) / "app"
            build(app)
            with hosted(app) as address:
                yield address


def filmed(video: Path, boards: int | None) -> None:
    if not video.with_suffix(".json").exists():
        write_video(random_plot(video.stem, count=boards), video)


def measured(videos: list[Path], host: str) -> Iterator[Score]:
    with product(host) as address, sync_playwright() as playwright, fake_camera(playwright) as camera:
        page = camera.page(address)
        page.evaluate(f"() => {{ {ASK_FOR_SOLUTIONS} }}")
        for video in videos:
            camera.load(video)
            truth = json.loads(video.with_suffix(".json").read_text())
            score = scored(watched(page, len(truth["frames"])), truth)
            size = f"{len(truth['boards'][0])}x{len(truth['boards'][0][0])}"
            waits = np.round(score.waits, 1)
            click.echo(
                f"{video.stem:10} {size:6} {' '.join(truth['troubles']):23} taken after {waits} s, in place"
                f" {score.frames_in_place}/{score.frames_due}, left {score.frames_left}, {score.rate:.0f} a second"
            )
            for rows in sorted(score.wrong):
                click.echo(f"{'':10} wrong: {rows}")
            yield score


def is_met(scores: list[Score]) -> bool:
    waits = np.array([wait for score in scores for wait in score.waits])
    wrong = sum(len(each.wrong) for each in scores)
    false_marks = sum(len(each.false_marks) for each in scores)
    in_place = sum(each.frames_in_place for each in scores)
    due = sum(each.frames_due for each in scores)
    left = sum(each.frames_left for each in scores)
    rates = [each.rate for each in scores if not math.isnan(each.rate)]
    in_time = float(np.mean(waits <= IN_TIME))
    placed = in_place / max(due, 1)
    click.echo(
        f"boards: {len(waits)}; taken {np.isfinite(waits).sum()}; wrong {wrong}; with a false mark {false_marks}"
    )
    click.echo(
        f"taken within {IN_TIME:g} s: {(waits <= IN_TIME).sum()} ({in_time:.1%}); median {np.median(waits):.1f} s"
    )
    click.echo(f"every lamp within a quarter of a cell: {in_place} of {due} frames ({placed:.1%})")
    click.echo(f"frames with lamps left on a turned page: {left}")
    click.echo(f"frames a second: median {np.median(rates or [0]):.1f}, least {min(rates, default=0):.1f}")
    return min(in_time, placed) >= LEAST_SHARE and not wrong and not left and min(rates, default=0) >= LEAST_RATE


@click.command(help=__doc__)
@click.option("--videos", "count", default=30, show_default=True, help="Each is 13 s long, with two pages.")
@click.option("--boards", type=click.IntRange(1, 6), help="On each page; one or two by default.")
@click.option("--seed", type=int, help="Repeat an earlier run; a fresh one by default.")
@click.option("--host", type=click.Choice(["app", "server"]), default="app", show_default=True)
@click.option(
    "--keep", type=click.Path(exists=True, path_type=Path), help="A folder for the videos, to use them again."
)
def main(count: int, boards: int | None, seed: int | None, host: str, keep: Path | None) -> None:
    seed = SystemRandom().randrange(10**6) if seed is None else seed
    click.echo(f"seed {seed}, on the {host}")
    name = f"{seed}x{boards}" if boards else seed
    with tempfile.TemporaryDirectory() as folder:
        videos = [(keep or Path(folder)) / f"{name}-{number}.mjpeg" for number in range(count)]
        with ProcessPoolExecutor(os.cpu_count()) as pool:
            list(pool.map(filmed, videos, [boards] * count))
        scores = list(measured(videos, host))
    raise SystemExit(int(not is_met(scores)))


if __name__ == "__main__":
    main()
