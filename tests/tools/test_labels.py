"""What the networks are told about a picture is what its pixels show. Blocks are black here, and the floor white."""

from dataclasses import replace
from random import Random

import cv2
import numpy as np
import pytest

from tests.support import AMBIGUOUS
from tools.generator.legends.choosing import random_legend
from tools.generator.legends.painting import akari_pieces, in_legend
from tools.generator.materials.surfaces import Surface
from tools.generator.mishaps import camera, sharing
from tools.generator.scene import DrawnGrid, Scene
from tools.training import cuts, examples
from vision.drawing.clean import clean_board
from vision.networks import features, runtime
from vision.networks.features import DIGITS, LAYOUT_CELL, NO_DIGIT, RING, Kind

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


def by_cell(sheet):
    return sheet.reshape(len(sheet) // LAYOUT_CELL, LAYOUT_CELL, -1, LAYOUT_CELL, 4).swapaxes(1, 2)


def assert_kinds_match(sheet, kinds):
    middles = by_cell(sheet)[:, :, 3:-3, 3:-3]
    brightness = np.median(middles[..., 1], (2, 3))
    is_whole = middles[..., 3].all((2, 3))
    blocks = brightness[np.isin(kinds, (Kind.BLOCK, Kind.CLUE)) & is_whole]
    floor = brightness[(kinds == Kind.OPEN) & is_whole]
    assert len(blocks) > 4 and blocks.max() < floor.min()
    assert not kinds[~middles[..., 3].any((2, 3))].any(), "a cell out of sight has a kind"


@pytest.mark.parametrize("mishap", MISHAPS)
def test_each_cells_kind_is_what_its_sheet_shows(mishap):
    rng = Random(mishap)
    ((sheet, truth),) = examples.for_layout(rng, MISHAPS[mishap](rng, printed()))
    assert_kinds_match(sheet, truth[..., 0])
    assert truth[..., 1].sum() == 100


@pytest.mark.parametrize("lines", [1, 2, 3])
def test_a_narrowed_sheet_has_the_readers_ring_whether_its_board_is_cut_or_whole(lines):
    ((sheet, truth),) = examples.for_layout(Random(0), printed())
    goes_on = set()
    for seed in range(12):
        narrow, its_truth = cuts.narrowed(Random(seed), sheet.copy(), truth.copy(), lines)
        kinds, is_boards = its_truth.transpose(2, 0, 1)
        assert np.flatnonzero(kinds.any(0)).tolist() == list(range(RING, RING + 10 - lines))
        assert_kinds_match(narrow[:, 3 * LAYOUT_CELL : -3 * LAYOUT_CELL], kinds[:, 3:-3])
        goes_on.add(bool(is_boards[kinds == Kind.OUTSIDE].any()))
    assert goes_on == {True, False}


def test_each_digit_is_the_one_on_its_picture():
    pictures, truths = zip(*examples.for_digits(Random(0), printed()), strict=True)
    seen = runtime.run("digits", features.digit_input(np.array(pictures)))[..., 0, 0].argmax(1)
    assert len(set(map(int, truths))) > 3
    assert np.where(seen < NO_DIGIT, seen % DIGITS, seen).tolist() == list(map(int, truths))


@pytest.mark.parametrize("seed", range(8))
def test_a_legends_tiles_lie_where_its_labels_say(generator_packages, seed):
    rng = Random(seed)
    legend = random_legend(rng)
    surfaces = dict.fromkeys(legend.surfaces, Surface((0, 0, 0))) | {"floor": Surface((255, 255, 255))}
    legend = replace(legend, surfaces=surfaces, signs={"text": legend.signs["text"]}, chequer=0, badge=None)
    rows = [row.translate(str.maketrans("01234", "#####")) for row in AMBIGUOUS.rows]
    scene = in_legend(rng, akari_pieces(rows), rows, legend, 30)
    nodes = scene.grids[0].nodes
    x, y = np.rint((nodes[:-1, :-1] + nodes[1:, 1:]) / 2).astype(int).transpose(2, 0, 1)
    grey = cv2.cvtColor(scene.pixels, cv2.COLOR_RGB2GRAY)
    assert ["".join(row) for row in np.where(grey[y, x] < 128, "#", ".")] == rows
