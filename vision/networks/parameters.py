"""The weights and thresholds that `python -m tools.calibration` has fitted to the shipped networks."""

import json

from vision.networks.runtime import MODELS

Weights = dict[str, float]

PATH = MODELS / "parameters.json"
FITTED: dict[str, Weights] = json.loads(PATH.read_text())
SURE = FITTED["thresholds"]  # the probabilities from which the lamps, a fault, a cell and a mark are trusted
