"""Prints the rules at the top of a page, over a worked example."""

from collections.abc import Sequence

from reportlab.lib.units import mm
from reportlab.lib.utils import simpleSplit

from solver import Board
from vision.drawing.figures import Light
from vision.drawing.paper import MARGIN, Paper
from vision.drawing.placing import placed
from vision.drawing.printed import Excerpt, in_cells, printed
from vision.drawing.typesetting import REGULAR, put
from vision.drawing.vector import draw

EXAMPLE_CELL = 5 * mm
GAP = 3 * mm
TYPE_SIZE = 8.5  # points
LINE_HEIGHT = 11


def print_primer(paper: Paper, rules: str, stages: Sequence[tuple[Board, str]]) -> None:
    """The stages stand side by side, each with its caption on its right."""
    width = paper.space()[0]
    top = _write(paper, rules, MARGIN, paper.top, width) - GAP
    share = width / len(stages)
    bottoms = []
    for index, (board, caption) in enumerate(stages):
        left = MARGIN + index * share
        with printed(paper.canvas, board, Excerpt.whole(board), (left, top), EXAMPLE_CELL, is_numbered=False):
            draw(paper.canvas, placed([Light(board, board.lamps)], in_cells(board)))
        inset = board.width * EXAMPLE_CELL + GAP
        bottoms += [top - board.height * EXAMPLE_CELL, _write(paper, caption, left + inset, top, share - inset - GAP)]
    paper.top = min(bottoms) - 2 * GAP


def _write(paper: Paper, text: str, left: float, top: float, width: float) -> float:
    """Gives where it ends."""
    for line in simpleSplit(text, REGULAR, TYPE_SIZE, width):
        put(paper.canvas, line, left, top - TYPE_SIZE, TYPE_SIZE)
        top -= LINE_HEIGHT
    return top
