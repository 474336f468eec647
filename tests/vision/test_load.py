import io

import numpy as np
import pytest
from PIL import Image, ImageCms, ImageOps
from pillow_heif import register_heif_opener

from tests.support import EXAMPLE, picture_of
from vision import AkariError, solve_image
from vision.files.load import open_document

register_heif_opener()
PICTURE = picture_of(EXAMPLE).crop((0, 20, 432, 412))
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


def assert_loads_as(source, expected):
    with open_document(source) as document:
        (page,) = document.pages
    assert np.abs(page.pixels[..., ::-1] - np.asarray(expected.convert("RGB"), float)).mean() < 3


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


def test_a_tiff_thumbnail_is_no_page():
    thumbnail = PICTURE.reduce(4)
    thumbnail.encoderinfo = {"tiffinfo": {0xFE: 1}}
    assert_loads_as(saved(PICTURE, "TIFF", save_all=True, append_images=[thumbnail]), PICTURE)


def test_the_colour_profile_is_kept(akari):
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    PICTURE.save("wide.jpg", icc_profile=profile)
    akari("solve", "wide.jpg")
    assert Image.open("wide.solved.jpg").info["icc_profile"] == profile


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
