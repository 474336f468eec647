"""Draws pictures, and trains each network in two rounds: on the usual mix, then a harsher one."""

from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import click

from tools.training.examples import write_shard
from tools.training.fit import fit
from tools.training.lessons import LESSONS

SHARD = 500  # scenes
SEEDS_APART = 10**6


@click.command(help=__doc__)
@click.option("--seed", default=1, show_default=True)
@click.option("--scenes", default=26_000, show_default=True, help="How many pictures to draw.")
@click.option("--share", default=1.0, help="Train for this share of the usual steps.")
@click.option("--only", multiple=True, type=click.Choice(list(LESSONS)), help="Train only this network.")
@click.option("--resume", is_flag=True, help="Skip the first round, and go on from the saved networks.")
@click.option("--examples", type=Path, default=Path("build/examples"), show_default=True, help="Reused if it exists.")
@click.option("--models", type=Path, default=Path("vision/models"), show_default=True)
def main(
    seed: int, scenes: int, share: float, only: tuple[str, ...], resume: bool, examples: Path, models: Path
) -> None:
    first, folders = seed * SEEDS_APART, []
    with ProcessPoolExecutor() as pool:
        for harsh, count in ((False, scenes), (True, scenes // 3)):
            folders.append(examples / ("harsh" if harsh else "usual"))
            if not folders[-1].exists():
                folders[-1].mkdir(parents=True)
                shards = [range(start, start + SHARD) for start in range(first, first + count, SHARD)]
                list(pool.map(partial(write_shard, folders[-1], harsh), shards))
            if harsh or not resume:
                list(pool.map(partial(fit, examples=folders, models=models, seed=seed, share=share), only or LESSONS))
            first += count


if __name__ == "__main__":
    main()
