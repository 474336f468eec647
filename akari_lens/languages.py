"""The message catalogues. A language is one gettext file in `locales/`, which the page shares."""

import io
from collections.abc import Iterator
from contextlib import AbstractContextManager
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path
from typing import TYPE_CHECKING

from solver.language import ENGLISH, translated_by

if TYPE_CHECKING:
    import polib

LOCALES = Path(__file__).with_name("locales")
LANGUAGES = ("en", *sorted(path.stem for path in LOCALES.glob("*.po")))


def speaking(language: str) -> AbstractContextManager[None]:
    """Inside it, every sentence is made in this language."""
    return translated_by(_translations(language))


def catalogues() -> Iterator[NullTranslations]:
    """Every one, loaded only as it is asked for."""
    return map(_translations, LANGUAGES[1:])


def messages(language: str) -> dict[str, str | list[str]]:
    """For the page: each English message's translation, or its forms for one and for many."""
    entries = [] if language == "en" else _file(language).translated_entries()
    return {entry.msgid: list(entry.msgstr_plural.values()) or entry.msgstr for entry in entries}


@cache
def _translations(language: str) -> NullTranslations:
    return ENGLISH if language == "en" else GNUTranslations(io.BytesIO(_file(language).to_binary()))


def _file(language: str) -> "polib.POFile":
    import polib

    return polib.pofile(LOCALES / f"{language}.po")
