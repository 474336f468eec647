"""Solve, read, hint at and check Akari puzzles, from pictures, PDFs, links and text.

    report = akari_lens.solve("page.jpg")
    report.save("page.solved.jpg")

Every input takes the same way, which is `driver.run`.
"""

from typing import TYPE_CHECKING

from akari_lens.calls import book, check, hint, new, read, solve
from akari_lens.commands.answer import Answer
from akari_lens.commands.check import Checked
from akari_lens.commands.read import Puzzle
from akari_lens.commands.solve import Solution
from akari_lens.report import Report
from solver import Board
from solver.tutor import Depth
from vision.drawing.figures import Style
from vision.errors import AkariError
from vision.trust.found import Status

__all__ = ["AkariError", "Board", "Report", "book", "check", "hint", "new", "read", "solve"]
__all__ += ["Answer", "Checked", "Depth", "Hints", "Puzzle", "Solution", "Status", "Style"]

if TYPE_CHECKING:  # which must not see `__getattr__`, or it would pass any misspelt name
    from akari_lens.commands.hint import Hints

    __version__: str
else:

    def __getattr__(name):
        """These two are slow to look up, so they wait until they are asked for."""
        from importlib import import_module

        if name == "Hints":
            return import_module("akari_lens.commands.hint").Hints
        if name == "__version__":
            return import_module("importlib.metadata").version("akari-lens")
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
