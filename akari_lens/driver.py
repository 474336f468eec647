"""The one way from an input to its report. The command line, the web routes and the Python calls all come here.

The report then draws the answers on the picture when it is asked to: see `Report.image` and `Report.written_to`.
"""

import logging
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from akari_lens.commands.answer import Answer, Command
from akari_lens.failures import explained
from akari_lens.inputs import Input
from akari_lens.languages import catalogues, speaking
from akari_lens.report import Report
from solver import Board, solve
from solver.formats import parse
from solver.language import _, with_flags
from vision.errors import UsageError
from vision.files.load import open_document
from vision.options import Options
from vision.trust.found import Found

A = TypeVar("A", bound=Answer)

log = logging.getLogger(__name__)


def run(given: Input, command: Command[A], options: Options, debug: Path | None = None) -> Report[A]:
    """Never raises: a failure goes into the report, beside whatever was read before it."""
    with speaking(command.language):
        return _run(Report(given, language=command.language), command, options, debug)


def _run(empty: Report[A], command: Command[A], options: Options, debug: Path | None) -> Report[A]:
    latest, given = empty, empty.given
    log.debug("%s: reading it as %s", empty.name, given.format or "text")
    reports = _from_picture(empty, command, options, debug) if given.format else _from_text(empty, command, options)
    try:
        for latest in reports:
            log.debug("%s: %s", latest.name, ", ".join(board.status for board in latest.boards) or "no board yet")
    except Exception as error:
        return replace(latest, error=explained(error))
    return replace(latest, warnings=latest.warnings + command.warnings)


def _from_picture(report: Report[A], command: Command[A], options: Options, debug: Path | None) -> Iterator[Report[A]]:
    """The report as it stands after each page."""
    with open_document(report.given.source) as document:  # load
        # Imported only now, while the first page is being decoded.
        from akari_lens.remarks import Remarks
        from vision.networks.runtime import load_in_background
        from vision.pipeline import read_document

        if isinstance(report.given.source, Path):  # a browser has neither files nor threads
            load_in_background()
        remarks = Remarks()
        for result in read_document(document, options):  # find, read, decide
            answers = [command.answer(found, options.timeout) for found in result.boards]
            remarks = remarks.after(result, document.format)
            only_page = result.page if document.page_count == 1 else None
            report = replace(report, page_count=document.page_count, only_page=only_page)
            yield (report := replace(report, boards=report.boards + answers, warnings=remarks.warnings))
            if debug:
                from vision.drawing.debug import stages, write_stages

                pictures = stages(result.pyramid, result.heatmaps, result.grids, result.boards)
                write_stages(debug, result.page.number, pictures)
    if remarks.no_board:
        raise remarks.no_board
    options.check_count(result.count)


def _from_text(report: Report[A], command: Command[A], options: Options) -> Iterator[Report[A]]:
    """The report as it stands after each board."""
    text = report.given.text()
    if options.is_size_given:
        raise UsageError(
            with_flags(
                _("--size and --corners are for pictures; leave them out"),
                otherwise=_("a size and corners are for pictures; leave them out"),
            )
        )
    parsed = parse(text, catalogues())
    options.check_count(len(parsed.boards))
    for number, board in enumerate(parsed.boards, 1):
        if options.board in (None, number):
            found = typed(board.changed(options.settings_for(board.height, board.width)), options.timeout)
            answer = command.answer(replace(found, number=number), options.timeout)
            answer = replace(answer, title=parsed.titles.get(number, ""))
            yield (report := replace(report, boards=[*report.boards, answer], warnings=parsed.warnings))


def typed(board: Board, timeout: float) -> Found:
    """A board that was given rather than read, and so is trusted."""
    result = solve(board, timeout)
    return Found(board, result.status, result)
