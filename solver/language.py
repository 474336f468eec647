"""Says a sentence in the language of whoever is being answered. The English is its key, as gettext has it.

This package holds no catalogue: the application picks one with `translated_by`.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from gettext import NullTranslations

ENGLISH = NullTranslations()

_catalogue = ContextVar("catalogue", default=ENGLISH)
_has_flags = ContextVar("has_flags", default=False)


def _(message: str) -> str:
    return message and _catalogue.get().gettext(message)  # gettext keeps its header under the empty key


def ngettext(for_one: str, for_many: str, count: int) -> str:
    return _catalogue.get().ngettext(for_one, for_many, count)


def N_(message: str) -> str:
    """Marks a constant for the catalogue. Pass it to `_` when it is said."""
    return message


def Nn_(for_one: str, for_many: str) -> tuple[str, str]:
    """As `N_`, for `ngettext`."""
    return for_one, for_many


def with_flags(sentence: str, otherwise: str) -> str:
    """Advice that names a command-line flag is only for those who can type one."""
    return sentence if _has_flags.get() else otherwise


@contextmanager
def naming_flags(is_wanted: bool = True) -> Iterator[None]:
    before = _has_flags.set(is_wanted)
    try:
        yield
    finally:
        _has_flags.reset(before)


@contextmanager
def translated_by(catalogue: NullTranslations) -> Iterator[None]:
    before = _catalogue.set(catalogue)
    try:
        yield
    finally:
        _catalogue.reset(before)
