"""The lines that can be read both as a row and as something else. None is taken either way in silence."""

import re

from solver.board import OPEN
from solver.formats.lines import Line
from solver.formats.symbols import JANKO, OPEN_SYMBOLS, WORDS
from solver.formats.table import Row, is_spreadsheet
from solver.language import N_, _

NUMBER = re.compile(
    r"#?[0-9]{1,4}\.?"  # a puzzle's number, a page or a year
    r"|[01]*[2-4][0-9]*"  # a longer one, which no puzzle has as its edge
    r"|[0-9]{4}([-./][0-9]{2}){2}|([0-9]{2}[-./]){2}([0-9]{2}){1,2}"  # a date
)
# As `akari read` prints it, in English or another language; or a Markdown fence.
SURE_TITLE = re.compile(r"Board [0-9]+ of |[^\W\d_]{4,} [0-9]+ — | *```")
SMALLEST = 3  # rows or columns of a board that people would title, number or set apart

_TITLE_WORD = re.compile(r"\b(akari|light ?up|puzzle|board|title|level|no|easy|medium|hard)(?![a-z])", re.IGNORECASE)
_LETTERS = re.compile(r"[^\W\d_]{2,}")
_UNDERLINE = re.compile(r"([-_*+])\1+")
_ORNAMENT_OR_SIZE = re.compile(r"([-_*+#?])\1*|[0-9]+x[0-9]+")
_IMPOSSIBLE_AT_EDGE = re.compile(r"(?<![.-])[2-4](?![.-])")  # a clue with one open side, which asks for more


def check_title(title: Line, lines: list[Line]) -> None:
    """Refuse a title that could be one more row of the table beside it."""
    if SURE_TITLE.match(title.text):
        return
    if _holds_a_row(title, lines[-1]) or _has_words_for_cells(title, lines):
        raise title.error(_("this may be a title or a row; delete a title, or type a row as '.', '#' and 0-4 alone"))


def _holds_a_row(title: Line, row: Line) -> bool:
    """Whether it is a row with a note after or before it."""
    texts, count = [field.text for field in title.fields], len(row.fields)
    length = sum(len(field.text) or 1 for field in row.fields)
    first, last = texts[:count], texts[-count:]
    for part in (first, last) if any(last) else (first,):  # a spreadsheet pads its title with empty fields
        cells = "".join(text or OPEN for text in part)
        is_row = len(part) == count and len(cells) == length and set(cells) <= JANKO.keys()
        if is_row and not NUMBER.fullmatch(cells) and not _ORNAMENT_OR_SIZE.fullmatch(cells):
            return True
    return False


def _has_words_for_cells(title: Line, lines: list[Line]) -> bool:
    """Whether it is a row as wide as the others, if each word is a cell."""
    texts, row = [field.text for field in title.fields], [field.text for field in lines[-1].fields]
    if len(texts) != len(row) or _TITLE_WORD.search(title.text):
        return False
    if len(row) == 1:
        lengths = len(texts[0]), len(_LETTERS.sub("#", texts[0]))
        return len(row[0]) in lengths and sum(map(texts[0].count, OPEN_SYMBOLS)) > 1
    if not title.is_delimited:
        return any(text in JANKO and not text.isdigit() and any(text in line.text for line in lines) for text in texts)
    first_words = texts[0].lower().split()
    starts_with_phrase = len(first_words) > 1 and WORDS.keys().isdisjoint(first_words)
    has_cell = any(text in JANKO for text in texts) or len(set(texts)) == 1
    return has_cell or ("" in texts and is_spreadsheet(lines) and not starts_with_phrase)


def check_rows(rows: list[Row], above: Line | None, below: Line | None) -> list[str]:
    """Refuse, or warn of, rows that may be none. `above` and `below` are the titles beside a board of no stated size.

    Most boards are square, so a row that makes one square is taken as a row.
    """
    height, width = len(rows), len(rows[0].cells)
    above, below = (None if title and SURE_TITLE.match(title.text) else title for title in (above, below))
    if min(height, width) == 1 and (above or below):
        raise rows[0].line.error(_to_settle(_("this may be a board or just part of the text")))
    if min(height, width) < SMALLEST:
        return []

    if may_be_numbered(["".join(cell.text or OPEN for cell in row.cells) for row in rows]):
        raise rows[0].line.error(_("the first column may be the rows' numbers; delete it, or put a space after each"))

    warnings = []
    for row, title in ((rows[0], above), (rows[-1], below)):
        if title and abs(title.number - row.line.number) == 1 and height == width - 1:
            warnings.append(
                _("line {line} was read as a title, though one more row would make a square").format(line=title.number)
            )
        if other := _other_reading(row, title):
            is_impossible = other == "a number" and _IMPOSSIBLE_AT_EDGE.search(row.line.text)
            if height != width or is_impossible:
                raise row.line.error(_to_settle(_("this may be a row or {other}").format(other=_(other))))
            warnings.append(
                _("line {line} was read as a row, though it may be {other}").format(
                    line=row.line.number, other=_(other)
                )
            )
    return warnings if height == width else warnings + _check_empty_lines(rows)


def _to_settle(doubt: str) -> str:
    return _("{doubt}; delete it, or put the board's size above its rows, as in 7x7").format(doubt=doubt)


def may_be_numbered(rows: list[str]) -> bool:
    """Whether the first column counts 1, 2, 3, as no puzzle's edge can, and the rest is square."""
    return len(rows[0]) == len(rows) + 1 and [row[0] for row in rows[:SMALLEST]] == ["1", "2", "3"]


def _other_reading(row: Row, title: Line | None) -> str | None:
    # A number or an underline is one field, typed with nothing between its characters.
    text = next((field.text for field in row.line.fields if len(field.text) == len(row.cells)), "")
    if NUMBER.fullmatch(text) or re.fullmatch(r"\s*#\s+[0-9]{2,}\s*", row.line.text):
        return N_("a number")
    if title and title.number == row.line.number - 1 and _UNDERLINE.fullmatch(text):
        return N_("an underline")
    if title and row.line.is_empty:
        return N_("a space beside the title")
    return None


def _check_empty_lines(rows: list[Row]) -> list[str]:
    """A spreadsheet writes its unused rows and columns just as it writes open ones."""
    height, width = len(rows), len(rows[0].cells)
    empty_rows = [row.line.is_empty for row in rows]
    empty_columns = [not any(row.cells[c].text for row in rows) for c in range(width)]
    if _inner_length(empty_rows) <= width < height:
        raise rows[-1 if empty_rows[-1] else 0].line.error(_to_settle(_("this may be a row or just an empty line")))
    end = -1 if empty_columns[-1] else 0
    if _inner_length(empty_columns) <= height < width:
        message = _to_settle(_("this may be a column or just a spare separator"))
        raise rows[0].line.error(message, rows[0].cells[end].column)
    if any(empty_rows):
        return [
            _("line {line} is empty, and was read as a row of open cells").format(
                line=rows[empty_rows.index(True)].line.number
            )
        ]
    if empty_columns[end]:
        return [_("the empty outer column from line {line} on was read as open cells").format(line=rows[0].line.number)]
    return []


def _inner_length(are_empty: list[bool]) -> int:
    """How many rows or columns there are from the first filled one to the last."""
    filled = [index for index, is_empty in enumerate(are_empty) if not is_empty]
    return filled[-1] - filled[0] + 1 if filled else 0
