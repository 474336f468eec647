"""Files to pixels and back, with the browser's own decoders and encoders."""

import math
from dataclasses import dataclass
from importlib import import_module
from typing import Any

import numpy as np

from akari_lens.asking.inputs import Input, from_bytes
from akari_lens.languages import _
from akari_lens.phone.endings import is_cut
from akari_lens.phone.pdfium import pdfium
from solver.board import MAX_TEXT
from vision.arrays import Pixels
from vision.errors import AkariError, TooLargeError, UnreadableError
from vision.files import limits, sniff
from vision.files.pixels import opaque

HOST = import_module("host")
MOST_DECODED = 110_000_000  # pixels; a browser decodes a picture whole, at four bytes each
MOST_READ = 16_777_216  # pixels; a larger picture is reduced. Safari draws on no larger canvas.
MOST_UNCONVERTED = 6_000_000  # pixels; Chromium needs twice the memory to decode with no colour conversion
LARGEST_PDF = 100_000_000  # bytes; it is held three times over
NOT_IN_EVERY_BROWSER = ("AVIF", "HEIF", "TIFF")


@dataclass(frozen=True)
class Opened:
    given: Input
    reduction: int = 1  # how many of the file's pixels a side each of ours stands for


async def opened(file: Any, name: str, to_show: bool = False) -> Opened:
    """`file` is as engine.js describes it. A failure is kept in the Input.

    As on a computer, reading ignores a colour profile. A picture to show, or a large one, is brought into sRGB.
    """
    try:
        limits.check_file(file.blob.size)
        kind = sniff.format_of(await _first_bytes(file.blob, sniff.HEAD))
        if kind is None and to_show:
            raise UnreadableError(_("it is no picture; save it as JPEG or PNG and try again"))
        if kind is None:
            return Opened(from_bytes(name, await _first_bytes(file.blob, 5 * MAX_TEXT)))
        if kind == "PDF":
            return Opened(await _pdf(file.blob, name))
        if file.isScrambled:
            raise UnreadableError(
                _("this browser scrambles pictures, against fingerprinting; allow canvas access here, and reload")
            )
        _check_size(file.width, file.height)
        in_srgb = to_show or file.width * file.height > MOST_UNCONVERTED
        is_whole = not is_cut(kind, await _first_bytes(file.blob, file.blob.size))
        decoded = await _decoded(file.blob, in_srgb) if is_whole else None
        if not decoded and kind == "JPEG":
            decoded = await _salvaged(file.blob, in_srgb)
        if not decoded:
            raise _not_decoded(kind)
        pixels, reduction = decoded
        return Opened(Input(name, pixels, kind), reduction)
    except AkariError as error:
        return Opened(Input(name, error))


def from_frame(frame: Any) -> Pixels:
    """From a camera's ImageData."""
    pixels = np.empty((frame.height, frame.width, 3), np.uint8)
    HOST.copyFrame(frame, pixels)
    return pixels


async def encoded(pixels: Pixels, kind: str) -> Any:
    """A Blob of a JPEG or a PNG."""
    return await HOST.encode(np.ascontiguousarray(pixels), f"image/{kind.lower()}")


async def _first_bytes(blob: Any, count: int) -> bytes:
    buffer = await blob.slice(0, count).arrayBuffer()
    try:
        return bytes(buffer.to_bytes())
    finally:
        HOST.release(buffer)


async def _pdf(blob: Any, name: str) -> Input:
    if blob.size > LARGEST_PDF:
        message = _("the PDF is over {most} MB, too large for this app; save only the pages you need")
        raise TooLargeError(message.format(most=LARGEST_PDF // 10**6))
    await pdfium.start()
    return from_bytes(name, await _first_bytes(blob, blob.size))


def _check_size(width: int, height: int) -> None:
    limits.check_picture(width, height)
    if width * height > MOST_DECODED:
        message = _("the picture is {width}x{height}, too large for this app; crop it or save a smaller copy")
        raise TooLargeError(message.format(width=width, height=height))


def _not_decoded(kind: str) -> UnreadableError:
    if kind in NOT_IN_EVERY_BROWSER:
        message = _("this browser cannot open the {kind} file; save it as JPEG or PNG, or take a screenshot of it")
        return UnreadableError(message.format(kind=kind))
    return UnreadableError.damaged(_("{kind} file").format(kind=kind))


async def _decoded(blob: Any, in_srgb: bool) -> tuple[Pixels, int] | None:
    """The pixels and their reduction."""
    bitmap = await HOST.decode(blob, in_srgb)
    if not bitmap:
        return None
    try:
        reduction = math.ceil(math.sqrt(bitmap.width * bitmap.height / MOST_READ))
        return _from_bitmap(bitmap, reduction), reduction
    finally:
        bitmap.close()


async def _salvaged(jpeg: Any, in_srgb: bool) -> tuple[Pixels, int] | None:
    """A JPEG that lacks only its end marker. As in vision/files/salvage.py, it is whole if a filler has no effect."""
    one, other = [await _decoded(HOST.withEnding(jpeg, filler), in_srgb) for filler in (0x55, 0xAA)]
    return one if one and other and np.array_equal(one[0], other[0]) else None


def _from_bitmap(bitmap: Any, reduction: int) -> Pixels:
    shape = max(1, bitmap.height // reduction), max(1, bitmap.width // reduction)
    pixels = np.empty((*shape, 3), np.uint8)
    is_opaque = HOST.copyBitmap(bitmap, reduction, pixels)
    if not is_opaque:
        pixels = np.empty((*shape, 4), np.uint8)
        HOST.copyBitmap(bitmap, reduction, pixels)
    return opaque(pixels)
