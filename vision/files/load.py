"""Opens whatever the user has, as phones and scanners save it.

It leaves importing NumPy and OpenCV for later, so that a picture can be decoding while they load.
"""

import io
import os
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, BinaryIO, TypeAlias

from PIL import Image

from vision import limits
from vision.errors import AkariError, TooLargeError, UnreadableError, is_out_of_memory
from vision.files import sniff
from vision.files.page import Document, Page

if TYPE_CHECKING:
    from vision.arrays import Pixels

Source: TypeAlias = "str | os.PathLike[str] | bytes | Image.Image | Pixels"

READ_AT_ONCE = 16_000_000  # bytes; after each read a decoder must wait its turn with other threads

# Pillow warns about details that no user can mend.
warnings.filterwarnings("ignore", module=r"PIL\.")


@contextmanager
def open_document(source: Source) -> Iterator[Document]:
    if not isinstance(source, str | os.PathLike | bytes):
        from vision.files.pixels import from_array, from_pillow

        with _decoding("picture"):
            page = from_pillow(source, None) if isinstance(source, Image.Image) else Page(from_array(source))
        yield Document("PNG", 1, lambda _: page)
        return
    with _open(source) as file:
        limits.check_file(file.seek(0, os.SEEK_END))
        file.seek(0)
        head = file.read(sniff.HEAD)
        file.seek(0)
        kind = sniff.format_of(head)
        if kind is None:
            sniff.as_text(head)
            raise UnreadableError("it is no picture or PDF; save it as JPEG or PNG and try again")
        if kind == "PDF":
            from vision.files.pdf import open_pdf

            with open_pdf(file) as document:
                yield document
        else:
            yield _picture(file, kind)


def _open(source: str | os.PathLike[str] | bytes) -> BinaryIO:
    try:
        return io.BytesIO(source) if isinstance(source, bytes) else open(source, "rb")
    except OSError as error:
        raise UnreadableError.because(error) from error


@contextmanager
def _decoding(kind: str) -> Iterator[None]:
    """Decoders raise errors of every class on a damaged file."""
    try:
        yield
    except AkariError:
        raise
    except Exception as error:
        if is_out_of_memory(error):
            raise TooLargeError.out_of_memory() from error
        raise UnreadableError.damaged(kind) from error


def _picture(file: BinaryIO, kind: str) -> Document:
    with _decoding(f"{kind} file"):
        image = _header(file, kind)
        frames = _page_frames(image) if kind == "TIFF" else [image.tell()]

    def page(number: int) -> Page:
        from vision.files.pixels import from_pillow

        _decode(image, frames[number - 1])
        with _decoding(f"{kind} file"):
            converted = from_pillow(image, number if len(frames) > 1 else None)
        if len(frames) == 1:
            image.close()  # Pillow's own copy of the pixels is no longer needed
        return converted

    return Document(kind, len(frames), page, head_start=lambda: _decode(image, frames[0]))


def _header(file: BinaryIO, kind: str) -> Image.Image:
    # Pillow's own guard refuses a 200 MP phone photo. Ours is in `limits`.
    Image.MAX_IMAGE_PIXELS = Image.MAX_IMAGE_PIXELS and max(Image.MAX_IMAGE_PIXELS, limits.MAX_PIXELS)
    if kind == "HEIF":
        from pillow_heif import register_heif_opener

        register_heif_opener()
    if kind == "JPEG":
        from PIL.JpegImagePlugin import JpegImageFile  # which spares loading Pillow's other formats

        return JpegImageFile(file)
    try:
        return Image.open(file, formats=[kind])
    except Image.DecompressionBombError as error:
        raise TooLargeError(
            f"the picture is over {limits.MAX_PIXELS // 10**6} megapixels; save a smaller copy"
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


def _decode(image: Image.Image, frame: int) -> None:
    with _decoding(f"{image.format} file"):
        image.seek(frame)
        limits.check_picture(*image.size)
        image.decodermaxblock = READ_AT_ONCE  # type: ignore[attr-defined]
        image.load()
