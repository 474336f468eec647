"""A generated picture, with the truth about each grid in it."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from solver.board import Cell
from vision.arrays import Numbers, Pixels, Points

HOLE = " "  # in a board that is no rectangle, where there is no cell


@dataclass(frozen=True)
class DrawnGrid:
    rows: list[str] | None  # board text with marks, and perhaps HOLE, `?` or 5-9; None for a grid that is no Akari
    nodes: Points  # (rows + 1, columns + 1, 2), from the board's own top left
    hidden: tuple[Cell, ...] = ()  # cells covered whole
    blotted: tuple[Cell, ...] = ()  # cells whose middle is covered
    barred: tuple[Cell, ...] = ()  # cells that are mostly under an app's bar
    taught: tuple[Cell, ...] = ()  # clues in numerals besides 0 to 4 that the reader is taught
    untaught: tuple[Cell, ...] = ()  # blocks with a sign that only the puzzle can explain. Scenery is no such sign
    # (rows, columns): an id that cells share if they have the same tile, or the same value by one hand. It is -1 for a
    # hole and in a grid that is no Akari. A covered cell keeps its id.
    tiles: Numbers | None = None


@dataclass(frozen=True)
class Scene:
    pixels: Pixels  # (height, width, 3): red, green, blue
    grids: list[DrawnGrid]

    def moved(self, pixels: Pixels, move: Callable[[Points], Points]) -> "Scene":
        return Scene(pixels, [replace(grid, nodes=move(grid.nodes)) for grid in self.grids])
