"""The OpenCV calls that the app has. To add one, add its row, and an example in tests/phone/opencv_examples.py."""

from dataclasses import dataclass
from functools import cache

# The parameters are in C++'s order, which opencv.js follows, and have Python's names.
# > marks an output, and ! an array that is drawn on. A default is a number, or None for "nothing".
SIGNATURES = {
    "add": "src1 src2 >dst",
    "addWeighted": "src1 alpha src2 beta gamma >dst",
    "bitwise_not": "src >dst",
    "blendLinear": "src1 src2 weights1 weights2 >dst",
    "blur": "src >dst ksize",
    "connectedComponentsWithStats": "image >labels >stats >centroids connectivity=8",
    "contourArea": "contour",
    "convertScaleAbs": "src >dst alpha=1 beta=0",
    "copyMakeBorder": "src >dst top bottom left right borderType value=0",
    "cvtColor": "src >dst code",
    "dilate": "src >dst kernel",
    "distanceTransformWithLabels": "src >dst >labels distanceType maskSize labelType=0",
    "erode": "src >dst kernel",
    "fillConvexPoly": "!img points color lineType=8 shift=0",
    "fillPoly": "!img pts color lineType=8 shift=0",
    "findHomography": "srcPoints dstPoints method=0 ransacReprojThreshold=3 >mask",
    "GaussianBlur": "src >dst ksize sigmaX sigmaY=0",
    "getPerspectiveTransform": "src dst",
    "isContourConvex": "contour",
    "morphologyEx": "src >dst op kernel anchor=-1 iterations=1 borderType=0 borderValue=None",
    "multiply": "src1 src2 >dst scale=1",
    "perspectiveTransform": "src >dst m",
    "pointPolygonTest": "contour pt measureDist",
    "polylines": "!img pts isClosed color thickness=1 lineType=8 shift=0",
    "rectangle": "!img pt1 pt2 color thickness=1 lineType=8 shift=0",
    "remap": "src >dst map1 map2 interpolation borderMode=0 borderValue=0",
    "resize": "src >dst dsize fx=0 fy=0 interpolation=1",
    "warpAffine": "src >dst M dsize flags=1 borderMode=0 borderValue=0",
}

# What a parameter of each name is, where it is no array or number.
SIZES = {"dsize", "ksize"}
POINTS = {"anchor", "pt", "pt1", "pt2"}
COLOURS = {"borderValue", "color", "value"}
LISTS_OF_ARRAYS = {"pts"}


@dataclass(frozen=True)
class Parameter:
    name: str
    is_output: bool
    is_drawn_on: bool
    is_optional: bool
    default: int | None


@cache
def parameters(call: str) -> list[Parameter]:
    return [_parameter(word) for word in SIGNATURES[call].split()]


@cache
def python_order(call: str) -> list[str]:
    """Python's cv2 takes first what is required, and then the outputs and options."""
    return [each.name for each in sorted(parameters(call), key=lambda each: each.is_output or each.is_optional)]


def _parameter(word: str) -> Parameter:
    name, has_default, default = word.lstrip(">!").partition("=")
    number = int(default) if default not in ("", "None") else None
    return Parameter(name, word.startswith(">"), word.startswith("!"), bool(has_default), number)
