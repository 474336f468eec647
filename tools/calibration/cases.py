"""The grids that the reader finds in generated pictures, each with the truth about it."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from solver import Board
from tools.generator.scene import DrawnGrid, Scene
from vision.grids.find import find_grids
from vision.grids.grid import Grid
from vision.grids.lattice import Lattice
from vision.grids.pyramid import Pyramid
from vision.networks.features import VIEWS, viewed
from vision.options import Options
from vision.pipeline import settle_or_refine
from vision.trust.verdict import why_not_read

ON_ITS_CELL = 0.45  # cells from the true centre
AS_BLOCKS = str.maketrans(" ?", "##")
NO_PICTURE = Pyramid(np.zeros((1, 1, 3), np.uint8))


@dataclass(frozen=True)
class Case:
    grid: Grid  # without its picture
    drawn: DrawnGrid  # with the true puzzle
    counts_down: bool  # whether the picture shows other clues

    def truth_on(self, lattice: Lattice) -> Board | None:
        """The board with its marks, as this lattice numbers its cells. None if those are not just the board's."""
        true = Lattice(self.drawn.nodes)
        cells = np.array([list(row.translate(AS_BLOCKS)) for row in self.drawn.rows or []])
        for view in range(VIEWS):
            centres = viewed(true.centres, view)
            is_alike = centres.shape == lattice.centres.shape
            if is_alike and np.median(np.abs(centres - lattice.centres).max(-1)) < ON_ITS_CELL * true.pitch:
                return Board.from_marked(map("".join, viewed(cells, view)))
        return None


def cases_in(scene: Scene, true_rows: dict[str, list[str]]) -> list[Case]:
    """`true_rows` are by the text of each board that shows other clues than it has."""

    def case(grid: Grid, drawn: DrawnGrid) -> Case:
        rows = true_rows.get("\n".join(drawn.rows or []))
        alternatives = tuple(replace(alternative, pyramid=NO_PICTURE) for alternative in grid.alternatives)
        return Case(
            replace(grid, pyramid=NO_PICTURE, alternatives=alternatives),
            replace(drawn, rows=rows or drawn.rows),
            bool(rows),
        )

    pyramid = Pyramid(cv2.cvtColor(scene.pixels, cv2.COLOR_RGB2BGR))
    return [
        case(grid, drawn)
        for grid in settle_or_refine(find_grids(pyramid)[0], Options())[0]
        for drawn in scene.grids
        if drawn.rows and not why_not_read(grid) and Lattice(drawn.nodes).holds(grid.board_lattice.corners.mean(0))
    ]
