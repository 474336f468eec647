"""A second try at a file that Pillow refuses: its pixels, without the metadata or the ending that may be at fault.

Pillow's own switch for this, LOAD_TRUNCATED_IMAGES, is global, and would also pass a file that lacks half its picture.
OpenCV's decoders refuse a missing ending too, and drop the colour profile.
"""

import io
import re
import zlib
from collections.abc import Callable
from contextlib import suppress

from PIL import Image

from vision.files import limits

JFIF = 0xE0
EXIF = 0xE1
ADOBE = 0xEE
START_OF_SCAN = 0xDA
BETWEEN_SCANS = (0xC4, 0xDB, 0xDD, 0xFE)  # tables, a restart interval, a comment
SCAN_HEADER_LENGTHS = (8, 10, 12, 14)  # for one to four colours
MARKER = re.compile(rb"\xff([^\0\xd0-\xd7\xff])")  # but not an escaped byte, a restart or filling
END_OF_JPEG = b"\xff\xd9"
PNG_PIXELS = (b"IHDR", b"PLTE", b"tRNS", b"IDAT")
PNG_METADATA = (b"eXIf", b"pHYs", b"iCCP")  # all that we use
END_OF_PNG = b"\0\0\0\0IEND\xaeB`\x82"


def _jpeg(data: bytes) -> Image.Image:
    bare, exif = _bare_jpeg(data)
    # A decoder that runs out of picture goes on into whatever follows. So the picture is whole if that has no effect.
    other = zlib.crc32(_decoded(bare + b"\x55" * 64 + END_OF_JPEG, "JPEG").tobytes())
    image = _decoded(bare + b"\xaa" * 64 + END_OF_JPEG, "JPEG")
    if zlib.crc32(image.tobytes()) != other:
        raise EOFError("part of the picture is missing")
    with suppress(Exception):
        image.info = Image.open(io.BytesIO(data), formats=["JPEG"]).info
    if exif:
        image.info["exif"] = exif
    return image


def _bare_jpeg(data: bytes) -> tuple[bytes, bytes]:
    """The file without its application segments, and its EXIF. Each segment is FF, a marker, a length and a body."""
    kept = [data[:2]]
    exif = b""
    at = 2
    while data[at] == 0xFF and data[at + 1] not in (START_OF_SCAN, 0xFF):
        marker = data[at + 1]
        end = at + 2 + int.from_bytes(data[at + 2 : at + 4])
        body = data[at + 4 : end]
        names_the_colours = marker in (JFIF, ADOBE) and len(body) >= 12
        if names_the_colours or not 0xE0 <= marker <= 0xEF:
            kept.append(data[at:end])
        elif marker == EXIF and body.startswith((b"Exif\0\0II", b"Exif\0\0MM")):
            exif = exif or body
        at = end
    return b"".join([*kept, data[at : _end_of_scans(data, at)]]).rstrip(b"\xff"), exif


def _end_of_scans(data: bytes, at: int) -> int:
    """Where the coded pixels end: at the first marker that leads to no further scan. What follows may be anything."""
    end = len(data)
    found = MARKER.search(data, at)
    while found:
        marker = found[1][0]
        length = int.from_bytes(data[found.end() : found.end() + 2])
        if marker not in BETWEEN_SCANS and not (marker == START_OF_SCAN and length in SCAN_HEADER_LENGTHS):
            return min(end, found.start())
        end = len(data) if marker == START_OF_SCAN else min(end, found.start())
        found = MARKER.search(data, found.end() + length)
    return end


def _png(data: bytes) -> Image.Image:
    """Each chunk is a length, a name, a body and a checksum."""
    pixels = [data[:8]]
    metadata = dict[bytes, bytes]()
    at = 8
    while at < len(data):
        name = data[at + 4 : at + 8]
        if name == b"IEND":
            break
        end = at + 12 + int.from_bytes(data[at : at + 4])
        if name in PNG_PIXELS:
            pixels.append(data[at:end])
        elif name in PNG_METADATA:
            metadata[name] = data[at:end]
        at = end
    image = _decoded(b"".join([*pixels, END_OF_PNG]), "PNG")
    for chunk in metadata.values():
        with suppress(Exception):  # each by itself, after the signature and the header
            image.info |= Image.open(io.BytesIO(b"".join([*pixels[:2], chunk, END_OF_PNG])), formats=["PNG"]).info
    return image


def _webp(data: bytes) -> Image.Image:
    """Its metadata comes last, so keep the chunks that are whole. Each is a name, a length and a body of even size."""
    at = 12
    while True:
        length = int.from_bytes(data[at + 4 : at + 8], "little")
        end = at + 8 + length + length % 2
        if end > len(data):
            break
        at = end
    return _decoded(b"RIFF" + (at - 8).to_bytes(4, "little") + data[8:at], "WEBP")


def _decoded(data: bytes, kind: str) -> Image.Image:
    image = Image.open(io.BytesIO(data), formats=[kind])
    limits.check_picture(*image.size)
    image.load()
    return image


SALVAGERS: dict[str, Callable[[bytes], Image.Image]] = {"JPEG": _jpeg, "PNG": _png, "WEBP": _webp}
