"""The other ways to take one table: without an outer line that may be no row, or with more or fewer empty fields."""

import re
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from solver.board import BLOCK
from solver.formats.headings import NUMBER, is_size
from solver.formats.judge import SMALLEST
from solver.formats.lines import Line, split_line
from solver.formats.symbols import JANKO, OPEN_SYMBOLS, WORDS
from solver.language import _

MOST_OPEN = 2  # rows or columns along one side of a puzzle that hold no block

_UNDERLINE = re.compile(r"([-_*+])\1+")


class Rival(NamedTuple):
    lines: list[Line]
    causes: tuple[str, ...]  # a clause for each thing that it takes otherwise than it stands


def rivals(lines: list[Line]) -> Iterator[Rival]:
    filled = [line for line in lines if not line.is_empty]
    size = [line for line in filled[:1] if is_size(line)]
    ends = filled[:1] + filled[1:][-1:]
    doubts = {line.number: _why_no_row(line, lines) for line in ends if _why_no_row(line, lines)}
    for left_out in product(*([None, number] for number in doubts)):
        rest = [line for line in lines if line.number not in left_out and line not in size]
        causes = tuple(doubts[number] for number in left_out if number)
        if causes:
            yield Rival(size + rest, causes)
        for rival in _with_other_margins(rest):
            yield Rival(size + rival.lines, causes + rival.causes)

    rows = [line for line in lines if line.kind != "gap" and line not in size]
    if rows and all(line.is_framed and len(line.fields) != len(rows) for line in rows):
        unframed = [split_line(line.number, line.text, may_be_framed=False) for line in rows]
        cause = _("the outer bars from line {line} on may stand beside empty fields").format(line=rows[0].number)
        yield Rival(size + unframed, (cause,))


def without_lone_word(lines: list[Line]) -> Rival | None:
    """A first line such as `Lamp,,,` is likelier a title than a row, where no other cell is named in a word."""
    worded = [line for line in lines if any(field.text.lower() in WORDS for field in line.fields)]
    if len(lines) <= SMALLEST or worded != lines[:1] or not lines[0].may_be_title:
        return None
    return Rival(lines[1:], (_("line {line} may be a title").format(line=lines[0].number),))


def with_dashes_as_blocks(lines: list[Line]) -> list[Line] | None:
    """For a spreadsheet whose empty fields outnumber its dashes, and that has no other open cell."""
    texts = [field.text for line in lines for field in line.fields]
    if set(texts) & set(OPEN_SYMBOLS) != {"-"} or texts.count("") <= texts.count("-"):
        return None
    return [_respelled(line, "-", BLOCK)._replace(kind="row") for line in lines]


def _why_no_row(line: Line, lines: list[Line]) -> str:
    """Empty for a line that is surely one."""
    first, *others = [field.text for field in line.fields if field.text] or [""]
    is_lone = len(first) > 1 and not others
    tops_a_square = line is lines[0] and len(line.fields) == len(lines) - 1 and line.fields[0].text and not others
    if ((is_lone or tops_a_square) and NUMBER.fullmatch(first)) or re.fullmatch(r"\s*#\s+[0-9]{2,}\s*", line.text):
        return _("line {line} may be a number").format(line=line.number)
    if is_lone and line.follows_title and _UNDERLINE.fullmatch(first):
        return _("line {line} may be an underline").format(line=line.number)
    is_caption = is_lone and line.is_delimited and first.lower() not in WORDS and not set(first) <= JANKO.keys()
    if line.may_be_title or is_caption:
        return _("line {line} may be a title").format(line=line.number)
    return ""


def _with_other_margins(lines: list[Line]) -> Iterator[Rival]:
    """A spreadsheet writes its unused rows and columns just as it writes open ones.

    As a table stands, its empty fields are all open cells, or none is, if some symbol stands for those.
    """
    filled = [(r, c) for r, line in enumerate(lines) for c, field in enumerate(line.fields) if field.text]
    if not filled or not all(line.is_delimited for line in lines[filled[0][0] + 1 :]):
        return
    used = {symbol for line in lines for field in line.fields for symbol in field.text}
    open_symbol = min(used & set(OPEN_SYMBOLS), default="")
    if open_symbol and not any(lines[r].fields[c].text == open_symbol for r, c in filled):
        return  # a field is then not one cell
    rows, columns = zip(*filled, strict=True)
    top = min(rows)
    bottom = max(rows) + 1
    left = min(columns)
    right = max(columns) + 1
    width = max(len(line.fields) for line in lines)

    empty_line = _("line {line} is empty")
    empty_column = _("column {column} is empty from line {line} on")
    depths = [top, len(lines) - bottom, left, width - right]
    holed = [line for line in lines[top:bottom] if not all(field.text for field in line.fields[left:right])]
    inner = [_("line {line} has an empty field").format(line=holed[0].number)] if open_symbol and holed else []
    # The top is kept for as long as can be, since a spreadsheet's spare rows lie below more often than above.
    for kept in product(*(range(min(depth, MOST_OPEN), -1, -1) for depth in depths)):
        above, below, before, after = kept
        # The columns in dispute are those that it adds, or else those that it drops.
        causes = [
            empty_line.format(line=lines[0].number),
            empty_line.format(line=lines[-1].number),
            empty_column.format(column=left if open_symbol else 1, line=lines[top].number),
            empty_column.format(column=right + 1 if open_symbol else right + after + 1, line=lines[top].number),
        ]
        as_it_stands = [0, 0, 0, 0] if open_symbol else depths
        outer = [cause for cause, count, usual in zip(causes, kept, as_it_stands, strict=True) if count != usual]
        if inner or outer:
            window = [
                line._replace(fields=line.fields[left - before : right + after], kind="row")
                for line in lines[top - above : bottom + below]
            ]
            yield Rival([_respelled(line, "", open_symbol) for line in window if line.fields], (*inner, *outer))


def _respelled(line: Line, old: str, new: str) -> Line:
    return line._replace(fields=[field._replace(text=new) if field.text == old else field for field in line.fields])
