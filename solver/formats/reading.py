"""Tells which form some text is in, and reads its boards."""

import re
from dataclasses import dataclass

from solver.board import MAX_TEXT, Board, BoardError, BoardTooLargeError
from solver.formats.links import is_link, parse_link
from solver.formats.typed import parse_typed

_ROW = re.compile(r"[\s|,]*([.#0-4*+xXB_-][\s|,;]*){3}")
_ROWS_ON_ONE_LINE = re.compile(r"\s*([.#0-4*+]{3,} +){2,}[.#0-4*+]{3,}\s*")  # as after pasting into a one-line field
_PLAIN_BOARD = re.compile(r"[.#0-4*+]+(\n[.#0-4*+]+)*\n?")


@dataclass(frozen=True)
class Parsed:
    boards: list[Board]  # at least one
    warnings: list[str]


def parse(text: str) -> Parsed:
    return Parsed(parse_boards(text), [])


def parse_board(text: str) -> Board:
    """The one board in any text form, link or game ID."""
    boards = parse_boards(text)
    if len(boards) > 1:
        raise BoardError(f"the text holds {len(boards)} boards; give one at a time")
    return boards[0]


def parse_boards(text: str) -> list[Board]:
    """Every board in the text; at least one."""
    if len(text) > MAX_TEXT:
        raise BoardTooLargeError(f"the text is over {MAX_TEXT:,} characters long; split it up")
    if _ROWS_ON_ONE_LINE.fullmatch(text):
        text = "\n".join(text.split())
    if _PLAIN_BOARD.fullmatch(text) and len(set(map(len, rows := text.split()))) == 1:
        return [Board.from_marked(rows)]
    lines = re.split("\r\n|\r|\n", text.replace("\ufeff", ""))
    links = {number: link for number, line in enumerate(lines, 1) if is_link(link := line.strip().strip("<>\"'"))}
    if not links:
        return parse_typed(lines)
    others = ["" if number in links else line for number, line in enumerate(lines, 1)]
    if sum(bool(_ROW.match(line)) for line in others) > 1:
        return parse_typed(others)  # a link beside a typed board only says where the board came from
    return [_numbered_link(number if len(links) > 1 else None, link) for number, link in links.items()]


def _numbered_link(line: int | None, link: str) -> Board:
    try:
        return parse_link(link)
    except BoardError as error:
        raise type(error)(f"line {line}: {error}" if line else str(error)) from None
