"""Saves a network as ONNX, and takes up a saved one. A file has each batch norm folded into the filters before it."""

from pathlib import Path

import numpy as np
import onnx
import torch
from onnx.numpy_helper import from_array, to_array
from torch import Tensor, nn

HALF = ".half"  # ends the name of weights that are stored in half precision
FILTER_LENGTH = 2.5  # about what filters grow to in training. The longer they are, the less a step turns them


def export(network: nn.Module, inputs: list[Tensor], path: Path) -> None:
    names = ["x", "pixels"][: len(inputs)]
    axes = {name: {axis: f"{name}_{axis}" for axis in range(4)} for name in names}
    examples = tuple(each[:1].float() for each in inputs)
    torch.onnx.export(network, examples, path, input_names=names, dynamic_axes=axes, opset_version=17, dynamo=False)
    model = onnx.load(path)
    for weights in model.graph.initializer:
        array = to_array(weights)
        if array.ndim == 4:
            name = weights.name
            weights.CopyFrom(from_array(array.astype(np.float16), name + HALF))
            model.graph.node.insert(0, onnx.helper.make_node("Cast", [name + HALF], [name], to=onnx.TensorProto.FLOAT))
    for node in model.graph.node:
        node.name = ""
    onnx.save(model, path)


@torch.no_grad()
def take_up(path: Path, network: nn.Module, inputs: list[Tensor]) -> None:
    """Makes the network give what the file gives. Its batch norms are set to suit these inputs."""
    hooks = _loading_hooks(network, path)
    network.eval()(*inputs)
    network.train()
    for hook in hooks:
        hook.remove()


def _loading_hooks(network: nn.Module, path: Path) -> list[torch.utils.hooks.RemovableHandle]:
    """The file lists its layers in the order in which they run."""
    graph = onnx.load(path).graph
    stored = {each.name.removesuffix(HALF): torch.tensor(to_array(each)).float() for each in graph.initializer}
    folded = iter([stored[name] for name in node.input[1:]] for node in graph.node if node.op_type == "Conv")
    biases: list[Tensor] = []
    lengths: list[Tensor] = []
    normed = {layer[0] for layer in network.modules() if _has_norm(layer)}

    def load(convolution: nn.Conv2d, _: object) -> None:
        weight, *bias = next(folded)
        if convolution in normed:
            biases.extend(bias)
            lengths.append(weight.flatten(1).norm(dim=1).clamp(min=1e-12) / FILTER_LENGTH)
            weight = weight / lengths[-1].view(-1, 1, 1, 1)
        elif convolution.bias is not None:
            convolution.bias.copy_(bias[0])
        convolution.weight.copy_(weight)

    def unfold(norm: nn.BatchNorm2d, inputs: tuple[Tensor]) -> None:
        variance, mean = torch.var_mean(inputs[0], (0, 2, 3))
        length = lengths.pop()
        norm.running_mean = mean
        norm.running_var = variance
        norm.weight.copy_(length * (variance + norm.eps).sqrt())
        norm.bias.copy_(biases.pop() + length * mean)

    hooks = [each.register_forward_pre_hook(load) for each in network.modules() if isinstance(each, nn.Conv2d)]
    return hooks + [
        each.register_forward_pre_hook(unfold) for each in network.modules() if type(each) is nn.BatchNorm2d
    ]


def _has_norm(layer: nn.Module) -> bool:
    return isinstance(layer, nn.Sequential) and any(isinstance(part, nn.BatchNorm2d) for part in layer)
