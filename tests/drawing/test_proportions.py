import numpy as np
import pytest

from vision.files import limits
from vision.files.page import Page
from vision.files.proportions import with_square_pixels


@pytest.mark.parametrize(
    ("aspect", "longest", "shape", "scale"),
    [(2, 1000, (200, 60), (1, 2)), (0.5, 1000, (100, 120), (2, 1)), (2, 100, (100, 30), (0.5, 1))],
)
def test_a_page_is_stretched_within_the_limits(monkeypatch, aspect, longest, shape, scale):
    monkeypatch.setattr(limits, "MAX_PICTURE_SIDE", longest)
    page, by = with_square_pixels(Page(np.zeros((100, 60, 3), np.uint8), 3, pixel_aspect=aspect))
    assert (page.pixels.shape[:2], tuple(by), page.pixel_aspect, page.number) == (shape, scale, 1, 3)
