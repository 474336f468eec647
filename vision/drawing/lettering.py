"""Text as pixels. Only this needs Pillow among the things that paint a picture."""

from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from vision.arrays import Pixels

if TYPE_CHECKING:
    from PIL.ImageFont import FreeTypeFont

FONT = Path(__file__).with_name("fonts") / "DejaVuSans.ttf"


def lettering(text: str, size: float) -> Pixels:
    """How much ink each pixel gets, (height, width), cropped to the ink. The type is bold, and `size` pixels high."""
    from PIL import Image, ImageDraw

    weight = round(size / 40)
    left, top, right, bottom = map(int, font(size).getbbox(text, stroke_width=weight))
    ink = Image.new("L", (max(right - left, 1), max(bottom - top, 1)))
    ImageDraw.Draw(ink).text((-left, -top), text, 255, font(size), stroke_width=weight)
    return np.asarray(ink.crop(ink.getbbox()))


@lru_cache(maxsize=16)
def font(size: float) -> "FreeTypeFont":
    from PIL import ImageFont

    return ImageFont.truetype(FONT, size, layout_engine=ImageFont.Layout.BASIC)
