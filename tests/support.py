"""What many tests share: boards, pictures and a brute-force judge."""

import json
import shutil
import sys
from itertools import combinations
from pathlib import Path
from random import Random

import numpy as np
import pytest
from hypothesis import strategies as st
from PIL import Image, ImageDraw, ImageFont

from solver import Board
from solver.formats import parse
from vision.drawing.clean import clean_board

ROOT = Path(__file__).parent.parent
SAMPLES = ROOT / "samples"
EXAMPLE = Board(("...0", ".1..", "..#.", "...."))
EXAMPLE_LAMPS = [(0, 0), (1, 2), (2, 3), (3, 1)]
# With this cell hidden, a 0, a 1 and a 2 each give one solution, and the three differ.
AMBIGUOUS, AMBIGUOUS_CELL = Board.parse((SAMPLES / "book.txt").read_text()), (0, 7)

needs_tesseract = pytest.mark.skipif(not shutil.which("tesseract"), reason="Tesseract is not installed")
needs_posix = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's signals and limits")


def records(name):
    return [json.loads(line) for line in (ROOT / "tests/data" / name).read_text().splitlines()]


def parse_boards(text):
    return parse(text).boards


def truth(sample):
    return parse_boards((SAMPLES / sample).with_suffix(".txt").read_text())


def as_cells(pairs):
    return [tuple(pair) for pair in pairs]


def picture_of(board):
    return Image.fromarray(clean_board(board)[0][..., ::-1])


def with_cell_hidden(board, cell):
    """As if a fingertip lay on it."""
    pixels, lattice = clean_board(board)
    picture, (x, y), radius = Image.fromarray(pixels[..., ::-1]), lattice.centres[cell], 0.66 * lattice.pitch
    ImageDraw.Draw(picture).ellipse((x - radius, y - radius, x + radius, y + radius), (205, 150, 120))
    return picture


def sudoku():
    picture, rng = Image.new("RGB", (600, 600), "white"), Random(1)
    pen = ImageDraw.Draw(picture)
    for line in range(10):
        at, width = 75 + 50 * line, 1 if line % 3 else 4
        pen.line((at, 75, at, 525), "black", width)
        pen.line((75, at, 525, at), "black", width)
    for r, c in rng.sample(list(np.ndindex(9, 9)), 30):
        pen.text((100 + 50 * c, 100 + 50 * r), str(rng.randint(1, 9)), "black", ImageFont.load_default(32), "mm")
    return picture


def brute_force(board, demands=None):
    """Every solution, by trying every set of lamps. With `demands`, only those clues and cells count."""
    cells = board.open_cells()
    sight = {cell: set(board.seen_from(cell)) for cell in cells}
    clues = {cell: clue for cell, clue in board.clues().items() if demands is None or cell in demands}
    to_light = [cell for cell in cells if demands is None or cell in demands]
    return [
        lamps
        for count in range(len(cells) + 1)
        for lamps in map(set, combinations(cells, count))
        if all(lamps.isdisjoint(sight[lamp]) for lamp in lamps)
        and all(cell in lamps or lamps & sight[cell] for cell in to_light)
        and all(len(lamps.intersection(board.sides(cell))) == clue for cell, clue in clues.items())
    ]


@st.composite
def boards(draw, most_cells=12):
    height = draw(st.integers(1, 4))
    width = draw(st.integers(1, most_cells // height))
    row = st.lists(st.sampled_from("." * 22 + "###01112234"), min_size=width, max_size=width).map("".join)
    return Board(tuple(draw(row) for _ in range(height)))


@st.composite
def played_boards(draw):
    board = draw(boards())
    marks = {cell: draw(st.sampled_from("......*+")) for cell in board.open_cells()}
    return board.changed(marks)
