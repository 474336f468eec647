"""Says every package's sentences in the language that the application has chosen.

The English is the key, as gettext has it.
"""

from contextvars import ContextVar
from gettext import NullTranslations

catalogue = ContextVar("catalogue", default=NullTranslations())  # noqa: B039


def _(message: str) -> str:
    return message and catalogue.get().gettext(message)  # gettext keeps its header under the empty key


def ngettext(for_one: str, for_many: str, count: int) -> str:
    return catalogue.get().ngettext(for_one, for_many, count)


def N_(message: str) -> str:
    """Marks a constant for the catalogue. Pass it to `_` when it is said."""
    return message


def Nn_(for_one: str, for_many: str) -> tuple[str, str]:
    """As `N_`, for `ngettext`."""
    return for_one, for_many
