"""Trains one network, and saves it as ONNX. A run that was stopped goes on from its last checkpoint."""

import logging
import math
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Any

import cv2
import numpy as np
import torch
from torch import Tensor, nn

from tools.training.lessons import LESSONS, Lesson
from tools.training.shards import VALIDATION_SHARDS, Record, Run
from tools.training.shipped import take_up
from vision.networks.runtime import MODELS

CHECKPOINT_EVERY = 500  # steps
VALIDATION_BATCHES = 60
ALL_DRAWN_BY = 0.75  # of the steps
FURTHER_RATE = 0.6  # of the usual learning rate, for a network that has learnt already

log = logging.getLogger(__name__)


class Orthogonalised(torch.optim.Optimizer):
    """Momentum whose step for each filter bank is made orthogonal (the Muon method).

    It learns in far fewer steps than Adam here. PyTorch's own takes no convolutions.
    """

    @torch.no_grad()
    def step(self) -> None:
        for group in self.param_groups:
            for weight in group["params"]:
                momentum = self.state[weight].setdefault("momentum", torch.zeros_like(weight))
                momentum.lerp_(weight.grad, 0.07)
                step = weight.grad.lerp(momentum, 0.93).flatten(1)
                step = (step / (step.norm() + 1e-9)).to(group["precision"])
                for _ in range(4):  # Newton-Schulz iteration
                    square = step @ step.T
                    step = 3.4445 * step + (-4.775 * square + 2.0315 * square @ square) @ step
                weight.mul_(1 - 0.03 * group["lr"]).sub_(step.reshape(weight.shape), alpha=group["lr"])


class Pool:
    """The examples of the shards that have been taken up so far, by size."""

    def __init__(self, run: Run, name: str, shards: range) -> None:
        self._run = run
        self._name = name
        self._shards = shards
        self._taken = 0
        self._by_side = defaultdict[int, list[Record]](list)

    def grown_to(self, share: float) -> "Pool":
        while self._taken < min(math.ceil(share * len(self._shards)), len(self._shards)):
            for record in self._run.records(self._name, self._shards[self._taken]):
                self._by_side[record.side].append(record)
            self._taken += 1
        return self

    def batch(self, lesson: Lesson, rng: Random) -> tuple[Tensor, Tensor]:
        """Of one size. Later examples are drawn more often, since the earlier have had more turns."""
        side = rng.choices(list(self._by_side), [len(each) * side**2 for side, each in self._by_side.items()])[0]
        alike = self._by_side[side]
        records = [alike[int(len(alike) * rng.random() ** 0.5)] for _ in range(lesson.batch // side**2)]
        inputs, truth = map(torch.from_numpy, lesson.prepare(rng, [(each.picture(), each.truth) for each in records]))
        return inputs.contiguous(memory_format=torch.channels_last), truth


def fit(run: Run, name: str) -> dict[str, float]:
    """Gives the network's scores."""
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    torch.manual_seed(run.seed)
    lesson = LESSONS[name]
    checkpoint = run.folder / f"{name}.pt"
    pool = Pool(run, name, run.shards[VALIDATION_SHARDS:])
    network = lesson.network().to(memory_format=torch.channels_last)
    optimisers = _optimisers(network, torch.bfloat16 if run.bfloat16 else torch.float32)
    if run.further:
        many = replace(lesson, batch=8 * lesson.batch)
        take_up(network, MODELS / f"{name}.onnx", pool.grown_to(1e-9).batch(many, Random(0))[0])
    done = _resumed(checkpoint, [network, *optimisers])
    steps = round(lesson.steps * run.share)
    losses = []
    for step in range(done + 1, steps + 1):
        inputs, truth = pool.grown_to(step / steps / ALL_DRAWN_BY).batch(lesson, Random(f"{run.seed} {name} {step}"))
        with torch.autocast("cpu", enabled=run.bfloat16):
            output = network(inputs)
        loss = lesson.loss(output.float(), truth)
        network.zero_grad()
        loss.backward()
        rate = min(step / 200, 1, 1.4 * (1 - step / steps)) * (FURTHER_RATE if run.further else 1)
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = optimiser.defaults["lr"] * rate
            optimiser.step()
        losses.append(loss.item())
        if step % CHECKPOINT_EVERY == 0 or step == steps:
            log.info("%s %d/%d: loss %.4f", name, step, steps, np.mean(losses[-CHECKPOINT_EVERY:]))
            torch.save([step, network.state_dict(), *(each.state_dict() for each in optimisers)], f"{checkpoint}.part")
            Path(f"{checkpoint}.part").replace(checkpoint)
    validation = Pool(run, name, run.shards[:VALIDATION_SHARDS]).grown_to(1)
    export(network.eval(), validation.batch(lesson, Random(0))[0][:1], run.folder / f"{name}.onnx")
    return {
        "steps": steps,
        "training_loss": _mean_loss(network, lesson, pool.grown_to(1)),
        "validation_loss": _mean_loss(network, lesson, validation),
    }


def _optimisers(network: nn.Module, precision: torch.dtype) -> list[torch.optim.Optimizer]:
    """The layers that give or take the classes' scores are left to Adam."""
    filters = [weight for weight in network.parameters() if weight.ndim == 4][:-1]
    filters = [weight for weight in filters if min(len(weight), weight[0].numel()) > 12]
    others = [weight for weight in network.parameters() if all(weight is not other for other in filters)]
    return [Orthogonalised(filters, {"lr": 0.012, "precision": precision}), torch.optim.Adam(others, 0.003, fused=True)]


def _resumed(checkpoint: Path, parts: list[Any]) -> int:
    """Restores the parts, and gives the number of steps done."""
    if not checkpoint.exists():
        return 0
    done, *states = torch.load(checkpoint)
    for part, state in zip(parts, states, strict=True):
        part.load_state_dict(state)
    return int(done)


@torch.no_grad()
def _mean_loss(network: nn.Module, lesson: Lesson, pool: Pool) -> float:
    batches = (pool.batch(lesson, Random(number)) for number in range(VALIDATION_BATCHES))
    return round(float(np.mean([lesson.loss(network(inputs), truth).item() for inputs, truth in batches])), 4)


def export(network: nn.Module, example: Tensor, path: Path) -> None:
    axes = {"x": {0: "count", 2: "height", 3: "width"}}
    torch.onnx.export(network, (example,), path, input_names=["x"], dynamic_axes=axes, opset_version=13, dynamo=False)
