"""Stands in for vision/drawing/lettering.py, with the browser's own type."""

from importlib import import_module

import numpy as np

from vision.arrays import Pixels


def lettering(text: str, size: float) -> Pixels:
    """How much ink each pixel gets, (height, width), cropped to the ink. The type is bold, and `size` pixels high."""
    image = import_module("host").lettering(text, size)
    ink = np.frombuffer(image.data.to_bytes(), np.uint8).reshape(image.height, image.width, 4)[..., 3]
    rows, columns = np.nonzero(ink)
    return ink[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1].copy() if len(rows) else ink.copy()
