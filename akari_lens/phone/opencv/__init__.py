"""`cv2` in the app: each call in `table.py` goes to opencv.js."""

from functools import partial
from typing import Any

import numpy as np

from .bridge import CV, call, error
from .table import SIGNATURES

__all__ = ["LUT", "error", "extractChannel", "resize", "split"]

BAND = 128  # rows


def __getattr__(name: str) -> Any:
    """A call from the table, or one of OpenCV's constants."""
    found = partial(call, name) if name in SIGNATURES else getattr(CV, name, None)
    if not isinstance(found, int | partial):
        raise AttributeError(f"the app's cv2 has no {name}; add it to akari_lens/phone/opencv/table.py")
    globals()[name] = found
    return found


def resize(src: Any, dsize: Any, dst: Any = None, fx: float = 0, fy: float = 0, interpolation: int = 1) -> Any:
    """A photo is halved in bands, since opencv.js would keep the memory of a whole copy for good."""
    is_halving = interpolation == CV.INTER_AREA and dsize and src.shape[:2] == (2 * dsize[1], 2 * dsize[0])
    if not is_halving or dst is not None:
        return call("resize", src, dsize, dst, fx, fy, interpolation)
    half = np.empty((dsize[1], dsize[0], *src.shape[2:]), src.dtype)
    for top in range(0, len(half), BAND):
        band = half[top : top + BAND]
        call("resize", src[2 * top : 2 * (top + BAND)], band.shape[1::-1], band, interpolation=interpolation)
    return half


# opencv.js lacks these, or would only copy the pixels twice more.


def LUT(src: Any, lut: Any) -> Any:
    return np.take(lut, src)


def extractChannel(src: Any, coi: int) -> Any:
    return np.atleast_3d(src)[..., coi].copy()


def merge(mv: Any) -> Any:
    return np.dstack(mv)


def split(m: Any) -> tuple[Any, ...]:
    return tuple(extractChannel(m, channel) for channel in range(np.atleast_3d(m).shape[2]))
