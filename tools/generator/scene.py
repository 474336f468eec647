"""A generated picture, with the truth about each grid in it."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from vision.arrays import Pixels, Points


@dataclass(frozen=True)
class DrawnGrid:
    rows: list[str] | None  # board text with the player's marks; None for a grid that is no Akari
    nodes: Points  # rows + 1 by columns + 1, from the board's own top left
    hidden: tuple[tuple[int, int], ...] = ()  # cells covered whole
    blotted: tuple[tuple[int, int], ...] = ()  # blocks whose middle is covered
    cut_off: tuple[tuple[int, int], ...] = ()  # a line of cells of which only a stub shows


@dataclass(frozen=True)
class Scene:
    pixels: Pixels  # red, green, blue
    grids: list[DrawnGrid]

    def moved(self, pixels: Pixels, move: Callable[[Points], Points]) -> "Scene":
        return Scene(pixels, [replace(grid, nodes=move(grid.nodes)) for grid in self.grids])
