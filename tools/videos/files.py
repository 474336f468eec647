"""A video as a file for Chromium's fake camera, with its truth beside it."""

import json
from pathlib import Path

import cv2

from tools.videos.film import RATE, Film
from tools.videos.plot import SECONDS, Plot
from vision.arrays import Pixels

BITS, BIT_SIZE = 10, 8  # the frame's number, in black and white squares from its top left corner
QUALITY = 80


def write_video(plot: Plot, path: Path, start: float = 0, stop: float = SECONDS) -> None:
    """`path` ends in .mjpeg. The truth goes into a .json of the same name."""
    film = Film(plot)
    sights = []
    with path.open("wb") as video:
        for number in range(round((stop - start) * RATE)):
            time = start + number / RATE
            pixels = _numbered(film.frame(time), number)
            video.write(cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, QUALITY])[1].tobytes())
            sights.append([vars(sight) | {"nodes": sight.nodes.round(1).tolist()} for sight in film.sights(time)])
    boards = [grid.rows for page in plot.pages for grid in page.grids]
    marks = [(each.cell, each.mark, each.written - start, each.end - start) for each in plot.visits if each.mark]
    truth = {"troubles": sorted(plot.troubles), "boards": boards, "frames": sights, "marks": marks}
    path.with_suffix(".json").write_text(json.dumps(truth))


def _numbered(pixels: Pixels, number: int) -> Pixels:
    for bit in range(BITS):
        pixels[:BIT_SIZE, bit * BIT_SIZE : (bit + 1) * BIT_SIZE] = 255 * (number >> bit & 1)
    return pixels
