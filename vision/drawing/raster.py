"""Puts strokes onto a picture's pixels, touching none outside them."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import groupby

import cv2
import numpy as np

from vision.arrays import Pixels
from vision.drawing import sprites
from vision.drawing.lettering import lettering
from vision.drawing.overlay import Overlay
from vision.drawing.strokes import Stamps, Stroke, Tag, Wash
from vision.grids.pyramid import Pyramid, scaled

WASH_PITCH = 48  # pixels a cell at which a wash is drawn; enlarging it softens its edge
MOST_SHRUNK = 1.7  # times, by the warp that places a sprite
BAND = 32  # rows of the wash that are blended at a time, which keeps the work in the processor's cache


def overlaid(pixels: Pixels, overlay: Overlay) -> Pixels:
    """Paints on these very pixels, unless a margin has to be added."""
    margin = overlay.margin
    if margin or overlay.foot:
        pixels = np.pad(pixels, [(margin, margin + overlay.foot), (margin, margin), (0, 0)], constant_values=255)
    paint(pixels, [_shifted(stroke, margin) for stroke in overlay.strokes])
    for tag in overlay.tags:
        _write(pixels[round(tag.top) + margin :, round(tag.left) + margin :], tag)
    return pixels


def _shifted(stroke: Stroke, by: int) -> Stroke:
    if isinstance(stroke, Wash):
        return replace(stroke, shapes=[shape + by for shape in stroke.shapes])
    return replace(stroke, frames=stroke.frames + np.array([0, 0, by]))


def _write(pixels: Pixels, tag: Tag) -> None:
    """At their top left corner."""
    box = pixels[: round(tag.height), : round(tag.width)]
    box[:] = tag.colour
    ink = lettering(tag.notice.text, max(tag.height * Tag.TYPE_SIZE, 1))[: box.shape[0], : box.shape[1]]
    sprites.write(box, ink, (box.shape[1] / 2, box.shape[0] / 2), sprites.WHITE)


def paint(pixels: Pixels, strokes: Iterable[Stroke]) -> None:
    for _, group in groupby(strokes, lambda stroke: isinstance(stroke, Wash) and stroke.colour):
        run = list(group)
        _wash(pixels, [stroke for stroke in run if isinstance(stroke, Wash)])
        for stroke in run:
            if isinstance(stroke, Stamps):
                _stamp(pixels, stroke)


def _wash(pixels: Pixels, washes: list[Wash]) -> None:
    """Washes of one colour, blended in one pass."""
    shapes = [shape for wash in washes for shape in wash.shapes]
    if not shapes:
        return
    zoom = max(1, round(washes[0].pitch / WASH_PITCH))
    points = np.concatenate(shapes)
    corner = np.maximum(points.min(0).astype(int) - zoom, 0)
    right, bottom = points.max(0).astype(int) + 2 * zoom
    region = pixels[corner[1] : max(bottom, 0), corner[0] : max(right, 0)]
    if not region.size:
        return
    clear = np.ones((region.shape[0] // zoom + 1, region.shape[1] // zoom + 1), np.float32)
    for wash in washes:
        cover = np.zeros(clear.shape, np.uint8)
        outlines = [np.rint(scaled(shape - corner, 1 / zoom) * 16).astype(np.int32) for shape in wash.shapes]
        cv2.fillPoly(cover, outlines, 255, cv2.LINE_8, 4)
        clear *= 1 - cv2.blur(cover, (3, 3)) * np.float32(wash.opacity / 255)
    colour = cv2.rectangle(
        np.empty((BAND * zoom, region.shape[1], 3), np.uint8),
        (0, 0),
        (region.shape[1], BAND * zoom),
        washes[0].colour,
        -1,
    )
    for row in range(0, len(clear), BAND):
        band = region[row * zoom : (row + BAND) * zoom]
        if band.size:
            lead = min(row, 1)
            kept = cv2.resize(clear[row - lead : row + BAND + 1], None, fx=zoom, fy=zoom)
            kept = kept[lead * zoom :][: len(band), : band.shape[1]]
            cv2.blendLinear(band, colour[: len(band)], kept, 1 - kept, band)


def _stamp(pixels: Pixels, stamps: Stamps) -> None:
    if not len(stamps.frames):
        return
    # Halving is far quicker than any other reduction, and the warp can do the rest without jagged edges.
    pitch = np.linalg.norm(stamps.frames[..., :2], axis=1).mean()
    sizes = Pyramid(sprites.sprite(stamps.sprite))
    sprite = sizes.level(sizes.halvings_to(int(MOST_SHRUNK * pitch) ** 2 + 16))
    side = len(sprite)
    outlines = stamps.frames @ np.array([(0, 1, 0, 1), (0, 0, 1, 1), (1, 1, 1, 1)])
    starts = np.maximum(outlines.min(2).astype(int), 0)
    ends = np.minimum(outlines.max(2).astype(int) + 2, pixels.shape[1::-1])
    matrices = stamps.frames @ np.array([(1 / side, 0, 0.5 / side), (0, 1 / side, 0.5 / side), (0, 0, 1)])
    matrices[..., 2] -= starts
    for matrix, (left, top), (right, bottom) in zip(matrices, starts.tolist(), ends.tolist(), strict=True):
        if left < right and top < bottom:
            placed = cv2.warpAffine(sprite, matrix, (right - left, bottom - top))
            region = pixels[top:bottom, left:right]
            shown = cv2.cvtColor(cv2.bitwise_not(cv2.extractChannel(placed, 3)), cv2.COLOR_GRAY2BGR)
            cv2.add(cv2.multiply(region, shown, scale=1 / 255), cv2.cvtColor(placed, cv2.COLOR_BGRA2BGR), region)
