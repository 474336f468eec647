"""Brings a Pillow image into the one form that the stages take."""

import cv2
import numpy as np
from PIL import Image

from vision.arrays import Pixels
from vision.files import limits, metadata
from vision.files.page import Page
from vision.files.pixels import from_array, opaque

CHUNK = 500_000  # bytes converted at a time: few calls, and no more than stays in the processor's cache


def from_pillow(image: Image.Image, number: int | None, head: bytes = b"") -> Page:
    """`head` is how its file begins."""
    limits.check_picture(*image.size)
    image.load()  # a TIFF applies its own orientation as it loads
    aspect = metadata.pixel_aspect(image)
    profile = metadata.colour_profile(image)
    hdr = metadata.hdr_coding(image, head)
    turn = metadata.turn(image)
    pixels = _as_array(image if turn is None else image.transpose(turn))
    if hdr:
        from vision.files.hdr import in_srgb

        pixels, profile = in_srgb(pixels, *hdr), None
    return Page(opaque(pixels), number, profile, aspect)


def _as_array(image: Image.Image) -> Pixels:
    """Blue, green, red and any alpha."""
    if image.mode in ("I", "F") or image.mode.startswith("I;"):
        return from_array(np.asarray(image))
    mode, order = ("RGBA", cv2.COLOR_RGBA2BGRA) if image.has_transparency_data else ("RGB", cv2.COLOR_RGBA2BGR)
    pixels = np.empty((image.height, image.width, len(mode)), np.uint8)
    rows = max(1, CHUNK // (4 * image.width))
    for top in range(0, image.height, rows):
        band = image.crop((0, top, image.width, min(top + rows, image.height)))
        # Four bytes a pixel is how Pillow holds them, so this is a plain copy.
        data = (band if band.mode == mode else band.convert(mode)).tobytes("raw", mode.ljust(4, "X"))
        cv2.cvtColor(np.frombuffer(data, np.uint8).reshape(-1, image.width, 4), order, pixels[top : top + rows])
    return pixels
