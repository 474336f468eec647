"""Trains one network, and saves it as ONNX. A run that was stopped goes on from its last checkpoint."""

import logging
from pathlib import Path
from random import Random
from typing import Any

import cv2
import numpy as np
import torch
from torch import Tensor, nn

from tools.training.lessons import LESSONS, Lesson
from tools.training.shards import Run
from vision.arrays import Numbers

CHECKPOINT_EVERY = 500  # steps
VALIDATION_BATCHES = 100

log = logging.getLogger(__name__)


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


def fit(run: Run, name: str) -> dict[str, float]:
    """Gives the network's scores."""
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    torch.manual_seed(run.seed)
    lesson, shards, checkpoint = LESSONS[name], run.examples(name), run.folder / f"{name}.pt"
    network = lesson.network().to(memory_format=torch.channels_last)
    optimisers = _optimisers(network)
    steps, done, losses = round(lesson.steps * run.share), _resumed(checkpoint, [network, *optimisers]), []
    for step in range(done + 1, steps + 1):
        inputs, truth = _batch(lesson, shards, Random(f"{run.seed} {name} {step}"))
        with torch.autocast("cpu", enabled=run.bfloat16):
            output = network(inputs)
        loss = lesson.loss(output.float(), truth)
        network.zero_grad()
        loss.backward()
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = optimiser.defaults["lr"] * min(step / 50, 1, 1.4 * (1 - step / steps))
            optimiser.step()
        losses.append(loss.item())
        if step % CHECKPOINT_EVERY == 0 or step == steps:
            log.info("%s %d/%d: loss %.4f", name, step, steps, np.mean(losses[-CHECKPOINT_EVERY:]))
            torch.save([step, network.state_dict(), *(each.state_dict() for each in optimisers)], f"{checkpoint}.part")
            Path(f"{checkpoint}.part").replace(checkpoint)
    export(network.eval(), _batch(lesson, shards, Random(0))[0][:1], run.folder / f"{name}.onnx")
    return {
        "steps": steps,
        "training_loss": _mean_loss(network, lesson, shards),
        "validation_loss": _mean_loss(network, lesson, run.examples(name, for_validation=True)),
    }


def _optimisers(network: nn.Module) -> list[torch.optim.Optimizer]:
    """The layers that give or take the classes' scores are left to Adam."""
    filters = [weight for weight in network.parameters() if weight.ndim == 4][:-1]
    filters = [weight for weight in filters if min(len(weight), weight[0].numel()) > 12]
    others = [weight for weight in network.parameters() if all(weight is not other for other in filters)]
    return [Orthogonalised(filters, {"lr": 0.012}), torch.optim.Adam(others, 0.003)]


def _resumed(checkpoint: Path, parts: list[Any]) -> int:
    """Restores the parts, and gives the number of steps done."""
    if not checkpoint.exists():
        return 0
    done, *states = torch.load(checkpoint)
    for part, state in zip(parts, states, strict=True):
        part.load_state_dict(state)
    return int(done)


def _batch(lesson: Lesson, shards: list[Numbers], rng: Random) -> tuple[Tensor, Tensor]:
    records = [shard[rng.randrange(len(shard))] for shard in rng.choices(shards, k=lesson.batch)]
    inputs, truth = map(torch.from_numpy, lesson.prepare(rng, [(each["pixels"], each["truth"]) for each in records]))
    return inputs.contiguous(memory_format=torch.channels_last), truth


@torch.no_grad()
def _mean_loss(network: nn.Module, lesson: Lesson, shards: list[Numbers]) -> float:
    batches = (_batch(lesson, shards, Random(number)) for number in range(VALIDATION_BATCHES))
    return round(float(np.mean([lesson.loss(network(inputs), truth).item() for inputs, truth in batches])), 4)


def export(network: nn.Module, example: Tensor, path: Path) -> None:
    axes = {"x": {0: "count", 2: "height", 3: "width"}}
    torch.onnx.export(network, (example,), path, input_names=["x"], dynamic_axes=axes, opset_version=13, dynamo=False)
