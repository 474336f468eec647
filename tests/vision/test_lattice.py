import numpy as np
from hypothesis import example, given, settings
from hypothesis import strategies as st

from vision.grids.grow import grow_lattices
from vision.grids.heatmap import Heatmap
from vision.grids.lattice import Lattice


@settings(max_examples=30)
@given(st.integers(4, 12), st.integers(4, 12), st.lists(st.floats(-25, 25), min_size=8, max_size=8))
@example(5, 4, [0, 0, 0, 0, 0, 0, 0, 22])
def test_a_lattice_grows_back_from_its_centres(rows, columns, nudges):
    corners = np.array([(40, 40), (360, 40), (360, 360), (40, 360)]) + np.reshape(nudges, (4, 2))
    true = Lattice.from_corners(corners * (columns, rows) / max(rows, columns), rows, columns)
    y, x = np.mgrid[:200, :200]
    heat = np.zeros((200, 200), np.float32)
    for across, down in true.centres.reshape(-1, 2)[:-1] / 2 - 0.25:
        heat += np.exp(-((x - across) ** 2 + (y - down) ** 2) / 8)
    (grown,) = grow_lattices(Heatmap(heat, np.ones_like(heat), np.zeros_like(heat), 0))
    assert np.abs(grown.nodes - true.nodes).max() < 0.1 * true.pitch


def test_a_lattice_follows_a_bend():
    def bent(x, y):
        return np.stack([30 * x, 30 * y + 60 * np.exp(-x / 4)], -1)

    cells = np.array(list(np.ndindex(12, 8)))
    lattice = Lattice.through(cells, bent(*(cells + 0.5).T))
    assert np.abs(lattice.nodes - bent(*np.meshgrid(np.arange(13.0), np.arange(9.0)))).max() < 3
