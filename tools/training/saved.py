"""Saves a network for OpenCV, and takes a saved one up again."""

import io
from pathlib import Path

import numpy as np
import onnx
import torch
from torch import Tensor, nn

FILTER_LENGTH = 1.5  # about what training leaves, so that a learning rate means the same after `restore`


def export(network: nn.Module, example: Tensor, path: Path) -> None:
    """Save as ONNX with 16-bit weights, which halves the file; OpenCV widens them as it loads."""
    saved = io.BytesIO()
    axes = {"x": {0: "count", 2: "height", 3: "width"}}
    torch.onnx.export(network, (example,), saved, input_names=["x"], dynamic_axes=axes, opset_version=13, dynamo=False)
    model = onnx.load_from_string(saved.getvalue())
    for weights in model.graph.initializer:
        if len(weights.dims) == 4:
            name, halved = weights.name, onnx.numpy_helper.to_array(weights).astype(np.float16)
            weights.CopyFrom(onnx.numpy_helper.from_array(halved, name))
    onnx.save(model, path)


def restore(network: nn.Module, examples: Tensor, path: Path) -> None:
    """Saving folds each normalisation into its convolution. This unfolds them, by their statistics on the examples."""
    graph = onnx.load(path).graph
    tensors = {tensor.name: torch.tensor(onnx.numpy_helper.to_array(tensor)).float() for tensor in graph.initializer}
    saved = ([tensors[name] for name in node.input[1:]] for node in graph.node if node.op_type == "Conv")
    folded: list[Tensor] = []

    def fill(layer: nn.Module, inputs: tuple[Tensor]) -> None:
        if isinstance(layer, nn.BatchNorm2d):
            scale, bias = folded
            variance, mean = torch.var_mean(inputs[0], (0, 2, 3), correction=0)
            layer.weight.copy_(scale * (variance + layer.eps).sqrt())
            layer.bias.copy_(scale * mean + bias)
        elif isinstance(layer, nn.Conv2d):
            weight, bias = next(saved)
            if layer.bias is None:
                folded[:] = weight.flatten(1).norm(dim=1) / FILTER_LENGTH + 1e-12, bias
                weight = weight / folded[0][:, None, None, None]
            else:
                layer.bias.copy_(bias)
            layer.weight.copy_(weight)

    hooks = [layer.register_forward_pre_hook(fill) for layer in network.modules()]
    with torch.no_grad():
        network(examples)
    for hook in hooks:
        hook.remove()
