"""Puts the words that a table may hold into English: those for a block, a lamp, a row and a column."""

import re
from collections.abc import Iterable
from gettext import NullTranslations

from solver.formats.symbols import NAMES
from solver.language import N_

_LABELS = {"row": N_("row {number}"), "col": N_("column {number}")}


def in_english(text: str, catalogues: Iterable[NullTranslations]) -> str:
    """Each is padded to the length that it had, so that an error names the right column."""
    if not re.search(r"[^\W\d_XxBb]", text):  # which spares loading the catalogues
        return text
    for catalogue in catalogues:
        for names in NAMES.values():
            words = [re.escape(word.strip()) for word in catalogue.gettext(names).split(",")]
            text = _replaced(text, "|".join(words), min(names.split(", "), key=len))
        for english, label in _LABELS.items():
            before, _number, after = catalogue.gettext(label).partition("{number}")
            word = re.escape((before + after).strip(" -."))
            text = _replaced(text, rf"{re.escape(before)}([0-9]+){re.escape(after)}", rf"{english}\1")
            text = _replaced(text, rf"{word} *([0-9]+)", rf"{english}\1")
    return text


def _replaced(text: str, pattern: str, template: str) -> str:
    whole = re.compile(rf"\b(?:{pattern})\b", re.IGNORECASE)

    def english(found: re.Match[str]) -> str:
        word = found.expand(template)
        return (word.title() if found[0].istitle() else word).rjust(len(found[0]))

    return whole.sub(english, text)
