"""Tells a text's rows from its titles and gaps."""

import re
from collections import Counter

from solver.formats.judge import SMALLEST
from solver.formats.lines import Field, Line, split_line
from solver.formats.symbols import JANKO, OPEN_SYMBOLS, WORDS

_WORD = re.compile(r"[A-Za-z]{3}|\bNo\b|[^\W\d_A-Za-z]{2}")
_ROW_LABEL = re.compile(r"row *[0-9]+\W?", re.IGNORECASE)
_STARTS_WITH_OPEN_CELL = re.compile(r'[\s|,;"#*+0-4]*(?<![0-9])\.[\s|,;"]*[.#*+0-4]')  # not as in "1. Easy"
_RULE = re.compile(r"(?=.*(--|==|-[+|]-|:-|-:))[\s|+:=-]*")
_TOUCHING_DASH = re.compile(r'^(?!.*[5-9]).*(-[^\s,;|"]|[^\s,;|"]-)')  # another cell, and not as in a date
_FOREIGN = re.compile(rf'[^{re.escape("".join(JANKO))}O0-9×\s,;|"]')  # to a row, a size and a number
_ASIDES = ("***", "+1")  # Markdown's rule and a forum's applause, which only happen to be made of cells


def classify(texts: list[str]) -> list[Line]:
    """The lines with their kinds, less those that only rule a table."""
    lines = [split_line(number, text) for number, text in enumerate(texts, 1)]
    lines = _with_titles(_without_notes(lines))
    if _has_no_frame(_rows(lines)):
        lines = [split_line(line.number, line.text, may_be_framed=False)._replace(kind=line.kind) for line in lines]
    rows = _rows(lines)
    used = {symbol for row in rows for field in row.fields for symbol in field.text}
    empty_fields_are_cells = used.isdisjoint(OPEN_SYMBOLS) or any(map(_leaves_cells_empty, rows))
    has_tabs = not rows or any("\t" in row.text for row in rows)
    rules = _rules(lines, rows, used)

    kept = []
    follows_rule = False
    follows_title = False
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

    def may_be_row(text: str) -> bool:
        return set(text).isdisjoint("=:") and (has_runs if "--" in text else has_dashes)

    return {line.number for line in lines if _RULE.fullmatch(line.text) and not may_be_row(line.text)}


def _rows(lines: list[Line]) -> list[Line]:
    return [line for line in lines if line.kind == "row" and not line.is_empty and not _RULE.fullmatch(line.text)]


def _without_notes(lines: list[Line]) -> list[Line]:
    """Words beside a spreadsheet's rows, beyond an empty column, do not make titles of them."""
    cells = [
        (line.number, index)
        for line in lines
        if line.is_delimited
        for index, field in enumerate(line.fields)
        if field.text and not _is_words(field)
    ]
    if not cells:
        return lines
    gutter = max(index for _number, index in cells) + 1

    def without_note(line: Line) -> Line:
        notes = [field for field in line.fields[gutter + 1 :] if field.text]
        is_among_rows = line.is_delimited and cells[0][0] <= line.number <= cells[-1][0]
        if not notes or not is_among_rows or any(map(_is_words, line.fields[: gutter + 1])):
            return line
        start = notes[0].column - 1
        return split_line(line.number, line.text[:start] + re.sub(r"[^,;|\t]", " ", line.text[start:]))

    return list(map(without_note, lines))


def _with_titles(lines: list[Line]) -> list[Line]:
    """Most are told by a word in them. Others, such as `Block 3` or `:)`, only by the rows around them."""
    lines = [line._replace(kind="title") if _is_title(line) else line for line in lines]
    rows = _rows(lines)
    lengths = {_length(row) for row in rows if not row.may_be_title}
    is_sheet = all(set(row.text).isdisjoint(OPEN_SYMBOLS) for row in rows)
    widths = [width for width, count in Counter(map(_cell_count, rows)).items() if count >= SMALLEST]
    narrowest = min(widths, default=-1)

    def is_title(line: Line) -> bool:
        if line.may_be_title:
            is_padded_like_a_row = is_sheet and line.is_delimited
            return bool(lengths) and _length(line) not in lengths and not is_padded_like_a_row
        if line.text.strip() in _ASIDES:
            return _cell_count(line) < narrowest
        return _is_foreign(line) and 2 * _cell_count(line) <= narrowest

    return [line._replace(kind="title") if is_title(line) else line for line in lines]


def _is_foreign(line: Line) -> bool:
    """Whether it has a symbol that no row has, and no open cell."""
    texts = [field.text for field in line.fields if field.text.lower() not in WORDS]
    has_open_cell = "" in texts[:-1] or not set(line.text).isdisjoint(OPEN_SYMBOLS)
    return any(map(_FOREIGN.search, texts)) and not has_open_cell and not _RULE.fullmatch(line.text)


def _cell_count(line: Line) -> int:
    texts = [field.text for field in line.fields]
    return sum(1 if not text or text.lower() in WORDS else sum(symbol in JANKO for symbol in text) for text in texts)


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
    if len(line.fields) == 1:
        return _holds_a_word(line.fields[0].text)
    return any(map(_is_words, line.fields)) and not _ROW_LABEL.fullmatch(line.fields[0].text)


def _is_words(field: Field) -> bool:
    """Other than a cell's."""
    return field.text.lower() not in WORDS and _holds_a_word(field.text)


def _holds_a_word(text: str) -> bool:
    return bool(_WORD.search(text)) and not all(letter in "XxBbOo" for letter in text if letter.isalpha())
