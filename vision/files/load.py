"""Opens whatever the user has, as phones and scanners save it."""

import io
import os
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO

import cv2
import numpy as np
from PIL import Image, ImageOps

from vision import limits
from vision.arrays import Pixels
from vision.errors import AkariError, TooLargeError, UnreadableError, is_out_of_memory
from vision.files import sniff
from vision.files.page import Document, Page

Source = str | os.PathLike[str] | bytes | Image.Image | Pixels

BAND = 512  # rows converted at a time, so that a large picture is not copied whole
DARK_GROUND = 24
UNDECODED = 128  # the grey that libjpeg fills in where its data ran out

# Pillow warns about details that no user can mend.
warnings.filterwarnings("ignore", module=r"PIL\.")


@contextmanager
def open_document(source: Source) -> Iterator[Document]:
    if isinstance(source, np.ndarray | Image.Image):
        with _decoding("picture"):
            page = Page(_from_array(source)) if isinstance(source, np.ndarray) else _from_pillow(source, None)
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
        return _decoded(file, image, frames[number - 1], number if len(frames) > 1 else None)

    return Document(kind, len(frames), page)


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


def _decoded(file: BinaryIO, image: Image.Image, frame: int, number: int | None) -> Page:
    with _decoding(f"{image.format} file"):
        image.seek(frame)
        limits.check_picture(*image.size)
        if image.format == "JPEG" and image.mode in ("RGB", "L") and (pixels := _whole_jpeg(file)) is not None:
            return Page(pixels, None, _profile(image))
        return _from_pillow(image, number)


def _whole_jpeg(file: BinaryIO) -> Pixels | None:
    """OpenCV needs half the time and memory, but passes a cut-short file, so any that may be one is left to Pillow."""
    file.seek(0)
    data = file.read()
    ends_well = data.rfind(b"\xff\xd9") > data.rfind(b"\xff\xda")
    return cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR) if ends_well else None


def ran_out(pixels: Pixels) -> bool:
    """Whether much of the picture, and just one of its edges, is libjpeg's filler, or an app's ground of that grey."""
    edges = (pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1])
    return (
        sum(bool((edge == UNDECODED).all()) for edge in edges) == 1 and (pixels[::16, ::16] == UNDECODED).mean() > 0.2
    )


def _from_pillow(image: Image.Image, number: int | None) -> Page:
    limits.check_picture(*image.size)
    image.load()  # a TIFF applies its own orientation as it loads
    if image.getexif().get(0x112, 1) != 1:
        image = ImageOps.exif_transpose(image) or image
    if image.mode in ("I", "F") or image.mode.startswith("I;"):
        return Page(_from_array(np.asarray(image)), number)
    mode, order = ("RGBA", cv2.COLOR_RGBA2BGRA) if image.has_transparency_data else ("RGB", cv2.COLOR_RGB2BGR)
    pixels = np.empty((image.height, image.width, len(mode)), np.uint8)
    for top in range(0, image.height, BAND):
        band = image.crop((0, top, image.width, min(top + BAND, image.height)))
        pixels[top : top + BAND] = cv2.cvtColor(np.asarray(band.convert(mode)), order)
    return Page(_opaque(pixels), number, _profile(image))


def _profile(image: Image.Image) -> bytes | None:
    profile = image.info.get("icc_profile")
    return profile if isinstance(profile, bytes) and profile[16:20] == b"RGB " else None


def _from_array(array: Pixels) -> Pixels:
    array = array[..., 0] if array.ndim == 3 and array.shape[2] == 1 else array
    if not array.size or not (array.ndim == 2 or (array.ndim == 3 and array.shape[2] in (3, 4))):
        raise UnreadableError(f"an array of shape {array.shape} is no picture; give rows by columns by 1, 3 or 4")
    limits.check_picture(array.shape[1], array.shape[0])
    if array.dtype != np.uint8:
        # The range is not stated: it may be 0-1, 8, 12 or 16 bits.
        values = np.nan_to_num(array.astype(np.float32), copy=False, posinf=0)
        top = max(float(values.max()), 1e-6)
        array = cv2.convertScaleAbs(
            values, alpha=255 / next((most for most in (1, 255, 4095, 65535) if top <= most), top)
        )
    return cv2.cvtColor(array, cv2.COLOR_GRAY2BGR) if array.ndim == 2 else _opaque(np.ascontiguousarray(array))


def _opaque(pixels: Pixels) -> Pixels:
    """Laid on white paper, or on a dark ground when all the ink is light."""
    if pixels.shape[2] == 3:
        return pixels
    sample = pixels[::3, ::3]
    ink = sample[sample[..., 3] > 128][:, :3]
    ground = DARK_GROUND if len(ink) and (ink.max(1) < 128).mean() < 0.001 and sample[..., 3].mean() < 150 else 255
    flat = cv2.cvtColor(pixels, cv2.COLOR_BGRA2BGR)
    for top in range(0, len(flat), BAND):
        band, alpha = flat[top : top + BAND], pixels[top : top + BAND, :, 3] / np.float32(255)
        band[:] = cv2.blendLinear(band, np.full_like(band, ground), alpha, 1 - alpha)
    return flat
