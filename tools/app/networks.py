"""Prepares a network for the app: optimised ahead of time, and with no Cast in it.

In ONNX Runtime's WebAssembly, Cast is one function of half a megabyte. After a dozen calls Chromium sets its optimising
compiler on that, which takes over 100 MB. Weights of half precision need a call each.
"""

import os
import tempfile
from pathlib import Path

import numpy as np
import onnx


def prepared(model: bytes) -> bytes:
    optimised = onnx.load_from_string(_optimised(model))
    graph = optimised.graph
    comparisons = {node.output[0] for node in graph.node if node.op_type in ("Greater", "Less", "Equal")}
    for node in graph.node:
        if node.op_type == "Cast":
            assert node.input[0] in comparisons, "this network has a Cast of a new kind"
            kind = onnx.helper.tensor_dtype_to_np_dtype(onnx.helper.get_node_attr_value(node, "to"))
            values = [onnx.numpy_helper.from_array(np.array(each, kind), f"{node.output[0]}.{each}") for each in (1, 0)]
            graph.initializer.extend(values)
            node.CopyFrom(onnx.helper.make_node("Where", [*node.input, *(each.name for each in values)], node.output))
    return bytes(optimised.SerializeToString())


def _optimised(model: bytes) -> bytes:
    """As far as suits any processor. The weights come out in single precision."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # or its import stores a device ID, and sends it to its maker
    import onnxruntime

    with tempfile.TemporaryDirectory() as scratch:
        options = onnxruntime.SessionOptions()
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_EXTENDED
        options.optimized_model_filepath = str(path := Path(scratch) / "network.onnx")
        onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])
        return path.read_bytes()
