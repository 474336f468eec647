"""Runs the built-in networks."""

import threading
from collections.abc import Callable
from functools import cache
from pathlib import Path

import numpy as np

from vision.arrays import Numbers
from vision.networks.back_ends import BACK_END

MODELS = Path(__file__).parent.parent / "models"
LARGE_INPUT = 2_000_000  # numbers

_ONE_AT_A_TIME = threading.Lock()  # a network keeps its input and output inside itself


@cache
def _network(name: str) -> Callable[[Numbers], Numbers]:
    # From bytes, because OpenCV cannot open every path on Windows.
    return BACK_END(np.fromfile(MODELS / f"{name}.onnx", np.uint8))


def run(name: str, batch: Numbers) -> Numbers:
    with _ONE_AT_A_TIME:
        output = _network(name)(batch)
        if BACK_END.keeps_working_memory and batch.size > LARGE_INPUT:
            _network.cache_clear()  # or it would keep that much working memory for good
        return output


def softmax(scores: Numbers) -> Numbers:
    """Probabilities along the last axis."""
    weights = np.exp(scores.astype(float) - scores.max(-1, keepdims=True))
    return np.asarray(weights / weights.sum(-1, keepdims=True))
