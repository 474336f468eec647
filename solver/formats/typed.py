"""Reads boards as people and other programs write them: board text, pzprv3 and Janko's text."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from solver.board import BLOCK, CLUES, CROSS, LAMP, OPEN, Board, BoardError, check_size

_SAME_EVERYWHERE = {clue: clue for clue in CLUES} | {"+": CROSS}
_TYPED = _SAME_EVERYWHERE | dict.fromkeys("._-·□", OPEN) | dict.fromkeys("#XxBb■█", BLOCK) | {"*": LAMP}
_JANKO = _TYPED | {"o": LAMP}
_PZPRV3 = _SAME_EVERYWHERE | {".": OPEN, "-": BLOCK, "#": LAMP}

_DELIMITERS = ",;|\t"
_NOT_A_CELL = _DELIMITERS + ' "'
_SIZE = re.compile(r"\s*([0-9]{1,9})\s*[x×,;\s]\s*([0-9]{1,9})[\s,;]*", re.IGNORECASE)
_PUZZLE_NUMBER = re.compile(r"\s*#?[0-4]{0,4}[5-9][0-9]{0,4}\.?\s*")  # with a digit that no row could hold
_RULED_LINE = re.compile(r"(?=.*(--|==|-[+|]-))[\s|+:=-]*")
_STARTS_AS_ROW = re.compile(r"(?=[^A-Za-z]*\.[^A-Za-z]*[.#])[\s|,;]*([.#0-4*+][\s|,;]*){3}")
_WORD = re.compile(r"[A-Za-z]{3}|\bNo\b|[^\W\d_A-Za-z]{2}")
_HEADING = re.compile(r"\s*(#+ +|// *|[=*]{2,} *)?(No\b|[^\W\d_Xx]{4})")


class _Line(NamedTuple):
    number: int
    text: str


class _Symbol(NamedTuple):
    text: str  # empty for an empty field between delimiters
    line: int
    column: int

    def error(self, message: str) -> BoardError:
        return BoardError(f"line {self.line}, column {self.column}: {message}")


def parse_typed(texts: list[str]) -> list[Board]:
    lines = [_Line(number, unicodedata.normalize("NFKC", text)) for number, text in enumerate(texts, 1)]
    filled = [line for line in lines if line.text.strip()]
    if filled and filled[0].text.strip().startswith("pzprv3"):
        return [_from_pzprv3(filled)]
    if any(set(line.text) & set(".|") and "-" not in line.text and not _is_title(line) for line in filled):
        lines = [line for line in lines if not _RULED_LINE.fullmatch(line.text)]
    sections = [list(group) for is_title, group in groupby(lines, _is_title) if not is_title]
    boards = [_from_lines(part) for section in sections for part in _split_at_blank_lines(section)]
    if not boards:
        raise BoardError("the text holds no board; type one row a line, with '.' for open, '#' for a block and 0-4")
    return boards


def _is_title(line: _Line) -> bool:
    """A title is mostly words. A row with a slip or a note in it is still a row, so that those get reported."""
    if _STARTS_AS_ROW.match(line.text) or not _WORD.search(line.text):
        return line.text.lstrip().startswith("```")
    letters = sum(symbol.isalpha() and symbol not in "XxBbOo" for symbol in line.text)
    return letters > sum(symbol in ".#*+-_" for symbol in line.text) or bool(_HEADING.match(line.text))


def _split_at_blank_lines(lines: list[_Line]) -> list[list[_Line]]:
    """Blank lines part boards only where what they part cannot well be one board."""
    # In a spreadsheet's text, a line of tabs is a row of open cells.
    blanks = " " if any("\t" in line.text.strip() or "\t\t" in line.text.rstrip() for line in lines) else None
    groups = [list(group) for filled, group in groupby(lines, lambda line: bool(line.text.strip(blanks))) if filled]
    widths = [sum(bool(symbol.text) for symbol in _symbols(group[-1])) for group in groups]
    whole_boards = all(
        len(group) >= width or _SIZE.fullmatch(group[0].text) for group, width in zip(groups, widths, strict=True)
    )
    if all(len(group) > 2 for group in groups) and (whole_boards or len(set(widths)) > 1):
        return groups
    return [[line for group in groups for line in group]]


def _symbols(line: _Line) -> Iterator[_Symbol]:
    text = line.text
    for column, symbol in enumerate(text, 1):
        if symbol not in _NOT_A_CELL and not symbol.isspace():
            yield _Symbol(symbol, line.number, column)


def _fields(line: _Line) -> Iterator[_Symbol]:
    """The line as a spreadsheet means it, where an empty field is an open cell."""
    start = line.text.index("|") + 1 if re.fullmatch(r" *\|.*\| *", line.text) else 0
    text = line.text[start:].rstrip(" ")[: -1 if start else None]
    for field in re.split(f"[{_DELIMITERS}]", text):
        symbols = list(_symbols(_Line(line.number, field))) or [_Symbol("", line.number, 1)]
        yield from (symbol._replace(column=start + symbol.column) for symbol in symbols)
        start += len(field) + 1


def _from_lines(lines: list[_Line]) -> Board:
    if len(lines) > 1 and _PUZZLE_NUMBER.fullmatch(lines[0].text) and len(lines[0].text) != len(lines[1].text):
        lines = lines[1:]
    size = _stated_size(lines)
    body = lines[1:] if size else lines
    used = {symbol for line in body for symbol in line.text}
    open_cells_are_empty = used & set(_DELIMITERS) and not any(_TYPED.get(symbol) == OPEN for symbol in used)
    rows = [row for line in body if (row := list((_fields if open_cells_are_empty else _symbols)(line)))]
    _refuse_labels(rows)
    _refuse_ambiguity(rows, used)
    board = _board(rows, _JANKO if size or "-" in used else _TYPED)
    if size and sorted(size) != sorted((board.height, board.width)):
        found = f"{board.height} rows of {board.width} follow"
        raise _Symbol("", lines[0].number, 1).error(f"the size is given as {size[0]}x{size[1]}, but {found}; mend one")
    return board


def _stated_size(lines: list[_Line]) -> tuple[int, int] | None:
    stated = _SIZE.fullmatch(lines[0].text)
    if not stated or len(lines) == 1:
        return None
    size, first, width = (int(stated[1]), int(stated[2])), list(_symbols(lines[0])), len(list(_symbols(lines[1])))
    could_be_a_row = len(first) == width and all(symbol.text in _TYPED for symbol in first)
    return None if could_be_a_row and size != (len(lines) - 1, width) else size


def _refuse_labels(rows: list[list[_Symbol]]) -> None:
    """Row and column numbers would pass for clues, though no puzzle has a 4 on its edge."""
    for edge in (rows[0], [row[0] for row in rows]) if rows else ():
        is_set_apart = any(b.column - a.column > 1 for row in rows for a, b in pairwise(row))
        if is_set_apart and [symbol.text for symbol in edge[:4]] == list("1234"):
            raise edge[0].error("1, 2, 3, 4 look like row or column numbers; type the cells alone")
    if len({row[0].column for row in rows}) > 1 and all(len(row) == 1 for row in rows):
        raise rows[0][0].error("spaces cannot stand for open cells; type '.' for each")


def _refuse_ambiguity(rows: list[list[_Symbol]], used: set[str]) -> None:
    doubts = {"O": "'O' may be a zero or a lamp; type 0 or *"}
    if "." in used:
        doubts["-"] = "'-' beside '.' may be an open cell or a block; type . or #"
        doubts["o"] = "'o' may be a zero or a lamp; type 0 or *"
    if "#" in used:
        doubts |= {x: f"'{x}' beside '#' may be a block or a cross; type # or +" for x in "xX"}
    rows = [
        row for row in rows if all(symbol.text in {"", *_JANKO, *doubts} for symbol in row)
    ]  # others get a plainer error
    for symbol in (symbol for row in rows for symbol in row if symbol.text in doubts):
        raise symbol.error(doubts[symbol.text])


def _board(rows: list[list[_Symbol]], meanings: dict[str, str]) -> Board:
    widths = [len(row) for row in rows]
    check_size(len(rows), max(widths, default=0))
    width = max(widths, key=widths.count)
    for row in rows:
        for symbol in row:
            if symbol.text and symbol.text not in meanings:
                raise symbol.error(f"{symbol.text!r} is no cell; use '.' for open, '#' for a block and 0-4 for a clue")
        if len(row) != width:
            place = row[width] if len(row) > width else row[-1]._replace(column=row[-1].column + 1)
            raise place.error(f"this row has {len(row)} cells where others have {width}; make the rows equally long")
    return Board.from_marked("".join(meanings.get(symbol.text, OPEN) for symbol in row) for row in rows)


def _from_pzprv3(lines: list[_Line]) -> Board:
    if len(lines) == 1:  # the one-line form, with slashes for line ends
        lines = [lines[0]._replace(text=text) for text in lines[0].text.split("/")]
    header = [line.text.strip() for line in lines[1:4]]
    if header and header[0] not in ("lightup", "akari"):
        raise _Symbol("", lines[1].number, 1).error(f"the file is for another puzzle ({header[0][:30]}); give an Akari")
    size = _SIZE.fullmatch(" ".join(header[1:]))
    if not size:
        raise _Symbol("", lines[0].number + 2, 1).error(
            "the counts of rows and columns are missing; save the file again"
        )
    height, width = int(size[1]), int(size[2])
    check_size(height, width)
    rows = [row for line in lines[4 : 4 + height] if (row := list(_symbols(line)))]
    if len(rows) < height or len(rows[0]) != width:
        raise _Symbol("", lines[2].number, 1).error(
            f"the cells do not fill the stated {height}x{width}; save the file again"
        )
    return _board(rows, _PZPRV3)
