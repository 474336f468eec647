"""Encodes answers. Of the input's metadata only the colour profile is carried over, so never its GPS data."""

import io
from collections.abc import Iterable
from typing import IO, Any

import cv2
import numpy as np
from PIL import Image

from solver.language import _
from vision.arrays import Pixels
from vision.errors import UnwritableError
from vision.files.page import Page

JPEG_QUALITY = 92
SETTINGS: dict[str, dict[str, Any]] = {
    "PNG": {"compress_level": 3},
    "WEBP": {"quality": 95},
    "TIFF": {"compression": "tiff_lzw"},
}
PROFILE_CHUNK = 65_000  # bytes in one JPEG segment


def write_picture(file: IO[bytes], kind: str, page: Page) -> None:
    if kind == "JPEG":
        return _write_jpeg(file, page)
    try:
        # Through memory, because libtiff reports a full disk in its own words.
        as_pillow(page.pixels).save(
            encoded := io.BytesIO(), kind, icc_profile=page.colour_profile, **SETTINGS.get(kind, {})
        )
    except ValueError as error:
        sentence = _("the picture is too large for {format}; write a JPEG or PNG instead")
        raise UnwritableError(sentence.format(format=kind)) from error
    file.write(encoded.getbuffer())


def as_pillow(pixels: Pixels) -> Image.Image:
    return Image.frombytes("RGB", pixels.shape[1::-1], np.ascontiguousarray(pixels).data, "raw", "BGR")


def _write_jpeg(file: IO[bytes], page: Page) -> None:
    encoded = cv2.imencode(".jpg", page.pixels, [cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY])[1].data
    header = 4 + int.from_bytes(encoded[4:6])
    file.write(encoded[:header])
    profile = page.colour_profile or b""
    chunks = [profile[start : start + PROFILE_CHUNK] for start in range(0, len(profile), PROFILE_CHUNK)]
    for number, chunk in enumerate(chunks, 1):
        file.write(
            b"\xff\xe2" + (len(chunk) + 16).to_bytes(2) + b"ICC_PROFILE\0" + bytes([number, len(chunks)]) + chunk
        )
    file.write(encoded[header:])


def write_tiff(file: IO[bytes], pages: Iterable[Page]) -> None:
    from PIL.TiffImagePlugin import AppendingTiffWriter

    tiff = AppendingTiffWriter(file)
    for page in pages:
        write_picture(tiff, "TIFF", page)
        tiff.newFrame()
