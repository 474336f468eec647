"""Encodes a JPEG in strips, one on each core.

A restart marker makes a decoder begin afresh, so strips that were encoded apart can follow each other in one file.
"""

from concurrent.futures import ThreadPoolExecutor
from typing import IO

import cv2

from vision.arrays import Pixels

QUALITY = 92
UNIT = 16  # pixels a side of what is encoded as one
MOST_UNITS = 0xFFFF  # between two restarts
PROFILE_CHUNK = 65_000  # bytes in one segment
FRAME, RESTART, END, SCAN, RESTART_INTERVAL, PROFILE = 0xC0, 0xD0, 0xD9, 0xDA, 0xDD, 0xE2  # markers
# Strips must share their tables, and their unit.
SETTINGS = [
    *(cv2.IMWRITE_JPEG_QUALITY, QUALITY),
    *(cv2.IMWRITE_JPEG_OPTIMIZE, 0),
    *(cv2.IMWRITE_JPEG_SAMPLING_FACTOR, cv2.IMWRITE_JPEG_SAMPLING_FACTOR_420),
]


def write_jpeg(file: IO[bytes], pixels: Pixels, profile: bytes) -> None:
    down, across = (-(-side // UNIT) for side in pixels.shape[:2])
    cores = max(cv2.getNumThreads(), 1)
    units = min(-(-down // cores), MOST_UNITS // across)
    with ThreadPoolExecutor(cores) as pool:
        strips = list(pool.map(_encoded, (pixels[top * UNIT :][: units * UNIT] for top in range(0, down, units))))

    file.write(b"\xff\xd8")
    for marker, data in strips[0][0]:
        if marker == FRAME:
            file.writelines(_profile_segments(profile))
            file.write(_segment(RESTART_INTERVAL, (units * across).to_bytes(2)))
            data = data[:1] + len(pixels).to_bytes(2) + data[3:]  # the whole picture's height
        file.write(_segment(marker, data))
    for number, (_, scan) in enumerate(strips):
        file.writelines([scan, bytes([0xFF, RESTART + number % 8 if number + 1 < len(strips) else END])])


def _encoded(strip: Pixels) -> tuple[list[tuple[int, bytes]], memoryview]:
    """Its header, as each segment's marker and data, and then the coded pixels."""
    rest = cv2.imencode(".jpg", strip, SETTINGS)[1].data[2:-2]
    header = []
    while True:
        marker = rest[1]
        end = 2 + int.from_bytes(rest[2:4])
        header.append((marker, bytes(rest[4:end])))
        rest = rest[end:]
        if marker == SCAN:
            return header, rest


def _profile_segments(profile: bytes) -> list[bytes]:
    chunks = [profile[start : start + PROFILE_CHUNK] for start in range(0, len(profile), PROFILE_CHUNK)]
    return [
        _segment(PROFILE, b"ICC_PROFILE\0" + bytes([number, len(chunks)]) + chunk)
        for number, chunk in enumerate(chunks, 1)
    ]


def _segment(marker: int, data: bytes) -> bytes:
    return bytes([0xFF, marker]) + (len(data) + 2).to_bytes(2) + data
