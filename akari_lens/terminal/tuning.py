"""Fits the process to a short run over large pictures. A program that imports us keeps its own settings."""

import os
import sys

# glibc's options for `mallopt`
TRIM_THRESHOLD, MMAP_THRESHOLD, ARENA_MAX = -1, -3, -8
MEGABYTE = 2**20


def tune_for_pictures() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its threads are slow to start, and our matrices are tiny
    os.environ.setdefault("NUMPY_MADVISE_HUGEPAGE", "0")  # a virtual machine may take 80 ms to find such pages
    if sys.platform == "linux":
        _reuse_freed_memory()


def _reuse_freed_memory() -> None:
    """Fresh memory costs a fault for each page, so the networks are to get what the decoder has let go."""
    import ctypes

    mallopt = getattr(ctypes.CDLL(None), "mallopt", None)
    if mallopt:
        mallopt(ARENA_MAX, 1)
        mallopt(MMAP_THRESHOLD, 32 * MEGABYTE)
        mallopt(TRIM_THRESHOLD, 64 * MEGABYTE)
