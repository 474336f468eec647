"""The puzzles that the pictures are expected to show, from any inputs, in the order of their numbers."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from akari_lens import driver
from akari_lens.asking.inputs import Input
from akari_lens.commands.read import Read
from akari_lens.languages import _, catalogues
from akari_lens.notices.failures import explained
from akari_lens.report import Report
from akari_lens.saving.destinations import is_book
from solver.board import BLOCK, Board
from solver.formats import parse
from vision.options import Options

UNREAD = Board((BLOCK,))  # no picture shows it, but it keeps the later puzzles' numbers right
MOST_KEPT = 1024  # inputs

Listed = tuple[list[Board], list[str]]  # puzzles and warnings

# A program gives the same puzzles with each picture. They are kept by their content, as a file may change.
_kept: dict[tuple[bytes, str, float, str], Listed] = {}


def knowing(options: Options, inputs: Iterable[Input], language: str) -> tuple[Options, list[str]]:
    """The options with those puzzles, and any warnings. An input that fails raises, as it would shift the numbers."""
    puzzles = list[Board]()
    warnings = list[str]()
    for given in inputs:
        place = _("known puzzles, {name}").format(name=Report(given, language=language).name)
        try:
            boards, notes = _once(given, options, language)
        except Exception as error:
            failure = explained(error)
            raise type(failure)(f"{place}: {failure}") from None
        puzzles += boards
        warnings += (f"{place}: {note}" for note in notes)
    return replace(options, known=tuple(puzzles)), warnings


def _once(given: Input, options: Options, language: str) -> Listed:
    key = _digest(given), options.ocr, options.timeout, language
    listed = _kept.get(key) or _boards_in(given, options, language)
    if len(_kept) >= MOST_KEPT:
        _kept.clear()
    _kept[key] = listed
    return listed


def _digest(given: Input) -> bytes:
    import pickle  # not at the top, where every photo would pay for these
    from hashlib import file_digest, sha256

    source = given.source
    if isinstance(source, Path):
        with source.open("rb") as file:
            return file_digest(file, "sha256").digest()
    return sha256(source if isinstance(source, bytes) else pickle.dumps(source)).digest()


def _boards_in(given: Input, options: Options, language: str) -> Listed:
    listed = _listed_in_book(given)
    if listed or not given.format:
        parsed = parse(listed or given.text(), catalogues())
        unsure = {number for number, doubt in parsed.doubts.items() if doubt.is_uncertain}
        doubt = _(
            "board {number} was not read surely, so no picture is matched with it; check it, and delete its ?? line"
        )
        return _sure(dict(enumerate(parsed.boards, 1)), unsure, doubt, parsed.warnings)
    report = driver.run(
        given, Read(language, needs_every_cell=True), Options(options.ocr, options.timeout, legend=options.legend)
    )
    if report.error:
        raise report.error
    unsure = {answer.found.number for answer in report.boards if answer.status == "uncertain"}
    doubt = _("board {number} was not read surely, so no picture is matched with it; give it as text")
    boards, notes = _sure(
        {answer.found.number: answer.board for answer in report.boards}, unsure, doubt, report.warnings
    )
    if report.lacks_a_board:
        notes.append(_("a grid was left out, so the later puzzles' numbers may have shifted; give them as text"))
    return boards, notes


def _sure(boards: dict[int, Board], unsure: set[int], doubt: str, warnings: list[str]) -> Listed:
    puzzles = _without_key([UNREAD if number in unsure else board for number, board in boards.items()])
    return puzzles, warnings + [doubt.format(number=number) for number in sorted(unsure)]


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
