"""The two libraries that can run a network. Each takes an ONNX file's bytes."""

import sys
from importlib import import_module
from typing import Any

import cv2
import numpy as np

from vision.arrays import Numbers


class OpenCV:
    """On a computer."""

    keeps_working_memory = True

    def __init__(self, model: Numbers) -> None:
        self._network = cv2.dnn.readNetFromONNX(model)

    def __call__(self, batch: Numbers) -> Numbers:
        self._network.setInput(batch)
        return np.array(self._network.forward())


class OnnxRuntimeWeb:
    """In the app, whose worker offers it as `host`. The browser's OpenCV has no SIMD, and is several times slower."""

    keeps_working_memory = False

    def __init__(self, model: Numbers) -> None:
        self._network = import_module("host").openNetwork(model)

    def __call__(self, batch: Numbers) -> Numbers:
        outputs = []

        def receive(shape: Any, scores: Any) -> None:
            outputs.append(np.empty(list(shape), np.float32))
            scores.assign_to(outputs[0].reshape(-1))

        self._network.run(np.ascontiguousarray(batch, np.float32), receive)
        return outputs[0]

    def __del__(self) -> None:
        self._network.close()


BACK_END = OnnxRuntimeWeb if sys.platform == "emscripten" else OpenCV
