"""What a picture says of itself. Programs write this carelessly, so whatever cannot be read counts as absent."""

import re
from contextlib import suppress

from PIL import ExifTags, Image

TRANSPOSITIONS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
DENSITIES = ("dpi", "resolution", "aspect", "jfif_density")  # Pillow's names, in the various formats
NEARLY_SQUARE = 1.02
MOST_OBLONG = 4.5  # a fax's pixels are 2:1, or at most 4:1
PQ, HLG = 16, 18  # HDR's transfer characteristics, as ITU-T H.273 numbers them
# The numbers of the primaries and of the transfer characteristics, where Pillow does not give them. In an AVIF the
# first colour box is the picture's own, and a later one may be a gain map's.
CODE_POINTS = {"PNG": rb".*?\0\0\0\x04cICP(.)(.)", "AVIF": rb"(?>.*?colr)nclx\0(.)\0(.)", "ICC": rb".*?cicp\0{4}(.)(.)"}


def turn(image: Image.Image) -> Image.Transpose | None:
    """What sets it upright. Pillow's `exif_transpose` also rewrites every other tag, and fails on an odd one."""
    return TRANSPOSITIONS.get(_orientation(image))


def pixel_aspect(image: Image.Image) -> float:
    """A pixel's height over its width, once the loaded picture is upright."""
    for name in DENSITIES:  # Pillow may supply a square one of its own, beside the file's
        with suppress(Exception):
            across, down = image.info[name]
            aspect = float(across) / float(down)
            if NEARLY_SQUARE < max(aspect, 1 / aspect) < MOST_OBLONG:
                return 1 / aspect if _lies_on_its_side(image) else aspect
    return 1.0


def colour_profile(image: Image.Image) -> bytes | None:
    profile = image.info.get("icc_profile")
    return profile if isinstance(profile, bytes) and profile[16:20] == b"RGB " else None


def hdr_coding(image: Image.Image, head: bytes) -> tuple[int, int] | None:
    """The numbers of its primaries and of its transfer characteristics, if it is HDR. `head` is how its file begins."""
    nclx = image.info.get("nclx_profile") or {}
    stated = [(nclx.get("color_primaries", 0), nclx.get("transfer_characteristics", 0))]
    for kind, data in ((image.format or "", head), ("ICC", colour_profile(image))):
        found = data and kind in CODE_POINTS and re.match(CODE_POINTS[kind], data, re.DOTALL)
        stated += [(found[1][0], found[2][0])] if found else []
    return next((coding for coding in stated if coding[1] in (PQ, HLG)), None)


def _orientation(image: Image.Image) -> int:
    with suppress(Exception):
        value = image.getexif().get(ExifTags.Base.Orientation, 1)
        return int(value[0] if isinstance(value, bytes | tuple) else value)
    return 1


def _lies_on_its_side(image: Image.Image) -> bool:
    tags = getattr(image, "tag_v2", None)
    if tags:  # a TIFF has turned itself, and dropped the tag that said so
        return bool(tags[ExifTags.Base.ImageWidth] != image.width)
    return 5 <= _orientation(image) <= 8
