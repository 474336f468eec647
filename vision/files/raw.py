"""A camera's raw file is a TIFF with a thumbnail first. Its previews and its sensor's data hang below that."""

import io
from contextlib import suppress
from typing import Any, BinaryIO

from PIL import ExifTags, Image

from solver.language import _
from vision.errors import UnreadableError
from vision.files import limits

Tag = ExifTags.Base
LARGEST_THUMBNAIL = 320  # pixels a side
MOST_PICTURES = 8


def raw_preview(file: BinaryIO) -> Image.Image | None:
    """The largest picture in it that Pillow can decode, which the sensor's data is not. None for an ordinary TIFF."""
    first = _first_tags(file)
    starts_with_thumbnail = first.get(Tag.NewSubfileType) == 1 and Tag.SubIFDs in first
    if not starts_with_thumbnail and Tag.DNGVersion not in first:
        return None
    data = file.read()
    below = first.get(Tag.SubIFDs, ())
    largest = None
    side = LARGEST_THUMBNAIL
    for offset in [None, *(below if isinstance(below, tuple) else [below])][:MOST_PICTURES]:
        with suppress(Exception):
            picture = _opened(data if offset is None else _starting_at(data, offset))
            if max(picture.size) > side:
                limits.check_picture(*picture.size)
                picture.getexif().setdefault(Tag.Orientation, first.get(Tag.Orientation, 1))
                picture.load()
                largest = picture
                side = max(picture.size)
    if not largest:
        raise UnreadableError(_("it is a camera's raw file, with no large preview; export it as JPEG, and give that"))
    return largest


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
    return data[:4] + offset.to_bytes(4, "little" if data.startswith(b"II") else "big") + data[8:]


def _opened(data: bytes) -> Image.Image:
    """The first directory's picture, which may be a whole JPEG that it points to."""
    start = _first_tags(io.BytesIO(data)).get(Tag.JpegIFOffset, 0)
    return Image.open(io.BytesIO(data[start:]), formats=["JPEG", "TIFF"])
