"""Shows cells of the user's picture in a terminal, at two pixels to a character."""

import os
import shutil
import sys

import click
import cv2
import numpy as np

from akari_lens.terminal import console
from solver.board import Cell
from vision.arrays import Pixels
from vision.drawing.cropping import cropped
from vision.grids.lattice import Lattice

SIDE = 24  # pixels, so that three fit on a screen of 80 columns
GAP = "  "
SHADES = "@%#*+=-:. "  # from dark to light
CUBE_LEVELS = np.array([0, 95, 135, 175, 215, 255])
# The 256-colour palette, after the 16 that a theme may change.
PALETTE = np.array(
    [*(CUBE_LEVELS[list(at)] for at in np.ndindex(6, 6, 6)), *([grey] * 3 for grey in range(8, 239, 10))]
)


def thumbnails(pixels: Pixels, lattice: Lattice, cells: list[Cell]) -> str:
    """The first few, side by side, flat and upright. It is for standard error."""
    count = max(1, min(3, shutil.get_terminal_size().columns // (SIDE + len(GAP))))
    places = (lattice.part(slice(r, r + 1), slice(c, c + 1)) for r, c in cells[:count])
    pictures = (cv2.resize(cropped(pixels, [at])[0], (SIDE, SIDE), interpolation=cv2.INTER_AREA) for at in places)
    has_blocks = console.is_colourful(sys.stderr) and sys.stderr.encoding.lower().startswith("utf")
    drawn = map(_in_colour if has_blocks else _in_shades, pictures)
    return "\n".join(map(GAP.join, zip(*drawn, strict=True)))


def _in_colour(picture: Pixels) -> list[str]:
    colours = picture[..., ::-1]
    if os.environ.get("COLORTERM") not in ("truecolor", "24bit"):
        colours = 16 + np.square(colours[..., None, :] - PALETTE).sum(-1).argmin(-1)
    return [
        "".join(click.style("▀", *pair) for pair in zip(upper, lower, strict=True))
        for upper, lower in zip(colours[::2].tolist(), colours[1::2].tolist(), strict=True)
    ]


def _in_shades(picture: Pixels) -> list[str]:
    levels = picture.reshape(SIDE // 2, 2, SIDE, 3).mean((1, 3)) * len(SHADES) // 256
    return ["".join(SHADES[int(level)] for level in row) for row in levels]
