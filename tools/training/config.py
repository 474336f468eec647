"""Every setting of a training run, but for the shapes of the networks and the mix of pictures."""

from dataclasses import dataclass
from pathlib import Path

SHARD = 500  # scenes
STEPS_A_SHARD = 150  # of the board network, after which it takes up one more
OUTLINES = 0.2  # the share of boards with notches or holes
ANY_DIGITS = 0.3  # the share of boards with digits at random, since a real puzzle has thirty 1s to every 4
FINDER_SHARE = 0.7  # of the board network's steps

BOARD_BATCH = 2200  # cells
FINDER_BATCH = 16  # crops
MUON_RATE = 0.0045
ADAM_RATE = 0.0013
WEIGHT_DECAY = 0.03
WARM_UP = 100  # steps
DECAY = 0.9  # the share of the steps, at the end, over which the learning rate falls to nothing
VALIDATE_EVERY = 1000  # steps

FINDER_LOSS = {"centres": 4, "interior": 0.6, "too_fine": 0.4}
BOARD_LOSS = {
    "region": 1.5,
    "amodal": 0.5,
    "edges": 1,
    "hidden": 0.5,
    "value": 3,
    "mark": 1.5,
    "view": 0.4,
    "embedding": 0.1,
    "salience": 0.3,
}
UNSEEN_WEIGHT = 0.3  # of a value or a mark that is covered or out of sight, which is mostly a guess
OTHER_GAME_WEIGHT = 0.3  # since every cell of another game says the same thing


@dataclass(frozen=True)
class Run:
    folder: Path
    seed: int
    steps: int  # of the board network
    bfloat16: bool
    start_from: Path | None  # a folder of ONNX files
    rate: float = 1  # a factor on the learning rates

    @property
    def shards(self) -> int:
        """The first is for validation."""
        return 2 + self.steps // STEPS_A_SHARD
