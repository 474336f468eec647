"""Runs the built-in networks with ONNX Runtime: its Python package on a computer, and its web build in the app."""

import os
import sys
from collections.abc import Callable
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np

from vision.arrays import Numbers

MODELS = Path(__file__).parent.parent / "models"
ERRORS_ONLY = 3  # a level of its log

Network = Callable[[list[Numbers]], Numbers]


def run(name: str, *inputs: Numbers) -> Numbers:
    """The output of the network in this file of `vision/models`."""
    return network(name)([np.ascontiguousarray(each, np.float32) for each in inputs])


@cache
def network(name: str) -> Network:
    model = (MODELS / f"{name}.onnx").read_bytes()
    # Optimising the board network's graph takes longer than it saves in ten runs, and most pictures need one.
    return _in_browser(model) if sys.platform == "emscripten" else _native(model, is_optimised=name == "finder")


def _native(model: bytes, is_optimised: bool) -> Network:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # or its import stores a device ID, and sends it to its maker
    import cv2
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.log_severity_level = ERRORS_ONLY
    options.intra_op_num_threads = cv2.getNumThreads()  # which a batch's workers set to their share of the cores
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.enable_cpu_mem_arena = False  # which would keep the largest picture's working memory for good
    if not is_optimised:
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    session = onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])
    names = [each.name for each in session.get_inputs()]
    return lambda inputs: np.asarray(session.run(None, dict(zip(names, inputs, strict=True)))[0])


def _in_browser(model: bytes) -> Network:
    """The app's worker offers the runtime as the module `host`."""
    session = import_module("host").openNetwork(np.frombuffer(model, np.uint8))

    def run_session(inputs: list[Numbers]) -> Numbers:
        outputs = []

        def receive(shape: Any, scores: Any) -> None:
            outputs.append(np.empty(list(shape), np.float32))
            scores.assign_to(outputs[0].reshape(-1))

        session(receive, *inputs)
        return outputs[0]

    return run_session


def softmax(logits: Numbers) -> Numbers:
    """Probabilities along the last axis."""
    weights = np.exp(logits.astype(float) - logits.max(-1, keepdims=True))
    return np.asarray(weights / weights.sum(-1, keepdims=True))


def sigmoid(logits: Numbers) -> Numbers:
    return np.asarray((1 + np.tanh(logits / 2)) / 2)


def log_softmax(logits: Numbers) -> Numbers:
    return np.asarray(logits - np.logaddexp.reduce(logits, -1, keepdims=True))
