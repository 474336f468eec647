"""Draws the examples, trains the networks, and writes a manifest. Run it again to go on after a stop."""

import logging
import os
from functools import partial
from multiprocessing import Pool
from pathlib import Path

import click

from tools.training import manifest
from tools.training.config import Run
from tools.training.fit import TASKS, fit
from tools.training.shards import draw_shard
from vision.networks.runtime import MODELS


@click.command(help=__doc__)
@click.option("--seed", default=1, show_default=True)
@click.option("--steps", default=40_000, show_default=True, help="Of the board network. More steps draw more pictures.")
@click.option("--start-from", type=Path, help="A folder of networks, such as vision/models. Give them a new seed.")
@click.option("--rate", default=1.0, show_default=True, help="A factor on the learning rates; less for a short run.")
@click.option("--float32", is_flag=True, help="For processors without bfloat16, on which that is very slow.")
@click.option("--work", type=Path, default=Path("build/training"), show_default=True, help="Holds a folder a run.")
@click.option("--install", is_flag=True, help="Replace the networks in vision/models with the new ones.")
def main(seed: int, steps: int, start_from: Path | None, rate: float, float32: bool, work: Path, install: bool) -> None:
    recipe = manifest.recipe(seed, start_from)
    # Named after all that shapes it, so that no run takes up another's examples or checkpoints.
    run = Run(work / manifest.name_of(recipe, steps, rate, float32), seed, steps, not float32, start_from, rate)
    run.folder.mkdir(parents=True, exist_ok=True)
    click.echo(f"Working in {run.folder}")
    start_logging = partial(logging.basicConfig, level=logging.INFO, format="%(asctime)s %(message)s")
    with Pool(len(TASKS), initializer=start_logging) as learners:
        fitted = learners.map_async(partial(fit, run), TASKS, chunksize=1)
        os.nice(10)  # drawing is far ahead of learning
        for number in range(run.shards):
            draw_shard(run, number)
        scores = dict(zip(TASKS, fitted.get(), strict=True))
    manifest.write(run, recipe, scores)
    if install:
        manifest.install(run)
    click.echo(f"The networks are in {MODELS if install else run.folder}")


if __name__ == "__main__":
    main()
