"""Brings an HDR picture into sRGB. Pillow gives its code values as they are, which look grey and flat."""

import cv2
import numpy as np

from vision.arrays import Numbers, Pixels
from vision.files.metadata import PQ

PQ_WHITE = 203 / 10_000  # of the greatest luminance (ITU-R BT.2408)
HLG_WHITE = 0.75  # of the signal
# Linear red, green and blue to sRGB's, by the number of the primaries: BT.2020, and Display P3.
TO_SRGB = {
    9: [(1.6605, -0.5876, -0.0728), (-0.1246, 1.1329, -0.0083), (-0.0182, -0.1006, 1.1187)],
    12: [(1.2249, -0.2249, 0), (-0.0421, 1.0421, 0), (-0.0196, -0.0786, 1.0983)],
}
BRIGHTEST = 95  # percentile; a picture that is brighter than white is dimmed, or pencil on its paper would be lost
BAND = 64  # rows converted at a time


def in_srgb(pixels: Pixels, primaries: int, transfer: int) -> Pixels:
    """Converts these very pixels, and leaves any alpha as it is."""
    signal = np.arange(256) / 255
    light = _pq(signal) / PQ_WHITE if transfer == PQ else _hlg(signal) / _hlg(np.array(HLG_WHITE))
    light /= max(1, np.percentile(light[pixels[::8, ::8, 1]], BRIGHTEST))
    matrix = np.array(TO_SRGB.get(primaries, np.eye(3)))[::-1, ::-1] * 65535
    linear = np.arange(65536) / 65535
    encoded = np.rint(255 * np.where(linear < 0.0031308, 12.92 * linear, 1.055 * linear ** (1 / 2.4) - 0.055))
    table = encoded.astype(np.uint8)
    for top in range(0, len(pixels), BAND):
        band = pixels[top : top + BAND, :, :3]
        band[:] = table[cv2.transform(light.astype(np.float32)[band], matrix).clip(0, 65535).astype(np.uint16)]
    return pixels


def _pq(signal: Numbers) -> Numbers:
    """SMPTE ST 2084."""
    power = signal ** (1 / 78.84375)
    return np.asarray((np.maximum(power - 0.8359375, 0) / (18.8515625 - 18.6875 * power)) ** (1 / 0.1593017578125))


def _hlg(signal: Numbers) -> Numbers:
    """ITU-R BT.2100, with the system gamma of its reference display."""
    scene = np.where(signal <= 0.5, signal**2 / 3, (np.exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12)
    return np.asarray(scene**1.2)
