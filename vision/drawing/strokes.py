"""A drawing as a list of strokes, which can go onto pixels or into a PDF."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from solver.board import Cell
from vision.arrays import Numbers, Points
from vision.drawing.figures import Notice
from vision.drawing.sprites import BLACK, BLUE, GREEN, RED, VIOLET, Colour
from vision.grids.lattice import Lattice

SPRITE_CORNERS = np.array(
    [(0, 0, 1), (1, 0, 1), (1, 1, 1), (0, 1, 1)]
)  # the corners of a sprite, before its frame places it
TONE_COLOURS = {"good": GREEN, "bad": RED, "unsure": VIOLET, "neutral": BLUE, "plain": BLACK}


@dataclass(frozen=True)
class Wash:
    """A see-through tint over some shapes, none of which overlap."""

    shapes: list[Points]  # each (corners, 2)
    colour: Colour
    opacity: float
    pitch: float  # pixels a cell, which says how soft its edge may be


@dataclass(frozen=True)
class Stamps:
    """One sprite in several places."""

    sprite: str
    frames: Numbers  # (places, 2, 3): the matrix from the unit square to the picture


Stroke = Wash | Stamps


@dataclass(frozen=True)
class Tag:
    """A notice in white, on a box of its colour. Only a picture that is saved has them."""

    TYPE_SIZE: ClassVar = 0.62  # of its height

    notice: Notice
    left: float
    top: float
    width: float
    height: float

    @property
    def colour(self) -> Colour:
        return TONE_COLOURS[self.notice.tone]

    @property
    def outline(self) -> Points:
        return np.asarray(SPRITE_CORNERS[:, :2] * (self.width, self.height) + (self.left, self.top))


def outlines(strokes: Sequence[Stroke]) -> list[Points]:
    shapes = [shape for stroke in strokes if isinstance(stroke, Wash) for shape in stroke.shapes]
    return shapes + [
        SPRITE_CORNERS @ frame.T for stroke in strokes if isinstance(stroke, Stamps) for frame in stroke.frames
    ]


def stamps(lattice: Lattice, sprite: str, cells: Iterable[Cell], size: float = 1) -> Stamps:
    r, c = np.array(sorted(cells), int).reshape(-1, 2).T
    nodes = lattice.nodes
    across = (nodes[r, c + 1] - nodes[r, c] + nodes[r + 1, c + 1] - nodes[r + 1, c]) / 2 * size
    down = (nodes[r + 1, c] - nodes[r, c] + nodes[r + 1, c + 1] - nodes[r, c + 1]) / 2 * size
    if lattice.is_mirrored:  # so that numbers still read rightly
        across = -across
    return Stamps(sprite, np.stack([across, down, lattice.centres[r, c] - (across + down) / 2], -1))


def band(lattice: Lattice, first: Cell, last: Cell, width: float, along_row: bool) -> Points:
    """The outline of a stripe, `width` cells wide, down the middle of a run of cells."""
    nodes = lattice.nodes[first[0] : last[0] + 2, first[1] : last[1] + 2]
    one, other = nodes if along_row else nodes.swapaxes(0, 1)
    inset = (other - one) * (1 - width) / 2
    return np.concatenate([one + inset, (other - inset)[::-1]])
