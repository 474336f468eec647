"""Sound pixels in files that are wrong in some other way."""

import io
import struct
import zlib

import numpy as np
import pytest
from PIL import Image, ImageCms

import akari_lens
from tests.support import EXAMPLE, EXAMPLE_LAMPS, picture_of
from vision import AkariError
from vision.files.load import open_document

PICTURE = picture_of(EXAMPLE).crop((0, 20, 432, 412))
ON_ITS_SIDE = PICTURE.transpose(Image.Transpose.ROTATE_90)
BYTE, ASCII, SHORT, LONG = 1, 2, 3, 4
TURNED = (0x112, SHORT, 1, b"\6")


def saved(picture, kind, **settings):
    picture.save(data := io.BytesIO(), kind, **settings)
    return data.getvalue()


def exif(*tags):
    entries = b"".join(struct.pack("<HHI4s", *tag) for tag in tags)
    return b"Exif\0\0II*\0\x08\0\0\0" + struct.pack("<H", len(tags)) + entries + bytes(4)


def chunk(name, body, checksum=None):
    return len(body).to_bytes(4) + name + body + (checksum or zlib.crc32(name + body)).to_bytes(4)


def loaded(data):
    with open_document(data) as document:
        return document.page(1)


def assert_is_the_picture(data):
    assert np.abs(loaded(data).pixels[..., ::-1] - np.asarray(PICTURE, float)).mean() < 3


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize("data", [b"Exif\0\0no TIFF header", b"Exif\0\0II*\0", exif(TURNED)[:17]])
def test_unreadable_exif(kind, data):
    assert_is_the_picture(saved(PICTURE, kind, exif=data, dpi=(72, 72)))


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize(
    "tags",
    [
        [TURNED, (0x11A, ASCII, 3, b"72")],
        [TURNED, (0x11A, BYTE, 1, b"H"), (0x128, SHORT, 1, b"\2")],
        [TURNED, (0x8769, LONG, 1, b"\xff\xff\xff\x7f")],
        [(0x112, ASCII, 2, b"6")],
        [(0x112, BYTE, 1, b"\6")],
    ],
)
def test_oddly_typed_exif_still_turns_it(kind, tags):
    assert_is_the_picture(saved(ON_ITS_SIDE, kind, exif=exif(*tags)))


@pytest.mark.parametrize("pointer", [0x8769, 0x8825, 0xA005])
def test_a_tiff_with_a_bad_pointer(pointer):
    data = saved(PICTURE, "TIFF", tiffinfo={0xFDE8: "nonsense"})
    assert_is_the_picture(data.replace(struct.pack("<HH", 0xFDE8, ASCII), struct.pack("<HH", pointer, ASCII)))


@pytest.mark.parametrize("at", [33, -12], ids=["before the pixels", "after them"])
@pytest.mark.parametrize(
    "extra",
    [
        chunk(b"zTXt", b"Comment\0\0" + zlib.compress(bytes(3_000_000))),
        chunk(b"iCCP", b"Profile\0\0" + zlib.compress(bytes(3_000_000))),
        chunk(b"tEXt", b"Title\0x", checksum=1),
        chunk(b"pHYs", b"\1"),
    ],
    ids=["long text", "long profile", "bad checksum", "short"],
)
def test_png_metadata(extra, at):
    data = saved(ON_ITS_SIDE, "PNG", exif=exif(TURNED))
    assert_is_the_picture(data[:at] + extra + data[at:])


@pytest.mark.parametrize(
    ("kind", "settings", "lost"),
    [
        ("JPEG", {}, 2),
        ("JPEG", {}, 1),
        ("JPEG", {"progressive": True}, 2),
        ("PNG", {}, 12),
        ("PNG", {}, 15),
        ("GIF", {}, 1),
        ("WEBP", {"xmp": bytes(100)}, 50),
    ],
)
def test_a_missing_end(kind, settings, lost):
    assert_is_the_picture(saved(PICTURE, kind, **settings)[:-lost])


def test_a_jpeg_with_no_end_keeps_its_turn_and_profile():
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    data = saved(ON_ITS_SIDE, "JPEG", exif=exif(TURNED), icc_profile=profile, progressive=True)[:-2]
    assert_is_the_picture(data)
    assert loaded(data).colour_profile == profile


@pytest.mark.parametrize("share", [0.3, 0.7, 0.98])
@pytest.mark.parametrize(
    ("kind", "settings"), [("JPEG", {}), ("JPEG", {"progressive": True}), ("PNG", {}), ("WEBP", {})]
)
def test_missing_pixels_are_still_damage(kind, settings, share):
    data = saved(PICTURE, kind, **settings)
    with pytest.raises(AkariError, match="damaged"):
        loaded(data[: int(len(data) * share)])


@pytest.mark.parametrize("kind", ["TIFF", "PNG", "JPEG"])
@pytest.mark.parametrize("is_turned", [False, True])
def test_oblong_pixels_keep_their_proportions(kind, is_turned):
    fax = PICTURE.resize((432, 294))
    if is_turned:
        data = saved(fax.transpose(Image.Transpose.ROTATE_90), kind, dpi=(150, 200), exif=exif(TURNED))
    else:
        data = saved(fax, kind, dpi=(200, 150))
    report = akari_lens.solve(data, ocr="builtin")
    (board,), answer = report.boards, report.image()
    assert (board.lamps, answer.size) == (EXAMPLE_LAMPS, PICTURE.size)
    for x, y in board.lamp_pixels:  # which count the file's own pixels
        red, _, blue = answer.getpixel((x, y * 4 / 3))
        assert red - blue > 30
