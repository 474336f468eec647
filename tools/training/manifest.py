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

from tools.training.shards import Run
from vision.networks.runtime import MODELS

NAME = "manifest.json"
ROOT = Path(__file__).resolve().parents[2]
SOURCES = (
    *("tools/generator/**/*.py", "tools/generator/package.json", "tools/training/*.py"),
    *("vision/networks/features.py", "vision/grids/lattice.py", "vision/grids/sheet.py"),
)
ONLY_MEASURING = "held_out"
LIBRARIES = ("numpy", "opencv-python-headless", "pillow", "torch")


def recipe(command: str, seed: int) -> dict[str, Any]:
    """All that shapes a run."""
    sources = sorted(path for pattern in SOURCES for path in ROOT.glob(pattern) if path.parent.name != ONLY_MEASURING)
    chromium = subprocess.run(["chromium", "--version"], capture_output=True, text=True).stdout.split()[1]
    libraries = {(each.name.lower(), each.version) for each in distributions() if each.name.lower() in LIBRARIES}
    versions = {"python": platform.python_version(), "chromium": chromium} | dict(sorted(libraries))
    return {"command": command, "seed": seed, "versions": versions, "sources_sha256": sha256(sources)}


def name_of(recipe: dict[str, Any]) -> str:
    return hashlib.sha256(json.dumps(recipe).encode()).hexdigest()[:12]


def write(run: Run, recipe: dict[str, Any], scores: dict[str, dict[str, float]]) -> None:
    examples = {"first_shard_sha256": sha256(sorted(run.shard_folder(0).iterdir()))}
    networks = {
        name: recipe | examples | {"sha256": sha256([run.folder / f"{name}.onnx"])} | score
        for name, score in scores.items()
    }
    (run.folder / NAME).write_text(json.dumps(networks, indent=2) + "\n")


def install(run: Run) -> None:
    """A network that this run did not train keeps its file and its record."""
    for name in run.networks:
        shutil.copyfile(run.folder / f"{name}.onnx", MODELS / f"{name}.onnx")
    networks = json.loads((MODELS / NAME).read_text())
    for name, record in json.loads((run.folder / NAME).read_text()).items():
        networks[name] = record | ({"started_from": networks[name]} if run.further else {})
    (MODELS / NAME).write_text(json.dumps(networks, indent=2) + "\n")


def sha256(paths: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for path in paths:
        digest.update(path.read_bytes())
    return digest.hexdigest()
