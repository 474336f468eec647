"""Cuts typed text into lines and fields, and tells rows from titles and gaps."""

import re
import unicodedata
from typing import Literal, NamedTuple

from solver.board import BoardError
from solver.formats.symbols import OPEN_SYMBOLS, WORDS
from solver.language import _

_DELIMITER = re.compile(r"[,;|\t]")
_FILLED = re.compile(r'[^\s,;|"]')
_FLOAT = re.compile(r"[0-4]\.0")  # a clue, as a data frame writes it
_FRAMED = re.compile(r" *\|(.*)\| *")
_SPACED_FIELD = re.compile(r'row +[0-9]+\S*|[^\s"]+', re.IGNORECASE)
_WORD = re.compile(r"[A-Za-z]{3}|\bNo\b|[^\W\d_A-Za-z]{2}")
_ROW_LABEL = re.compile(r"row *[0-9]+\W?", re.IGNORECASE)
_STARTS_WITH_OPEN_CELL = re.compile(r'[\s|,;"#*+0-4]*(?<![0-9])\.[\s|,;"]*[.#*+0-4]')  # not as in "1. Easy"
_RULE = re.compile(r"(?=.*(--|==|-[+|]-))[\s|+:=-]*")
_TOUCHING_DASH = re.compile(r'^(?!.*[5-9]).*(-[^\s,;|"]|[^\s,;|"]-)')  # another cell, and not as in a date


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
        """Whether it is a cell's word with a capital, alone or in a phrase such as `Block 3`."""
        first, *others = [field.text for field in self.fields if field.text] or [""]
        is_phrase = not self.is_delimited and all(text.isdigit() or text.lower() in WORDS for text in others)
        return first.istitle() and first.lower() in WORDS and (is_phrase or not others)

    def error(self, message: str, column: int = 1) -> BoardError:
        place = _("line {line}, column {column}").format(line=self.number, column=column)
        return BoardError(f"{place}: {message}")


def split_line(number: int, text: str, may_be_framed: bool = True) -> Line:
    """Fields lie between delimiters, or between spaces in a line that has no delimiter."""
    text = unicodedata.normalize("NFKC", text)  # undoes autocorrection, as of three dots to an ellipsis
    if not _DELIMITER.search(text):
        return Line(number, text, [Field(found[0], found.start() + 1) for found in _SPACED_FIELD.finditer(text)])
    framed = _FRAMED.fullmatch(text)
    start, end = framed.span(1) if framed and may_be_framed else (0, len(text))
    fields, pieces = [], _DELIMITER.split(text[start:end])
    is_export = len(pieces) > 2 and "|" not in text  # so each field is one cell
    for piece in pieces:
        content = piece.strip().strip('"').strip()
        if is_export and _FLOAT.fullmatch(content):
            content = content[0]
        fields.append(Field(content, start + piece.index(content) + 1))
        start += len(piece) + 1
    return Line(number, text, fields)


def classify(texts: list[str]) -> list[Line]:
    """The lines with their kinds, less those that only rule a table."""
    lines = _with_titles([split_line(number, text) for number, text in enumerate(texts, 1)])
    if _has_no_frame(_rows(lines)):
        lines = [split_line(line.number, line.text, may_be_framed=False)._replace(kind=line.kind) for line in lines]
    rows = _rows(lines)
    used = {symbol for row in rows for field in row.fields for symbol in field.text}
    empty_fields_are_cells = used.isdisjoint(OPEN_SYMBOLS) or any(map(_leaves_cells_empty, rows))
    has_tabs = not rows or any("\t" in row.text for row in rows)
    rules = _rules(lines, rows, used)

    kept = []
    follows_rule = follows_title = False
    for line in lines:
        is_rule = line.number in rules
        has_fields = line.is_delimited and (has_tabs or not line.text.isspace())
        is_blank = line.is_empty and not (has_fields and empty_fields_are_cells)
        # A rule with joints is within a table. A plain one, or a second in a row, may lie between two.
        if not is_rule or follows_rule or not set(line.text) & set("|+"):
            kept.append(line._replace(kind="gap" if is_rule or is_blank else line.kind, follows_title=follows_title))
        follows_rule = is_rule
        follows_title = line.kind == "title"
    return kept


def _rules(lines: list[Line], rows: list[Line], used: set[str]) -> set[int]:
    """The numbers of the ruled lines. One of dashes is a row, where the other rows are typed so."""
    needs_dashes = used.isdisjoint(OPEN_SYMBOLS) and not any(row.is_delimited for row in rows)
    has_dashes = needs_dashes or "-" in used
    has_runs = needs_dashes or any(_TOUCHING_DASH.search(row.text) for row in rows)
    return {
        line.number
        for line in lines
        if _RULE.fullmatch(line.text) and ("=" in line.text or not (has_runs if "--" in line.text else has_dashes))
    }


def _rows(lines: list[Line]) -> list[Line]:
    return [line for line in lines if line.kind == "row" and not line.is_empty and not _RULE.fullmatch(line.text)]


def _with_titles(lines: list[Line]) -> list[Line]:
    """A title such as `Block 3` is told from a row by its length."""
    lines = [line._replace(kind="title") if _is_title(line) else line for line in lines]
    lengths = {_length(row) for row in _rows(lines) if not row.may_be_title}
    is_sheet = all(set(row.text).isdisjoint(OPEN_SYMBOLS) for row in _rows(lines))

    def is_title(line: Line) -> bool:
        is_padded_like_a_row = is_sheet and line.is_delimited
        return line.may_be_title and bool(lengths) and _length(line) not in lengths and not is_padded_like_a_row

    return [line._replace(kind="title") if is_title(line) else line for line in lines]


def _length(line: Line) -> int:
    return sum(1 if field.text.lower() in WORDS else len(field.text) for field in line.fields)


def _has_no_frame(rows: list[Line]) -> bool:
    """Then a bar at each end of a row only follows an empty field, and precedes another."""
    barred = [row for row in rows if "|" in row.text]
    return len({row.text.count("|") for row in barred}) == 1 and not all(row.is_framed for row in barred)


def _leaves_cells_empty(row: Line) -> bool:
    return set(row.text).isdisjoint(OPEN_SYMBOLS) and any(not field.text for field in row.fields[1:-1])


def _is_title(line: Line) -> bool:
    """A title holds a word that is no cell and no row label, and does not start as a row does."""
    if line.text.lstrip().startswith("```"):
        return True
    if _STARTS_WITH_OPEN_CELL.match(line.text):
        return False
    texts = [field.text for field in line.fields]
    if len(texts) > 1:
        if _ROW_LABEL.fullmatch(texts[0]):
            return False
        texts = [text for text in texts if text.lower() not in WORDS]
    return any(_WORD.search(text) and not _is_cell_letters(text) for text in texts)


def _is_cell_letters(text: str) -> bool:
    return all(letter in "XxBbOo" for letter in text if letter.isalpha())
