"""Decodes picture files with Pillow, as phones and scanners save them."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import copy_context
from typing import BinaryIO

from PIL import ExifTags, Image

from vision.errors import TooLargeError, UnreadableError, decoding
from vision.files import limits
from vision.files.page import Document, Page
from vision.files.raw import raw_preview
from vision.files.salvage import SALVAGERS
from vision.language import _

READ_AT_ONCE = 16_000_000  # bytes; after each read a decoder must wait its turn with other threads
HEAD = 200_000  # bytes, within which a file names its colours


@contextmanager
def open_picture(file: BinaryIO, file_format: str) -> Iterator[Document]:
    # Pillow's own guard refuses a 200 MP phone photo. Ours is in `limits`.
    Image.MAX_IMAGE_PIXELS = Image.MAX_IMAGE_PIXELS and max(Image.MAX_IMAGE_PIXELS, limits.MAX_PIXELS)
    preview = raw_preview(file) if file_format == "TIFF" else None
    if preview:
        yield Document(file_format, 1, lambda _number: _as_page(preview, file_format, None))
        return
    head = file.read(HEAD)
    file.seek(0)
    try:
        with decoding(_file(file_format)):
            image = _header(file, file_format)
            frames = _page_frames(image) if file_format == "TIFF" else [image.tell()]
    except UnreadableError:
        image = _salvaged(file, file_format)
        frames = [0]

    def page(number: int) -> Page:
        try:
            if first_frame:
                first_frame.result()
            decoded = _decode(image, frames[number - 1])
        except UnreadableError:
            decoded = _salvaged(file, file_format)
        converted = _as_page(decoded, file_format, number if len(frames) > 1 else None, head)
        if len(frames) == 1:
            image.close()  # Pillow's own copy of the pixels is no longer needed
        return converted

    # Decoding a photo takes about as long as importing OpenCV, which the caller can do meanwhile.
    # The context tells the thread which language an error is to be in. A TIFF may be open only to count its pages.
    with ThreadPoolExecutor(1) as background:
        first_frame = (
            None if file_format == "TIFF" else background.submit(copy_context().run, _decode, image, frames[0])
        )
        yield Document(file_format, len(frames), page)


def _as_page(image: Image.Image, file_format: str, number: int | None, head: bytes = b"") -> Page:
    from vision.files.from_pillow import from_pillow

    with decoding(_file(file_format)):
        return from_pillow(image, number, head)


def _file(file_format: str) -> str:
    return _("{kind} file").format(kind=file_format)


def _salvaged(file: BinaryIO, file_format: str) -> Image.Image:
    if file_format not in SALVAGERS:
        raise UnreadableError.damaged(_file(file_format))
    with decoding(_file(file_format)):
        file.seek(0)
        return SALVAGERS[file_format](file.read())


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


def _decode(image: Image.Image, frame: int) -> Image.Image:
    with decoding(_file(str(image.format))):
        image.seek(frame)
        limits.check_picture(*image.size)
        image.decodermaxblock = READ_AT_ONCE  # type: ignore[attr-defined]
        if image.format == "TIFF":
            _forget_other_directories(image)
        image.load()
    return image


def _forget_other_directories(tiff: Image.Image) -> None:
    """Pillow follows the pointers to EXIF and GPS data as it loads, and fails on a bad one."""
    for pointer in (ExifTags.IFD.Exif, ExifTags.IFD.GPSInfo, ExifTags.IFD.Interop):
        tiff.getexif().pop(pointer, None)
