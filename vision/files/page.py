"""The one form that every picture takes once it is loaded."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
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

    @contextmanager
    def pages_with_head_start(self) -> Iterator[Iterator[Page]]:
        """The first page is decoded in the background, while the caller gets ready for it."""
        pages = self.pages

        def all_pages(first: Future[Page]) -> Iterator[Page]:
            yield first.result()
            yield from pages

        with ThreadPoolExecutor(1) as background:
            yield all_pages(background.submit(next, pages))
