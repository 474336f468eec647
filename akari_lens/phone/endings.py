"""Whether a file holds all of its picture. Firefox and Safari decode the part that is there, with no error."""

import zlib
from collections.abc import Callable, Iterator


def is_cut(kind: str, data: bytes) -> bool:
    """A JPEG that lacks its end marker counts as cut, though it may lack nothing else."""
    try:
        return kind in _ENDS and not _ENDS[kind](data)
    except (IndexError, zlib.error):
        return True


def _jpeg_ends(data: bytes) -> bool:
    """The marker is sought after the segments, since a thumbnail among them has one of its own."""
    at = 2
    while data[at] == 0xFF and data[at + 1] not in (0xDA, 0xFF):
        at += 2 + int.from_bytes(data[at + 2 : at + 4])
    return data.find(b"\xff\xd9", at) >= 0


def _png_ends(data: bytes) -> bool:
    if b"IEND" in data[-12:]:
        return True
    inflating = zlib.decompressobj()
    for body in _png_pixels(data):
        while body and not inflating.eof:
            inflating.decompress(body, 1 << 20)
            body = inflating.unconsumed_tail
    inflating.flush()
    return inflating.eof


def _png_pixels(data: bytes) -> Iterator[bytes]:
    """Each chunk is a length, a name, a body and a checksum."""
    at = 8
    while at < len(data):
        length = int.from_bytes(data[at : at + 4])
        if data[at + 4 : at + 8] == b"IDAT":
            yield data[at + 8 : at + 8 + length]
        at += 12 + length


def _webp_ends(data: bytes) -> bool:
    """Each chunk is a name, a length and a body of even size. Only metadata follows the picture's."""
    at = 12
    while at < len(data):
        length = int.from_bytes(data[at + 4 : at + 8], "little")
        if data[at : at + 4] in (b"VP8 ", b"VP8L", b"ANMF"):
            return at + 8 + length <= len(data)
        at += 8 + length + length % 2
    return False


def _gif_ends(data: bytes) -> bool:
    """Up to the end of its first frame. Each block ends in pieces that begin with their length, the last with 0."""
    at = 13 + _palette_size(data[10])
    while True:
        is_frame = data[at] == ord(",")
        at += 11 + _palette_size(data[at + 9]) if is_frame else 2
        while data[at]:
            at += data[at] + 1
        if is_frame:
            return True
        at += 1


def _palette_size(flags: int) -> int:
    return 6 << (flags & 7) if flags & 0x80 else 0


def _bmp_ends(data: bytes) -> bool:
    return int.from_bytes(data[2:6], "little") <= len(data)


_ENDS: dict[str, Callable[[bytes], bool]] = {
    "JPEG": _jpeg_ends,
    "PNG": _png_ends,
    "WEBP": _webp_ends,
    "GIF": _gif_ends,
    "BMP": _bmp_ends,
}
