"""Draws the examples, trains the networks, and writes a manifest. Run it again to go on after a stop."""

import logging
from functools import partial
from multiprocessing import Pool
from pathlib import Path

import click

from tools.training import manifest
from tools.training.fit import fit
from tools.training.lessons import LESSONS
from tools.training.shards import Run
from vision.networks.runtime import MODELS


@click.command(help=__doc__)
@click.option("--seed", default=1, show_default=True)
@click.option("--scenes", default=75_000, show_default=True, help="How many pictures to draw.")
@click.option("--share", default=1.0, show_default=True, help="Train for this share of the usual steps.")
@click.option("--only", multiple=True, type=click.Choice(list(LESSONS)), help="Train just this network.")
@click.option("--further", is_flag=True, help="Start from the shipped networks. Give it a seed that they have not had.")
@click.option("--float32", is_flag=True, help="For processors without bfloat16, on which that is very slow.")
@click.option("--work", type=Path, default=Path("build/training"), show_default=True, help="Holds a folder a run.")
@click.option("--install", is_flag=True, help="Replace the networks in vision/models with the new ones.")
def main(
    seed: int, scenes: int, share: float, only: tuple[str, ...], further: bool, float32: bool, work: Path, install: bool
) -> None:
    command = f"python -m tools.training --seed {seed} --scenes {scenes} --share {share:g}"
    command += "".join(f" --only {name}" for name in only) + " --further" * further + " --float32" * float32
    recipe = manifest.recipe(command, seed)
    # Named after all that shapes it, so that no run takes up another's examples or checkpoints.
    run = Run(work / manifest.name_of(recipe), seed, scenes, share, not float32, only or tuple(LESSONS), further)
    run.folder.mkdir(parents=True, exist_ok=True)
    click.echo(f"Working in {run.folder}")
    start_logging = partial(logging.basicConfig, level=logging.INFO, format="%(asctime)s %(message)s")
    with Pool(len(run.networks), initializer=start_logging) as learners:
        fitted = learners.map_async(partial(fit, run), run.networks, chunksize=1)
        for number in run.shards:
            run.draw_shard(number)
        scores = dict(zip(run.networks, fitted.get(), strict=True))
    manifest.write(run, recipe, scores)
    if install:
        manifest.install(run)
    click.echo(f"The networks are in {MODELS if install else run.folder}")


if __name__ == "__main__":
    main()
