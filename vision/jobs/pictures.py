"""A job whose input is a picture or a PDF."""

from dataclasses import replace
from pathlib import Path

from vision import manual, networks, tesseract
from vision.answer import answer
from vision.errors import NoBoardError, UnreadableError
from vision.files.page import Document
from vision.files.pixels import ran_out
from vision.jobs import writing
from vision.jobs.job import Job, Outcome
from vision.pipeline import PageResult, mended, read_page


def run_pages(job: Job, source: Path | bytes, document: Document, outcome: Outcome) -> None:
    options, count, advice = job.options, 0, None
    if options.ocr == "tesseract":
        tesseract.require_tesseract()
    outcome.page_count = document.page_count
    networks.load_in_background()  # while the first page is converted
    for page in document.pages:
        # With --board, the boards are counted as they are found, and --size is for that one alone.
        result = read_page(page, replace(options, size=None) if options.board and not options.corners else options)
        if job.debug:
            writing.write_debug(job.debug, page, result)
        outcome.warnings += [f"page {page.number}: {why}" if page.number else why for why in result.left_out]
        advice = result.advice if result.left_out or not advice else advice
        if options.size and not result.boards:
            advice = manual.caution(result.seen, None) or advice
        _answer_page(job, result, count, outcome)
        count += len(result.boards)
        if options.board and count >= options.board:
            break
    if not count:
        outcome.warnings.clear()
        if document.format == "JPEG" and ran_out(page.pixels):
            raise UnreadableError.damaged("JPEG file")
        raise NoBoardError(f"no Akari board found: {advice}")
    options.pick(count)
    if job.destination:
        only_page = page if document.page_count == 1 else None
        with writing.answer_file(job.destination, outcome, has_pages=only_page is None) as (file, wanted):
            writing.encode_answers(file, wanted, outcome.answers, source, document.format, only_page)


def _answer_page(job: Job, result: PageResult, before: int, outcome: Outcome) -> None:
    options = job.options
    wanted = options.pick(before + len(result.boards)) if options.settings and not options.board else options.board
    for index, as_read in enumerate(result.boards):
        number = before + index + 1
        if wanted in (None, number):
            found = mended(result, index, options) if options.settings or (options.size and wanted) else as_read
            if (options.size or options.corners) and (caution := manual.caution(result.seen, found.lattice)):
                outcome.warnings.append(f"board {number}: {caution}")
            same_grid = (found.board.height, found.board.width) == (as_read.board.height, as_read.board.width)
            given = answer(replace(found, page=as_read.page, number=number), job.question)
            outcome.answers.append(
                replace(given, in_picture=as_read.board) if options.settings and same_grid else given
            )
