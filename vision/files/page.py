"""The one form that every picture takes once it is loaded."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from vision.arrays import Pixels


@dataclass(frozen=True)
class Page:
    pixels: "Pixels"  # upright, opaque, three channels
    number: int | None = None  # from 1, in a file that has pages
    colour_profile: bytes | None = None


@dataclass(frozen=True)
class Document:
    format: str
    page_count: int
    page: Callable[[int], Page]  # decodes one, by its number from 1; ask for each only once
    head_start: Callable[[], None] = lambda: None  # the part of decoding the first page that needs no imports

    @property
    def pages(self) -> Iterator[Page]:
        return map(self.page, range(1, self.page_count + 1))

    @contextmanager
    def decoding_first_page(self) -> Iterator[None]:
        """In the background, while the caller gets ready for it."""
        with ThreadPoolExecutor(1) as background:
            decoding = background.submit(self.head_start)
            yield
            decoding.result()
