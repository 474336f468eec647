"""Stands in for vision/files/pdf.py, and renders the same pixels."""

import math
import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import BinaryIO

import numpy as np

from akari_lens.phone.pdfium import pdfium
from solver.language import _
from vision.arrays import Numbers
from vision.errors import UnreadableError
from vision.files import limits
from vision.files.page import Blank, Document, Page

DOTS_AN_INCH, MOST_RENDERED_PIXELS, LONGEST_SIDE = 216, 16_000_000, 16_000
WIDE_DIGIT = ord("\N{FULLWIDTH DIGIT ONE}")
LOCKED = (4, 5)  # PDFium's errors of a password, and of a security handler
TEXT, FORM = 1, 5  # kinds of object on a page
WITH_ANNOTATIONS = 1
HIDDEN = 2  # an annotation's flag
WHITE = 0xFFFFFFFF


@contextmanager
def open_pdf(file: BinaryIO) -> Iterator[Document]:
    with closing(Pages(file)) as pages:
        yield Document("PDF", pages.count, pages.rendered)


class Pages:
    def __init__(self, file: BinaryIO) -> None:
        data = file.read()
        # PDFium does not tell a page's unit. The file's largest serves for all, as a finer rendering does no harm.
        self._unit = max([1.0, *map(float, re.findall(rb"/UserUnit\s+(\d+(?:\.\d*)?)", data))])
        self._address = pdfium.allocate(len(data))
        pdfium.memory(self._address, len(data)).assign(data)
        self.document = pdfium.FPDF_LoadMemDocument(self._address, len(data), "")
        self.count = pdfium.FPDF_GetPageCount(self.document)
        if not self.document and pdfium.FPDF_GetLastError() in LOCKED:
            raise UnreadableError(_("the PDF is locked; open it with its password and save an unlocked copy"))
        if not self.count:
            raise UnreadableError.damaged("PDF")
        limits.check_pages(self.count)
        for number in range(1, self.count + 1):
            limits.check_page(*self._size(number))
        # Without this, what was typed into form fields is not drawn.
        self._forms = pdfium.PDFiumExt_InitFormFillEnvironment(self.document, pdfium.PDFiumExt_OpenFormFillInfo())

    def close(self) -> None:
        pdfium.PDFiumExt_ExitFormFillEnvironment(self._forms)
        pdfium.FPDF_CloseDocument(self.document)
        pdfium.pdfium.wasmExports.free(self._address)

    def scale(self, number: int) -> float:
        """Pixels to one of the page's units."""
        width, height = self._size(number)
        most = min(math.sqrt(MOST_RENDERED_PIXELS / (width * height)), LONGEST_SIDE / max(width, height))
        return min(DOTS_AN_INCH / 72 * self._unit, most)

    def rendered(self, number: int) -> Page:
        width, height = (math.ceil(side * self.scale(number)) for side in self._size(number))
        page = pdfium.FPDF_LoadPage(self.document, number - 1)
        if not page:
            raise UnreadableError.damaged("PDF")
        pdfium.FORM_OnAfterLoadPage(page, self._forms)
        _hide_annotations_on_layers(page)
        view = page, 0, 0, width, height, 0
        with pdfium.bitmap(width, height) as bitmap:
            pdfium.FPDFBitmap_FillRect(bitmap, 0, 0, width, height, WHITE)
            pdfium.FPDF_RenderPageBitmap(bitmap, *view, WITH_ANNOTATIONS)
            pdfium.FPDF_FFLDraw(self._forms, bitmap, *view, WITH_ANNOTATIONS)
            rows = np.empty((height, pdfium.FPDFBitmap_GetStride(bitmap)), np.uint8)
            pdfium.pixels_of(bitmap).assign_to(rows.reshape(-1))
        objects = (pdfium.FPDFPage_GetObject(page, index) for index in range(pdfium.FPDFPage_CountObjects(page)))
        blanks = []
        for point, font in _undrawn_text(objects):
            x, y = pdfium.outputs("FPDF_PageToDevice", *view, *point.tolist(), dtype="int32", sizes=(1, 1)).tolist()
            blanks.append(Blank(x, y, font))
        pdfium.FORM_OnBeforeClosePage(page, self._forms)
        pdfium.FPDF_ClosePage(page)
        return Page(np.ascontiguousarray(rows[:, : 3 * width]).reshape(height, width, 3), number, blanks=tuple(blanks))

    def _size(self, number: int) -> tuple[float, float]:
        width, height = _floats("FPDF_GetPageSizeByIndexF", self.document, number - 1, sizes=(2,)).tolist()
        if min(width, height) <= 0:
            raise UnreadableError.damaged("PDF")
        return width, height


def _hide_annotations_on_layers(page: int) -> None:
    """PDFium draws them even if the layer is off, and does not tell. A hidden answer must not pass for a player's."""
    for index in range(pdfium.FPDFPage_GetAnnotCount(page)):
        annotation = pdfium.FPDFPage_GetAnnot(page, index)
        if pdfium.FPDFAnnot_HasKey(annotation, "OC"):
            pdfium.FPDFAnnot_SetFlags(annotation, HIDDEN)
        pdfium.FPDFPage_CloseAnnot(annotation)


def _undrawn_text(objects: Iterator[int]) -> Iterator[tuple[Numbers, str]]:
    """As in vision/files/pdf_fonts.py: where each text that lacks its font begins, and the font's name."""
    for each in objects:
        kind = pdfium.FPDFPageObj_GetType(each)
        if kind == FORM:
            matrix = _floats("FPDFPageObj_GetMatrix", each, sizes=(6,)).reshape(3, 2)
            inner = (pdfium.FPDFFormObj_GetObject(each, at) for at in range(pdfium.FPDFFormObj_CountObjects(each)))
            yield from ((point @ matrix[:2] + matrix[2], font) for point, font in _undrawn_text(inner))
        elif kind == TEXT and _lacks_its_digits(font := pdfium.FPDFTextObj_GetFont(each)):
            bounds = _floats("FPDFPageObj_GetBounds", each, sizes=(1, 1, 1, 1))
            if bounds[1] == bounds[3]:
                yield bounds[:2], _name_of(font)


def _lacks_its_digits(font: int) -> bool:
    if pdfium.FPDFFont_GetIsEmbedded(font) or pdfium.FPDFFont_GetGlyphPath(font, WIDE_DIGIT, 1):
        return False
    return bool(_floats("FPDFFont_GetGlyphWidth", font, WIDE_DIGIT, 1, sizes=(1,))[0] == 1)


def _name_of(font: int) -> str:
    size = pdfium.FPDFFont_GetBaseFontName(font, 0, 0)
    pdfium.FPDFFont_GetBaseFontName(font, address := pdfium.allocate(size), size)
    return bytes(pdfium.memory(address, size - 1).to_bytes()).decode(errors="replace")


def _floats(name: str, *arguments: object, sizes: tuple[int, ...]) -> Numbers:
    return pdfium.outputs(name, *arguments, dtype="float32", sizes=sizes)
