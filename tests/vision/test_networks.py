import hashlib
import json

import numpy as np
import onnx
import pytest
from onnx.reference import ReferenceEvaluator

from vision.networks import runtime


def test_a_large_input_leaves_no_working_memory_behind():
    runtime.run("finder", np.zeros((1, 4, 64, 64), np.float32))
    assert runtime._network.cache_info().currsize
    assert runtime.run("finder", np.zeros((1, 4, 1024, 512), np.float32)).shape == (1, 12, 256, 128)
    assert not runtime._network.cache_info().currsize


def test_the_models_are_valid_and_small():
    paths = list(runtime.MODELS.glob("*.onnx"))
    for path in paths:
        onnx.checker.check_model(path, full_check=True)
    assert len(paths) == 3 and sum(path.stat().st_size for path in paths) < 8_000_000


def test_the_manifest_is_of_these_models():
    networks = json.loads((runtime.MODELS / "manifest.json").read_text())
    hashes = {path.stem: hashlib.sha256(path.read_bytes()).hexdigest() for path in runtime.MODELS.glob("*.onnx")}
    assert {name: network["sha256"] for name, network in networks.items()} == hashes


@pytest.mark.long
@pytest.mark.parametrize(
    ("name", "shape"), [("finder", (1, 4, 32, 48)), ("layout", (1, 5, 72, 96)), ("digits", (2, 3, 32, 32))]
)
def test_opencv_works_each_network_out_as_onnx_defines_it(name, shape):
    batch = np.random.default_rng(0).normal(0, 0.5, shape).astype(np.float32)
    (expected,) = ReferenceEvaluator(str(runtime.MODELS / f"{name}.onnx")).run(None, {"x": batch})
    assert np.allclose(runtime.run(name, batch), expected, atol=0.01)
