"""Trains one network and saves it for OpenCV."""

import io
import time
from pathlib import Path
from random import Random

import cv2
import numpy as np
import onnx
import torch
from torch import Tensor, nn

from tools.training.examples import read_shards
from tools.training.lessons import LESSONS

REPORT_EVERY = 250  # steps


class Orthogonalised(torch.optim.Optimizer):
    """Momentum whose step for each filter bank is made orthogonal (the Muon method).

    It learns in far fewer steps than Adam here. PyTorch's own takes no convolutions, and works in a number
    format that is slow on most processors.
    """

    @torch.no_grad()
    def step(self) -> None:
        for group in self.param_groups:
            for weight in group["params"]:
                momentum = self.state[weight].setdefault("momentum", torch.zeros_like(weight))
                momentum.lerp_(weight.grad, 0.07)
                step = weight.grad.lerp(momentum, 0.93).flatten(1)
                step /= step.norm() + 1e-9
                for _ in range(4):  # Newton-Schulz iteration
                    square = step @ step.T
                    step = 3.4445 * step + (-4.775 * square + 2.0315 * square @ square) @ step
                weight.mul_(1 - 0.03 * group["lr"]).sub_(step.reshape(weight.shape), alpha=group["lr"])


def fit(name: str, examples: Path, models: Path, seed: int, share: float) -> None:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    torch.manual_seed(seed)
    rng, lesson, shards = Random(seed), LESSONS[name], read_shards(examples, name)
    network = lesson.network().to(memory_format=torch.channels_last)
    filters = [weight for weight in network.parameters() if weight.ndim == 4][:-1]
    others = [weight for weight in network.parameters() if all(weight is not other for other in filters)]
    optimisers = [Orthogonalised(filters, {"lr": 0.015}), torch.optim.Adam(others, 0.004)]
    steps = round(lesson.steps * share)
    schedules = [
        torch.optim.lr_scheduler.LambdaLR(o, lambda i: min((i + 1) / 50, 1, 1.4 * (1 - i / steps))) for o in optimisers
    ]
    losses, start = [], time.monotonic()
    for step in range(1, steps + 1):
        records = [shard[rng.randrange(len(shard))] for shard in rng.choices(shards, k=lesson.batch)]
        inputs, truth = map(torch.from_numpy, lesson.prepare(rng, [(r["pixels"], r["truth"]) for r in records]))
        loss = lesson.loss(network(inputs.contiguous(memory_format=torch.channels_last)), truth)
        network.zero_grad()
        loss.backward()
        for optimiser, schedule in zip(optimisers, schedules, strict=True):
            optimiser.step()
            schedule.step()
        losses.append(loss.item())
        if step % REPORT_EVERY == 0:
            print(
                f"{name} {step}/{steps}: loss {np.mean(losses[-REPORT_EVERY:]):.4f}, {time.monotonic() - start:.0f} s",
                flush=True,
            )
    export(network.eval(), inputs[:1], models / f"{name}.onnx")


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
