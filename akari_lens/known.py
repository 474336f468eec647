"""The puzzles that the pictures are expected to show, from any inputs, in the order of their numbers."""

from collections.abc import Iterable
from dataclasses import replace

from akari_lens import driver
from akari_lens.commands.read import Read
from akari_lens.destinations import is_book
from akari_lens.failures import explained
from akari_lens.inputs import Input
from akari_lens.languages import catalogues
from akari_lens.report import Report
from solver.board import BLOCK, Board
from solver.formats import parse
from solver.language import _
from vision.options import Options

UNREAD = Board((BLOCK,))  # no picture shows it, but it keeps the later puzzles' numbers right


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
    """Text is only parsed, so that a long list costs little."""
    listed = _listed_in_book(given)
    if listed or not given.format:
        parsed = parse(listed or given.text(), catalogues())
        return parsed.boards, parsed.warnings
    report = driver.run(given, Read(language), Options(options.ocr, options.timeout))
    if report.error:
        raise report.error
    doubt = _("board {number} was not read surely, so no picture is matched with it; give it as text")
    unsure = [answer.found.number for answer in report.boards if answer.status == "uncertain"]
    boards = [UNREAD if answer.found.number in unsure else answer.board for answer in report.boards]
    return boards, report.warnings + [doubt.format(number=number) for number in unsure]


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
