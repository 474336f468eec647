"""The record of how a set of networks was made, which is kept beside them."""

import hashlib
import json
import platform
import shutil
import subprocess
from collections.abc import Iterable
from importlib.metadata import distributions
from pathlib import Path
from typing import Any

from tools.training.config import Run
from tools.training.shards import shard_path
from vision.networks.runtime import MODELS

NAME = "manifest.json"
ROOT = Path(__file__).resolve().parents[2]
SOURCES = (
    *("tools/generator/**/*.py", "tools/generator/package.json", "tools/training/*.py"),
    *("vision/networks/features.py", "vision/grids/lattice.py", "vision/grids/rectify.py"),
)
ONLY_MEASURING = "held_out"
LIBRARIES = ("numpy", "opencv-python-headless", "pillow", "torch")


def recipe(seed: int, start_from: Path | None) -> dict[str, Any]:
    """All that shapes a run, but for its length, rate and precision."""
    sources = sorted(path for pattern in SOURCES for path in ROOT.glob(pattern) if path.parent.name != ONLY_MEASURING)
    chromium = subprocess.run(["chromium", "--version"], capture_output=True, text=True).stdout.split()[1]
    libraries = {(each.name.lower(), each.version) for each in distributions() if each.name.lower() in LIBRARIES}
    versions = {"python": platform.python_version(), "chromium": chromium} | dict(sorted(libraries))
    started_from = {path.stem: sha256([path]) for path in sorted(start_from.glob("*.onnx"))} if start_from else {}
    return {"seed": seed, "started_from": started_from, "versions": versions, "sources_sha256": sha256(sources)}


def name_of(recipe: dict[str, Any], *settings: float) -> str:
    return hashlib.sha256(json.dumps([recipe, settings]).encode()).hexdigest()[:12]


def write(run: Run, recipe: dict[str, Any], scores: dict[str, dict[str, float]]) -> None:
    command = f"python -m tools.training --seed {run.seed} --steps {run.steps} --rate {run.rate:g}"
    command += f" --start-from {run.start_from}" * bool(run.start_from) + " --float32" * (not run.bfloat16)
    networks = {name: {"sha256": sha256([run.folder / f"{name}.onnx"])} | score for name, score in scores.items()}
    commit = subprocess.run(["git", "rev-parse", "--short", "HEAD"], capture_output=True, text=True, cwd=ROOT).stdout
    record = {"command": command, "commit": commit.strip()} | recipe
    record |= {"first_shard_sha256": sha256([shard_path(run, 0)]), "networks": networks}
    if run.start_from:
        record["started_from"] = json.loads((run.start_from / NAME).read_text())
    (run.folder / NAME).write_text(json.dumps(record, indent=2) + "\n")


def install(run: Run) -> None:
    for path in [*run.folder.glob("*.onnx"), run.folder / NAME]:
        shutil.copyfile(path, MODELS / path.name)


def sha256(paths: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for path in paths:
        digest.update(path.read_bytes())
    return digest.hexdigest()
