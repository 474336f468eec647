"""The one form that every picture takes once it is loaded."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from solver.language import _
from vision.errors import UsageError

if TYPE_CHECKING:
    from vision.arrays import Pixels


class Blank(NamedTuple):
    """Where text that could not be drawn begins, in pixels, and the font that it needs."""

    x: float
    y: float
    font: str


@dataclass(frozen=True)
class Page:
    pixels: "Pixels"  # (height, width, 3): upright and opaque
    number: int | None = None  # from 1, in a file that has pages
    colour_profile: bytes | None = None
    pixel_aspect: float = 1.0  # a pixel's height over its width; about 2 in a fax
    blanks: tuple[Blank, ...] = ()


@dataclass(frozen=True)
class Document:
    format: str
    page_count: int
    page: Callable[[int], Page]  # decodes one, by its number from 1; ask for each only once

    @property
    def pages(self) -> Iterator[Page]:
        return map(self.page, range(1, self.page_count + 1))

    def numbered(self, number: int) -> Page:
        """As `page`, for a number that the user gave."""
        if not 1 <= number <= self.page_count:
            raise UsageError(
                _("there is no page {number}; give one from 1 to {count}").format(number=number, count=self.page_count)
            )
        return self.page(number)
