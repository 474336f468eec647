"""Renders a PDF's pages. PDFium is not thread-safe."""

import math
import os
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from typing import BinaryIO

import numpy as np
import pypdfium2 as pdfium

from vision.arrays import Numbers
from vision.errors import UnreadableError
from vision.files import limits
from vision.files.page import Document, Page

DOTS_AN_INCH = 216
MOST_PIXELS = 16_000_000  # a poster is rendered more coarsely
LONGEST_SIDE = 16_000  # pixels
MOST_KEPT = 4_000_000  # bytes of the file


@contextmanager
def open_pdf(file: BinaryIO) -> Iterator[Document]:
    with closing(Pages(file)) as pages:
        yield Document("PDF", pages.count, pages.rendered)


class Pages:
    """PDFium keeps all that it has read of a document, so a large one is opened afresh every few pages."""

    def __init__(self, file: BinaryIO) -> None:
        self._file, self._size, self._read = file, file.seek(0, os.SEEK_END), 0.0
        with _reading(), ExitStack() as on_failure:
            self._pdf = on_failure.enter_context(closing(pdfium.PdfDocument(file)))
            self.count = len(self._pdf)
            limits.check_pages(self.count)
            for index in range(self.count):
                limits.check_page(*self._pdf.get_page_size(index))
            on_failure.pop_all()

    def close(self) -> None:
        self._pdf.close()

    def rendered(self, number: int) -> Page:
        with self._page(number) as page, closing(page.render(scale=_scale(page))) as bitmap:
            return Page(np.array(bitmap.to_numpy()[..., :3]), number)

    def from_pixels(self, number: int) -> Numbers:
        """The 2 x 3 matrix from the rendering to the page's own coordinates, whatever its rotation and crop box."""
        with self._page(number) as page:
            width, height = (math.ceil(side * _scale(page)) for side in page.get_size())
            converter = pdfium.PdfPosConv(page, (0, 0, width, height, 0))
            origin, right, bottom = (np.array(converter.to_page(*at)) for at in ((0, 0), (width, 0), (0, height)))
        across, down = (right - origin) / width, (bottom - origin) / height
        return np.column_stack([across, down, origin + (across + down) / 2])

    @contextmanager
    def _page(self, number: int) -> Iterator[pdfium.PdfPage]:
        with _reading():
            if self._read > MOST_KEPT:
                self._pdf.close()
                self._pdf, self._read = pdfium.PdfDocument(self._file), 0
            self._read += self._size / self.count
            with closing(self._pdf[number - 1]) as page:
                yield page


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except pdfium.PdfiumError as error:
        if getattr(error, "err_code", None) in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
            raise UnreadableError("the PDF is locked; open it with its password and save an unlocked copy") from error
        raise UnreadableError.damaged("PDF") from error


def _scale(page: pdfium.PdfPage) -> float:
    """Pixels to a point."""
    width, height = page.get_size()
    return float(min(DOTS_AN_INCH / 72, math.sqrt(MOST_PIXELS / (width * height)), LONGEST_SIDE / max(width, height)))
