"""Work that is done in parts, to spare memory, gives what the whole would."""

import cv2
import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from vision.grids import rectify
from vision.grids.lattice import Lattice
from vision.grids.pyramid import Pyramid
from vision.networks import board
from vision.networks.features import CELL


def noise(height, width):
    return np.random.default_rng(1).integers(256, size=(height, width, 3), dtype=np.uint8)


@given(st.integers(2, 1100), st.integers(2, 9))
def test_a_picture_is_halved_in_bands(height, width):
    pixels = noise(height, width)
    even = pixels[: height // 2 * 2, : width // 2 * 2]
    whole = cv2.resize(even, (width // 2, height // 2), interpolation=cv2.INTER_AREA)
    assert np.array_equal(Pyramid(pixels).level(1), whole)


@given(st.floats(-150, 250), st.floats(-150, 250))
def test_a_rectified_grid_is_cut_from_only_the_part_that_it_reaches(left, top):
    pixels = noise(200, 200)
    lattice = Lattice.from_corners(np.array([(0, 9), (90, 0), (99, 95), (5, 90)]) + np.array([left, top]), 3, 3)
    whole = cv2.remap(pixels, *cv2.split(lattice.pixel_map(CELL)), cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    flat = rectify.rectified(Pyramid(pixels), lattice)
    assert np.array_equal(flat[..., :3], np.where(flat[..., 3:], whole, 128))


@given(st.integers(7, 260))
def test_the_pieces_of_a_large_board_cover_it_and_are_no_larger_than_the_network_was_trained_on(length):
    pieces = board._pieces(length)
    assert {line for lines, skipped in pieces for line in range(length)[lines][skipped:]} == set(range(length))
    assert max(len(range(length)[lines]) for lines, _ in pieces) <= board.PIECE
