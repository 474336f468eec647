"""Finds, reads and solves the Akari boards in a picture. The imaging libraries load only when one is read.

`pipeline.py` runs the stages. Besides the field's usual words, they share these:

lattice  the points where a grid's lines cross; its pitch is a cell's size in pixels
grid     a rectified lattice, with what the board network says of each cell. It may be a board, a part, or another game
tile     a picture that an app or a book repeats, such as a lit cell; the cells that show one tile are a cluster
value    what is printed in a cell: nothing, a block or a clue. A mark is what a player has put there
extent   which rows and columns of a grid are the board
legend   the tiles that a user has taught, app by app
reading  the probabilities of every cell's value and mark, for one extent of the board
view     one of the eight ways in which a picture can be turned or mirrored
"""

from solver.search import DEFAULT_TIMEOUT
from vision.errors import AkariError
from vision.files.load import Source, open_document
from vision.options import Options, Reader
from vision.trust.found import Found

__all__ = ["AkariError", "Found", "solve_image"]


def solve_image(source: Source, *, ocr: Reader = "auto", timeout: float = DEFAULT_TIMEOUT) -> list[Found]:
    """Every board in a picture or PDF, in reading order; none if it holds none.

    The source is a path, a file's bytes, a Pillow image, or an array in OpenCV's blue-green-red order.
    Raises AkariError when it cannot be read.
    """
    from vision.pipeline import read_document

    with open_document(source) as document:
        return [found for result in read_document(document, Options(ocr, timeout)) for found in result.boards]
