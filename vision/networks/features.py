"""What each network is shown and what its outputs mean. Training and reading share this."""

from enum import IntEnum

import cv2
import numpy as np

from vision.arrays import Numbers, Pixels

FINDER_PITCHES = (7, 26)  # pixels; the cell sizes that the finder marks
CELL = 32  # pixels a cell in a sheet
LAYOUT_CELL = 24  # and in what the layout network is shown
RING = 2  # cells of its surroundings that the layout network sees around a board

# The digit network's classes: each digit in each view, then the rest. The digits are 0 to 4, and any other number.
DIGITS = 6
VIEWS = 8
NO_DIGIT = 48
BLOTTED = 49
QUESTION = 50
SIGN = 51  # one that is not known
NUMERALS = 52  # the first of five: 0 to 4 in other numerals, which do not show which way is up
DIGIT_CLASSES = NUMERALS + 5


class Kind(IntEnum):
    """The layout network's classes."""

    OUTSIDE = 0
    OTHER_GAME = 1
    OPEN = 2
    LAMP = 3
    CROSS = 4
    BLOCK = 5
    CLUE = 6
    HIDDEN = 7


GOES_ON = len(Kind)  # its last output: whether a cell is the board's, in sight or not

_STEPS = np.arange(256) - 128
_LIFT_FAINT = (128 + 127 * np.tanh(np.sign(_STEPS) * np.abs(_STEPS / 30) ** 0.6)).astype(np.uint8)


def finder_input(pixels: Pixels) -> Numbers:
    return _planes([*cv2.split(pixels), _detail(pixels)])


def shrunk(sheet: Pixels) -> Pixels:
    size = (sheet.shape[1] // CELL * LAYOUT_CELL, sheet.shape[0] // CELL * LAYOUT_CELL)
    return cv2.resize(sheet, size, interpolation=cv2.INTER_LINEAR)


def layout_input(small_sheet: Pixels) -> Numbers:
    sample = small_sheet[3::7, 3::7]
    brightest = np.sort((sample[..., :3].max(-1) * (sample[..., 3] > 0)).ravel())
    gain = 245 / max(int(brightest[len(brightest) * 19 // 20]), 80)
    colours = cv2.convertScaleAbs(cv2.cvtColor(small_sheet, cv2.COLOR_BGRA2BGR), alpha=gain)
    return _planes([*cv2.split(colours), _detail(colours), small_sheet[..., 3]])


def viewed(array: Numbers, view: int, axes: tuple[int, int] = (0, 1)) -> Numbers:
    """Views 0 to 3 are quarter turns anticlockwise. Views 4 to 7 are those turns of the mirror image."""
    return np.rot90(np.flip(array, axes[1]) if view >= 4 else array, view % 4, axes)


def upright(array: Numbers, view: int) -> Numbers:
    """Undoes `viewed`."""
    turned = np.rot90(array, -view % 4)
    return turned[:, ::-1] if view >= 4 else turned


def digit_input(crops: Pixels) -> Numbers:
    """Each crop as its difference from its own ground colour, stretched to full contrast."""
    planes = np.ascontiguousarray(crops[..., :3].transpose(0, 3, 1, 2), np.float32)
    ground = np.sort(planes[..., 4:-4:3, 4:-4:3].reshape(len(planes), 3, 64))[..., 32]
    planes -= ground[..., None, None]
    planes /= np.abs(planes[..., 7:-7, 7:-7]).max((1, 2, 3), keepdims=True) + 12
    return np.clip(planes, -1.5, 1.5, out=planes)


def _detail(pixels: Pixels) -> Pixels:
    """Fine detail, lifted so that a faint line shows almost as well as a black one."""
    grey = cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY)
    return cv2.LUT(cv2.addWeighted(grey, 1, cv2.blur(grey, (5, 5)), -1, 128), _LIFT_FAINT)


def _planes(planes: list[Pixels]) -> Numbers:
    stacked = np.array(planes, np.float32)
    stacked -= 128
    stacked /= 128
    return stacked
