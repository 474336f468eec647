"""Tells which form some text is in, and reads its boards."""

import re
from collections.abc import Iterable
from contextlib import suppress
from gettext import NullTranslations
from itertools import pairwise

from solver.board import MAX_TEXT, Board, BoardError, BoardTooLargeError
from solver.formats.english import in_english
from solver.formats.links import holds_url, is_link, no_puzzle, parse_link, puzzle_links, with_links_as_words
from solver.formats.markup import without_markup
from solver.formats.parsed import Parsed
from solver.formats.pzprjs import from_pzprv3
from solver.formats.symbols import JANKO, WORDS
from solver.formats.tatham import from_save_file, respell_copied_grids
from solver.formats.typed import has_number_at_end, parse_typed
from solver.language import _

_PLAIN_BOARD = re.compile(r"[.#0-4*+]+(\n[.#0-4*+]+)*\n?")
_ROWS_ON_ONE_LINE = re.compile(r"\s*([.#0-4*+]{3,} +){2,}[.#0-4*+]{3,}\s*")  # as after pasting into a one-line field
_ADDED_ROW = re.compile(r"(?=.*\.)[.#0-4*+]{3,}")
_ROW_SYMBOLS = {*JANKO, *' \t,;|"'}


def parse(text: str, catalogues: Iterable[NullTranslations] = ()) -> Parsed:
    """Every board in the text, and what the user should know about how it was read.

    A table may have its words in English, or in the language of any of the catalogues.
    """
    if len(text) > MAX_TEXT:
        raise BoardTooLargeError(_("the text is over {most:,} characters long; split it up").format(most=MAX_TEXT))
    if _ROWS_ON_ONE_LINE.fullmatch(text):
        text = "\n".join(text.split())
    if _PLAIN_BOARD.fullmatch(text):  # the usual case, quickly
        rows = text.split()
        if len(set(map(len, rows))) == 1 and not has_number_at_end(rows):
            return Parsed([Board.from_marked(rows)])

    text = re.sub("\r\n?", "\n", text.replace("\ufeff", ""))
    lines = respell_copied_grids(text).split("\n")
    files = _files(lines, "SAVEFILE:")
    if files:
        return Parsed([from_save_file(lines[start:end]) for start, end in files], _beside_files(lines))
    files = _files(lines, "pzprv3")
    if files:
        return Parsed([from_pzprv3(lines[start:end], start + 1) for start, end in files], _beside_files(lines))

    links = [(number, link) for number, line in enumerate(lines, 1) for link in puzzle_links(line)]
    if links and len(text.split()) == 1:
        return _from_links(lines, links)
    # A link beside a typed board says where the board came from, so it counts as a title.
    originals = without_markup(list(map(with_links_as_words, lines)) if links else lines)
    typed = in_english("\n".join(originals), catalogues).split("\n")
    if not links and not any(map(holds_url, lines)):
        return parse_typed(typed, originals)
    rows = list(filter(_is_plainly_a_row, typed))
    if len(rows) > 1 and "".join(rows).strip(" \t-_*+"):  # and are not all ornaments
        return _beside_links(parse_typed(typed, originals), links)
    return _from_links(lines, links)


def parse_boards(text: str) -> list[Board]:
    """Every board in the text; at least one."""
    return parse(text).boards


def parse_board(text: str) -> Board:
    """The one board in any text form, link or game ID."""
    boards = parse_boards(text)
    if len(boards) > 1:
        raise BoardError(_("the text holds {count} boards; give one at a time").format(count=len(boards)))
    return boards[0]


def _files(lines: list[str], signature: str) -> list[tuple[int, int]]:
    """Where each file starts and ends, if the text is one or more files that start so."""
    starts = [index for index, line in enumerate(lines) if line.lstrip().startswith(signature)]
    if not starts or "".join(lines[: starts[0]]).strip():
        return []
    return list(pairwise([*starts, len(lines)]))


def _is_plainly_a_row(line: str) -> bool:
    cells = re.sub("[a-z]{2,}", lambda word: WORDS.get(word[0].lower(), word[0]), line, flags=re.IGNORECASE)
    return len(cells.strip(" ")) > 2 and set(cells) <= _ROW_SYMBOLS


def _beside_files(lines: list[str]) -> list[str]:
    """Another program's file holds no link and no row of board text, so any such line has been added to it."""
    added = [number for number, line in enumerate(lines, 1) if _ADDED_ROW.fullmatch(line) or is_link(line.strip())]
    return [
        _("line {line} is no part of the saved puzzle, and was left; give it by itself").format(line=number)
        for number in added[:1]
    ]


def _beside_links(typed: Parsed, links: list[tuple[int, str]]) -> Parsed:
    puzzles = {board.rows for board in typed.boards}
    passed_over = []
    for number, link in links:
        with suppress(BoardError):
            if parse_link(link).boards[0].rows not in puzzles:
                passed_over.append(
                    _("the link on line {line} holds another board than the typed one, and was left").format(
                        line=number
                    )
                )
    return Parsed(typed.boards, typed.warnings + passed_over, typed.titles)


def _from_links(lines: list[str], links: list[tuple[int, str]]) -> Parsed:
    if not links:
        raise no_puzzle()
    boards = []
    warnings = []
    for number, link in links:
        place = _("line {line}: ").format(line=number) if len(links) > 1 else ""
        try:
            parsed = parse_link(link)
        except BoardError as error:
            raise type(error)(f"{place}{error}") from None
        boards += parsed.boards
        warnings += [place + warning for warning in parsed.warnings]
    for number, line in enumerate(lines, 1):
        if is_link(line.strip()) and not puzzle_links(line):
            warnings.append(_("the link on line {line} holds no puzzle, and was left").format(line=number))
    return Parsed(boards, warnings)
