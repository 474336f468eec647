"""Brings an array into the one form that the stages take."""

import cv2
import numpy as np

from solver.language import _
from vision.arrays import Pixels
from vision.errors import UnreadableError
from vision.files import limits

BAND = 16  # rows converted at a time, which keeps the work in the processor's cache
DARK_GROUND = 24
UNDECODED = 128  # the grey that libjpeg fills in where its data ran out


def from_array(array: Pixels) -> Pixels:
    array = array[..., 0] if array.ndim == 3 and array.shape[2] == 1 else array
    if not array.size or not (array.ndim == 2 or (array.ndim == 3 and array.shape[2] in (3, 4))):
        raise UnreadableError(
            _("an array of shape {shape} is no picture; give rows by columns by 1, 3 or 4").format(shape=array.shape)
        )
    limits.check_picture(array.shape[1], array.shape[0])
    if array.dtype != np.uint8:
        # The range is not stated: it may be 0-1, 8, 12 or 16 bits.
        values = np.nan_to_num(array.astype(np.float32), copy=False, posinf=0)
        top = max(float(values.max()), 1e-6)
        array = cv2.convertScaleAbs(
            values, alpha=255 / next((most for most in (1, 255, 4095, 65535) if top <= most), top)
        )
    return cv2.cvtColor(array, cv2.COLOR_GRAY2BGR) if array.ndim == 2 else opaque(np.ascontiguousarray(array))


def opaque(pixels: Pixels) -> Pixels:
    """Laid on white paper, or on a dark ground when all the ink is light."""
    if pixels.shape[2] == 3:
        return pixels
    sample = pixels[::3, ::3]
    ink = sample[sample[..., 3] > 128][:, :3]
    ground = DARK_GROUND if len(ink) and (ink.max(1) < 128).mean() < 0.001 and sample[..., 3].mean() < 150 else 255
    flat = cv2.cvtColor(pixels, cv2.COLOR_BGRA2BGR)
    for top in range(0, len(flat), BAND):
        band = flat[top : top + BAND]
        alpha = pixels[top : top + BAND, :, 3] / np.float32(255)
        band[:] = cv2.blendLinear(band, np.full_like(band, ground), alpha, 1 - alpha)
    return flat


def ran_out(pixels: Pixels) -> bool:
    """Whether much of the picture, and just one of its edges, is libjpeg's filler, or an app's ground of that grey."""
    edges = (pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1])
    return (
        sum(bool((edge == UNDECODED).all()) for edge in edges) == 1 and (pixels[::16, ::16] == UNDECODED).mean() > 0.2
    )
