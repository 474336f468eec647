"""Is a side of a board its end, or just a line in it, with the rest cut off or covered?

The opposite side shows what an end looks like, and the lines between show what the inside looks like.
"""

from enum import Enum, auto

import numpy as np

from vision.arrays import Numbers, Pixels
from vision.grids.grid import Grid
from vision.networks.features import CELL

FLUSH = 0.35  # cells of margin
REACH = 10  # sheet pixels on each side of a line that are compared
SLIP = 2  # sheet pixels by which a line may be misplaced
FRAME = 0.8  # sheet pixels of black by which a frame is heavier than a line
DISTINCT = 0.035  # how much better one likeness must be than the other, as a share of the paper's brightness
STUB_DEPTHS = (2, 4, 6, 9)  # sheet pixels past a line
STUB_MISFIT = 0.5  # at most, as a share of the misfit when out of step with the grid


class Edge(Enum):
    END = auto()  # or no side is at the picture's edge
    UNKNOWN = auto()
    INSIDE = auto()


def judge_edges(grid: Grid) -> Edge:
    """For the sides that the picture's edge runs along."""
    return max((_right_side(side[::4]) for side in _sides(grid)), key=lambda edge: edge.value)


def has_stubs(grid: Grid) -> bool:
    """Whether the beginnings of more cells show past a side, as they do from under an app's bar."""
    greys = (side[:, -4 * CELL :, :3].mean(-1) for side in _sides(grid))
    return any(_looks_like_cells(grey, depth) for grey in greys if not _is_framed(grey) for depth in STUB_DEPTHS)


def _sides(grid: Grid) -> list[Pixels]:
    """The board with each side in turn on the right, and a cell of the surroundings at each end of its rows."""
    rows, columns = grid.box
    cells = grid.cells[max(rows.start - 1, 0) : rows.stop + 1, max(columns.start - 1, 0) : columns.stop + 1]
    sheet = cells.swapaxes(1, 2).reshape(cells.shape[0] * CELL, cells.shape[1] * CELL, -1)
    return [np.rot90(sheet, turn)[CELL:-CELL] for turn in range(4)]


def _is_framed(grey: Numbers) -> bool:
    """Past a frame, what looks like cells is print showing through."""
    *inner, outer = range(CELL, grey.shape[1], CELL)
    return _ink(_profile(grey, [outer], 0)) > _ink(_profile(grey, inner, 0)) + FRAME


def _looks_like_cells(grey: Numbers, depth: int) -> bool:
    """Stubs match the cells only when in step with the grid. A margin or a shadow matches as well out of step."""
    *inside, beyond = (grey[:, start : start + 3].mean(1) for start in range(depth, grey.shape[1], CELL))
    cells = np.reshape(inside, (-1, CELL))
    in_step, out_of_step = (
        float(np.abs(strip.reshape(-1, 1, CELL) - cells).mean(-1).min(1).mean())
        for strip in (beyond, beyond[CELL // 2 : -CELL // 2])
    )
    return in_step + 1 < STUB_MISFIT * (out_of_step + 1)  # a grey level of slack, for plain margins


def _right_side(sheet: Pixels) -> Edge:
    seen = (sheet[..., 3] > 0).mean(0)
    margin, opposite_margin = seen[-CELL:].mean(), seen[:CELL].mean()
    if margin > FLUSH or opposite_margin < FLUSH:
        return Edge.END
    grey, last = sheet[..., :3].mean(-1), sheet.shape[1] - CELL
    views = {Edge.END: (grey[:, ::-1], [last]), Edge.INSIDE: (grey, list(range(2 * CELL, last, CELL)))}
    side = _profile(grey, [last], 0)[: max(int((seen[last - REACH : last + REACH] > 0.9).sum()), 1)]
    unlike = {
        edge: min(float(np.abs(side - _profile(*view, slip)[: len(side)]).mean()) for slip in range(-SLIP, SLIP + 1))
        for edge, view in views.items()
    }
    if abs(unlike[Edge.END] - unlike[Edge.INSIDE]) > DISTINCT:
        return min(unlike, key=unlike.__getitem__)
    frame, line = (_ink(_profile(*view, 0)) for view in views.values())
    lacks_frame = frame > line + FRAME and _ink(np.append(side, 1)) <= line
    return Edge.INSIDE if lacks_frame else Edge.UNKNOWN


def _ink(profile: Numbers) -> float:
    """How heavy a line is, in pixels of full black."""
    return float(np.maximum(min(profile[0], profile[-1]) - profile, 0).sum())


def _profile(grey: Numbers, lines: list[int], slip: int) -> Numbers:
    """The usual brightness across these lines, as a share of that just before them."""
    across = np.concatenate([grey[:, line + slip - REACH : line + slip + REACH] for line in lines])
    profile = np.median(across, 0) + 20
    return np.asarray(profile / profile[:3].mean())
