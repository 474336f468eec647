"""What the networks are told about a picture is what its pixels show. Blocks are black here, and the floor white."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from tests.support import AMBIGUOUS
from tools.generator.mishaps import camera, sharing
from tools.generator.scene import DrawnGrid, Scene
from tools.training import augment, cuts, examples
from tools.training.examples import Truth
from vision.drawing.clean import clean_board
from vision.networks import board, features
from vision.networks.features import CELL, RING, Region

MISHAPS = {
    "none": lambda rng, scene: scene,
    "steep": lambda rng, scene: camera.photograph(rng, scene, {"steep"}),
    "screenshot": lambda rng, scene: sharing.screenshot(rng, scene, 0.6),
    "crop": lambda rng, scene: sharing.cropped(rng, scene, 2),
    "corner": sharing.corner_cut,
}


def printed():
    pixels, lattice = clean_board(AMBIGUOUS)
    return Scene(pixels, [DrawnGrid(list(AMBIGUOUS.rows), lattice.nodes)])


def by_cell(pixels):
    return pixels.reshape(len(pixels) // CELL, CELL, -1, CELL, 4).swapaxes(1, 2)


def assert_matches(pixels, truth):
    is_cell, is_block = truth[..., Truth.REGION] == Region.CELL, truth[..., Truth.VALUE] > 0
    middles = by_cell(pixels)[:, :, 4:-4, 4:-4]
    brightness = np.median(middles[..., 1], (2, 3))
    is_whole = middles[..., 3].all((2, 3))
    blocks = brightness[is_cell & is_block & is_whole]
    floor = brightness[is_cell & ~is_block & is_whole]
    assert len(blocks) > 4 and blocks.max() < floor.min()
    assert not is_cell[~middles[..., 3].any((2, 3))].any(), "a cell out of sight is said to be in sight"


@pytest.mark.parametrize("mishap", MISHAPS)
def test_each_cells_truth_is_what_its_picture_shows(mishap):
    rng = Random(mishap)
    ((pixels, truth),) = examples.for_board(rng, MISHAPS[mishap](rng, printed()))
    assert_matches(pixels, truth)
    assert truth[..., 1].sum() == 100


@pytest.mark.parametrize("lines", [1, 2, 3])
def test_a_narrowed_example_has_the_readers_ring_whether_its_board_is_cut_or_whole(lines):
    ((pixels, truth),) = examples.for_board(Random(0), printed())
    goes_on = set()
    for seed in range(12):
        narrow, its_truth = cuts.narrowed(Random(seed), pixels.copy(), truth.copy(), lines)
        regions, is_boards = its_truth.transpose(2, 0, 1)[:2]
        assert np.flatnonzero(regions.any(0)).tolist() == list(range(RING, RING + 10 - lines))
        assert_matches(narrow[:, 3 * CELL : -3 * CELL], its_truth[:, 3:-3])
        goes_on.add(bool(is_boards[regions == Region.OUTSIDE].any()))
    assert goes_on == {True, False}


def test_each_value_and_view_is_the_one_that_the_shipped_network_reads():
    examples_of = list(examples.for_board(Random(0), printed()))
    views = set()
    for seed in range(8):
        _, (pixels,), (truth,) = augment.board_batch(Random(seed), examples_of)
        outputs = board.outputs(pixels)
        is_clue = (truth[..., Truth.REGION] == Region.CELL) & (truth[..., Truth.VALUE] > 1)
        assert (outputs[..., features.VALUE].argmax(-1) == truth[..., Truth.VALUE])[is_clue].mean() > 0.8
        assert outputs[is_clue][:, features.VIEW].sum(0).argmax() == truth[0, 0, -1]
        views.add(truth[0, 0, -1])
    assert len(views) > 2


def test_two_boards_that_all_but_touch_share_an_example_and_are_told_apart():
    (grid,) = printed().grids
    beside = replace(grid, nodes=grid.nodes + np.array([10.2 * 72, 0]))
    ((nodes, truth),) = examples._joined(*((each.nodes, examples.truth_of(each)) for each in (grid, beside)))
    assert nodes.shape == (11, 21, 2) and truth[0, :, Truth.BOARD].tolist() == [1] * 10 + [2] * 10
