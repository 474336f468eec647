"""The one way from an input to its report. The command line, the web routes and the Python calls all come here.

The report then draws the answers on the picture when it is asked to: see `Report.image` and `Report.written_to`.
"""

import logging
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Generic, TypeVar

from akari_lens.asking.inputs import Input
from akari_lens.commands.answer import Answer, Command
from akari_lens.languages import _, catalogues, speaking
from akari_lens.notices.failures import explained
from akari_lens.report import Report
from solver import Board, solve
from solver.formats import Doubt, parse
from solver.turns import number_among
from vision.errors import UsageError
from vision.files.load import open_document
from vision.files.page import Page
from vision.options import Options
from vision.trust.found import Found, Status

if TYPE_CHECKING:
    from akari_lens.notices.remarks import Remarks

A = TypeVar("A", bound=Answer)

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class PageReport(Generic[A]):
    """What one page gave. Pages can be read apart, as in other processes, and put together by `run`."""

    answers: list[A]
    remarks: "Remarks"
    board_count: int  # so far, wanted or not
    page_count: int
    only_page: Page | None
    board_numbers: list[int]  # of its wanted boards, those included that were left out for lack of a font


def run(
    given: Input,
    command: Command[A],
    options: Options,
    debug: Path | None = None,
    pages: Iterable[PageReport[A]] | None = None,
) -> Report[A]:
    """Never raises: a failure goes into the report, beside whatever was read before it.

    `pages` stands in for `read_pages`, for a caller that counts them or shares them out.
    """
    report: Report[A] = Report(given, language=command.language)
    log.debug("%s: reading it as %s", report.name, given.format or "text")
    if given.format:
        reports = _from_pages(report, pages or read_pages(given, command, options, debug), options)
    else:
        reports = _from_text(report, command, options)
    with speaking(command.language):
        try:
            for so_far in reports:  # the work is done here, a page or a board at a time
                report = so_far
                log.debug("%s: %s", report.name, report.boards[-1].status if report.boards else "no board yet")
        except Exception as error:
            return replace(report, error=explained(error))
        unknown = report.about_unknown_boards() if options.known else []
        # A grid that has no number may be a pupil's work, but to a player it is just a neighbour on the page.
        unmarked = [(page, known) for page, known in report.unmarked if known or command.name == "check"]
        return replace(report, warnings=report.warnings + unknown + command.warnings, unmarked=unmarked)


def read_pages(
    given: Input, command: Command[A], options: Options, debug: Path | None, page_numbers: range | None = None
) -> Iterator[PageReport[A]]:
    """All the pages, or those of these numbers, each as if it were the only one."""
    with open_document(given.source) as document:  # load
        # Imported only now, while the first page is being decoded.
        from akari_lens.notices.remarks import remarks_on, spoilt_boards
        from vision.pipeline import read_document

        for wanted in [replace(options, page=number) for number in page_numbers] if page_numbers else [options]:
            for result in read_document(document, wanted):  # find, read, decide
                remarks = remarks_on(result, document.format)
                spoilt = spoilt_boards(result)
                kept = [found for found in result.boards if found.number not in spoilt]
                answers = [command.answer(found, options.timeout) for found in kept]
                on_page = [found.number for found in result.boards]
                only_page = result.page if document.page_count == 1 else None
                yield PageReport(answers, remarks, result.board_count, document.page_count, only_page, on_page)
                if debug:
                    from vision.drawing.debug import stages, write_stages

                    pictures = stages(result.pyramid, result.heatmaps, result.grids, result.boards)
                    write_stages(debug, result.page.number, pictures)


def _from_pages(report: Report[A], pages: Iterable[PageReport[A]], options: Options) -> Iterator[Report[A]]:
    """The report as it stands after each page."""
    remarks = None
    count = 0
    for page in pages:
        remarks = remarks.followed_by(page.remarks) if remarks else page.remarks
        # A page that was read apart counts its boards from 1. A board that was picked keeps the user's number.
        numbers = {own: options.board or number for number, own in enumerate(page.board_numbers, count + 1)}
        count += len(numbers)
        answers = [
            replace(answer, found=replace(answer.found, number=numbers[answer.found.number])) for answer in page.answers
        ]
        report = replace(report, boards=report.boards + answers, warnings=remarks.warnings)
        report = replace(report, unmarked=remarks.unmarked if options.known and not options.board else ())
        yield replace(report, page_count=page.page_count, only_page=page.only_page, lacks_a_board=remarks.lacks_a_board)
    if remarks and remarks.font_error and not report.boards:
        raise remarks.font_error
    if remarks and remarks.no_board:
        raise remarks.no_board
    options.check_count(page.board_count)


def _from_text(report: Report[A], command: Command[A], options: Options) -> Iterator[Report[A]]:
    """The report as it stands after each board."""
    text = report.given.text()
    if options.is_size_given:
        raise UsageError(_("a size and corners are for pictures; leave them out"))
    if options.tiles:
        raise UsageError(_("only a picture has tiles; set single cells"))
    parsed = parse(text, catalogues())
    options.check_count(len(parsed.boards))
    for number, board in enumerate(parsed.boards, 1):
        if options.board in (None, number):
            found = typed(board.changed(options.settings_for(board.height, board.width)), options.timeout)
            if number in parsed.doubts and not options.accept:
                found = _in_doubt(found, parsed.doubts[number], options)
            known = None if found.status == "uncertain" else number_among(options.known, found.board)
            found = replace(found, number=number, known=known)
            answer = command.answer(found, options.timeout)
            answer = replace(answer, title=parsed.titles.get(number, ""))
            report = replace(report, boards=[*report.boards, answer], warnings=parsed.warnings)
            yield report


def typed(board: Board, timeout: float) -> Found:
    """A board that was given rather than read, and so is trusted."""
    result = solve(board, timeout)
    return Found(board, result.status, result)


def _in_doubt(found: Found, doubt: Doubt, options: Options) -> Found:
    """As `read` saved it, less the cells that the user has set."""
    cells, marks = ([cell for cell in each if cell not in options.settings] for each in (doubt.cells, doubt.marks))
    is_uncertain = doubt.is_uncertain and (cells or doubt.has_size or not doubt.cells)
    status: Status = "uncertain" if is_uncertain else found.status
    return replace(found, status=status, doubtful=cells, doubtful_size=doubt.has_size, doubtful_marks=marks)
