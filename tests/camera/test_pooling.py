import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from vision.cells.reading import Reading
from vision.errors import UsageError
from vision.grids.grid import Sides
from vision.grids.lattice import Lattice
from vision.live.pooling import SURE, Observation, pooled
from vision.live.track import Track
from vision.networks.features import USUAL_VALUES

BLOCK, TWO = np.eye(8)[1], np.eye(8)[4]


def observation(values, truncation=0.0):
    return Observation(np.reshape([*values, 1, 0, 0, 0], (1, 1, -1)), truncation)


def pool(*observations):
    *earlier, newest = observations
    lattice = Lattice(np.zeros((*np.add(newest.values.shape[:2], 1), 2)))
    return pooled(
        Reading(lattice, newest.values, newest.marks, newest.hidden, None, 1, Sides(newest.truncation)), earlier
    )


@given(st.integers(0, 10**6), st.integers(1, 7))
def test_no_value_is_likelier_than_it_was_in_some_frame(seed, count):
    odds = np.random.default_rng(seed).dirichlet([0.05] * 8, count)
    together = pool(*map(observation, odds)).values[0, 0]
    assert together.sum() == pytest.approx(1)
    assert (together <= odds.max(0) + 1e-12).all()


def test_cells_that_are_one_cluster_in_each_frame_stay_one_doubt():
    def row(*chances):
        values = [chance * TWO + (1 - chance) * BLOCK for chance in chances]
        return Observation(np.array([[[*each, 1, 0, 0, 0] for each in values]]), 0)

    assert sorted(pool(row(0.7, 0.7, 0.7), row(0.8, 0.6, 0.8)).by_cluster) == [[(0, 0), (0, 2)], [(0, 1)]]


def test_two_frames_that_see_a_cell_cover_for_those_that_do_not():
    hidden = [observation(USUAL_VALUES)] * 4
    assert pool(observation(TWO), *hidden, observation(TWO)).values[0, 0].tolist() == TWO.tolist()


def test_frames_that_are_only_just_sure_do_not_weaken_two_that_are_certain():
    just_sure = observation(0.96 * TWO + 0.04 * BLOCK)
    assert pool(observation(TWO), just_sure, just_sure, observation(TWO)).values[0, 0].tolist() == TWO.tolist()


def test_one_frame_alone_makes_a_cell_sure_only_if_it_is_beyond_doubt():
    hidden = [observation(USUAL_VALUES)] * 5
    assert pool(*hidden, observation(0.99 * TWO + 0.01 * BLOCK)).values.max() < SURE
    assert pool(*hidden, observation(TWO)).values[0, 0].tolist() == TWO.tolist()


def test_frames_that_lean_another_way_keep_a_lone_one_from_vouching():
    assert pool(observation(TWO), observation(0.9 * BLOCK + 0.1 * TWO)).values.max() < SURE


def test_a_frame_that_is_merely_sure_of_something_else_yields_to_two_that_are_certain_but_not_to_one():
    dissent = observation(0.97 * BLOCK + 0.03 * TWO)
    assert pool(dissent, observation(TWO)).values.max() < SURE
    assert pool(dissent, observation(TWO), observation(TWO)).values[0, 0].tolist() == TWO.tolist()


def test_one_frame_that_is_sure_of_something_else_leaves_a_doubt():
    assert pool(observation(BLOCK), *[observation(TWO)] * 5).values.max() < SURE


def test_a_board_ends_only_where_two_frames_saw_it_end():
    assert pool(observation(TWO, 90), observation(TWO, 0.1), observation(TWO, 40)).sides.truncation == 40


def test_a_memory_survives_as_text():
    back = Track.from_text(Track([observation(TWO, 0.5), observation(BLOCK)], ("2",)).to_text())
    assert back.puzzle == ("2",)
    assert [(each.values.argmax(), each.truncation) for each in back.observations] == [(4, 0.5), (1, 0)]


@pytest.mark.parametrize("text", ["", "7", "[]", '[[1, 1, 1], "AAAA", [0], null]', '[[0, 1, 1], "", [], null]'])
def test_a_damaged_memory_is_refused(text):
    with pytest.raises(UsageError, match="send it as it was given"):
        Track.from_text(text)
