"""Learns an app's tiles from a board that the user has confirmed, and names them in later pictures."""

import zlib
from dataclasses import replace

import numpy as np

from solver.board import Board, Cell
from vision.arrays import Numbers
from vision.cells import templates
from vision.cells.reading import ONE_VALUE
from vision.grids.grid import Grid
from vision.grids.lattice import Lattice
from vision.grids.squaring import is_square_on
from vision.legend import TILE_SIDE, App, Legend, Tile
from vision.networks import features
from vision.networks.features import MARKS, VALUES, Region
from vision.networks.runtime import softmax

MOST_TILES = 120  # of one app
SIGN = 30  # levels of contrast from which a tile shows something, and so tells one app from another
SIGNS_TO_MATCH = 2  # different values among the tiles with a sign, before a picture is taken to be of that app
CELLS_TO_MATCH = 0.15  # and the share of its cells, since play may change all the others
SCREENSHOT = 0.03  # cells by which its nodes may stray from an even lattice
CERTAIN = 20  # a logit
SAME = 0.5  # the difference between copies of a tile in one picture
LEAST = 1e-3  # the probability that the network leaves for a taught value, however sure it is of another


def with_legend(grid: Grid, legend: Legend | None) -> Grid:
    """With the legend's word added to the board network's, for each cell that shows one of its tiles."""
    if not legend or not legend.apps or not is_square_on(grid.board_lattice):
        return grid
    soft = templates.softened(templates.pictures_of(grid))
    app, differences = _app_shown(soft, legend)
    if not app:
        return grid
    outputs = grid.outputs.copy()
    board = outputs[grid.box]
    # A blank patch may be a cover, a notch or the margin, so there the network keeps its say on whether it is a cell.
    is_blank = (templates.contrast(soft) <= SIGN).reshape(board.shape[:2])
    is_a_cell = (grid.regions[grid.box][..., [Region.OTHER_GAME, Region.CELL]].sum(-1) > 0.5) & (
        board[..., features.HIDDEN] < 0
    )
    likeness = 1 - differences.min(0).reshape(is_blank.shape)
    shown = np.where((likeness > 0) & (is_a_cell | ~is_blank), differences.argmin(0).reshape(is_blank.shape), -1)
    regions = board[..., features.REGION]
    regions[..., Region.CELL] = np.logaddexp(regions[..., Region.CELL], regions[..., Region.OTHER_GAME])
    regions[..., Region.OTHER_GAME] = -CERTAIN
    regions[(shown >= 0) & ~is_blank] = CERTAIN * (np.arange(len(Region)) == Region.CELL)
    board[..., features.VIEW] = CERTAIN * (np.arange(features.VIEWS) == 0)
    for number in set(shown.ravel().tolist()) - {-1}:
        value = app.tiles[number].value
        is_it = shown == number
        # A poor likeness may be another small digit on the same ground, so the network then keeps a say.
        taught = CERTAIN * likeness[is_it, None] * ONE_VALUE[0 if value in MARKS else VALUES.index(value)]
        board[is_it, features.VALUE] = taught + np.log(softmax(board[is_it, features.VALUE]) + LEAST)
        board[is_it, features.MARK] = CERTAIN * np.eye(len(MARKS))[max(MARKS.find(value), 0)]
        board[is_it, features.HIDDEN] = -CERTAIN
        board[is_it, features.EMBEDDING] = CERTAIN + number
    return replace(grid, outputs=outputs)


def taught_by(grid: Grid, lattice: Lattice, board: Board, unsure: set[Cell], legend: Legend) -> App | None:
    """The app's tiles from now on. `lattice` is where the board was read. A photo teaches nothing."""
    if not is_square_on(grid.board_lattice, SCREENSHOT):
        return None
    pictures = templates.pictures_of(grid)
    soft = templates.softened(pictures)
    places = (_cell_at(lattice, centre) for centre in np.concatenate(list(grid.board_lattice.centres)))
    values = np.array([board[cell] if cell and cell not in unsure else "" for cell in places])
    copies_of = {}
    left = values != ""
    while left.any():
        first = int(left.argmax())
        is_copy = templates.differences(soft, soft[first]) < SAME
        left &= ~(is_copy & (values == values[first]))
        # A tile with two meanings, such as a tick on any clue that is met, is left to be worked out each time.
        if set(values[is_copy]) <= {values[first], ""}:
            copies_of[first] = is_copy.sum()
    tiles = [Tile(str(values[at]), pictures[at].tobytes()) for at in sorted(copies_of, key=lambda at: -copies_of[at])]
    known, _ = _app_shown(soft, legend)
    if known:
        tiles += [tile for tile in known.tiles if templates.differences(soft, _template(tile)).min() >= SAME]
    return App(known.key if known else f"{zlib.crc32(pictures.tobytes()):08x}", tuple(tiles[:MOST_TILES]))


def _app_shown(soft: Numbers, legend: Legend) -> tuple[App | None, Numbers]:
    """The app whose tiles these cells plainly show, and how unlike each of its tiles each cell is: (tiles, cells)."""
    best: tuple[App | None, Numbers] = None, np.ones((1, len(soft)))
    has_a_sign = templates.contrast(soft) > SIGN
    for app in filter(lambda app: app.tiles, legend.apps):
        differences = np.array([templates.differences(soft, _template(tile)) for tile in app.tiles])
        is_shown = differences.min(0) < 1
        signs = {app.tiles[number].value for number in differences.argmin(0)[has_a_sign & is_shown]}
        if len(signs) >= SIGNS_TO_MATCH and is_shown.mean() >= max(CELLS_TO_MATCH, (best[1].min(0) < 1).mean()):
            best = app, differences
    return best


def _template(tile: Tile) -> Numbers:
    return np.asarray(templates.softened(np.frombuffer(tile.pixels, np.uint8).reshape(1, TILE_SIDE, TILE_SIDE, 3))[0])


def _cell_at(lattice: Lattice, point: Numbers) -> Cell | None:
    distances = np.linalg.norm(lattice.centres - point, axis=-1)
    row, column = divmod(int(distances.argmin()), distances.shape[1])
    return (row, column) if distances.min() < lattice.pitch / 4 else None
