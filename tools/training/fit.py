"""Trains one network and saves it for OpenCV."""

import time
from pathlib import Path
from random import Random

import cv2
import numpy as np
import torch
from torch import Tensor

from tools.training.examples import read_shards
from tools.training.lessons import LESSONS
from tools.training.saved import export, restore

REPORT_EVERY = 250  # steps
SECOND_PACE = 0.35  # of the first round's learning rate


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


def fit(name: str, examples: Path, is_second_round: bool, models: Path, seed: int, share: float) -> None:
    """The first round starts from nothing, and the second from the saved network."""
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    torch.manual_seed(seed)
    rng, lesson, shards = Random(seed), LESSONS[name], read_shards(examples, name)
    network = lesson.network().to(memory_format=torch.channels_last)

    def batch(size: int) -> tuple[Tensor, Tensor]:
        records = [shard[rng.randrange(len(shard))] for shard in rng.choices(shards, k=size)]
        inputs, truth = map(torch.from_numpy, lesson.prepare(rng, [(r["pixels"], r["truth"]) for r in records]))
        return inputs.contiguous(memory_format=torch.channels_last), truth

    if is_second_round:
        restore(network, batch(8 * lesson.batch)[0], models / f"{name}.onnx")
    pace = SECOND_PACE if is_second_round else 1
    filters = [weight for weight in network.parameters() if weight.ndim == 4][:-1]
    others = [weight for weight in network.parameters() if all(weight is not other for other in filters)]
    optimisers = [Orthogonalised(filters, {"lr": 0.015 * pace}), torch.optim.Adam(others, 0.004 * pace)]
    steps = round(lesson.steps[is_second_round] * share)
    schedules = [
        torch.optim.lr_scheduler.LambdaLR(o, lambda i: min((i + 1) / 50, 1, 1.4 * (1 - i / steps))) for o in optimisers
    ]
    losses, start = [], time.monotonic()
    for step in range(1, steps + 1):
        inputs, truth = batch(lesson.batch)
        loss = lesson.loss(network(inputs), truth)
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
