"""What the generator says of a picture is what its pixels show."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from tests.support import AMBIGUOUS
from tools.generator import training_scenes
from tools.generator.boards.page import lay_out
from tools.generator.boards.painter import Painter
from tools.generator.boards.pieces import akari
from tools.generator.contents import GAMES
from tools.generator.materials.surfaces import Surface
from tools.generator.styles.screens import app
from vision.grids.lattice import Lattice

pytestmark = pytest.mark.usefixtures("generator_packages")


@pytest.mark.parametrize("seed", range(8))
def test_tiles_lie_where_their_labels_say(seed):
    rng = Random(seed)
    surfaces = {"floor": Surface((255, 255, 255)), "block": Surface((0, 0, 0))}
    style = replace(app(rng), surfaces=surfaces, signs={}, chequer=0)
    rows = [row.translate(str.maketrans("01234", "#####")) for row in AMBIGUOUS.rows]
    scene = lay_out(rng, [akari(rng, rows)], Painter(style, 30), 2, 0)
    x, y = np.rint(Lattice(scene.grids[0].nodes).centres).astype(int).transpose(2, 0, 1)
    assert ["".join(row) for row in np.where(scene.pixels[y, x, 1] < 128, "#", ".")] == rows


def test_cells_that_share_a_tile_share_a_value_and_a_plain_block_is_no_numeral(monkeypatch):
    monkeypatch.setattr(training_scenes, "WEB", 0)
    grids = [
        grid for scene in training_scenes.training_scenes(Random(0), 100, GAMES) for grid in scene.grids if grid.rows
    ]
    assert len(grids) > 80 and any((grid.tiles < 0).any() for grid in grids)
    for grid in grids:
        values = np.array([list(row) for row in grid.rows])
        assert ((grid.tiles < 0) == (values == " ")).all()
        assert all(len(set(values[grid.tiles == tile])) == 1 for tile in np.unique(grid.tiles))
        assert all(values[cell].isdigit() for cell in grid.taught + grid.untaught)
