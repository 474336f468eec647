"""Prints a walk-through: each step's board, with its sentences beside it."""

from collections.abc import Iterable

import numpy as np
from reportlab.lib.units import mm
from reportlab.lib.utils import simpleSplit

from solver import Board
from vision.drawing.figures import Slide
from vision.drawing.paper import MARGIN, Paper
from vision.drawing.placing import placed
from vision.drawing.printed import NUMBERS_ROOM, Excerpt, in_cells, printed
from vision.drawing.sprites import WHITE
from vision.drawing.strokes import SPRITE_CORNERS, Stamps, Stroke, Wash, outlines
from vision.drawing.typesetting import REGULAR, put
from vision.drawing.vector import draw

LARGEST_CELL = 9 * mm
SMALL_BOARD = 76 * mm
LARGEST_BOARD = 100 * mm
GAP = 6 * mm
SMALLEST_LESSON_CELL = 4.3 * mm  # but for a board that is shown whole and is too large for that
TITLE_SIZE = 11.5  # points
TYPE_SIZE = 9.5  # points
LINE_HEIGHT = 13  # points
VEIL_OPACITY = 0.38
MOST_WHOLE = 20  # cells a side, of a board that each step shows whole
EXCERPT_SIDE = 16  # cells, around a step on a larger board


def print_lesson(paper: Paper, head: str, board: Board, introduction: list[str], slides: Iterable[Slide]) -> None:
    paper.new_page(head)
    _write(paper, head, introduction, MARGIN)
    lattice = in_cells(board)
    settled = _Settled()
    for slide in slides:
        settled.add(placed(slide.settled, lattice))
        passing = placed(slide.passing, lattice)
        focus = _focus(board, passing)
        excerpt = _excerpt(board, focus)
        cells = max(len(excerpt.rows), len(excerpt.columns)) + NUMBERS_ROOM
        cell = float(np.clip(SMALL_BOARD / cells, min(SMALLEST_LESSON_CELL, LARGEST_BOARD / cells), LARGEST_CELL))
        width, height = ((len(side) + NUMBERS_ROOM) * cell for side in (excerpt.columns, excerpt.rows))
        paper.top -= GAP
        if paper.height_left < height:
            paper.new_page(head)
        top = paper.top
        page = paper.canvas.getPageNumber()
        corner = MARGIN + NUMBERS_ROOM * cell, top - NUMBERS_ROOM * cell
        with printed(paper.canvas, board, excerpt, corner, cell, is_numbered=True):
            draw(paper.canvas, [*settled.within(excerpt), _veil(board, focus), *passing])
        paper.top -= TITLE_SIZE
        put(paper.canvas, slide.title, MARGIN + width + GAP, paper.top, TITLE_SIZE)
        _write(paper, head, slide.lines, MARGIN + width + GAP)
        if paper.canvas.getPageNumber() == page:
            paper.top = min(paper.top, top - height)


def _write(paper: Paper, head: str, paragraphs: list[str], left: float) -> None:
    for paragraph in paragraphs:
        paper.top -= LINE_HEIGHT / 3
        for line in simpleSplit(paragraph, REGULAR, TYPE_SIZE, MARGIN + paper.space()[0] - left):
            if paper.height_left < LINE_HEIGHT:
                paper.new_page(head)
            paper.top -= LINE_HEIGHT
            put(paper.canvas, line, left, paper.top, TYPE_SIZE)


def _focus(board: Board, strokes: list[Stroke]) -> Excerpt:
    """Around the symbols of a step. Its beams may run on beyond that."""
    shapes = outlines([stroke for stroke in strokes if isinstance(stroke, Stamps)])
    if not shapes:
        return Excerpt.whole(board)
    columns, rows = np.mean(shapes, axis=1).astype(int).T.tolist()
    return Excerpt(
        range(max(min(rows) - 1, 0), min(max(rows) + 2, board.height)),
        range(max(min(columns) - 1, 0), min(max(columns) + 2, board.width)),
    )


def _excerpt(board: Board, focus: Excerpt) -> Excerpt:
    if max(board.height, board.width) <= MOST_WHOLE:
        return Excerpt.whole(board)
    return Excerpt(_widened(focus.rows, board.height), _widened(focus.columns, board.width))


def _widened(lines: range, count: int) -> range:
    length = min(max(len(lines), EXCERPT_SIDE), count)
    start = min(max((lines.start + lines.stop - length) // 2, 0), count - length)
    return range(start, start + length)


def _veil(board: Board, focus: Excerpt) -> Wash:
    """It pales the rest of the board, so that the eye finds the step."""
    corners = SPRITE_CORNERS[:, :2]
    hole = corners * (len(focus.columns), len(focus.rows)) + (focus.columns.start, focus.rows.start)
    return Wash([corners * (board.width, board.height), hole[::-1]], WHITE, VEIL_OPACITY, 1)


class _Settled:
    """The strokes of the earlier steps, each with its box, so that an excerpt on a huge board draws few of them."""

    def __init__(self) -> None:
        self._strokes = list[Stroke]()
        self._boxes = np.empty((0, 4))

    def add(self, strokes: list[Stroke]) -> None:
        for stroke in strokes:
            shapes = outlines([stroke])
            if shapes:
                points = np.concatenate(shapes)
                self._strokes.append(stroke)
                self._boxes = np.vstack([self._boxes, (*points.min(0), *points.max(0))])

    def within(self, excerpt: Excerpt) -> list[Stroke]:
        """With the rays under the symbols."""
        left, top, right, bottom = self._boxes.T
        rows = excerpt.rows
        columns = excerpt.columns
        is_seen = (left < columns.stop) & (right > columns.start) & (top < rows.stop) & (bottom > rows.start)
        seen = [self._strokes[index] for index in np.flatnonzero(is_seen)]
        return sorted(seen, key=lambda stroke: not isinstance(stroke, Wash))
