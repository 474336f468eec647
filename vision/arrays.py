"""Names for the kinds of array that the stages pass along."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[Any]  # 8-bit, rows by columns, in OpenCV's blue-green-red order where there is colour
Points = NDArray[Any]  # floats whose last axis is (x, y), with a pixel's centre at whole numbers
Numbers = NDArray[Any]


def percentile(values: Numbers, percent: float, axis: int = -1) -> Numbers:
    """As NumPy's, whose first call spends 9 ms on importing masked arrays."""
    ordered = np.sort(values, axis)
    below, share = divmod((ordered.shape[axis] - 1) * percent / 100, 1)
    lower, upper = (ordered.take(int(below) + step, axis, mode="clip") for step in (0, 1))
    return np.asarray(lower * (1 - share) + upper * share if share else lower)
