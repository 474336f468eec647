"""Solve, read, hint at and check Akari puzzles, from pictures, PDFs, links and text.

    report = akari_lens.solve("page.jpg")
    report.save("page.solved.jpg")

Every input takes the same way, which is `driver.run`.
"""

from akari_lens.calls import check, hint, read, solve
from akari_lens.report import Report
from vision.errors import AkariError

__all__ = ["AkariError", "Report", "check", "hint", "read", "solve"]
