"""Which cells a pen or a hand is taken to lie on."""

import cv2
import numpy as np
import pytest

from vision.grids.lattice import Lattice
from vision.grids.pyramid import Pyramid
from vision.live.covering import covered, surface_of

SIDE, PITCH = 9, 40
LATTICE = Lattice.from_corners(PITCH * (2 + SIDE * np.array([(0, 0), (1, 0), (1, 1), (0, 1)])), SIDE, SIDE)
TIP = (3, 3)
INK, SKIN = (40, 40, 40), (120, 150, 210)


def middle(cell):
    return tuple(round(PITCH * (2.5 + at)) for at in cell[::-1])


def paper(rings=(), pen=None, hand=None, light=1.0):
    """A pen runs between two cells' middles, and a hand lies around one."""
    pixels = np.full((PITCH * (SIDE + 4),) * 2 + (3,), 220, np.uint8)
    for cell in rings:
        cv2.circle(pixels, middle(cell), PITCH // 4, INK, 3)
    if pen:
        cv2.line(pixels, *map(middle, pen), INK, PITCH // 4)
    if hand:
        cv2.circle(pixels, middle(hand), 2 * PITCH, SKIN, -1)
    return (pixels * light).astype(np.uint8)


def covered_in(*frames, unlike=()):
    """In the last frame. The cells that are `unlike` the puzzle are so in all but the first."""
    usual, is_unlike = None, np.zeros((SIDE, SIDE), bool)
    for pixels in frames:
        cells, usual = covered(surface_of(Pyramid(pixels), LATTICE), usual, is_unlike)
        for cell in unlike:
            is_unlike[cell] = True
    return set(map(tuple, np.argwhere(cells).tolist()))


def test_a_pen_from_beyond_the_board_covers_its_tip_for_many_readings_and_nothing_far_from_it():
    cells = covered_in(paper(), *[paper(pen=(TIP, (10, 10)))] * 30)
    assert TIP in cells and not cells & {(0, 0), (1, 7), (7, 1)}


def test_a_pen_in_a_hand_on_the_board_covers_its_tip_for_as_long_as_it_rests():
    assert TIP in covered_in(paper(), *[paper(pen=(TIP, (6, 6)))] * 120, unlike=[(6, 6), (6, 7), (7, 7)])


def test_a_pen_is_told_where_the_frame_ends_beside_the_board():
    def cut(pixels):
        return np.ascontiguousarray(pixels[:, : round(PITCH * (SIDE + 2.4))])

    assert (3, 7) in covered_in(cut(paper()), cut(paper(pen=((3, 7), (3, 10)))))
    assert covered_in(cut(paper()), cut(paper([(3, 8)]))) == set()


def test_a_plain_hand_beside_the_board_is_told_by_its_colour():
    assert (3, 8) in covered_in(paper(), paper(rings=[(3, 8)], hand=(3, 10.5)))


@pytest.mark.parametrize("rings", [[TIP], [(0, 0)], [(3, 3), (3, 4), (4, 4), (4, 5)]])
@pytest.mark.parametrize("light", [1, 0.6])
def test_new_marks_cover_nothing_in_any_light(rings, light):
    assert covered_in(paper(), paper(rings, light=light)) == set()


def test_a_blot_or_two_cover_nothing_around_them():
    assert covered_in(paper(), paper([TIP, (4, 4)]), unlike=[TIP, (4, 4)]) == set()


def test_all_is_clear_as_soon_as_the_pen_has_gone_even_if_it_was_there_first():
    pen = paper(pen=(TIP, (10, 10)))
    assert covered_in(paper(), pen, paper([TIP])) == covered_in(pen, paper([TIP])) == set()


def test_a_stroke_that_stays_becomes_part_of_the_page():
    assert covered_in(paper(), *[paper(pen=((3, 7), (3, 10)))] * 120) == set()
