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
from pikepdf import Dictionary, Name, Pdf, Stream

from vision.arrays import Numbers
from vision.drawing import sprites
from vision.drawing.strokes import Stroke, Wash
from vision.errors import UnwritableError
from vision.files.limits import MAX_PICTURE_SIDE
from vision.files.pdf import Pages

REFUSAL = "the PDF is too damaged to draw on; print it to a new PDF, or pick a --board and give -o answer.png"


def write_over(file: BinaryIO, source: BinaryIO, drawings: Iterable[tuple[int, list[Stroke]]]) -> None:
    """Write the source with strokes on some of its pages, which are numbered from 1."""
    try:
        with pikepdf.open(source) as document, closing(Pages(source)) as rendered:
            if len(document.pages) != rendered.count:
                raise UnwritableError(REFUSAL)
            image_of = cache(partial(_image, document))
            for number, strokes in drawings:
                _lay_over(document.pages[number - 1], _form(document, strokes, image_of), rendered.from_pixels(number))
            document.save(file, encryption=document.is_encrypted, fix_metadata_version=False, compress_streams=False)
    except (pikepdf.PdfError, pikepdf.PasswordError) as error:
        raise UnwritableError(REFUSAL) from error


def _lay_over(page: pikepdf.Page, form: Stream, from_pixels: Numbers) -> None:
    # The page's own drawing is bracketed, so that no scale or clip of its own carries over, even one that it left open.
    brackets = [str(step.operator) for step in pikepdf.parse_content_stream(page, "q Q")]
    left_open = max(brackets.count("q") - brackets.count("Q"), 0)
    name = page.add_resource(form, Name.XObject)
    page.contents_add(b"q\n", prepend=True)
    page.contents_add(f"\n{'Q ' * (1 + left_open)}q {_numbers(from_pixels.T)} cm {name} Do Q\n".encode())


def _form(document: Pdf, strokes: list[Stroke], image_of: Callable[[str], Stream]) -> Stream:
    """The strokes as one object, measured in the rendering's pixels."""
    opacities, images, steps = Dictionary(), Dictionary(), list[str]()
    for index, stroke in enumerate(strokes):
        name = f"/S{index}"
        if isinstance(stroke, Wash) and stroke.shapes:
            opacities[name] = Dictionary(ca=stroke.opacity)
            steps += [f"q {name} gs {_numbers(np.array(stroke.colour[::-1]) / 255)} rg", *_outlines(stroke), "f Q"]
        elif not isinstance(stroke, Wash) and len(stroke.frames):
            images[name] = image_of(stroke.sprite)
            steps += [f"q {_numbers(frame.T)} cm {name} Do Q" for frame in stroke.frames]
    box = [-MAX_PICTURE_SIDE, -MAX_PICTURE_SIDE, MAX_PICTURE_SIDE, MAX_PICTURE_SIDE]
    resources = Dictionary(ExtGState=opacities, XObject=images)
    return _object(document, "\n".join(steps).encode(), Subtype=Name.Form, BBox=box, Resources=resources)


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


def _numbers(values: Numbers) -> str:
    return " ".join(f"{value:.5f}" for value in values.ravel())
