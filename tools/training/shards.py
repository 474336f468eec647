"""A training run's folder, and the examples that it keeps there."""

import os
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from random import Random

import cv2
import numpy as np

from tools.generator.training_scenes import training_scenes
from tools.training.examples import RECORDS, examples
from vision.arrays import Numbers

SHARD = 500  # scenes
VALIDATION_SHARDS = 2  # the first ones, which nothing is trained on


@dataclass(frozen=True)
class Run:
    folder: Path
    seed: int
    scenes: int
    share: float  # of the usual steps
    bfloat16: bool

    @property
    def shards(self) -> range:
        return range(VALIDATION_SHARDS + -(-self.scenes // SHARD))

    def shard_folder(self, number: int) -> Path:
        return self.folder / f"shard-{number:04}"

    def draw_shard(self, number: int) -> None:
        """A shard gets its name only once it is whole, so half of one is never taken up."""
        if (whole := self.shard_folder(number)).exists():
            return
        cv2.setNumThreads(1)
        (partial := whole.with_suffix(".part")).mkdir(exist_ok=True)
        rng = Random(f"{self.seed} shard {number}")
        with ExitStack() as stack:
            files = {name: stack.enter_context((partial / name).open("wb")) for name in RECORDS}
            for scene in training_scenes(rng, SHARD):
                for name, pixels, truth in examples(rng, scene):
                    files[name].write(np.array((pixels, truth), RECORDS[name]).tobytes())
        os.rename(partial, whole)

    def examples(self, name: str, for_validation: bool = False) -> list[Numbers]:
        numbers = self.shards[:VALIDATION_SHARDS] if for_validation else self.shards[VALIDATION_SHARDS:]
        return [np.memmap(self.shard_folder(number) / name, RECORDS[name], "r") for number in numbers]
