import io
import struct
from random import Random

import numpy as np
import pytest
from PIL import Image, ImageCms, ImageOps, PngImagePlugin
from pillow_heif import register_heif_opener

from tests.support import EXAMPLE, picture_of
from vision import AkariError, solve_image
from vision.files.load import open_document

register_heif_opener()
PICTURE = picture_of(EXAMPLE).crop((0, 20, 432, 412))
COLOURED = PICTURE.reduce(2)
COLOURED.paste((200, 120, 60), (0, 0, 216, 64))
UNDOING = {
    2: "FLIP_LEFT_RIGHT",
    3: "ROTATE_180",
    4: "FLIP_TOP_BOTTOM",
    5: "TRANSPOSE",
    6: "ROTATE_90",
    7: "TRANSVERSE",
    8: "ROTATE_270",
}


def saved(picture, kind, **settings):
    picture.save(data := io.BytesIO(), kind, **settings)
    return data.getvalue()


def assert_loads_as(source, expected, within=3):
    with open_document(source) as document:
        (page,) = document.pages
    assert np.abs(page.pixels[..., ::-1] - np.asarray(expected.convert("RGB"), float)).mean() < within


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "HEIF", "WEBP", "AVIF", "TIFF", "GIF", "BMP"])
def test_each_format(kind):
    assert_loads_as(saved(PICTURE, kind), PICTURE)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "TIFF", "WEBP"])
@pytest.mark.parametrize("orientation", UNDOING)
def test_exif_rotation(kind, orientation):
    exif = Image.Exif()
    exif[0x112] = orientation
    assert_loads_as(saved(PICTURE.transpose(Image.Transpose[UNDOING[orientation]]), kind, exif=exif), PICTURE)


def test_cmyk_sixteen_bits_and_transparent_paper():
    grey = PICTURE.convert("L")
    assert_loads_as(saved(PICTURE.convert("CMYK"), "JPEG"), PICTURE)
    assert_loads_as(saved(Image.fromarray(np.asarray(grey).astype(np.uint16) * 257), "PNG"), grey)
    assert_loads_as(saved(Image.merge("LA", [Image.new("L", grey.size), ImageOps.invert(grey)]), "PNG"), grey)


def test_a_motion_photo_has_video_after_its_end():
    assert_loads_as(saved(PICTURE, "JPEG") + b"ftypmp42\xff\xda" + bytes(500), PICTURE)


TRAILERS = {
    "a second picture": saved(PICTURE.reduce(4), "JPEG"),
    "a video": b"\0\0\0\x18ftypmp42" + Random(1).randbytes(20_000),
    "a false table": b"SEFH\xff\xc4\0\x09" + Random(2).randbytes(2000),
    "a false scan": b"SEFH\xff\xda\x7f\x09" + bytes(100),
}


