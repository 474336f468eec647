"""The puzzles that the pictures are expected to show, from any inputs, in the order of their numbers."""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise

from akari_lens import driver
from akari_lens.asking.inputs import Input
from akari_lens.commands.read import Read
from akari_lens.languages import _, catalogues
from akari_lens.notices.failures import explained
from akari_lens.report import Report
from akari_lens.saving.destinations import is_book
from solver.board import BLOCK, MAX_SIDE, MAX_TEXT, Board
from solver.formats import parse
from solver.formats.judge import is_square
from vision.options import Options

UNREAD = Board((BLOCK,))  # no picture shows it, but it keeps the later puzzles' numbers right
GROUP = 5  # rows; the most that are set apart within one board of a long list
# Three or more rows of board text, perhaps under a title such as "Board 3 of 40".
CLEAN_BOARD = re.compile(r"(?P<title>[A-Za-z]{5,} [0-9].*\n)?(?P<rows>[.#0-4*+]+(\n[.#0-4*+]+){2,})")


def knowing(options: Options, inputs: Iterable[Input], language: str) -> tuple[Options, list[str]]:
    """The options with those puzzles, and any warnings. An input that fails raises, as it would shift the numbers."""
    puzzles = list[Board]()
    warnings = list[str]()
    for given in inputs:
        place = _("known puzzles, {name}").format(name=Report(given, language=language).name)
        try:
            boards, notes = _boards_in(given, options, language)
        except Exception as error:
            failure = explained(error)
            raise type(failure)(f"{place}: {failure}") from None
        puzzles += _without_key(boards)
        warnings += (f"{place}: {note}" for note in notes)
    return replace(options, known=tuple(puzzles)), warnings


def _boards_in(given: Input, options: Options, language: str) -> tuple[list[Board], list[str]]:
    listed = _listed_in_book(given)
    if listed or not given.format:
        return _boards_in_text(listed or given.text())
    report = driver.run(given, Read(language), Options(options.ocr, options.timeout))
    if report.error:
        raise report.error
    doubt = _("board {number} was not read surely, so no picture is matched with it; give it as text")
    unsure = [answer.found.number for answer in report.boards if answer.status == "uncertain"]
    boards = [UNREAD if answer.found.number in unsure else answer.board for answer in report.boards]
    notes = report.warnings + [doubt.format(number=number) for number in unsure]
    if report.lacks_a_board:
        notes.append(_("a grid was left out, so the later puzzles' numbers may have shifted; give them as text"))
    return boards, notes


def _boards_in_text(text: str) -> tuple[list[Board], list[str]]:
    boards = _long_clean_list(text)
    if boards:
        return boards, []
    parsed = parse(text, catalogues())
    return parsed.boards, parsed.warnings


def _long_clean_list(text: str) -> list[Board]:
    """Its boards, if it is one. The parser would take seconds to weigh the other ways of parting a thousand."""
    lines = text.strip().splitlines()
    if len(lines) <= MAX_SIDE or len(text) > MAX_TEXT:  # so few may be one board with gaps in it
        return []
    boards = []
    titles = []
    for paragraph in re.split("\n{2,}", "\n".join(lines)):
        clean = CLEAN_BOARD.fullmatch(paragraph)
        if not clean:
            return []
        rows = clean["rows"].split()
        if len(set(map(len, rows))) != 1:
            return []
        boards.append(Board.from_marked(rows))
        titles.append(clean["title"])
    if any(titles):
        return boards if all(titles) else []
    return [] if any(_may_be_one(above, below) for above, below in pairwise(boards)) else boards


def _may_be_one(above: Board, below: Board) -> bool:
    """Whether the blank line between them may only group a tall board's rows."""
    are_squares = is_square(above) and is_square(below)
    return above.width == below.width and min(above.height, below.height) <= GROUP and not are_squares


def _listed_in_book(given: Input) -> str:
    """An unedited book of ours lists its puzzles among its keywords, unless it is an old one."""
    if not is_book(given):
        return ""
    import pikepdf

    with pikepdf.open(given.label) as book:
        return str(book.docinfo.get("/Keywords", ""))


def _without_key(boards: list[Board]) -> list[Board]:
    """A board with lamps that is also there without them is its answer. A puzzle that comes twice has two numbers."""
    blank = {board.rows for board in boards if not board.lamps}
    return [Board(board.rows) for board in boards if not (board.lamps and board.rows in blank)]
