"""A use of each call that the app's cv2 has. This file is run on both hosts, which must agree."""

import cv2
import numpy as np

Y, X = np.mgrid[:24, :30].astype(np.float32)
COLOURS = (127 + 120 * np.sin(np.dstack([X / 5, Y / 4, (X + Y) / 7]))).astype(np.uint8)
GREY = COLOURS[..., 2]  # which is not contiguous
MASK = (GREY > 170).astype(np.uint8)
SQUARE = np.float32([(0, 0), (9, 0), (9, 9), (0, 9)])
KITE = np.float32([(2, 3), (25, 1), (22, 20), (4, 17)])


def drawn(call, *arguments):
    """Into a part of a picture, as the painter does."""
    picture = COLOURS.copy()
    call(picture[2:, 1:], *arguments)
    return picture


EXAMPLES = {
    "LUT": lambda: cv2.LUT(GREY, np.arange(256)[::-1].astype(np.uint8)),
    "add": lambda: drawn(lambda part: cv2.add(part, part, part)),
    "addWeighted": lambda: cv2.addWeighted(GREY, 1, GREY[::-1], -1, 128),
    "bitwise_not": lambda: cv2.bitwise_not(GREY),
    "blendLinear": lambda: cv2.blendLinear(COLOURS, COLOURS[::-1], X / 30, 1 - X / 30),
    "blur": lambda: cv2.blur(GREY, (5, 3)),
    "connectedComponentsWithStats": lambda: cv2.connectedComponentsWithStats(MASK, connectivity=4),
    "contourArea": lambda: cv2.contourArea(KITE),
    "convertScaleAbs": lambda: cv2.convertScaleAbs(COLOURS, alpha=np.float32(1.5)),
    "copyMakeBorder": lambda: cv2.copyMakeBorder(X, 1, 2, 3, 4, cv2.BORDER_REPLICATE),
    "cvtColor": lambda: cv2.cvtColor(COLOURS, cv2.COLOR_BGR2BGRA),
    "dilate": lambda: cv2.dilate(X * Y, np.ones((3, 3))),
    "distanceTransformWithLabels": lambda: cv2.distanceTransformWithLabels(
        MASK, cv2.DIST_L2, 3, labelType=cv2.DIST_LABEL_PIXEL
    ),
    "erode": lambda: cv2.erode(GREY, np.ones((1, 5), np.uint8)),
    "extractChannel": lambda: cv2.extractChannel(COLOURS, 1),
    "fillConvexPoly": lambda: drawn(cv2.fillConvexPoly, KITE.astype(np.int32), 1),
    "fillPoly": lambda: drawn(cv2.fillPoly, [(SQUARE * 16).astype(np.int32)], (9, 8, 7), cv2.LINE_8, 4),
    "findHomography": lambda: (cv2.findHomography(SQUARE, KITE), cv2.findHomography(0 * SQUARE, KITE)[0]),
    "GaussianBlur": lambda: cv2.GaussianBlur(X * Y, (0, 0), 1.5),
    "getPerspectiveTransform": lambda: cv2.getPerspectiveTransform(SQUARE, KITE),
    "isContourConvex": lambda: (cv2.isContourConvex(KITE), cv2.isContourConvex(KITE[[0, 2, 1, 3]])),
    "merge": lambda: cv2.merge([GREY, MASK, *cv2.split(COLOURS), GREY[::-1]]),
    "morphologyEx": lambda: cv2.morphologyEx(MASK, cv2.MORPH_OPEN, np.ones((3, 3), np.uint8), borderValue=0),
    "multiply": lambda: cv2.multiply(COLOURS, COLOURS, scale=1 / 255),
    "perspectiveTransform": lambda: cv2.perspectiveTransform(KITE[None].astype(float), np.diag([2, 3, 0.5])),
    "pointPolygonTest": lambda: [cv2.pointPolygonTest(KITE, (x, 9.5), False) for x in (2.5, 3.2)],
    "polylines": lambda: drawn(cv2.polylines, [KITE.astype(np.int32)], False, (9, 8, 7), 2),
    "rectangle": lambda: drawn(cv2.rectangle, (1, 2), (9, 14), (1, 2, 3), -1),
    "remap": lambda: cv2.remap(COLOURS, X * 1.5, Y - 2, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE),
    "resize": lambda: (
        cv2.resize(COLOURS, (10, 12), interpolation=cv2.INTER_AREA),
        cv2.resize(np.tile(COLOURS, (11, 1, 1))[:, :8], (4, 132), interpolation=cv2.INTER_AREA),  # halved, in bands
        cv2.resize(X, None, fx=2, fy=3),
    ),
    "split": lambda: cv2.split(COLOURS),
    "warpAffine": lambda: cv2.warpAffine(COLOURS, np.array([(1, 0, 2.0), (0, 2, 1)]), (20, 30)),
}


def results():
    return {name: plain(example()) for name, example in EXAMPLES.items()}


def plain(value):
    """Each array or number in it, as its type, its shape and its values."""
    if isinstance(value, tuple | list):
        return [part for each in value for part in plain(each)]
    array = np.asarray(np.nan if value is None else value)
    kind = str(array.dtype) if array.ndim else "number"
    return [[kind, list(array.shape), array.astype(float).ravel().tolist()]]
