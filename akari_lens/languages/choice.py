"""The catalogues, and which of them is in use. A language is one gettext file in `locales/`, which the page shares."""

import gettext
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

import solver.language
from akari_lens.languages.flags import WITH_FLAGS

LOCALES = Path(__file__).parent.with_name("locales")
DOMAIN = "akari"
LANGUAGES = ("en", *sorted(path.parent.name for path in LOCALES.glob("*/LC_MESSAGES")))

_has_flags = ContextVar("has_flags", default=False)


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Inside it, every sentence is made in this language."""
    catalogue = _Advising()
    catalogue.add_fallback(_translations(language))
    before = solver.language.catalogue.set(catalogue)
    try:
        yield
    finally:
        solver.language.catalogue.reset(before)


@contextmanager
def naming_flags(is_wanted: bool = True) -> Iterator[None]:
    """Inside it and `speaking`, advice names the command line's flags."""
    before = _has_flags.set(is_wanted)
    try:
        yield
    finally:
        _has_flags.reset(before)


def catalogues() -> Iterator[gettext.NullTranslations]:
    """Every one, loaded only as it is asked for."""
    return map(_translations, LANGUAGES[1:])


def messages(language: str) -> dict[str, str | list[str]]:
    """For the page: each English message's translation, or its forms for one and for many."""
    import polib

    entries = [] if language == "en" else polib.pofile(LOCALES / f"{language}.po").translated_entries()
    return {entry.msgid: list(entry.msgstr_plural.values()) or entry.msgstr for entry in entries}


class _Advising(gettext.NullTranslations):
    def gettext(self, message: str) -> str:
        return super().gettext(WITH_FLAGS.get(message, message) if _has_flags.get() else message)


def _translations(language: str) -> gettext.NullTranslations:
    return gettext.NullTranslations() if language == "en" else gettext.translation(DOMAIN, LOCALES, [language])
