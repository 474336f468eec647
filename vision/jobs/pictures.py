"""A job whose input is a picture or a PDF."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from vision import limits, tesseract
from vision.answer import answer
from vision.errors import NoBoardError
from vision.files.page import Document, Page
from vision.found import Found
from vision.jobs import writing
from vision.jobs.job import Job, Outcome
from vision.options import Options
from vision.pipeline import PageResult, read_page, solve_layout


def run_pages(job: Job, source: Path | bytes, document: Document, pages: Iterator[Page], outcome: Outcome) -> None:
    options, boards, advice = job.options, list[Found](), None
    if options.ocr == "tesseract":
        tesseract.require_tesseract()
    limits.check_pages(document.page_count, options.most_pages)
    outcome.page_count = document.page_count
    for page in pages:
        result = read_page(page, options)
        if job.debug:
            writing.write_debug(job.debug, page, result)
        if result.left_out and (result.boards or document.page_count > 1):
            outcome.warnings.append(f"{f'page {page.number}: ' if page.number else ''}{result.advice}")
        advice = result.advice if result.left_out or not advice else advice
        boards += _numbered(result, len(boards), options)
        if options.board and len(boards) >= options.board:
            break
    if not boards:
        outcome.warnings.clear()
        raise NoBoardError(f"no Akari board found: {advice}")
    number = options.pick(len(boards))
    outcome.answers = [answer(found, job.question) for found in boards if number in (None, found.number)]
    if job.destination:
        only_page = page if document.page_count == 1 else None
        outcome.output = writing.write_answers(outcome.answers, job.destination, source, document.format, only_page)


def _numbered(result: PageResult, before: int, options: Options) -> list[Found]:
    """The page's boards, counted on from earlier pages, with `--set` applied to the one that it is for."""
    boards = []
    for number, (found, layout) in enumerate(zip(result.boards, result.layouts, strict=True), before + 1):
        is_meant = number == options.board if options.board else number == len(result.boards) == 1
        mended = solve_layout(layout, options) if options.settings and is_meant else found
        boards.append(replace(mended, page=found.page, number=number))
    return boards
