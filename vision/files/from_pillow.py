"""Brings a Pillow image into the one form that the stages take."""

import cv2
import numpy as np
from PIL import Image, ImageOps

from vision.files import limits
from vision.files.page import Page
from vision.files.pixels import BAND, from_array, opaque


def from_pillow(image: Image.Image, number: int | None) -> Page:
    limits.check_picture(*image.size)
    image.load()  # a TIFF applies its own orientation as it loads
    if image.getexif().get(0x112, 1) != 1:
        image = ImageOps.exif_transpose(image) or image
    if image.mode in ("I", "F") or image.mode.startswith("I;"):
        return Page(from_array(np.asarray(image)), number)
    mode, order = ("RGBA", cv2.COLOR_RGBA2BGRA) if image.has_transparency_data else ("RGB", cv2.COLOR_RGBA2BGR)
    pixels = np.empty((image.height, image.width, len(mode)), np.uint8)
    for top in range(0, image.height, BAND):
        band = image.crop((0, top, image.width, min(top + BAND, image.height)))
        # Four bytes a pixel is how Pillow holds them, so this is a plain copy.
        data = (band if band.mode == mode else band.convert(mode)).tobytes("raw", mode.ljust(4, "X"))
        cv2.cvtColor(np.frombuffer(data, np.uint8).reshape(-1, image.width, 4), order, pixels[top : top + BAND])
    return Page(opaque(pixels), number, _profile(image))


def _profile(image: Image.Image) -> bytes | None:
    profile = image.info.get("icc_profile")
    return profile if isinstance(profile, bytes) and profile[16:20] == b"RGB " else None
