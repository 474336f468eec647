"""What is printed keeps to its cell. So where a border has vanished, something lies across it."""

from dataclasses import dataclass

import numpy as np

from vision.arrays import Numbers, Pixels, percentile
from vision.cells.likeness import LEAST_CONTRAST, STRANGERS, TWINS
from vision.networks.features import CELL

MIDDLE = CELL // 2
PATHS = slice(MIDDLE - 6, MIDDLE + 7, 2)  # rows of a cell's pixels, along which its neighbour is approached
VANISHED = 0.3  # of the contrast that most lines between open cells have
RUNS_ON = 0.5  # the chance that a thing which lies on one cell goes on over the next
FURTHEST = 10  # cells, by when that chance is next to nothing


@dataclass(frozen=True)
class Borders:
    """Brightness here is a share of the board's contrast. The four sides are left, right, above and below."""

    steps: Numbers  # (4, rows, columns, paths): its range, from a cell's middle to that of the neighbour on each side
    middles: Numbers  # (rows + 2, columns + 2): of each cell, and of the ring around the board

    @classmethod
    def of(cls, ringed_cells: Pixels) -> "Borders":
        grey = ringed_cells[..., 1]
        middles = grey[:, :, PATHS, PATHS].mean((2, 3))
        contrast = max(float(np.ptp(middles[1:-1, 1:-1])), LEAST_CONTRAST)
        across, down = _steps_rightwards(grey), _steps_rightwards(grey.transpose(1, 0, 3, 2)).swapaxes(0, 1)
        steps = np.array([across[1:-1, :-1], across[1:-1, 1:], down[:-1, 1:-1], down[1:, 1:-1]])
        return cls(steps / contrast, middles / contrast)

    def washed_out(self, is_open: Numbers) -> Numbers:
        """Which open cells have lost most of their lines, as a block does that glare has whitened."""
        lines, is_inner = self.steps.max(-1), _neighbours(np.pad(np.ones_like(is_open), 1))
        usual = lines[is_open & _neighbours(np.pad(is_open, 1))]
        if not len(usual):
            return np.zeros_like(is_open)
        has_vanished = lines < VANISHED * percentile(usual, 20)
        return np.asarray(is_open & (2 * (has_vanished & is_inner).sum(0) > is_inner.sum(0)))

    def carried(self, doubt: Numbers, is_plain_block: Numbers) -> Numbers:
        """The doubt that comes to each block from what runs into it with no edge, as a black pen does."""
        shares = RUNS_ON * ((self.steps.min(-1) < TWINS) & is_plain_block)
        from_outside, come = self._things_in_the_ring(), np.zeros(doubt.shape)
        for _ in range(FURTHEST):
            come = (shares * _neighbours(from_outside + np.pad(np.maximum(doubt, come), 1))).max(0)
        return come

    def _things_in_the_ring(self) -> Numbers:
        """Which cells beside the board are unlike the rest along their side."""
        is_odd = np.zeros(self.middles.shape, bool)
        for side in (np.s_[0], np.s_[-1], np.s_[:, 0], np.s_[:, -1]):
            is_odd[side] = np.abs(self.middles[side] - percentile(self.middles[side], 50)) > STRANGERS
        return is_odd


def _steps_rightwards(grey: Pixels) -> Numbers:
    paths = np.concatenate([grey[:, :-1, PATHS, MIDDLE:], grey[:, 1:, PATHS, :MIDDLE]], -1)
    return np.asarray(np.ptp(paths, axis=-1))


def _neighbours(ringed: Numbers) -> Numbers:
    """(4, rows, columns): the value on each side of each cell."""
    return np.array([ringed[1:-1, :-2], ringed[1:-1, 2:], ringed[:-2, 1:-1], ringed[2:, 1:-1]])
