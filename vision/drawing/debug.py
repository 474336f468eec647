"""A numbered picture of each stage, for `--debug`."""

from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from solver.language import N_, _
from vision.arrays import Pixels
from vision.drawing.clean import clean_board
from vision.drawing.raster import paint
from vision.drawing.strokes import stamps
from vision.errors import UnwritableError
from vision.files import atomic, save
from vision.files.page import Page
from vision.grids import rectify
from vision.grids.grid import Grid
from vision.grids.heatmap import Heatmap
from vision.grids.pyramid import Pyramid, scaled
from vision.trust.found import Found

DEBUG_PIXELS = 3_000_000
HEAT_COLOUR = (0, 230, 255)
GRID_COLOUR = (255, 0, 200)


def write_stages(folder: Path, page: int | None, pictures: Iterator[tuple[str, Pixels]]) -> None:
    for name, pixels in pictures:
        path = folder / (f"page-{page}-{name}.png" if page else f"{name}.png")
        if not atomic.is_free(path):
            raise UnwritableError(_("{path} is already there; give an empty folder").format(path=path))
        with atomic.writing(path, remedy=N_("give another folder")) as output:
            save.write_picture(output.file, "PNG", Page(pixels))


def stages(
    pyramid: Pyramid, heatmaps: list[Heatmap], grids: list[Grid], boards: list[Found]
) -> Iterator[tuple[str, Pixels]]:
    halvings = pyramid.halvings_to(DEBUG_PIXELS)
    small = pyramid.level(halvings)
    yield "1-loaded", small
    heat = np.max([_laid_over(heatmap, small, halvings) for heatmap in heatmaps], 0)
    yield "2-centres", (small * 0.45 * (1 - heat[..., None]) + heat[..., None] * HEAT_COLOUR).astype(np.uint8)
    lined = small.copy()
    for grid in grids:
        nodes = np.rint(scaled(grid.board_lattice.nodes, 0.5**halvings)).astype(np.int32)
        cv2.polylines(lined, [*nodes, *np.ascontiguousarray(nodes.swapaxes(0, 1))], False, GRID_COLOUR, 2, cv2.LINE_AA)
    yield "3-grids", lined
    for grid, found in zip(grids, boards, strict=True):
        yield f"4-cells-{found.number}", _flat(grid)
        yield f"5-reading-{found.number}", _as_read(found)


def _laid_over(heatmap: Heatmap, level: Pixels, halvings: int) -> Pixels:
    zoom = heatmap.scale / 2**halvings
    corner = scaled(heatmap.in_picture(np.zeros(2)), 0.5**halvings)
    return cv2.warpAffine(heatmap.centres, np.column_stack([zoom * np.eye(2), corner]), level.shape[1::-1])


def _flat(grid: Grid) -> Pixels:
    """The cells as cut, with those outside the board dimmed."""
    cells = rectify.cells(rectify.rectified(grid.pyramid, grid.lattice))[..., :3] // 2
    cells[grid.box] *= 2
    return np.vstack([np.hstack(list(row)) for row in cells])


def _as_read(found: Found) -> Pixels:
    pixels, lattice = clean_board(found.board)
    paint(pixels, [stamps(lattice, "doubt", {*found.doubtful, *(fix.cell for fix in found.corrections if fix.cell)})])
    return pixels
