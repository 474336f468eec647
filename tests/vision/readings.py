"""Readings with made-up probabilities."""

from dataclasses import replace

import numpy as np

from vision.cells.reading import Reading
from vision.grids.grid import Sides
from vision.grids.lattice import Lattice
from vision.networks.features import MARKS, VALUES


def reading(board, doubts=None, chance=1, truncation=-20, flush=0):
    """Sure of the board and its marks, but for the cells that have other chances. Each cell is its own cluster."""
    cells = np.array([list(row) for row in str(board).split()])
    values = (np.array([list(row) for row in board.rows])[..., None] == np.array(list(VALUES + "5"))).astype(float)
    for cell, chances in (doubts or {}).items():
        values[cell] = [chances.get(value, 0) for value in VALUES + "5"]
    marks = np.eye(len(MARKS))[(cells == "*") + 2 * (cells == "+")].clip(1e-6)
    lattice = Lattice.from_corners(np.array([(0, 0), (99, 0), (99, 99), (0, 99)]), board.height, board.width)
    clusters = np.arange(cells.size).reshape(cells.shape)
    return Reading(lattice, values, marks, np.zeros(cells.shape), clusters, chance, Sides(truncation, flush))


def cells_of(board, values):
    return [cell for cell in np.ndindex(board.height, board.width) if board[cell] in values]


def in_clusters(board, chances=None, odd=()):
    """One cluster for each symbol, and one more for the odd cells. `chances` are by symbol, or under "odd"."""
    names = {cell: "odd" if cell in odd else board[cell] for cell in np.ndindex(board.height, board.width)}
    doubts = {cell: chances[name] for cell, name in names.items() if name in (chances or {})}
    clusters = np.unique(list(names.values()), return_inverse=True)[1].reshape(board.height, board.width)
    return replace(reading(board, doubts), clusters=clusters)
