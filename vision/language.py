"""Lets the application translate this package's sentences. The English is the key, as gettext has it."""

from contextvars import ContextVar
from gettext import NullTranslations

catalogue = ContextVar("catalogue", default=NullTranslations())  # noqa: B039


def _(message: str) -> str:
    return catalogue.get().gettext(message)


def N_(message: str) -> str:
    """Marks a constant for the catalogue. Pass it to `_` when it is said."""
    return message
