"""Puts strokes into a PDF, over pages that stay as they were.

PDFium would hold the whole document in memory to do this. pikepdf copies it from file to file.
"""

import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from functools import cache, partial
from typing import BinaryIO

import cv2
import numpy as np
import pikepdf
from pikepdf import Dictionary, Name, Pdf, Rectangle, Stream

from vision.arrays import Numbers
from vision.drawing import sprites
from vision.drawing.strokes import Stroke, Wash
from vision.errors import UnwritableError
from vision.files.pdf import Pages
from vision.files.pdf_overlay import lay_over

REFUSAL = "the PDF is too damaged to draw on; print it to a new PDF, or pick a --board and give -o answer.png"
SQUARE = np.array([(0, 0, 1), (1, 0, 1), (1, 1, 1), (0, 1, 1)])  # the corners of a sprite, before its frame places it


def write_over(file: BinaryIO, source: BinaryIO, drawings: Iterable[tuple[int, list[Stroke]]]) -> None:
    """Write the source with strokes on some of its pages, which are numbered from 1."""
    try:
        with pikepdf.open(source) as document, closing(Pages(source)) as rendered:
            if len(document.pages) != rendered.count:
                raise UnwritableError(REFUSAL)
            image_of = cache(partial(_image, document))
            for number, strokes in drawings:
                from_pixels = rendered.from_pixels(number)
                if box := _box(strokes, from_pixels):
                    form = _form(document, strokes, image_of, from_pixels, box)
                    lay_over(document, document.pages[number - 1], form, box)
            document.save(file, encryption=document.is_encrypted, fix_metadata_version=False, compress_streams=False)
    except (pikepdf.PdfError, pikepdf.PasswordError) as error:
        raise UnwritableError(REFUSAL) from error


def _box(strokes: list[Stroke], from_pixels: Numbers) -> Rectangle | None:
    """What the strokes take up, in the page's coordinates. None if they draw nothing."""
    outlines = [shape for stroke in strokes if isinstance(stroke, Wash) for shape in stroke.shapes]
    outlines += [SQUARE @ frame.T for stroke in strokes if not isinstance(stroke, Wash) for frame in stroke.frames]
    if not outlines:
        return None
    points = np.concatenate(outlines) @ from_pixels[:, :2].T + from_pixels[:, 2]
    return Rectangle(*points.min(0).tolist(), *points.max(0).tolist())


def _form(
    document: Pdf, strokes: list[Stroke], image_of: Callable[[str], Stream], from_pixels: Numbers, box: Rectangle
) -> Stream:
    """The strokes as one object, in the page's coordinates."""
    opacities, images, steps = Dictionary(), Dictionary(), [f"{_numbers(from_pixels.T, 9)} cm"]
    for index, stroke in enumerate(strokes):
        name = f"/S{index}"
        if isinstance(stroke, Wash) and stroke.shapes:
            opacities[name] = Dictionary(ca=stroke.opacity)
            steps += [f"q {name} gs {_numbers(np.array(stroke.colour[::-1]) / 255)} rg", *_outlines(stroke), "f Q"]
        elif not isinstance(stroke, Wash) and len(stroke.frames):
            images[name] = image_of(stroke.sprite)
            steps += [f"q {_numbers(frame.T)} cm {name} Do Q" for frame in stroke.frames]
    resources = Dictionary(ExtGState=opacities, XObject=images)
    return _object(document, "\n".join(steps).encode(), Subtype=Name.Form, BBox=box.as_array(), Resources=resources)


def _outlines(wash: Wash) -> Iterator[str]:
    for first, *others in wash.shapes:
        yield " ".join([f"{_numbers(first)} m", *(f"{_numbers(point)} l" for point in others), "h"])


def _image(document: Pdf, sprite: str) -> Stream:
    pixels = cv2.cvtColor(sprites.sprite(sprite), cv2.COLOR_mRGBA2RGBA)[::-1]  # a PDF draws the first row at y = 1
    image = partial(_object, document, Subtype=Name.Image, Width=sprites.SIDE, Height=sprites.SIDE, BitsPerComponent=8)
    alpha = image(pixels[..., 3].tobytes(), ColorSpace=Name.DeviceGray)
    return image(pixels[..., 2::-1].tobytes(), ColorSpace=Name.DeviceRGB, SMask=alpha)


def _object(document: Pdf, data: bytes, **entries: object) -> Stream:
    return document.make_stream(zlib.compress(data), Type=Name.XObject, Filter=Name.FlateDecode, **entries)


def _numbers(values: Numbers, places: int = 5) -> str:
    return " ".join(f"{value:.{places}f}" for value in values.ravel())
