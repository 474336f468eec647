"""Trains each network in two rounds, each on its own fresh pictures. The second has more harsh ones."""

from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import click

from tools.training.examples import write_shard
from tools.training.fit import fit
from tools.training.lessons import LESSONS

SHARD = 500  # scenes
SEEDS_APART = 10**6
HARSH_SHARES = (0, 0.35)  # of each round's pictures


@click.command(help=__doc__)
@click.option("--seed", default=1, show_default=True)
@click.option("--scenes", default=36_000, show_default=True, help="How many pictures to draw for each round.")
@click.option("--share", default=1.0, help="Train for this share of the usual steps.")
@click.option("--only", multiple=True, type=click.Choice(list(LESSONS)), help="Train only this network.")
@click.option("--resume", is_flag=True, help="Skip the first round, and go on from the saved networks.")
@click.option("--examples", type=Path, default=Path("build/examples"), show_default=True, help="Reused if it exists.")
@click.option("--models", type=Path, default=Path("vision/models"), show_default=True)
def main(
    seed: int, scenes: int, share: float, only: tuple[str, ...], resume: bool, examples: Path, models: Path
) -> None:
    with ProcessPoolExecutor() as pool:
        for is_second in (True,) if resume else (False, True):
            folder, first = examples / ("second" if is_second else "first"), seed * SEEDS_APART + is_second * scenes
            if not folder.exists():
                folder.mkdir(parents=True)
                shards = [range(start, start + SHARD) for start in range(first, first + scenes, SHARD)]
                list(pool.map(partial(write_shard, folder, HARSH_SHARES[is_second]), shards))
            train = partial(fit, examples=folder, is_second_round=is_second, models=models, seed=seed, share=share)
            list(pool.map(train, only or LESSONS))


if __name__ == "__main__":
    main()
