"""Finds the text that a PDF's page leaves blank for want of a font.

PDFium has a stand-in for every Latin font, but none for the full-width digits of a Chinese, Japanese or Korean one.
"""

import ctypes
from collections.abc import Iterator
from typing import Any

import pypdfium2 as pdfium
from pypdfium2 import raw

WIDE_DIGIT = ord("\N{FULLWIDTH DIGIT ONE}")
LONGEST_NAME = 128  # bytes, as the PDF standard has it


def undrawn_text(page: pdfium.PdfPage) -> Iterator[tuple[tuple[float, float], str]]:
    """Where each such text begins, in the page's own coordinates, and its font's name."""
    for text in page.get_objects([raw.FPDF_PAGEOBJ_TEXT]):
        x, y, _right, top = text.get_bounds()
        font = raw.FPDFTextObj_GetFont(text)
        if y == top and _lacks_its_digits(font):
            form = text.container
            while form:
                x, y = form.get_matrix().on_point(x, y)
                form = form.container
            name = ctypes.create_string_buffer(LONGEST_NAME)
            raw.FPDFFont_GetBaseFontName(font, name, LONGEST_NAME)
            yield (x, y), name.value.decode(errors="replace")


def _lacks_its_digits(font: Any) -> bool:
    """Whether it leaves a whole em for a full-width digit, and has nothing to draw there. A space is blank too."""
    width = ctypes.c_float()
    raw.FPDFFont_GetGlyphWidth(font, WIDE_DIGIT, 1, width)
    has_glyph = bool(raw.FPDFFont_GetGlyphPath(font, WIDE_DIGIT, 1))
    return width.value == 1 and not has_glyph and not raw.FPDFFont_GetIsEmbedded(font)
