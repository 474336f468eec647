"""A camera's raw file is a TIFF with a thumbnail first. Its previews and its sensor's data follow, or hang below."""

import io
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any, BinaryIO

from PIL import ExifTags, Image, JpegImagePlugin, TiffImagePlugin

from solver.language import _
from vision.errors import TooLargeError, UnreadableError, decoding
from vision.files import limits

Tag = ExifTags.Base
LARGEST_THUMBNAIL = 320  # pixels a side
MOST_DIRECTORIES = 16


def raw_preview(file: BinaryIO) -> Image.Image | None:
    """The largest picture in it that Pillow can decode, which the sensor's data is not. None for an ordinary TIFF."""
    first = _first_tags(file)
    starts_with_thumbnail = first.get(Tag.NewSubfileType) == 1 and Tag.SubIFDs in first
    if not starts_with_thumbnail and Tag.DNGVersion not in first:
        return None
    data = file.read()
    largest = None
    too_large = None
    side = LARGEST_THUMBNAIL
    for offset in islice(_directories(data), MOST_DIRECTORIES):
        try:
            with suppress(UnreadableError), decoding("preview"):
                picture = _opened(_starting_at(data, offset))
                if max(picture.size) > side:
                    limits.check_picture(*picture.size)
                    says_its_way_up = Tag.Orientation in picture.getexif()
                    picture.load()  # a TIFF turns itself here, but only by what it said when it was opened
                    if not says_its_way_up:
                        picture.getexif()[Tag.Orientation] = first.get(Tag.Orientation, 1)
                    largest = picture
                    side = max(picture.size)
        except TooLargeError as error:  # a smaller preview may yet do
            too_large = error
    if largest:
        return largest
    if too_large:
        raise too_large
    raise UnreadableError(_("it is a camera's raw file, with no large preview; export it as JPEG, and give that"))


def _directories(data: bytes) -> Iterator[int]:
    """Where each one starts: the first, and all that follow or hang below another. Without end, if they loop."""
    header = data[: _header_length(data)]
    waiting = deque([TiffImagePlugin.ImageFileDirectory_v2(header).next])
    file = io.BytesIO(data)
    while waiting:
        offset = waiting.popleft()
        yield offset
        with suppress(Exception):  # a damaged one leads nowhere
            directory = TiffImagePlugin.ImageFileDirectory_v2(header)
            file.seek(offset)
            directory.load(file)
            below = directory.get(Tag.SubIFDs, ())
            waiting.extend(below if isinstance(below, tuple) else [below])
            if directory.next not in (0, offset):
                waiting.append(directory.next)


def _header_length(data: bytes) -> int:
    """Its second half says where the first directory is."""
    return 16 if data.startswith(b"II+") else 8  # BigTIFF's is longer


def _first_tags(file: BinaryIO) -> dict[int, Any]:
    """Empty where they cannot be read. The file is left at its start."""
    tags = Image.Exif()
    try:
        tags.load_from_fp(file)
        return dict(tags)
    except Exception:
        return {}
    finally:
        file.seek(0)


def _starting_at(data: bytes, offset: int) -> bytes:
    """The same file with another first directory, since Pillow can open no other by itself."""
    half = _header_length(data) // 2
    return data[:half] + offset.to_bytes(half, "little" if data.startswith(b"II") else "big") + data[2 * half :]


def _opened(data: bytes) -> Image.Image:
    """The first directory's picture, which may be a whole JPEG that it points to."""
    start = _first_tags(io.BytesIO(data)).get(Tag.JpegIFOffset, 0)
    # Not by `Image.open`, whose own limit on size would come before ours.
    decoder = JpegImagePlugin.JpegImageFile if start else TiffImagePlugin.TiffImageFile
    return decoder(io.BytesIO(data[start:]))
