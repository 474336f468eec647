"""Stands in for vision/drawing/vector.py. A page with an answer becomes a picture, and the others stay as they were."""

from contextlib import closing
from typing import BinaryIO

import numpy as np

from akari_lens.phone.pdf import Pages
from akari_lens.phone.pdfium import pdfium
from vision.arrays import Pixels
from vision.drawing.overlay import Drawing, overlay
from vision.drawing.raster import overlaid


def write_over(file: BinaryIO, source: BinaryIO, by_page: dict[int, list[Drawing]]) -> None:
    """Write the source with drawings on some of its pages, which are numbered from 1."""
    with closing(Pages(source)) as pages:
        for number, drawings in by_page.items():
            picture = _as_pdf(_drawn(pages.rendered(number).pixels, drawings), pages.scale(number))
            pdfium.FPDFPage_Delete(pages.document, number - 1)
            pdfium.FPDF_ImportPagesByIndex(pages.document, pdfium.FPDF_LoadMemDocument(*picture, ""), 0, 0, number - 1)
        file.write(pdfium.memory(*_saved(pages.document)).to_bytes())


def _drawn(pixels: Pixels, drawings: list[Drawing]) -> Pixels:
    return overlaid(pixels, overlay(drawings, lambda: pixels))


def _as_pdf(pixels: Pixels, scale: float) -> tuple[int, int]:
    """A saved document of its own, since PDFium compresses a picture only as it saves."""
    height, width = pixels.shape[:2]
    document = pdfium.FPDF_CreateNewDocument()
    page = pdfium.FPDFPage_New(document, 0, width / scale, height / scale)
    image = pdfium.FPDFPageObj_NewImageObj(document)
    with pdfium.bitmap(width, height) as bitmap:
        padding = pdfium.FPDFBitmap_GetStride(bitmap) - 3 * width
        pdfium.pixels_of(bitmap).assign(np.pad(pixels.reshape(height, -1), [(0, 0), (0, padding)]).reshape(-1))
        pdfium.FPDFImageObj_SetBitmap(0, 0, image, bitmap)
    pdfium.FPDFImageObj_SetMatrix(image, width / scale, 0, 0, height / scale, 0, 0)
    pdfium.FPDFPage_InsertObject(page, image)
    pdfium.FPDFPage_GenerateContent(page)
    pdfium.FPDF_ClosePage(page)
    saved = _saved(document)
    pdfium.FPDF_CloseDocument(document)
    return saved


def _saved(document: int) -> tuple[int, int]:
    """The file's address and size."""
    writer = pdfium.PDFiumExt_OpenFileWriter()
    pdfium.PDFiumExt_SaveAsCopy(document, writer)
    size = pdfium.PDFiumExt_GetFileWriterSize(writer)
    pdfium.PDFiumExt_GetFileWriterData(writer, address := pdfium.allocate(size), size)
    pdfium.PDFiumExt_CloseFileWriter(writer)
    return address, size
