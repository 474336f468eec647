"""Finds, reads and solves the Akari boards in a picture. The imaging libraries load only when one is read."""

from dataclasses import replace
from typing import TYPE_CHECKING

from solver.search import DEFAULT_TIMEOUT
from vision.errors import AkariError
from vision.found import Found
from vision.options import Options

if TYPE_CHECKING:
    from vision.files.load import Source

__all__ = ["AkariError", "Found", "solve_image"]


def solve_image(source: "Source", *, ocr: str = "auto", timeout: float = DEFAULT_TIMEOUT) -> list[Found]:
    """Every board in a picture or PDF, in reading order; none if it holds none.

    The source is a path, a file's bytes, a Pillow image, or an array in OpenCV's blue-green-red order.
    Raises AkariError when it cannot be read.
    """
    from vision.files.load import open_document
    from vision.pipeline import read_page

    options = Options(ocr=ocr, timeout=timeout)
    with open_document(source) as document:
        boards = [found for page in document.pages for found in read_page(page, options).boards]
    return [replace(found, number=number) for number, found in enumerate(boards, 1)]
