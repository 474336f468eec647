"""Lays a lattice exactly on a board that a screen shows square on, with evenly spaced lines."""

from dataclasses import replace

import numpy as np

from vision.arrays import Numbers, Pixels
from vision.grids.grid import Grid, grid_exactly_on
from vision.grids.lattice import Lattice

REACH = 0.35  # cells by which a side may be moved. Beams run half a cell from the lines
STEPS = 29
SPREAD = 0.06  # cells; the two edges of a line, or of a gap between tiles, count as one
NEARLY = 0.2  # cells
IN_PLACE = 0.1  # cells


def squared_up(grid: Grid) -> Grid:
    found = grid.board_lattice
    square = squared(grid.pyramid.level(0), found) if is_square_on(found) else found
    if np.abs(square.nodes - found.nodes).max() < IN_PLACE * found.pitch:
        return grid
    return replace(grid_exactly_on(grid.pyramid, square), is_fragment=grid.is_fragment)


def evened(rough: Lattice) -> Lattice:
    """The level, evenly spaced lattice through most of its nodes."""
    return _lattice(rough, *_even_lines(rough))


def is_square_on(rough: Lattice, within: float = NEARLY) -> bool:
    """Whether most of its nodes are within so many cells of that, as they seldom are in a picture of paper."""
    return bool(np.median(np.linalg.norm(evened(rough).nodes - rough.nodes, axis=-1)) < within * rough.pitch)


def squared(pixels: Pixels, rough: Lattice) -> Lattice:
    xs, ys = _even_lines(rough)
    columns, rows = (slice(max(int(lines.min()), 0), max(int(lines.max()), 1), 3) for lines in (xs, ys))
    return _lattice(rough, _on_edges(pixels[rows, :, 1], xs), _on_edges(pixels[:, columns, 1].T, ys))


def _is_sideways(rough: Lattice) -> bool:
    return bool(abs(rough.axes[0, 0]) < abs(rough.axes[0, 1]))


def _even_lines(rough: Lattice) -> tuple[Numbers, Numbers]:
    """The x of its upright lines, and the y of its level ones."""
    nodes = rough.nodes.swapaxes(0, 1) if _is_sideways(rough) else rough.nodes
    return _evened(np.median(nodes[..., 0], 0)), _evened(np.median(nodes[..., 1], 1))


def _lattice(rough: Lattice, xs: Numbers, ys: Numbers) -> Lattice:
    return Lattice(np.stack(np.meshgrid(xs, ys, indexing="ij" if _is_sideways(rough) else "xy"), -1))


def _evened(lines: Numbers) -> Numbers:
    """Evenly spaced, and through most of them."""
    first, second = np.triu_indices(len(lines), 1)
    steps = np.arange(len(lines)) * np.median((lines[second] - lines[first]) / (second - first))
    return np.asarray(steps + np.median(lines - steps))


def _on_edges(band: Pixels, lines: Numbers) -> Numbers:
    """The evenly spaced lines near these that lie on the band's strongest upright edges."""
    pitch = abs(lines[1] - lines[0])
    edges = np.abs(np.diff(band.astype(np.int16), axis=1)).sum(0)
    reach = round(3 * SPREAD * pitch)
    edges = np.convolve(edges, np.exp(-0.5 * (np.arange(-reach, reach + 1) / (SPREAD * pitch)) ** 2), "same")
    moves = np.linspace(-REACH, REACH, STEPS) * pitch
    share = np.linspace(0, 1, len(lines))
    tried = (lines + moves[:, None, None] * (1 - share) + moves[:, None] * share).reshape(-1, len(lines))
    return np.asarray(tried[np.interp(tried, np.arange(len(edges)) + 0.5, edges, 0, 0).sum(1).argmax()])
