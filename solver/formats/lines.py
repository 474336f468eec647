"""Cuts a typed line into fields."""

import re
import unicodedata
from typing import Literal, NamedTuple

from solver.board import BoardError
from solver.formats.symbols import LOOK_ALIKES, WORDS
from solver.language import _

_DELIMITER = re.compile(r"[,;|\t]")
_FILLED = re.compile(r'[^\s,;|"]')
_FLOAT = re.compile(r"[0-4]\.0")  # a clue, as a data frame writes it
_FRAMED = re.compile(r" *\|(.*)\| *")
_SPACED_FIELD = re.compile(r'row +[0-9]+\S*|[^\s"]+', re.IGNORECASE)


class Field(NamedTuple):
    text: str  # without the spaces and quotes around it
    column: int  # from 1


class Line(NamedTuple):
    number: int  # from 1
    text: str
    fields: list[Field]
    kind: Literal["row", "title", "gap"] = "row"
    follows_title: bool = False

    @property
    def is_delimited(self) -> bool:
        return bool(_DELIMITER.search(self.text))

    @property
    def is_framed(self) -> bool:
        return bool(_FRAMED.fullmatch(self.text))

    @property
    def is_empty(self) -> bool:
        return not _FILLED.search(self.text)

    @property
    def may_be_title(self) -> bool:
        """Whether it is a cell's word with a capital, alone or in a phrase such as `Block 3`, or a key: `X - block`."""
        if not self.is_delimited and len(self.fields) in (2, 3) and self.fields[-1].text.lower() in WORDS:
            return True
        first, *others = [field.text for field in self.fields if field.text] or [""]
        is_phrase = not self.is_delimited and all(text.isdigit() or text.lower() in WORDS for text in others)
        return first.istitle() and first.lower() in WORDS and (is_phrase or not others)

    def error(self, message: str, column: int = 1) -> BoardError:
        place = _("line {line}, column {column}").format(line=self.number, column=column)
        return BoardError(f"{place}: {message}")


def split_line(number: int, text: str, may_be_framed: bool = True) -> Line:
    """Fields lie between delimiters, or between spaces in a line that has no delimiter."""
    text = unicodedata.normalize("NFKC", text)  # undoes autocorrection, as of three dots to an ellipsis
    text = text.translate(LOOK_ALIKES)
    if not _DELIMITER.search(text):
        return Line(number, text, [Field(found[0], found.start() + 1) for found in _SPACED_FIELD.finditer(text)])
    framed = _FRAMED.fullmatch(text)
    start, end = framed.span(1) if framed and may_be_framed else (0, len(text))
    pieces = _DELIMITER.split(text[start:end])
    is_export = len(pieces) > 2 and "|" not in text  # so each field is one cell
    fields = []
    for piece in pieces:
        content = piece.strip().strip('"').strip()
        if is_export and _FLOAT.fullmatch(content):
            content = content[0]
        fields.append(Field(content, start + piece.index(content) + 1))
        start += len(piece) + 1
    return Line(number, text, fields)
