"""Trains one network, and saves its best state as ONNX. A run that was stopped goes on from its last checkpoint."""

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from random import Random

import cv2
import numpy as np
import torch
from torch import Tensor, nn

from tools.training import augment, config, losses, networks
from tools.training.config import Run
from tools.training.examples import CROP, Example
from tools.training.onnx_files import export, take_up
from tools.training.shards import Examples
from vision.arrays import Numbers
from vision.networks.features import CELL

VALIDATION_BATCHES = 50

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Task:
    network: Callable[[], nn.Module]
    augment: Callable[[Random, list[Example]], list[Numbers]]
    loss: Callable[[Tensor, Tensor], Tensor]
    pixels: int  # in a batch
    share: float  # of the run's steps

    def batch(self, examples: Examples, rng: Random, times: int = 1) -> list[Tensor]:
        """The network's inputs, and then the truth."""
        return list(map(torch.from_numpy, self.augment(rng, examples.batch(rng, times * self.pixels))))


TASKS = {
    "board": Task(networks.Board, augment.board_batch, losses.board_loss, config.BOARD_BATCH * CELL**2, 1),
    "finder": Task(
        networks.Finder, augment.finder_batch, losses.finder_loss, config.FINDER_BATCH * CROP**2, config.FINDER_SHARE
    ),
}


class Muon(torch.optim.Optimizer):
    """Momentum whose step for each filter bank is made orthogonal. PyTorch's own takes no convolutions."""

    @torch.no_grad()
    def step(self) -> None:
        for group in self.param_groups:
            for weight in (each for each in group["params"] if each.grad is not None):
                momentum = self.state[weight].setdefault("momentum", torch.zeros_like(weight))
                momentum.lerp_(weight.grad, 0.07)
                step = weight.grad.lerp(momentum, 0.93).flatten(1)
                step = (step / (step.norm() + 1e-9)).to(group["precision"])
                for _ in range(4):  # Newton-Schulz iteration
                    square = step @ step.T
                    step = 3.4445 * step + (-4.775 * square + 2.0315 * square @ square) @ step
                weight.mul_(1 - config.WEIGHT_DECAY * group["lr"]).sub_(step.reshape(weight.shape), alpha=group["lr"])


def fit(run: Run, name: str) -> dict[str, float]:
    """Gives the validation scores of the state that is kept."""
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    torch.manual_seed(run.seed)
    task = TASKS[name]
    held_out = Examples(run, name, 0).up_to(0)
    validation = [task.batch(held_out, Random(number)) for number in range(VALIDATION_BATCHES)]
    network = task.network().to(memory_format=torch.channels_last)
    if run.start_from:
        take_up(run.start_from / f"{name}.onnx", network, task.batch(held_out, Random(0), times=6)[:-1])
    optimisers = _optimisers(network, torch.bfloat16 if run.bfloat16 else torch.float32)
    parts = [network, *optimisers]
    checkpoint = run.folder / f"{name}.pt"
    done, best, states = torch.load(checkpoint) if checkpoint.exists() else (0, dict[str, float](), [])
    for part, state in zip(parts, states, strict=False):
        part.load_state_dict(state)
    steps = round(task.share * run.steps)
    for step, (*inputs, truth) in _batches(run, name, range(done + 1, steps + 1)):
        with torch.autocast("cpu", enabled=run.bfloat16):
            output = network(*inputs)
        network.zero_grad()
        task.loss(output.float(), truth).backward()
        for optimiser in optimisers:
            share = min(step / config.WARM_UP, 1, (1 - step / steps) / config.DECAY)
            optimiser.param_groups[0]["lr"] = run.rate * share * optimiser.defaults["lr"]
            optimiser.step()
        if step % config.VALIDATE_EVERY == 0 or step == steps:
            scores = {"step": step} | _validated(network.eval(), task, validation, run.bfloat16)
            log.info("%s %s", name, scores)
            if not best or scores["loss"] < best["loss"]:
                best = scores
                export(network, inputs, run.folder / f"{name}.onnx")
            network.train()
            torch.save([step, best, [part.state_dict() for part in parts]], f"{checkpoint}.part")
            Path(f"{checkpoint}.part").replace(checkpoint)
    return dict(best)


def _batches(run: Run, name: str, steps: range) -> Iterator[tuple[int, list[Tensor]]]:
    """Each is made in a thread, while the one before it is learnt from."""
    task = TASKS[name]
    examples = Examples(run, name, 1)

    def batch(step: int) -> list[Tensor]:
        examples.up_to(1 + int(min(step / task.share, run.steps)) // config.STEPS_A_SHARD)
        return task.batch(examples, Random(f"{run.seed} {name} {step}"))

    with ThreadPoolExecutor(1) as maker:
        coming = maker.submit(batch, steps.start)
        for step in steps:
            ready, coming = coming.result(), maker.submit(batch, step + 1)
            yield step, ready


def _optimisers(network: nn.Module, precision: torch.dtype) -> list[torch.optim.Optimizer]:
    """The layers that give the classes' scores are left to Adam."""
    filters = [weight for weight in network.parameters() if weight.ndim == 4][:-1]
    filters = [weight for weight in filters if min(len(weight), weight[0].numel()) > 12]
    others = [weight for weight in network.parameters() if all(weight is not other for other in filters)]
    muon = Muon(filters, {"lr": config.MUON_RATE, "precision": precision})
    return [muon, torch.optim.Adam(others, config.ADAM_RATE, fused=True)]


@torch.no_grad()
def _validated(network: nn.Module, task: Task, batches: list[list[Tensor]], bfloat16: bool) -> dict[str, float]:
    with torch.autocast("cpu", enabled=bfloat16):
        pairs = [(network(*inputs).float(), truth) for *inputs, truth in batches]
    scores = {"loss": np.mean([task.loss(*pair).item() for pair in pairs])}
    if isinstance(network, networks.Board):
        scores["boards_right"] = torch.cat([losses.boards_right(*pair) for pair in pairs]).float().mean().item()
    return {name: round(float(score), 4) for name, score in scores.items()}
