"""The titles that could be rows of the board beside them. None is left out in silence."""

import re

from solver.board import BLOCK, MAX_SIDE, OPEN, Board
from solver.formats.choosing import Candidate
from solver.formats.headings import NUMBER
from solver.formats.judge import SMALLEST, Judge, is_square
from solver.formats.lines import Line
from solver.formats.symbols import JANKO, OPEN_SYMBOLS, WORDS
from solver.formats.table import is_spreadsheet
from solver.language import _

# As `akari read` prints it, in English or another language; or a Markdown fence.
SURE_TITLE = re.compile(r"Board [0-9]+ of |[^\W\d_]{4,} [0-9]+ — | *(```|~~~)")

_TITLE_WORD = re.compile(r"\b(akari|light ?up|puzzle|board|title|level|no|easy|medium|hard)(?![a-z])", re.IGNORECASE)
_LETTERS = re.compile(r"[^\W\d_]{2,}")
_RUN = re.compile(r"[.#0-4*+]+")
_ORNAMENT_OR_SIZE = re.compile(r"([-_*+#?])\1*|[0-9]+x[0-9]+")


def check_title(title: Line, candidate: Candidate, judge: Judge) -> list[str]:
    """Warn of a title that may be one more row. Refuse it where the board without it is an unlikely one."""
    board = candidate.board
    lines = candidate.lines
    if candidate.has_size or SURE_TITLE.match(title.text):
        return []
    holds_a_row = _holds_a_row(title, lines[-1])
    may_be_row = holds_a_row or _has_words_for_cells(title, lines)
    warning = _("line {line} was read as a title, though it may be a row").format(line=title.number)
    refusal = title.error(_("this may be a title or a row; delete a title, or type a row as '.', '#' and 0-4 alone"))
    if min(board.height, board.width) == 1 and not (board.clues() and board.open_cells() and judge.is_proper(board)):
        message = _("this may be a board or just part of the text; delete it, or put its size above it, as in 1x7")
        raise refusal if may_be_row else lines[0].error(message)
    if not may_be_row:
        is_beside = title.number in (lines[0].number - 1, lines[-1].number + 1)
        return [warning] if is_beside and SMALLEST <= board.height == board.width - 1 else []

    is_lone_word = not holds_a_row and title.is_delimited and not any(field.text for field in title.fields[1:])
    if is_square(board):
        return [] if is_lone_word else [warning]
    if judge.is_proper(board):
        return [warning]
    if is_lone_word and not judge.is_proper(_with_row(board, is_above=title.number < lines[0].number)):
        return [warning]
    raise refusal


def _with_row(board: Board, is_above: bool) -> Board:
    """As if a lone word were a block. The largest board has no room for one."""
    row = BLOCK.ljust(board.width, OPEN)
    return Board(((row, *board.rows) if is_above else (*board.rows, row))[:MAX_SIDE])


def _holds_a_row(title: Line, row: Line) -> bool:
    """Whether it is a row with a note after or before it."""
    texts = [field.text for field in title.fields]
    count = len(row.fields)
    length = sum(len(field.text) or 1 for field in row.fields)
    glued = [run for run in _RUN.findall(title.text) if OPEN in run and run.strip(OPEN) and not NUMBER.fullmatch(run)]
    if count == 1 and length in map(len, glued):
        return True
    first = texts[:count]
    last = texts[-count:]
    for part in (first, last) if any(last) else (first,):  # a spreadsheet pads its title with empty fields
        cells = "".join(text or OPEN for text in part)
        is_row = len(part) == count and len(cells) == length and set(cells) <= JANKO.keys()
        if is_row and not NUMBER.fullmatch(cells) and not _ORNAMENT_OR_SIZE.fullmatch(cells):
            return True
    return False


def _has_words_for_cells(title: Line, lines: list[Line]) -> bool:
    """Whether it is a row as wide as the others, if each word is a cell."""
    texts = [field.text for field in title.fields]
    row = [field.text for field in lines[-1].fields]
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
