"""The one record of how a board looks, which the painter and Chromium both draw from."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

import numpy as np

from tools.generator.materials import fonts
from tools.generator.materials.marks import Mark
from tools.generator.materials.paint import BLACK, WHITE, Colour, black_or_white
from tools.generator.materials.signs import Sign
from tools.generator.materials.surfaces import Surface
from vision.arrays import Pixels

T = TypeVar("T")
BLOCK_ROLES = ("block", "clue", "met", "over")
# A role that a style leaves out looks like this other one.
FALLBACKS = {"lit": "floor", "lit-twice": "lit", "lit-wrongly": "lit", "lamp": "lit", "clash": "lamp"}
FALLBACKS |= {"clue": "block", "met": "clue", "over": "clue", "shade": "floor"}


def by_role(table: dict[str, T], role: str) -> T | None:
    while role not in table and role in FALLBACKS:
        role = FALLBACKS[role]
    return table.get(role)


@dataclass
class Style:
    """Lengths are in cells."""

    font: str = ""
    background: Colour = WHITE  # of the page
    backdrop: Colour = WHITE  # between and under the tiles
    surfaces: dict[str, Surface] = field(default_factory=lambda: {"floor": Surface(WHITE), "block": Surface(BLACK)})
    # By role, and also cross, under-clue and badge. Each cell takes one of the list.
    signs: dict[str, list[Sign]] = field(default_factory=dict)
    numeral: Sign = field(default_factory=lambda: Sign(np.zeros((1, 1), np.uint8), BLACK, 0.55))  # its size and place
    inks: dict[str, list[Colour]] = field(default_factory=dict)  # of numerals, by role: one for all, or one for each
    lettering: Callable[[Pixels], Pixels] = np.asarray  # what is done to the type face's glyphs
    numerals: dict[str, list[Pixels]] = field(default_factory=dict)  # in their place, by digit; "met" stands for 1-4
    systems: dict[str, str] = field(default_factory=dict)  # of those that are not 0 to 4: "taught" or "untaught"
    line: Colour = BLACK
    line_width: float = 0
    line_ways: str = "-|"
    dashes: tuple[float, ...] = (1, 0)  # drawn and left out by turns, from each node
    lines_on_blocks: bool = False
    frame: Colour = BLACK
    frame_width: float = 0
    wobble: float = 0  # of lines that are drawn by hand
    ruling: float = 0  # the squares of the paper itself
    aspect: float = 1
    chequer: float = 0
    texture: str = ""  # over the whole board
    texture_strength: float = 0.05
    is_scenic: bool = False  # the backdrop is a picture, which shows through the floor
    block_size: float = 1
    block_height: float = 0  # of a block that stands up from the floor
    light: Colour = (255, 225, 110)  # of beams and halos
    beams: float = 0  # their width
    halo: float = 0  # how strongly a lamp glows over the cells around it
    fade: float = 0  # of the light, with each cell from its lamp
    pencil: Mark | None = None  # the lamp, where a player draws it
    labelled: float = 0.1  # the chance that rows and columns are numbered

    def surface(self, role: str) -> Surface:
        return by_role(self.surfaces, role) or self.surfaces["floor"]

    def colour(self, role: str) -> Colour:
        return self.surface(role).colour

    def ink(self, role: str, text: str = "0") -> Colour:
        inks = by_role(self.inks, role) or [black_or_white(self.colour(role))]
        return inks[ord(text[-1]) % len(inks)]

    def numeral_key(self, role: str, text: str) -> str:
        """Where a cell's text is found in `numerals` and `systems`."""
        return "met" if role == "met" and text != "0" and "met" in self.numerals else text

    def written(self, role: str, text: str) -> list[Sign]:
        own = self.numerals.get(self.numeral_key(role, text))
        pictures = own or [self.lettering(fonts.character(self.font, text))]
        return [replace(self.numeral, picture=picture, ink=self.ink(role, text)) for picture in pictures]


def plain(floor: Surface, block: Colour, digit: Colour, lit: Colour | None = None, **others: Any) -> Style:
    """A style whose tiles differ only in colour."""
    surfaces = {"floor": floor, "block": floor.tinted(block), "lit": floor.tinted(lit or floor.colour)}
    grounds: dict[str, Any] = {"background": floor.colour, "backdrop": floor.colour}
    return Style(surfaces=surfaces, inks={"block": [digit]}, **(grounds | others))
