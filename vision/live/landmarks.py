"""Whether a board on a screen is where it was. The finder cannot tell, since beams of light bend its lattice."""

import zlib

import numpy as np

from solver import Board
from vision.arrays import Pixels
from vision.grids.lattice import Lattice

REACH = 0.3  # cells around a clue's middle
FAINTEST = 40  # levels; a plainer patch would be the same a little way off
MOST = 20

Landmark = tuple[int, int, int, int]  # a square's left, top and side, and the checksum of its pixels


def landmarks_of(pixels: Pixels, lattice: Lattice, puzzle: Board) -> tuple[Landmark, ...]:
    side = round(2 * REACH * lattice.pitch)
    corners = [np.rint(lattice.centres[cell] - side / 2).astype(int).tolist() for cell in list(puzzle.clues())[:MOST]]
    patches = [(x, y, pixels[y : y + side, x : x + side]) for x, y in corners]
    return tuple(
        (x, y, side, zlib.crc32(patch.tobytes()))
        for x, y, patch in patches
        if patch.size and np.ptp(patch, (0, 1)).max() > FAINTEST
    )


def is_in_place(pixels: Pixels, landmarks: tuple[Landmark, ...]) -> bool:
    """Whether any landmark's pixels are unchanged. Play may change the others."""
    return any(zlib.crc32(pixels[y : y + side, x : x + side].tobytes()) == known for x, y, side, known in landmarks)
