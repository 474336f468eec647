"""Blanks out what Markdown, a forum or a chat puts around a board. Every other character keeps its column."""

import re

from solver.formats.headings import NUMBER

_TAG = r"\[/?(?:code|pre|quote)\]|</?(?:code|pre|br) ?/?>"
_ROW = r"(?=.*\.)[.#0-4*+]{3,}"

_QUOTED = re.compile(r"^( *>)+")
_FENCE = re.compile(rf"\s*(```+ *\w*|({_TAG})+)\s*", re.IGNORECASE)
_INLINE = re.compile(rf"{_TAG}|`|&nbsp;|\\(?=[#*_.+-]|$)|^ *-(?= `?{_ROW}`? *$)", re.IGNORECASE)
_BOLD_FIELD = re.compile(r"(?<=\|)( *)\*\*([^|*]+)\*\*(?= *\|)")


def without_markup(texts: list[str]) -> list[str]:
    texts = list(map(_bare, texts))
    return list(map(_without_lead_in, ["", *texts], texts, [*texts[1:], ""]))


def _bare(text: str) -> str:
    text = _QUOTED.sub(_blank, text)
    if _FENCE.fullmatch(text):  # it stays, and parts two boards as a title does
        return text
    return _BOLD_FIELD.sub(r"\1  \2  ", _INLINE.sub(_blank, text))


def _blank(found: re.Match[str]) -> str:
    return " " * len(found[0])


def _without_lead_in(above: str, text: str, below: str) -> str:
    """A chat puts its sender's name on the same line as the first row."""
    row = text.rstrip().rpartition(": ")[2]
    if ": " not in text or not re.fullmatch(_ROW, row) or NUMBER.fullmatch(row):
        return text
    like_it = re.compile(rf" *[.#0-4*+]{{{len(row)}}} *")
    is_first_row = like_it.fullmatch(below) and not like_it.fullmatch(above)
    return row.rjust(len(text.rstrip())) if is_first_row else text
