import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from vision.cells.likeness import SURE
from vision.cells.reading import UNSEEN_VALUES, Reading
from vision.errors import UsageError
from vision.grids.lattice import Lattice
from vision.live.memory import Memory
from vision.live.pooling import Glimpse, pooled

BLOCK, TWO = np.eye(8)[1], np.eye(8)[4]


def glimpse(values, goes_on=0.0):
    return Glimpse(np.reshape(values, (1, 1, 8)), np.array([[[1.0, 0, 0]]]), goes_on)


def pool(*glimpses):
    *earlier, newest = glimpses
    lattice = Lattice(np.zeros((*np.add(newest.values.shape[:2], 1), 2)))
    return pooled(Reading(lattice, newest.values, newest.marks, goes_on=newest.goes_on), earlier)


@given(st.integers(0, 10**6), st.integers(1, 7))
def test_no_value_is_likelier_than_it_was_in_some_frame(seed, count):
    odds = np.random.default_rng(seed).dirichlet([0.05] * 8, count)
    together = pool(*map(glimpse, odds)).values[0, 0]
    assert together.sum() == pytest.approx(1)
    assert (together <= odds.max(0) + 1e-12).all()


def test_cells_that_have_one_look_in_each_frame_stay_one_doubt():
    def row(*chances):
        values = [chance * TWO + (1 - chance) * BLOCK for chance in chances]
        return Glimpse(np.array([values]), np.array([[[1.0, 0, 0]] * len(chances)]), 0)

    assert sorted(pool(row(0.7, 0.7, 0.7), row(0.8, 0.6, 0.8)).by_look()) == [[(0, 0), (0, 2)], [(0, 1)]]


def test_two_frames_that_see_a_cell_cover_for_those_that_do_not():
    hidden = [glimpse(UNSEEN_VALUES)] * 4
    assert pool(glimpse(TWO), *hidden, glimpse(TWO)).values[0, 0].tolist() == TWO.tolist()


def test_frames_that_are_only_just_sure_do_not_weaken_two_that_are_certain():
    just_sure = glimpse(0.96 * TWO + 0.04 * BLOCK)
    assert pool(glimpse(TWO), just_sure, just_sure, glimpse(TWO)).values[0, 0].tolist() == TWO.tolist()


def test_one_frame_alone_makes_a_cell_sure_only_if_it_is_beyond_doubt():
    hidden = [glimpse(UNSEEN_VALUES)] * 5
    assert pool(*hidden, glimpse(0.99 * TWO + 0.01 * BLOCK)).values.max() < SURE
    assert pool(*hidden, glimpse(TWO)).values[0, 0].tolist() == TWO.tolist()


def test_frames_that_lean_another_way_keep_a_lone_one_from_vouching():
    assert pool(glimpse(TWO), glimpse(0.9 * BLOCK + 0.1 * TWO)).values.max() < SURE


def test_a_frame_that_is_merely_sure_of_something_else_yields_to_two_that_are_certain_but_not_to_one():
    dissent = glimpse(0.97 * BLOCK + 0.03 * TWO)
    assert pool(dissent, glimpse(TWO)).values.max() < SURE
    assert pool(dissent, glimpse(TWO), glimpse(TWO)).values[0, 0].tolist() == TWO.tolist()


def test_one_frame_that_is_sure_of_something_else_leaves_a_doubt():
    assert pool(glimpse(BLOCK), *[glimpse(TWO)] * 5).values.max() < SURE


def test_a_board_ends_only_where_two_frames_saw_it_end():
    assert pool(glimpse(TWO, 90), glimpse(TWO, 0.1), glimpse(TWO, 40)).goes_on == 40


def test_a_memory_survives_as_text():
    back = Memory.from_text(Memory([glimpse(TWO, 0.5), glimpse(BLOCK)], ("2",)).to_text())
    assert back.taken == ("2",)
    assert [(each.values.argmax(), each.goes_on) for each in back.glimpses] == [(4, 0.5), (1, 0)]


@pytest.mark.parametrize("text", ["", "7", "[]", '[[1, 1, 1], "AAAA", [0], null]', '[[0, 1, 1], "", [], null]'])
def test_a_damaged_memory_is_refused(text):
    with pytest.raises(UsageError, match="send it as it was given"):
        Memory.from_text(text)
