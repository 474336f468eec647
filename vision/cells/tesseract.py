"""The one wrapper around Tesseract: its time-out, its thread limit and its install hint."""

import os
import shutil
import sys

import cv2
import numpy as np

from solver.language import N_, _
from vision.arrays import Numbers, Pixels
from vision.errors import MissingProgramError
from vision.networks.features import TOO_HIGH, VALUES

TIMEOUT = 10.0  # seconds a call
OPTIONS = "--psm 7 -c tessedit_char_whitelist=01234"
STRIP = 16  # digits a call
DIGIT_HEIGHT = 32  # pixels
MOST_SPLITS = 2  # times that a strip which came back with the wrong count is halved and tried again
DISPUTED = 0.5  # the confidence in Tesseract's digit when the built-in reader sees another
SECOND_OPINION = 3  # how many times likelier a doubtful digit gets when Tesseract names it
HOW_TO_INSTALL = {
    "darwin": "brew install tesseract",
    "win32": N_("winget install UB-Mannheim.TesseractOCR, then add its folder to PATH"),
}.get(sys.platform, "sudo apt install tesseract-ocr")


def with_digits_read(values: Numbers, pictures: Pixels) -> Numbers:
    """Tesseract names every digit. The board network says which cells have one, and how sure that is.

    `values` are the cells' probabilities (cells, values), and `pictures` show them upright.
    """
    require_tesseract()
    values = values.copy()
    digits = values[:, VALUES.index("0") : TOO_HIGH]
    numbered = np.flatnonzero(digits.sum(1) > 0.5)
    for index, digit in zip(numbered, _read(pictures[numbered]), strict=True):
        own = digits[index] / digits[index].sum()
        sureness = 1 - (1 - own.max()) / SECOND_OPINION if digit == own.argmax() else DISPUTED
        named = np.full(5, 0.2) if digit is None else np.where(np.arange(5) == digit, sureness, (1 - sureness) / 4)
        digits[index] = digits[index].sum() * named
    return values


def require_tesseract() -> None:
    if not shutil.which("tesseract"):
        raise MissingProgramError(
            _("Tesseract is not installed; install it ({how}) or use the built-in reader").format(how=_(HOW_TO_INSTALL))
        )


def _read(blocks: Pixels) -> list[int | None]:
    glyphs = list(map(_glyph, blocks))
    strips = (glyphs[start : start + STRIP] for start in range(0, len(glyphs), STRIP))
    return [digit for strip in strips for digit in _read_strip(strip, MOST_SPLITS)]


def _read_strip(glyphs: list[Pixels], splits: int) -> list[int | None]:
    # Tesseract often drops a digit that stands alone, so a short strip is written out three times.
    copies = 3 if len(glyphs) < 3 else 1
    strip = cv2.copyMakeBorder(np.hstack(glyphs * copies), 16, 16, 24, 24, cv2.BORDER_CONSTANT, value=(255,))
    digits = [int(symbol) for symbol in _call(strip) if symbol in "01234"]
    if len(digits) == len(glyphs) * copies:
        return list(digits[: len(glyphs)])
    if not splits or len(glyphs) == 1:
        return [None] * len(glyphs)
    half = len(glyphs) // 2
    return _read_strip(glyphs[:half], splits - 1) + _read_strip(glyphs[half:], splits - 1)


def _glyph(block: Pixels) -> Pixels:
    """The block's digit, dark on white and cropped, as Tesseract likes it."""
    middle = cv2.resize(np.ascontiguousarray(block[2:-2, 2:-2, :3]), None, fx=3, fy=3, interpolation=cv2.INTER_CUBIC)
    rim = np.concatenate([middle[6], middle[-7], middle[:, 6], middle[:, -7]])
    ink = np.linalg.norm(middle - np.median(rim, 0), axis=-1)
    ink = np.clip(ink / (ink[18:-18, 18:-18].max() + 1) * 1.6 - 0.3, 0, 1)
    count, labels = cv2.connectedComponents((ink > 0.4).astype(np.uint8))
    central = np.bincount(labels[18:-18, 18:-18].ravel(), minlength=count + 1)[1:]
    shape = cv2.dilate((labels == 1 + central.argmax()).astype(np.uint8), np.ones((5, 5), np.uint8))
    x, y, width, height = cv2.boundingRect(shape) if shape.any() else (0, 0, *shape.shape)
    cropped = (255 - 255 * (ink * shape)[y : y + height, x : x + width]).astype(np.uint8)
    glyph: Pixels = cv2.resize(
        cropped, (max(1, width * DIGIT_HEIGHT // height), DIGIT_HEIGHT), interpolation=cv2.INTER_AREA
    )
    return cv2.copyMakeBorder(glyph, 0, 0, 3, 3, cv2.BORDER_CONSTANT, value=(255,))


def _call(strip: Pixels) -> str:
    import pytesseract

    os.environ.setdefault("OMP_THREAD_LIMIT", "1")  # its threads only slow a job this small
    try:
        return str(pytesseract.image_to_string(strip, config=OPTIONS, timeout=TIMEOUT))
    except (RuntimeError, OSError, ValueError) as error:
        raise MissingProgramError(
            _("Tesseract hung, crashed or lacks its English data; reinstall it ({how})").format(how=_(HOW_TO_INSTALL))
        ) from error
