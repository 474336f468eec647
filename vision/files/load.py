"""Opens any picture as a document of pages. Each decoder is imported only for its own kind of source."""

import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, BinaryIO, TypeAlias

from solver.language import _
from vision.errors import UnreadableError, decoding
from vision.files import limits, sniff
from vision.files.page import Document, Page

if TYPE_CHECKING:
    from PIL import Image

    from vision.arrays import Pixels

Source: TypeAlias = "str | os.PathLike[str] | bytes | Image.Image | Pixels"


@contextmanager
def open_document(source: Source) -> Iterator[Document]:
    if not isinstance(source, str | os.PathLike | bytes):
        with decoding(_("picture")):
            page = _in_memory(source)
        yield Document("PNG", 1, lambda _number: page)
        return
    with _open(source) as file:
        limits.check_file(file.seek(0, os.SEEK_END))
        file.seek(0)
        head = file.read(sniff.HEAD)
        file.seek(0)
        file_format = sniff.format_of(head)
        if file_format is None:
            sniff.as_text(head)  # raises a more telling error if it is not text either
            raise UnreadableError(_("it is no picture or PDF; save it as JPEG or PNG and try again"))
        if file_format == "PDF":
            from vision.files.pdf import open_pdf

            opened = open_pdf(file)
        else:
            from vision.files.pictures import open_picture

            opened = open_picture(file, file_format)
        with opened as document:
            yield document


def _in_memory(picture: "Image.Image | Pixels") -> Page:
    import numpy as np

    from vision.files.pixels import from_array

    if isinstance(picture, np.ndarray):
        return Page(from_array(picture))
    from vision.files.from_pillow import from_pillow

    return from_pillow(picture, None)


def _open(source: str | os.PathLike[str] | bytes) -> BinaryIO:
    try:
        return io.BytesIO(source) if isinstance(source, bytes) else open(source, "rb")
    except OSError as error:
        raise UnreadableError.because(error) from error
