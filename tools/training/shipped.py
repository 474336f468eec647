"""Takes up a shipped network for further training. Its file has each batch norm folded into the filters before it."""

from pathlib import Path

import onnx
import torch
from onnx.numpy_helper import to_array
from torch import Tensor, nn

FILTER_LENGTH = 2.5  # about what filters grow to in training. The longer they are, the less a step turns them


@torch.no_grad()
def take_up(network: nn.Module, path: Path, examples: Tensor) -> None:
    """Makes the network give what the file gives. Its batch norms are set to suit these examples."""
    graph = onnx.load(path).graph
    stored = {each.name: torch.tensor(to_array(each)) for each in graph.initializer}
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

    # The file lists its layers in the order in which they run.
    hooks = [each.register_forward_pre_hook(load) for each in network.modules() if isinstance(each, nn.Conv2d)]
    hooks += [each.register_forward_pre_hook(unfold) for each in network.modules() if isinstance(each, nn.BatchNorm2d)]
    network.eval()(examples)
    network.train()
    for hook in hooks:
        hook.remove()


def _has_norm(layer: nn.Module) -> bool:
    return isinstance(layer, nn.Sequential) and any(isinstance(part, nn.BatchNorm2d) for part in layer)
