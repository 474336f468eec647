"""The quick ways to the same result as a library's."""

import io
from unittest.mock import patch

import cv2
import numpy as np
from hypothesis import example, given
from hypothesis import strategies as st
from PIL import Image

from vision.files.jpeg import QUALITY, write_jpeg


@given(st.integers(1, 200), st.integers(1, 70), st.integers(1, 12), st.sampled_from([0, 500, 70_000]))
@example(300, 65_000, 1, 0)  # too many units for one strip
def test_a_jpeg_of_strips_has_the_pixels_of_one_encoded_whole(height, width, cores, profile_size):
    pixels, profile = np.random.default_rng(0).integers(0, 256, (height, 70, 3), np.uint8), b"p" * profile_size
    pixels = np.ascontiguousarray(np.tile(pixels, (1, width // 70 + 1, 1))[:, :width])
    with patch("cv2.getNumThreads", return_value=cores):
        write_jpeg(file := io.BytesIO(), pixels, profile)
    whole = cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, QUALITY])[1]
    written = Image.open(file)
    assert np.array_equal(written, Image.open(io.BytesIO(whole))) and written.info.get("icc_profile", b"") == profile
