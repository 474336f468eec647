"""Tells which form some text is in, and reads its boards."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from gettext import NullTranslations
from itertools import pairwise

from solver.board import MAX_TEXT, Board, BoardError, BoardTooLargeError
from solver.formats.lines import PLAIN_ROW, SAVED_TITLE, Line, classify
from solver.formats.links import holds_url, is_link, no_puzzle, parse_link, puzzle_links, with_links_as_words
from solver.formats.parsed import Parsed
from solver.formats.pzprjs import from_pzprv3
from solver.formats.symbols import TYPED, Vocabulary
from solver.formats.tatham import from_save_file, respell_copied_grids
from solver.formats.typed import is_plain, parse_typed
from solver.language import _

_PLAIN_BOARD = re.compile(r"[.#0-4*+]+(\n[.#0-4*+]+)*\n?")
_ROWS_ON_ONE_LINE = re.compile(r"""[\s["']*+([.#0-4*+]{3,}+[ ,;/|"']++){2,}[.#0-4*+]{3,}+[\s\]"']*""")
_LINE_END = re.compile("\r\n?|[\v\x85\u2028\u2029]|<br ?/?>(?![\r\n])")
_ADDED_ROW = re.compile(r"(?=.*\.)[.#0-4*+]{3,}")
_PENCILBOX = re.compile(r"\s*+([0-9]+ *\n[0-9]+ *\n[.0-5+*] [.0-5+*] |(<\?xml[^>]*>\s*)?<puzzle type=)")


def parse(text: str, catalogues: Iterable[NullTranslations] = ()) -> Parsed:
    """Every board in the text, and what the user should know about how it was read.

    A table may have its words in English, or in the language of any of the catalogues.
    """
    if len(text) > MAX_TEXT:
        raise BoardTooLargeError(_("the text is over {most:,} characters long; split it up").format(most=MAX_TEXT))
    if _ROWS_ON_ONE_LINE.fullmatch(text):  # as after pasting into a one-line field
        text = "\n".join(PLAIN_ROW.findall(text))
    if _PLAIN_BOARD.fullmatch(text):  # the usual case, quickly
        rows = text.split()
        if len(set(map(len, rows))) == 1 and is_plain(rows):
            return Parsed([Board.from_marked(rows)])

    text = _LINE_END.sub("\n", text.replace("\ufeff", ""))
    if _PENCILBOX.match(text):
        raise BoardError(_("it is a Pencilbox file, which is not read; save it as a pzprv3 file, or give its link"))
    lines = respell_copied_grids(text).split("\n")
    files = _files(lines, "SAVEFILE:")
    if files:
        return Parsed([from_save_file(lines[start:end]) for start, end in files], _beside_files(lines))
    files = _files(lines, "pzprv3")
    if files:
        return Parsed([from_pzprv3(lines[start:end], start + 1) for start, end in files], _beside_files(lines))

    links = [(number, link) for number, line in enumerate(lines, 1) for link in puzzle_links(line)]
    if not links and not any(map(holds_url, lines)):
        return parse_typed(classify(lines, Vocabulary(catalogues)))
    # A link beside a typed board says where the board came from, so it counts as a title.
    typed = classify(list(map(with_links_as_words, lines)), Vocabulary(catalogues))
    if sum(map(_is_plainly_a_row, typed)) > 1 or any(map(SAVED_TITLE.match, lines)):
        return _beside_links(parse_typed(typed), links)
    return _from_links(lines, links[:1] if "[InternetShortcut]" in text else links)  # which may have it twice


def parse_board(text: str) -> Board:
    """The one board in any text form, link or game ID."""
    parsed = parse(text)
    if len(parsed.boards) > 1:
        raise BoardError(_("the text holds {count} boards; give one at a time").format(count=len(parsed.boards)))
    if parsed.doubts:
        raise BoardError(
            _("the board was not read surely; compare it with its picture, and delete the line that says so")
        )
    return parsed.boards[0]


def _files(lines: list[str], signature: str) -> list[tuple[int, int]]:
    """Where each file starts and ends, if the text is one or more files that start so."""
    starts = [index for index, line in enumerate(lines) if line.lstrip().startswith(signature)]
    if not starts or "".join(lines[: starts[0]]).strip():
        return []
    return list(pairwise([*starts, len(lines)]))


def _is_plainly_a_row(line: Line) -> bool:
    """Or the size above one, but no ornament."""
    cells = "".join(line.fields)
    is_row = line.kind == "row" and sum(line.shape) > 2 and bool(cells.strip("-_*+")) and cells[-1] in TYPED
    return is_row or line.kind == "size"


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
    return replace(typed, warnings=typed.warnings + passed_over)


def _from_links(lines: list[str], links: list[tuple[int, str]]) -> Parsed:
    if not links:
        raise no_puzzle("".join(lines))
    boards = list[tuple[int, Board]]()
    warnings = []
    for number, link in links:
        place = _("line {line}: ").format(line=number) if len(links) > 1 else ""
        try:
            parsed = parse_link(link)
        except BoardError as error:
            raise type(error)(f"{place}{error}") from None
        if boards[-1:] != [(number, parsed.boards[0])]:  # a line may give one puzzle in two ways
            boards.append((number, parsed.boards[0]))
            warnings += [place + warning for warning in parsed.warnings]
    for number, line in enumerate(lines, 1):
        if is_link(line.strip()) and not puzzle_links(line):
            warnings.append(_("the link on line {line} holds no puzzle, and was left").format(line=number))
    return Parsed([board for _number, board in boards], warnings)
