"""Encodes answers. Of the input's metadata only the colour profile is carried over, so never its GPS data."""

import io
from collections.abc import Iterable
from typing import IO, Any

import numpy as np
from PIL import Image

from solver.language import _
from vision.arrays import Pixels
from vision.errors import UnwritableError
from vision.files.jpeg import write_jpeg
from vision.files.page import Page

ENCODER_SETTINGS: dict[str, dict[str, Any]] = {
    "PNG": {"compress_level": 3},
    "WEBP": {"quality": 95},
    "TIFF": {"compression": "tiff_lzw"},
}
PDF_SIDE = 500  # points, of a page's longer side; it prints within A4 or letter


def write_picture(file: IO[bytes], file_format: str, page: Page) -> None:
    if file_format == "JPEG":
        return write_jpeg(file, page.pixels, page.colour_profile or b"")
    try:
        # Through memory, because libtiff reports a full disk in its own words.
        encoded = io.BytesIO()
        as_pillow(page.pixels).save(
            encoded, file_format, icc_profile=page.colour_profile, **ENCODER_SETTINGS.get(file_format, {})
        )
    except ValueError as error:
        sentence = _("the picture is too large for {format}; write a JPEG or PNG instead")
        raise UnwritableError(sentence.format(format=file_format)) from error
    file.write(encoded.getbuffer())


def as_pillow(pixels: Pixels) -> Image.Image:
    return Image.frombytes("RGB", pixels.shape[1::-1], np.ascontiguousarray(pixels).data, "raw", "BGR")


def write_tiff(file: IO[bytes], pages: Iterable[Page]) -> None:
    from PIL.TiffImagePlugin import AppendingTiffWriter

    tiff = AppendingTiffWriter(file)
    for page in pages:
        write_picture(tiff, "TIFF", page)
        tiff.newFrame()


def write_pdf(file: IO[bytes], pages: Iterable[Page]) -> None:
    """Pillow's writer would hold all their pixels at once."""
    from reportlab.lib.utils import ImageReader
    from reportlab.pdfgen.canvas import Canvas

    canvas = Canvas(file, invariant=True)
    for page in pages:
        encoded = io.BytesIO()
        write_jpeg(encoded, page.pixels, b"")
        height, width = (side * PDF_SIDE / max(page.pixels.shape[:2]) for side in page.pixels.shape[:2])
        canvas.setPageSize((width, height))
        canvas.drawImage(ImageReader(io.BytesIO(encoded.getvalue())), 0, 0, width, height)
        canvas.showPage()
    canvas.save()
