"""Says a sentence in the language of whoever is being answered. The English is its key, as gettext has it.

This package holds no catalogue: the application picks one with `translated_by`.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from gettext import NullTranslations

ENGLISH = NullTranslations()

_catalogue = ContextVar("catalogue", default=ENGLISH)


def _(message: str) -> str:
    return _catalogue.get().gettext(message)


def ngettext(for_one: str, for_many: str, count: int) -> str:
    return _catalogue.get().ngettext(for_one, for_many, count)


def N_(message: str) -> str:
    """Marks a constant for the catalogue. Pass it to `_` when it is said."""
    return message


@contextmanager
def translated_by(catalogue: NullTranslations) -> Iterator[None]:
    before = _catalogue.set(catalogue)
    try:
        yield
    finally:
        _catalogue.reset(before)
