"""Measures the product's speed and memory, mostly as ratios to a baseline that is timed turn and turn about."""

import json
import pstats
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random

import click
import cv2
import numpy as np
from PIL import Image

from solver import Board, solve
from solver.making import unique_puzzle
from tools.baseline import count_solutions
from tools.generator.mishaps import printing
from tools.running import AKARI
from vision.drawing.clean import clean_board

SAMPLE = Path("samples/book.jpg")
STAGES = {
    "convert": "from_pillow",
    "find grids": "find_grids",
    "read cells": "read_cells",
    "solve": "decide",
    "draw": "_drawn",
    "encode": "write_picture",
}
# A child's peak memory counts its parent's at the fork, so a small process starts the one that is measured.
MEASURER = """import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1000)"""


def measured(*command: object) -> tuple[float, float]:
    """Seconds, and the peak megabytes of the largest process."""
    seconds, megabytes = subprocess.check_output([sys.executable, "-c", MEASURER, *map(str, command)]).split()
    return float(seconds), float(megabytes)


def timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def race(name: str, ours: Callable[[], float], theirs: Callable[[], float], rounds: int = 7) -> None:
    pairs = [(ours(), theirs()) for _ in range(rounds)]
    first, second = map(statistics.median, zip(*pairs, strict=True))
    click.echo(f"{name}: {first:.2f} s against {second:.2f} s, ratio {statistics.median(a / b for a, b in pairs):.2f}")


def photo_of(megapixels: int, folder: Path) -> Path:
    """The sample, enlarged to a phone's 3:4, with the grain of paper, ink and a sensor at that full size."""
    width = round((megapixels * 10**6 * 0.75) ** 0.5)
    pixels = np.asarray(Image.open(SAMPLE))[..., ::-1]
    pixels = cv2.resize(pixels, (width, width * 4 // 3), interpolation=cv2.INTER_CUBIC)
    grain = np.random.default_rng(0).normal(0, 3, (500, width, 1)).astype(np.float32)
    for top in range(0, len(pixels), len(grain)):
        band = pixels[top : top + len(grain)]
        band[:] = np.clip(printing.grained(Random(0), band) + grain[: len(band)], 0, 255)
    path = folder / f"{megapixels}mp.jpg"
    cv2.imwrite(str(path), pixels, [cv2.IMWRITE_JPEG_QUALITY, 92])
    return path


def copies(source: Path, count: int, folder: Path) -> Path:
    batch = folder / f"{source.stem}-{count}"
    batch.mkdir()
    for number in range(count):
        shutil.copy(source, batch / f"{number}.jpg")
    return batch


def halftone(folder: Path) -> None:
    """A scan in which the dots of the print are a far finer grid than the board."""
    page = cv2.resize(clean_board(unique_puzzle(Random(0), 10, 10))[0], (3400, 3400))
    path = folder / "halftone.jpg"
    cv2.imwrite(str(path), printing.halftoned(Random(0), page // 2 + 120, 9))
    photo(folder, path)


def photo(folder: Path, source: Path | None = None) -> None:
    source = source or photo_of(12, folder)
    out = folder / "out.jpg"
    ours = partial(measured, *AKARI, "solve", source, "-o", out)
    recode = partial(
        measured,
        sys.executable,
        "-c",
        f"import cv2; cv2.imwrite({str(folder / 'copy.jpg')!r}, cv2.imread({str(source)!r}))",
    )
    race(f"{source.name}, against decoding and encoding it", lambda: ours()[0], lambda: recode()[0])
    click.echo(f"  peak memory {ours()[1]:.0f} MB")
    profile = folder / "profile"
    script = f"import cProfile, cli; cProfile.run('cli.run()', {str(profile)!r})"
    measured(sys.executable, "-c", script, "solve", source, "-o", out)
    stats = pstats.Stats(str(profile)).get_stats_profile()
    stages = {stage: stats.func_profiles[function].cumtime for stage, function in STAGES.items()}
    stages["imports (with decoding beside them) and the rest"] = stats.total_tt - sum(stages.values())
    click.echo(
        "  under the profiler: " + ", ".join(f"{stage} {1000 * seconds:.0f} ms" for stage, seconds in stages.items())
    )


def solver(puzzles: Path) -> None:
    boards = [json.loads(line)["rows"] for line in puzzles.read_text().splitlines()]
    times: list[float] = []

    def ours() -> float:
        times[:] = [timed(partial(lambda text: solve(Board.parse(text)), "\n".join(rows))) for rows in boards]
        return sum(times)

    race(f"{len(boards)} puzzles, against Minisat", ours, lambda: timed(lambda: list(map(count_solutions, boards))), 3)
    click.echo(f"  slowest board {max(times):.3f} s")


def batch(folder: Path) -> None:
    photos = copies(photo_of(3, folder), 100, folder)
    one, two = (partial(measured, *AKARI, "solve", photos, "-o", folder / "out", "--jobs", jobs) for jobs in (1, 2))
    race("100 photos of 3 MP on one core, against two", lambda: one()[0], lambda: two()[0], 3)


def scale(folder: Path) -> None:
    def board_picture(side: int) -> Path:
        path = folder / f"{side}x{side}.png"
        cv2.imwrite(str(path), clean_board(unique_puzzle(Random(0), side, side))[0])
        return path

    def pdf(pages: int) -> Path:
        page = Image.open(SAMPLE)
        path = folder / f"{pages}-pages.pdf"
        page.save(path, save_all=True, append_images=[page] * (pages - 1), resolution=100)
        return path

    makers: dict[Callable[[int], Path], tuple[int, ...]] = {
        partial(photo_of, folder=folder): (12, 108, 200),
        board_picture: (32, 100),
        pdf: (20, 200),
        partial(copies, SAMPLE, folder=folder): (100, 1000),
    }
    for make, sizes in makers.items():
        for source in map(make, sizes):
            seconds, megabytes = measured(*AKARI, "solve", source, "-o", folder / "out")
            click.echo(f"{source.name}: {seconds:.2f} s, {megabytes:.0f} MB")


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(["photo", "halftone", "solver", "batch", "scale"]))
@click.option("--puzzles", type=Path, default=Path("tests/data/tatham.jsonl"), help="JSON Lines, each with `rows`.")
def main(parts: tuple[str, ...], puzzles: Path) -> None:
    benchmarks: dict[str, Callable[[Path], None]] = {
        "photo": photo,
        "halftone": halftone,
        "solver": lambda _: solver(puzzles),
        "batch": batch,
        "scale": scale,
    }
    for part in parts or benchmarks:
        with tempfile.TemporaryDirectory() as folder:
            benchmarks[part](Path(folder))


if __name__ == "__main__":
    main()
