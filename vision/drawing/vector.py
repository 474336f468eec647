"""Puts strokes into a PDF, over pages that stay as they were."""

import ctypes
import math
from collections.abc import Iterable
from contextlib import ExitStack, closing
from typing import BinaryIO

import cv2
import numpy as np
import pypdfium2 as pdfium

from vision.arrays import Numbers
from vision.drawing import sprites
from vision.drawing.strokes import Stamps, Stroke, Wash
from vision.files import pdf


def write_over(file: BinaryIO, source: BinaryIO, drawings: Iterable[tuple[int, list[Stroke]]]) -> None:
    """Write the source with strokes on some of its pages, which are numbered from 1."""
    with ExitStack() as stack:
        document, forms = stack.enter_context(closing(pdf.load(source))), dict[str, pdfium.PdfXObject]()
        for number, strokes in drawings:
            with closing(document[number - 1]) as page:
                to_page = _pixels_to_page(page)
                for stroke in strokes:
                    if isinstance(stroke, Wash):
                        _wash(page, stroke, to_page)
                    elif len(stroke.frames):
                        if stroke.sprite not in forms:
                            forms[stroke.sprite] = _form(document, stroke.sprite, stack)
                        _stamp(page, stroke, forms[stroke.sprite], to_page)
                page.gen_content()
        document.save(watched := _Watched(file))
        if watched.error:
            raise watched.error


class _Watched:
    """Keeps the error of a failed write, of which PDFium takes no notice."""

    def __init__(self, file: BinaryIO) -> None:
        self.file, self.seek, self.tell, self.read = file, file.seek, file.tell, file.read
        self.error: OSError | None = None

    def write(self, data: bytes) -> None:
        try:
            self.file.write(data)
        except OSError as error:
            self.error = error


def _pixels_to_page(page: pdfium.PdfPage) -> Numbers:
    """From the rendering's pixels to the page's own coordinates, whatever its rotation and crop box."""
    width, height = (math.ceil(side * pdf.rendering_scale(page)) for side in page.get_size())

    def on_page(x: int, y: int) -> Numbers:
        across, up = ctypes.c_double(), ctypes.c_double()
        pdfium.raw.FPDF_DeviceToPage(page, 0, 0, width, height, 0, x, y, across, up)
        return np.array([across.value, up.value])

    origin = on_page(0, 0)
    across, down = (on_page(width, 0) - origin) / width, (on_page(0, height) - origin) / height
    return np.column_stack([across, down, origin + (across + down) / 2])


def _wash(page: pdfium.PdfPage, wash: Wash, to_page: Numbers) -> None:
    outlines = [(shape @ to_page[:, :2].T + to_page[:, 2]).tolist() for shape in wash.shapes]
    if not outlines:
        return
    path = pdfium.raw.FPDFPageObj_CreateNewPath(*outlines[0][0])
    for first, *others in outlines:
        pdfium.raw.FPDFPath_MoveTo(path, *first)
        for point in others:
            pdfium.raw.FPDFPath_LineTo(path, *point)
        pdfium.raw.FPDFPath_Close(path)
    pdfium.raw.FPDFPageObj_SetFillColor(path, *wash.colour[::-1], round(255 * wash.opacity))
    pdfium.raw.FPDFPath_SetDrawMode(path, pdfium.raw.FPDF_FILLMODE_WINDING, False)
    pdfium.raw.FPDFPage_InsertObject(page, path)


def _form(document: pdfium.PdfDocument, name: str, stack: ExitStack) -> pdfium.PdfXObject:
    """The sprite on a unit square, stored once however often it is used."""
    scrap = stack.enter_context(closing(pdfium.PdfDocument.new()))  # some versions close the form with it
    page, image = scrap.new_page(1, 1), pdfium.PdfImage.new(scrap)
    bitmap = pdfium.PdfBitmap.new_native(sprites.SIDE, sprites.SIDE, pdfium.raw.FPDFBitmap_BGRA)
    bitmap.to_numpy()[:] = cv2.cvtColor(sprites.sprite(name), cv2.COLOR_mRGBA2RGBA)
    image.set_bitmap(bitmap)
    image.set_matrix(pdfium.PdfMatrix(1, 0, 0, -1, 0, 1))
    page.insert_obj(image)
    page.gen_content()
    return stack.enter_context(closing(scrap.page_as_xobject(0, document)))


def _stamp(page: pdfium.PdfPage, stamps: Stamps, form: pdfium.PdfXObject, to_page: Numbers) -> None:
    for frame in stamps.frames:
        placed = form.as_pageobject()
        placed.transform(pdfium.PdfMatrix(*(to_page @ np.vstack([frame, (0, 0, 1)])).T.ravel()))
        page.insert_obj(placed)
