"""Renders a PDF's pages. PDFium is not thread-safe."""

import math
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from typing import BinaryIO

import numpy as np
import pypdfium2 as pdfium

from vision import limits
from vision.errors import UnreadableError
from vision.files.page import Document, Page

DOTS_AN_INCH = 216
MOST_PIXELS = 16_000_000  # a poster is rendered more coarsely
LONGEST_SIDE = 16_000  # pixels


@contextmanager
def open_pdf(file: BinaryIO) -> Iterator[Document]:
    with closing(load(file)) as pdf:
        yield Document("PDF", len(pdf), lambda number: _rendered(pdf, number - 1))


def load(file: BinaryIO) -> pdfium.PdfDocument:
    with _reading(), ExitStack() as on_failure:
        pdf = on_failure.enter_context(closing(pdfium.PdfDocument(file)))
        limits.check_pages(len(pdf))
        for index in range(len(pdf)):
            limits.check_page(*pdf.get_page_size(index))
        on_failure.pop_all()
    return pdf


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except pdfium.PdfiumError as error:
        if getattr(error, "err_code", None) in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
            raise UnreadableError("the PDF is locked; open it with its password and save an unlocked copy") from error
        raise UnreadableError.damaged("PDF") from error


def rendering_scale(page: pdfium.PdfPage) -> float:
    """Pixels to a point."""
    width, height = page.get_size()
    return float(min(DOTS_AN_INCH / 72, math.sqrt(MOST_PIXELS / (width * height)), LONGEST_SIDE / max(width, height)))


def _rendered(pdf: pdfium.PdfDocument, index: int) -> Page:
    with _reading(), closing(pdf[index]) as page, closing(page.render(scale=rendering_scale(page))) as bitmap:
        return Page(np.array(bitmap.to_numpy()[..., :3]), index + 1)
