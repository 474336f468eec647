"""The page keeps each taught app as a legend of its own, so that a damaged one spoils no other."""

from collections.abc import Iterable
from contextlib import suppress

from vision.errors import UnreadableError
from vision.legend import App, Legend
from vision.trust.found import Found


def legend_of(texts: Iterable[str]) -> Legend:
    """The apps of all those that can be read."""
    apps = list[App]()
    for text in texts:
        with suppress(UnreadableError):
            apps += Legend.from_text(text).apps
    return Legend(tuple(apps))


def taught_by(found: Found) -> dict[str, str] | None:
    """What the page is to keep of a confirmed board."""
    return {"key": found.taught.key, "legend": Legend((found.taught,)).to_text()} if found.taught else None
