"""Names for the kinds of array that the stages pass along."""

from typing import Any

from numpy.typing import NDArray

Pixels = NDArray[Any]  # 8-bit, rows by columns, in OpenCV's blue-green-red order where there is colour
Points = NDArray[Any]  # floats whose last axis is (x, y), with a pixel's centre at whole numbers
Numbers = NDArray[Any]
