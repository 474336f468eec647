"""A training run's folder, and the examples that it keeps there."""

import os
import pickle
import time
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import NamedTuple

import cv2
import numpy as np

from tools.generator.training_scenes import training_scenes
from tools.training.examples import SOURCES
from vision.arrays import Numbers, Pixels

SHARD = 1000  # scenes
VALIDATION_SHARDS = 1  # the first, which nothing is trained on
BEST_JPEG = [cv2.IMWRITE_JPEG_QUALITY, 97, cv2.IMWRITE_JPEG_SAMPLING_FACTOR, cv2.IMWRITE_JPEG_SAMPLING_FACTOR_444]


class Record(NamedTuple):
    """One example. A sheet's colours are kept as a JPEG, at a tenth of their size."""

    side: int  # pixels
    pixels: Pixels
    in_sight: Numbers | None  # a sheet's fourth plane, as bits
    truth: Numbers

    @classmethod
    def of(cls, pixels: Pixels, truth: Numbers) -> "Record":
        if pixels.shape[-1] == 3:
            return cls(len(pixels), pixels, None, truth)
        jpeg = cv2.imencode(".jpg", cv2.cvtColor(pixels, cv2.COLOR_BGRA2BGR), BEST_JPEG)[1]
        return cls(len(pixels), jpeg, np.packbits(pixels[..., 3] > 127), truth)

    def picture(self) -> Pixels:
        if self.in_sight is None:
            return self.pixels
        sheet = cv2.cvtColor(np.asarray(cv2.imdecode(self.pixels, cv2.IMREAD_COLOR)), cv2.COLOR_BGR2BGRA)
        sheet[..., 3] = 255 * np.unpackbits(self.in_sight).reshape(self.side, self.side)
        return sheet


@dataclass(frozen=True)
class Run:
    folder: Path
    seed: int
    scenes: int
    share: float  # of the usual steps
    bfloat16: bool
    networks: tuple[str, ...]
    further: bool = False  # from the shipped networks, and not from random weights

    @property
    def shards(self) -> range:
        return range(VALIDATION_SHARDS + -(-self.scenes // SHARD))

    def shard_folder(self, number: int) -> Path:
        return self.folder / f"shard-{number:04}"

    def draw_shard(self, number: int) -> None:
        """A shard gets its name only once it is whole, so half of one is never taken up."""
        whole = self.shard_folder(number)
        if whole.exists():
            return
        cv2.setNumThreads(1)
        partial = whole.with_suffix(".part")
        partial.mkdir(exist_ok=True)
        for name in self.networks:
            rng = Random(f"{self.seed} {name} shard {number}")
            contents, share, examples_of = SOURCES[name]
            scenes = training_scenes(rng, round(share * SHARD), contents)
            records = [Record.of(*example) for scene in scenes for example in examples_of(rng, scene)]
            (partial / name).write_bytes(pickle.dumps(records))
        os.rename(partial, whole)

    def records(self, name: str, number: int) -> list[Record]:
        """Waits for the shard, since a network starts to learn while the later ones are being drawn."""
        while not self.shard_folder(number).exists():
            time.sleep(1)
        return list(pickle.loads((self.shard_folder(number) / name).read_bytes()))
