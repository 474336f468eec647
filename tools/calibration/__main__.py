"""Fits the reader's weights and thresholds to the shipped networks, and writes vision/models/parameters.json."""

import json
import pickle
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from random import Random

import click
import cv2

from tools.calibration import fitting
from tools.calibration.cases import Case, cases_in
from tools.calibration.scenes import calibration_scenes
from tools.training.manifest import ROOT, sha256
from vision.networks import parameters
from vision.networks.parameters import FITTED

BATCH = 250  # pictures
SOURCES = (
    *("vision/models/*.onnx", "vision/grids/*.py", "vision/networks/*.py", "vision/pipeline.py"),
    *("tools/generator/*.py", "tools/generator/*/*.py", "tools/calibration/scenes.py", "tools/calibration/cases.py"),
)


def cases_of(folder: Path, seed: int, number: int) -> list[Case]:
    """They are kept, so that a change to the score can be fitted without reading the pictures again."""
    path = folder / f"{seed}-{number}"
    if not path.exists():
        cv2.setNumThreads(1)
        true_rows: dict[str, list[str]] = {}
        scenes = calibration_scenes(Random(f"calibration {seed} {number}"), BATCH, true_rows)
        path.write_bytes(pickle.dumps([case for scene in scenes for case in cases_in(scene, true_rows)]))
    return list(pickle.loads(path.read_bytes()))


def _take_up(fitted: dict[str, parameters.Weights]) -> None:
    for name, weights in fitted.items():
        FITTED[name].update(weights)


@click.command(help=__doc__)
@click.option("--pictures", default=4000, show_default=True)
@click.option("--seed", default=1, show_default=True)
@click.option("--work", type=Path, default=Path("build/calibration"), show_default=True)
def main(pictures: int, seed: int, work: Path) -> None:
    folder = work / sha256(path for pattern in SOURCES for path in sorted(ROOT.glob(pattern)))[:12]
    folder.mkdir(parents=True, exist_ok=True)
    with ProcessPoolExecutor() as pool:
        cases = [case for some in pool.map(partial(cases_of, folder, seed), range(pictures // BATCH)) for case in some]
    # Each stage reads the grids with what the stages before it have fitted.
    FITTED["values"].update(fitting.fit_values(cases))
    FITTED["marks"], FITTED["thresholds"]["mark"] = fitting.fit_marks(cases)
    with ProcessPoolExecutor(initializer=_take_up, initargs=(FITTED,)) as pool:
        boards = list(pool.map(fitting.scored, cases, chunksize=50))
    FITTED["score"].update(fitting.fit_score(boards))
    FITTED["thresholds"].update(fitting.fit_thresholds(boards, FITTED["score"]))
    parameters.PATH.write_text(json.dumps(FITTED, indent=2) + "\n")
    click.echo(f"Fitted on {len(cases)} grids:\n{parameters.PATH.read_text()}")


if __name__ == "__main__":
    main()
