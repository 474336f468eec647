"""The one form that every picture takes once it is loaded."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from vision.arrays import Pixels


@dataclass(frozen=True)
class Page:
    pixels: Pixels  # upright, opaque, three channels
    number: int | None = None  # from 1, in a file that has pages
    colour_profile: bytes | None = None


@dataclass(frozen=True)
class Document:
    format: str
    page_count: int
    page: Callable[[int], Page]  # decodes one, by its number from 1

    @property
    def pages(self) -> Iterator[Page]:
        return map(self.page, range(1, self.page_count + 1))
