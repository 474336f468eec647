"""Renders a PDF's pages. PDFium is not thread-safe."""

import logging
import math
import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import islice
from typing import BinaryIO, NamedTuple

import numpy as np
import pikepdf
import pypdfium2 as pdfium

from solver.language import _
from vision.arrays import Numbers
from vision.errors import UnreadableError
from vision.files import limits
from vision.files.page import Blank, Document, Page
from vision.files.pdf_fonts import undrawn_text
from vision.files.pdf_layers import hidden_annotations

DOTS_AN_INCH = 216
MOST_RENDERED_PIXELS = 16_000_000  # a poster is rendered more coarsely
LONGEST_SIDE = 16_000  # pixels
MOST_KEPT = 4_000_000  # bytes of the file

logging.getLogger("pypdfium2").addHandler(logging.NullHandler())  # or it prints advice on how to compile it


@contextmanager
def open_pdf(file: BinaryIO) -> Iterator[Document]:
    with closing(Pages(file)) as pages:
        yield Document("PDF", pages.count, pages.rendered)


class Pages:
    """PDFium keeps all that it has read of a document, so a large one is opened afresh every few pages."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._size = file.seek(0, os.SEEK_END)
        self._read = 0.0
        self._overlooked = _overlooked(file)
        with _reading(), ExitStack() as on_failure:
            self._pdf = on_failure.enter_context(closing(_opened(file)))
            self.count = len(self._pdf)
            limits.check_pages(self.count)
            for index in range(self.count):
                limits.check_page(*self._pdf.get_page_size(index))
            on_failure.pop_all()

    def close(self) -> None:
        self._pdf.close()

    def rendered(self, number: int) -> Page:
        with self._page(number) as page, closing(page.render(scale=self._scale(page, number))) as bitmap:
            blanks = []
            for point, font in undrawn_text(page):
                x, y = bitmap.get_posconv(page).to_bitmap(*point)
                blanks.append(Blank(x, y, font))
            return Page(np.array(bitmap.to_numpy()[..., :3]), number, blanks=tuple(blanks))

    def from_pixels(self, number: int) -> Numbers:
        """The 2 x 3 matrix from the rendering to the page's own coordinates, whatever its rotation and crop box."""
        with self._page(number) as page:
            width, height = (math.ceil(side * self._scale(page, number)) for side in page.get_size())
            converter = pdfium.PdfPosConv(page, (0, 0, width, height, 0))
            origin, right, bottom = (np.array(converter.to_page(*at)) for at in ((0, 0), (width, 0), (0, height)))
        across = (right - origin) / width
        down = (bottom - origin) / height
        return np.column_stack([across, down, origin + (across + down) / 2])

    def _scale(self, page: pdfium.PdfPage, number: int) -> float:
        """Pixels to one of the page's units."""
        width, height = page.get_size()
        wanted = DOTS_AN_INCH / 72 * self._overlooked[number].unit
        return float(min(wanted, math.sqrt(MOST_RENDERED_PIXELS / (width * height)), LONGEST_SIDE / max(width, height)))

    @contextmanager
    def _page(self, number: int) -> Iterator[pdfium.PdfPage]:
        with _reading():
            if self._read > MOST_KEPT:
                self._pdf.close()
                self._pdf = _opened(self._file)
                self._read = 0
            self._read += self._size / self.count
            with closing(self._pdf[number - 1]) as page:
                for index in self._overlooked[number].hidden:
                    annotation = pdfium.raw.FPDFPage_GetAnnot(page, index)
                    pdfium.raw.FPDFAnnot_SetFlags(annotation, pdfium.raw.FPDF_ANNOT_FLAG_HIDDEN)
                    pdfium.raw.FPDFPage_CloseAnnot(annotation)
                yield page


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except pdfium.PdfiumError as error:
        if getattr(error, "err_code", None) in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
            raise UnreadableError(
                _("the PDF is locked; open it with its password and save an unlocked copy")
            ) from error
        raise UnreadableError.damaged("PDF") from error


def _opened(file: BinaryIO) -> pdfium.PdfDocument:
    # Some failures set no error code, and PDFium never clears the last one. Failing on no bytes sets it to "damaged".
    pdfium.raw.FPDF_LoadMemDocument(b"", 0, None)
    pdf = pdfium.PdfDocument(file)
    with suppress(pdfium.PdfiumError):
        pdf.init_forms()  # or what was typed into form fields is not drawn
    return pdf


class Overlooked(NamedTuple):
    """What PDFium neither applies nor tells of a page."""

    unit: float = 1  # points
    hidden: Sequence[int] = ()  # annotations on layers that are switched off


def _overlooked(file: BinaryIO) -> defaultdict[int, Overlooked]:
    """By page number. What cannot be read is passed over, since it is PDFium that judges the damage."""
    pages = defaultdict[int, Overlooked](Overlooked)
    with suppress(Exception), pikepdf.open(file, inherit_page_attributes=False) as pdf:
        for number, page in enumerate(islice(pdf.pages, limits.MAX_PAGES), 1):
            pages[number] = Overlooked(max(float(page.obj.get("/UserUnit", 1)), 1))
            with suppress(Exception):  # most have no layers
                pages[number] = pages[number]._replace(hidden=hidden_annotations(page, pdf.Root.OCProperties.D))
    return pages
