"""What each network is shown and what its outputs mean. Training and reading share this."""

from enum import IntEnum

import cv2
import numpy as np

from vision.arrays import Numbers, Pixels

FINDER_PITCHES = (7, 26)  # pixels; the cell sizes that the finder marks
CELL = 32  # pixels a cell in a rectified grid
COARSE_CELL = 24  # and in what the board network is shown of all its cells
RING = 2  # cells of its surroundings that the board network sees around a board
VIEWS = 8

VALUES = ".#01234"
TOO_HIGH = len(VALUES)  # the index of one value more: a number that no Akari has
USUAL_VALUES = np.array([0.75, 0.1, 0.03, 0.05, 0.04, 0.02, 0.01, 1e-6])  # how common each is
MARKS = ".*+"


class Region(IntEnum):
    """What lies at a cell of a rectified grid."""

    OUTSIDE = 0
    OTHER_GAME = 1
    MISSING = 2  # a notch or a hole in the board's outline
    CELL = 3


# The board network's outputs for each cell. All but the embedding are logits.
REGION = slice(0, 4)
AMODAL = 4  # that it is the board's, in sight or not: an amodal mask
HIDDEN = 5
EDGES = slice(6, 8)  # that a board's edge runs above it, and on its left
VALUE = slice(8, 16)  # what is printed there, even under a finger
MARK = slice(16, 19)
VIEW = slice(19, 27)  # in which the picture shows the board
EMBEDDING = slice(27, 43)  # two cells at a distance d show the same tile with a probability of exp(-d²)

_STEPS = np.arange(256) - 128
_LIFT_FAINT = (128 + 127 * np.tanh(np.sign(_STEPS) * np.abs(_STEPS / 30) ** 0.6)).astype(np.uint8)


def finder_input(pixels: Pixels) -> Numbers:
    """(4, height, width): the colours, and fine detail."""
    grey = cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY)
    planes = np.array([*cv2.split(pixels), _lifted(grey, cv2.blur(grey, (5, 5)))], np.float32)
    planes -= 128
    planes /= 128
    return planes


def board_input(rectified: Pixels) -> Pixels:
    """(height, width, 6): the colours, fine detail, what is in the picture, and shades near the commonest one."""
    small = cv2.resize(rectified, (rectified.shape[1] // CELL * COARSE_CELL, len(rectified) // CELL * COARSE_CELL))
    sample = small[3::7, 3::7]
    brightest = np.sort((sample[..., :3].max(-1) * (sample[..., 3] > 0)).ravel())
    gain = 245 / max(int(brightest[len(brightest) * 19 // 20]), 80)
    colours = cv2.convertScaleAbs(cv2.cvtColor(small, cv2.COLOR_BGRA2BGR), alpha=gain)
    grey = cv2.cvtColor(colours, cv2.COLOR_BGR2GRAY)
    inside = slice(RING * COARSE_CELL, -RING * COARSE_CELL, 7)
    levels = np.sort(grey[inside, inside].ravel())
    shades = _lifted(grey, np.full_like(grey, levels[len(levels) // 2]))
    return cv2.merge([*cv2.split(colours), _lifted(grey, cv2.blur(grey, (5, 5))), small[..., 3], shades])


def _lifted(grey: Pixels, ground: Pixels) -> Pixels:
    """Their difference, on a scale on which a faint line shows almost as well as a black one."""
    return cv2.LUT(cv2.addWeighted(grey, 1, ground, -1, 128), _LIFT_FAINT)


def viewed(array: Numbers, view: int) -> Numbers:
    """Views 0 to 3 are quarter turns anticlockwise. Views 4 to 7 are those turns of the mirror image."""
    return np.rot90(array[:, ::-1] if view >= 4 else array, view % 4)


def upright(array: Numbers, view: int) -> Numbers:
    """Undoes `viewed`."""
    turned = np.rot90(array, -view % 4)
    return turned[:, ::-1] if view >= 4 else turned
