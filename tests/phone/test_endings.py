import io

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from akari_lens.phone.endings import is_cut

NOISE = Image.fromarray(np.random.default_rng(1).integers(256, size=(200, 200, 3), dtype=np.uint8))
KINDS = ["JPEG", "PNG", "WEBP", "GIF", "BMP"]


def saved(kind, **options):
    NOISE.save(data := io.BytesIO(), kind, **options)
    return data.getvalue()


FILES = {kind: saved(kind) for kind in KINDS}


@pytest.mark.parametrize("kind", KINDS)
def test_a_whole_file_is_not_cut_whatever_follows_it(kind):
    assert not is_cut(kind, FILES[kind]) and not is_cut(kind, FILES[kind] + b"a video" * 99)


@given(st.sampled_from(KINDS), st.floats(0.001, 0.99))
def test_a_file_that_lacks_some_of_its_picture_is_cut(kind, share):
    assert is_cut(kind, FILES[kind][: round(share * len(FILES[kind]))])


def test_a_thumbnails_end_is_not_the_pictures():
    assert is_cut("JPEG", saved("JPEG", exif=b"Exif\0\0\xff\xd8\xff\xd9")[:-500])


@pytest.mark.parametrize(("kind", "lost"), [("PNG", 12), ("WEBP", 20), ("GIF", 1)])
def test_one_that_lacks_only_what_follows_its_picture_is_whole(kind, lost):
    assert not is_cut(kind, saved(kind, exif=b"Exif\0\0" + bytes(60))[:-lost])