@pytest.mark.parametrize("settings", [{}, {"progressive": True}, {"restart_marker_rows": 1}], ids=str)
@pytest.mark.parametrize("trailer", TRAILERS)
def test_a_jpeg_with_no_end_is_read_whatever_follows_unless_pixels_are_missing(trailer, settings):
    data = saved(PICTURE, "JPEG", **settings)
    assert_loads_as(data[:-2] + TRAILERS[trailer], PICTURE)
    with pytest.raises(AkariError, match="damaged"):
        assert_loads_as(data[: len(data) * 3 // 5] + TRAILERS["a second picture"][:300], PICTURE)


def raw_file(*pictures, orientation=1, place="below"):
    """A thumbnail, and below it the sensor's data and these pictures: each a Pillow image, or a JPEG's bytes."""
    data = bytearray(b"II*\0\0\0\0\0")

    def added(block):
        data.extend(block + bytes(len(block) % 2))
        return len(data) - len(block) - len(block) % 2

    def directory(tags, following=0):
        entries = (struct.pack("<HHII", tag, 4, *value) for tag, value in sorted(tags.items()))
        return added(struct.pack("<H", len(tags)) + b"".join(entries) + struct.pack("<I", following))

    def described(picture, photometric=1):
        if isinstance(picture, bytes):
            return {513: (1, added(picture)), 514: (1, len(picture))}
        pixels = picture.tobytes()
        values = {254: 1, 256: picture.width, 257: picture.height, 258: 8, 262: photometric, 279: len(pixels)}
        return {tag: (1, value) for tag, value in (values | {273: added(pixels)}).items()}

    sensor = described(Image.new("L", (600, 600)), photometric=32803)
    below = [directory(tags) for tags in (sensor, *map(described, pictures))]
    following = below.pop() if place == "following" else 0
    if place == "further below":
        below.append(directory(sensor | {330: (1, below.pop())}))
    pointers = (len(below), added(struct.pack(f"<{len(below)}I", *below)) if below[1:] else below[0])
    first = directory(described(Image.new("L", (96, 64))) | {274: (1, orientation), 330: pointers}, following)
    return bytes(data[:4] + struct.pack("<I", first) + data[8:])


@pytest.mark.parametrize("as_jpeg", [False, True])
def test_a_raw_file_is_read_by_its_largest_preview(as_jpeg):
    on_its_side = PICTURE.convert("L").transpose(Image.Transpose.ROTATE_90)
    largest = saved(on_its_side, "JPEG") if as_jpeg else on_its_side
    assert_loads_as(raw_file(largest, on_its_side.resize((330, 360)), orientation=6), PICTURE.convert("L"))


@pytest.mark.parametrize("place", ["following", "further below"])
def test_a_raw_files_preview_is_found_in_any_directory(place):
    assert_loads_as(raw_file(PICTURE.convert("L"), place=place), PICTURE.convert("L"))


def test_a_raw_files_preview_that_is_too_large_is_called_so_unless_another_will_do():
    endless = Image.new("L", (33_000, 2))
    with pytest.raises(AkariError, match="33000x2") as raised:
        solve_image(raw_file(endless))
    assert raised.value.code == "too-large"
    assert_loads_as(raw_file(endless, PICTURE.convert("L")), PICTURE.convert("L"))


def test_a_raw_file_with_only_thumbnails_says_what_to_export():
    with pytest.raises(AkariError, match=r"raw file.*export it as JPEG"):
        solve_image(raw_file(Image.new("L", (160, 120))))


def test_a_tiff_thumbnail_is_no_page():
    thumbnail = PICTURE.reduce(4)
    thumbnail.encoderinfo = {"tiffinfo": {0xFE: 1}}
    assert_loads_as(saved(PICTURE, "TIFF", save_all=True, append_images=[thumbnail]), PICTURE)


def test_the_colour_profile_is_kept(akari):
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    PICTURE.save("wide.jpg", icc_profile=profile)
    akari("solve", "wide.jpg")
    assert Image.open("wide.solved.jpg").info["icc_profile"] == profile


def as_hdr(transfer, nits):
    """The picture in BT.2020, by the formulas of BT.2100, with its white so bright."""
    signal = np.asarray(COLOURED) / 255
    linear = np.where(signal < 0.04045, signal / 12.92, ((signal + 0.055) / 1.055) ** 2.4)
    light = nits * linear @ np.array([(0.6274, 0.3293, 0.0433), (0.0691, 0.9195, 0.0114), (0.0164, 0.088, 0.8956)]).T
    if transfer == 16:
        power = (light / 10_000) ** (2610 / 16384)
        coded = ((3424 / 4096 + 2413 / 128 * power) / (1 + 2392 / 128 * power)) ** (2523 / 32)
    else:
        scene = (light / 1000) ** (1 / 1.2)
        coded = np.where(scene < 1 / 12, (3 * scene) ** 0.5, 0.1788 * np.log(abs(12 * scene - 0.2847)) + 0.5599)
    return Image.fromarray(np.rint(255 * coded).astype(np.uint8))


def tagged(picture, way, transfer):
    if way == "HEIF":
        return saved(picture, way, color_primaries=9, transfer_characteristics=transfer, save_nclx_profile=True)
    if way == "AVIF":
        data = saved(picture, way, quality=90)
        return data.replace(b"nclx\0\1\0\x0d", b"nclx\0\x09\0" + bytes([transfer]))
    if way == "ICC":
        return saved(picture, "JPEG", icc_profile=bytes(16) + b"RGB cicp\0\0\0\0" + bytes([9, transfer, 0, 1]))
    chunks = PngImagePlugin.PngInfo()
    chunks.add(b"cICP", bytes([9, transfer, 0, 1]))
    return saved(picture, way, pnginfo=chunks)


@pytest.mark.parametrize("way", ["PNG", "AVIF", "HEIF", "ICC"])
@pytest.mark.parametrize(("transfer", "nits"), [(16, 203), (16, 1000), (18, 203)])
def test_an_hdr_picture_gets_its_colours(way, transfer, nits):
    data = tagged(as_hdr(transfer, nits), way, transfer)
    assert_loads_as(data, COLOURED, within=5)
    with open_document(data) as document:
        assert document.page(1).colour_profile is None


def test_every_kind_of_source(tmp_path):
    PICTURE.save(path := tmp_path / "o‘yin 美術館.png")
    array = np.asarray(PICTURE)[..., ::-1]
    for source in (path, str(path), path.read_bytes(), PICTURE, array, array[..., 0], array / 255):
        assert [found.board for found in solve_image(source)] == [EXAMPLE]


@pytest.mark.parametrize("source", [b"", b"words", "missing.png", np.zeros((4, 4, 7)), np.zeros((0, 0))])
def test_a_bad_source_raises_our_error(source):
    with pytest.raises(AkariError) as raised:
        solve_image(source)
    assert raised.value.code == "unreadable"
