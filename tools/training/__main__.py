"""Draws the examples, trains the four networks, and writes a manifest. Run it again to go on after a stop."""

import logging
import shutil
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import click

from tools.training import manifest
from tools.training.fit import fit
from tools.training.lessons import LESSONS
from tools.training.shards import Run
from vision.networks.runtime import MODELS


@click.command(help=__doc__)
@click.option("--seed", default=1, show_default=True)
@click.option("--scenes", default=26_000, show_default=True, help="How many pictures to draw.")
@click.option("--share", default=1.0, show_default=True, help="Train for this share of the usual steps.")
@click.option("--float32", is_flag=True, help="For processors without bfloat16, on which that is very slow.")
@click.option("--work", type=Path, default=Path("build/training"), show_default=True, help="Holds a folder a run.")
@click.option("--install", is_flag=True, help="Replace the networks in vision/models with the new ones.")
def main(seed: int, scenes: int, share: float, float32: bool, work: Path, install: bool) -> None:
    command = f"python -m tools.training --seed {seed} --scenes {scenes} --share {share:g}" + " --float32" * float32
    recipe = manifest.recipe(command, seed)
    # Named after all that shapes it, so that no run takes up another's examples or checkpoints.
    run = Run(work / manifest.name_of(recipe), seed, scenes, share, bfloat16=not float32)
    run.folder.mkdir(parents=True, exist_ok=True)
    click.echo(f"Working in {run.folder}")
    with ProcessPoolExecutor(
        initializer=partial(logging.basicConfig, level=logging.INFO, format="%(message)s")
    ) as pool:
        for _ in pool.map(run.draw_shard, run.shards):
            click.echo(".", nl=False)
        scores = dict(zip(LESSONS, pool.map(partial(fit, run), LESSONS), strict=True))
    manifest.write(run, recipe, scores)
    if install:
        for name in (*(f"{name}.onnx" for name in LESSONS), manifest.NAME):
            shutil.copyfile(run.folder / name, MODELS / name)
    click.echo(f"\nThe networks are in {MODELS if install else run.folder}")


if __name__ == "__main__":
    main()
