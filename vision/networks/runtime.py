"""Runs the built-in networks with OpenCV."""

import threading
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from vision.arrays import Numbers

MODELS = Path(__file__).parent.parent / "models"
LARGE_INPUT = 2_000_000  # numbers

_ONE_AT_A_TIME = threading.Lock()  # a network keeps its input and output inside itself


@cache
def _network(name: str) -> cv2.dnn.Net:
    # From bytes, because OpenCV cannot open every path on Windows.
    return cv2.dnn.readNetFromONNX(np.fromfile(MODELS / f"{name}.onnx", np.uint8))


def load_in_background() -> None:
    """Worth 20 ms, beside the last of a photo's decoding."""

    def load() -> None:
        for name in ("finder", "layout", "digits"):
            with _ONE_AT_A_TIME:
                _network(name)

    if not _network.cache_info().currsize:
        threading.Thread(target=load).start()


def run(name: str, batch: Numbers) -> Numbers:
    with _ONE_AT_A_TIME:
        network = _network(name)
        network.setInput(batch)
        output = np.array(network.forward())
        if batch.size > LARGE_INPUT:
            _network.cache_clear()  # or it would keep that much working memory for good
        return output


def softmax(scores: Numbers) -> Numbers:
    """Probabilities along the last axis."""
    weights = np.exp(scores.astype(float) - scores.max(-1, keepdims=True))
    return np.asarray(weights / weights.sum(-1, keepdims=True))
