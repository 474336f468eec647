"""Decodes picture files with Pillow, as phones and scanners save them."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from contextvars import copy_context
from typing import BinaryIO

from PIL import ExifTags, Image

from solver.language import _
from vision.errors import TooLargeError, UnreadableError, decoding
from vision.files import limits
from vision.files.page import Document, Page

READ_AT_ONCE = 16_000_000  # bytes; after each read a decoder must wait its turn with other threads
HEAD = 200_000  # bytes, within which a file names its colours


@contextmanager
def open_picture(file: BinaryIO, file_format: str) -> Iterator[Document]:
    # Pillow's own guard refuses a 200 MP phone photo. Ours is in `limits`.
    Image.MAX_IMAGE_PIXELS = Image.MAX_IMAGE_PIXELS and max(Image.MAX_IMAGE_PIXELS, limits.MAX_PIXELS)
    if file_format == "TIFF":
        yield _tiff(file)
        return
    head = file.read(HEAD)
    file.seek(0)
    # Decoding a photo takes about as long as importing OpenCV, which the caller can do meanwhile.
    # The context tells the thread which language an error is to be in.
    with ThreadPoolExecutor(1) as background:
        decoded = background.submit(copy_context().run, _picture, file, file_format)

        def page(_number: int) -> Page:
            with closing(decoded.result()) as image:  # which frees Pillow's own copy of the pixels
                return _as_page(image, file_format, None, head)

        yield Document(file_format, 1, page)


def _picture(file: BinaryIO, file_format: str) -> Image.Image:
    try:
        with decoding(_file(file_format)):
            return _loaded(_header(file, file_format))
    except UnreadableError:
        from vision.files.salvage import SALVAGERS

        if file_format not in SALVAGERS:
            raise
    with decoding(_file(file_format)):
        file.seek(0)
        return SALVAGERS[file_format](file.read())


def _tiff(file: BinaryIO) -> Document:
    from vision.files.raw import raw_preview

    preview = raw_preview(file)
    if preview:
        return Document("TIFF", 1, lambda _number: _as_page(preview, "TIFF", None))
    with decoding(_file("TIFF")):
        tiff = _header(file, "TIFF")
        frames = _page_frames(tiff)

    def page(number: int) -> Page:
        with decoding(_file("TIFF")):
            tiff.seek(frames[number - 1])
            tiff.getexif().pop(ExifTags.IFD.Interop, None)  # Pillow 12 fails on a bad one
            converted = _as_page(_loaded(tiff), "TIFF", number if len(frames) > 1 else None)
        if len(frames) == 1:
            tiff.close()
        return converted

    return Document("TIFF", len(frames), page)


def _as_page(image: Image.Image, file_format: str, number: int | None, head: bytes = b"") -> Page:
    from vision.files.from_pillow import from_pillow

    with decoding(_file(file_format)):
        return from_pillow(image, number, head)


def _file(file_format: str) -> str:
    return _("{kind} file").format(kind=file_format)


def _header(file: BinaryIO, file_format: str) -> Image.Image:
    if file_format == "HEIF":
        from pillow_heif import register_heif_opener

        register_heif_opener()
    if file_format == "JPEG":
        from PIL.JpegImagePlugin import JpegImageFile  # which spares loading Pillow's other formats

        return JpegImageFile(file)
    try:
        return Image.open(file, formats=[file_format])
    except Image.DecompressionBombError as error:
        raise TooLargeError(
            _("the picture is over {most} megapixels; save a smaller copy").format(most=limits.MAX_PIXELS // 10**6)
        ) from error


def _page_frames(tiff: Image.Image) -> list[int]:
    """A TIFF's frames, without the thumbnails that scanners add."""
    frames: list[int] = []
    for frame in range(limits.MAX_PAGES + 1):
        try:
            tiff.seek(frame)
        except EOFError:
            return frames or [0]
        limits.check_picture(*tiff.size)
        if not tiff.getexif().get(0xFE, 0) & 1:
            frames.append(frame)
    raise limits.too_many_pages(limits.MAX_PAGES)


def _loaded(image: Image.Image) -> Image.Image:
    limits.check_picture(*image.size)
    image.decodermaxblock = READ_AT_ONCE  # type: ignore[attr-defined]
    image.load()
    return image
