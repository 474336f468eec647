"""Finds, reads and solves the Akari boards in a picture. The imaging libraries load only when one is read.

`pipeline.py` runs the stages. They share these words:

page      one picture's upright pixels; a PDF or a TIFF is a document of several
pyramid   a page at full size, half size, quarter size and so on; each is a level
heatmap   the finder network's map of where cell centres are, on one level
lattice   the points, or nodes, where a grid's lines cross; its pitch is a cell's size in pixels
sheet     a lattice cut out of the page and laid flat, with every cell the same size
ring      the cells of a sheet that lie around the board
kind      what the layout network calls a cell of a sheet: outside, open, lamp, block and so on
grid      a lattice with its sheet and its cells' kinds. It may be a board, part of one, or another game
box       the rows and columns of a grid that the board takes up
extent    one lattice and one box that a board may have; a grid offers a few, and each is read
rival     what the same board may be instead: another extent, or another trial
clarity   how plainly a box is a grid and its ring is not; merit adds how sure its cells are, to choose between grids
scrap     a small grid at the picture's edge, beside a larger one
goes on   said of a board that has more cells beyond its box, out of sight
ruling    a line that is drawn across the board
view      a picture as it is, turned by some quarters, or mirrored
value     what is printed in a cell: nothing, a block, or a clue
mark      what a player has put in an open cell: a lamp or a cross
foreign   a value that no Akari has, such as a 5
look      the cells that show one tile, and so have one value
chance    a probability; odds are one chance against another
reading   the chances of every cell's value and mark, at one extent
trial     a value for each look of a reading, with what the solver says of that board
verdict   what is said of a grid: the board that was found and its status, or why it is not reported
found     a board as it was decided on: its cells, its status and its doubts
settled   said of a grid that needs no second pass
known     said of a puzzle that the user expects, with --known
objection why a grid is not reported; a caution is where the picture disagrees with the user's size
figure    something to draw, in terms of cells
stroke    a figure laid onto a lattice, in terms of pixels
"""

from solver.search import DEFAULT_TIMEOUT
from vision.errors import AkariError
from vision.files.load import Source, open_document
from vision.options import Options
from vision.trust.found import Found

__all__ = ["AkariError", "Found", "solve_image"]


def solve_image(source: Source, *, ocr: str = "auto", timeout: float = DEFAULT_TIMEOUT) -> list[Found]:
    """Every board in a picture or PDF, in reading order; none if it holds none.

    The source is a path, a file's bytes, a Pillow image, or an array in OpenCV's blue-green-red order.
    Raises AkariError when it cannot be read.
    """
    from vision.pipeline import read_document

    with open_document(source) as document:
        return [found for result in read_document(document, Options(ocr, timeout)) for found in result.boards]
