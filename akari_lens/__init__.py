"""Solve, read, hint at and check Akari puzzles, from pictures, PDFs, links and text.

    report = akari_lens.solve("page.jpg")
    report.save("page.solved.jpg")

Every input takes the same way, which is `driver.run`.
"""

from akari_lens.calls import book, check, hint, new, read, solve
from akari_lens.report import Report
from vision.errors import AkariError

__all__ = ["AkariError", "Report", "book", "check", "hint", "new", "read", "solve"]


def __getattr__(name: str) -> str:
    """`__version__` is looked up only when it is asked for, which is slow."""
    if name != "__version__":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from importlib.metadata import version

    return version("akari-lens")
