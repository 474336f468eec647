"""The examples that a training run keeps in its folder."""

import pickle
import time
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import NamedTuple

import cv2
import numpy as np

from tools.generator.contents import GAMES
from tools.generator.training_scenes import training_scenes
from tools.training import config
from tools.training.config import Run
from tools.training.examples import LONGEST_SIDE, Example, for_board, for_finder
from vision.arrays import Numbers, Pixels
from vision.networks.features import RING

BEST_JPEG = [cv2.IMWRITE_JPEG_QUALITY, 96, cv2.IMWRITE_JPEG_SAMPLING_FACTOR, cv2.IMWRITE_JPEG_SAMPLING_FACTOR_444]


class Record(NamedTuple):
    """One example. A rectified grid's colours are kept as a JPEG, at a tenth of their size."""

    side: int  # pixels
    pixels: Pixels
    in_sight: Numbers | None  # a rectified grid's fourth plane, as bits
    truth: Numbers

    @classmethod
    def of(cls, pixels: Pixels, truth: Numbers) -> "Record":
        if pixels.shape[-1] == 3:
            return cls(len(pixels), pixels, None, truth)
        jpeg = cv2.imencode(".jpg", cv2.cvtColor(pixels, cv2.COLOR_BGRA2BGR), BEST_JPEG)[1]
        return cls(len(pixels), jpeg, np.packbits(pixels[..., 3] > 127), truth)

    def example(self) -> Example:
        if self.in_sight is None:
            return self.pixels, self.truth
        pixels = cv2.cvtColor(np.asarray(cv2.imdecode(self.pixels, cv2.IMREAD_COLOR)), cv2.COLOR_BGR2BGRA)
        pixels[..., 3] = 255 * np.unpackbits(self.in_sight).reshape(self.side, self.side)
        return pixels, self.truth


def shard_path(run: Run, number: int) -> Path:
    return run.folder / f"shard-{number:04}"


def draw_shard(run: Run, number: int) -> None:
    """A shard gets its name only once it is whole, so half of one is never taken up."""
    path = shard_path(run, number)
    if path.exists():
        return
    cv2.setNumThreads(1)
    rng = Random(f"{run.seed} shard {number}")
    records = defaultdict[str, list[Record]](list)
    for scene in training_scenes(
        rng, config.SHARD, replace(GAMES, rows=_rows, outlines=config.OUTLINES, longest_side=LONGEST_SIDE - 2 * RING)
    ):
        records["board"] += [Record.of(*example) for example in for_board(rng, scene)]
        records["finder"].append(Record.of(*for_finder(rng, scene)))
    partial = path.with_suffix(".part")
    partial.write_bytes(pickle.dumps(dict(records)))
    partial.replace(path)


def _rows(rng: Random, height: int, width: int) -> list[str]:
    rows = GAMES.rows(rng, height, width)
    if rng.random() > config.ANY_DIGITS:
        return rows
    digits = rng.choice(("01234", "0123434", "012345"))
    return ["".join(rng.choice(digits) if cell in "01234" else cell for cell in row) for row in rows]


class Examples:
    """One network's examples from the shards that have been taken up so far, by size."""

    def __init__(self, run: Run, name: str, first_shard: int) -> None:
        self._run = run
        self._name = name
        self._next = first_shard
        self._by_side = defaultdict[int, list[Record]](list)

    def up_to(self, last_shard: int) -> "Examples":
        """Waits for them, since a network starts to learn while the later shards are being drawn."""
        while self._next <= last_shard:
            path = shard_path(self._run, self._next)
            while not path.exists():
                time.sleep(1)
            for record in pickle.loads(path.read_bytes())[self._name]:
                self._by_side[record.side].append(record)
            self._next += 1
        return self

    def batch(self, rng: Random, pixels: int) -> list[Example]:
        """Of one size. Later examples are drawn more often, since the earlier have had more turns."""
        side = rng.choices(list(self._by_side), [len(each) * side**2 for side, each in self._by_side.items()])[0]
        alike = self._by_side[side]
        return [alike[int(len(alike) * rng.random() ** 0.5)].example() for _ in range(max(3, pixels // side**2))]
