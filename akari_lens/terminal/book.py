"""`akari book`: gathers the sound puzzles of all the inputs into one PDF."""

import json
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from akari_lens.commands.answer import Answer
from akari_lens.commands.solve import Solution, Solve
from akari_lens.destinations import file_key, named_file
from akari_lens.inputs import Input
from akari_lens.report import Report
from akari_lens.terminal import console
from akari_lens.terminal.batch import Job
from akari_lens.terminal.doubts import about_reading
from akari_lens.terminal.printing import Printer
from akari_lens.terminal.run import Files, jobs_for, with_progress
from solver.language import N_, _, ngettext
from vision.errors import UsageError
from vision.files import atomic
from vision.options import Options

WHY_LEFT_OUT = {
    "uncertain": N_("left out as uncertain: it was not read surely"),
    "unsolvable": N_("left out: it has no solution"),
    "multiple": N_("left out: it has several solutions"),
    "timeout": N_("left out: time ran out; allow more with --timeout"),
}


def make_book(files: Files, paper: str, command: Solve, options: Options, printer: Printer, workers: int | None) -> int:
    """Gives the exit code."""
    path = Path(files.output or "")
    if path.suffix.lower() != ".pdf":
        raise UsageError(_("a book is a PDF; name it with -o, as in -o club.pdf"))
    jobs = _apart_from(path, jobs_for(replace(files, output=None, no_image=True), command, options), files.arguments)
    reports = []
    with closing(with_progress(jobs, workers)) as arriving:
        for report in map(_without_key, arriving):
            _tell_trouble(report, printer)
            reports.append(report)
    exit_code = max(report.exit_code for report in reports)
    count = _write(path, paper, reports)
    if printer.as_json:
        _print_json(reports, path)
    if not count:
        console.warn(_("no puzzle is fit to print, so {path} was not written.").format(path=path))
    elif not printer.as_json:
        console.write(console.safe(_summary(path, count, reports)))
    return exit_code


def _apart_from(path: Path, jobs: list[Job], arguments: tuple[str, ...]) -> list[Job]:
    """Earlier books may lie in the folder that this one is made of, and are not read. It may replace no input."""
    unnamed = [job for job in jobs if job.given.label not in arguments]
    books = [job for job in unnamed if _is_book(job.given)]
    if len(books) < len(jobs):
        for job in books:
            if file_key(Path(job.given.label)) != file_key(path):
                console.warn(_("{path}: skipped, because it is an earlier book.").format(path=job.given.label))
        jobs = [job for job in jobs if job not in books]
    for job in jobs:
        named_file(job.given, path)
    return jobs


def _is_book(given: Input) -> bool:
    return isinstance(given.content, Path) and atomic.is_book(given.content)


def _without_key(report: Report[Answer]) -> Report[Answer]:
    """A book of ours shows each puzzle twice, the second time with its lamps."""
    if not _is_book(report.given):
        return report
    return replace(report, boards=[answer for answer in report.boards if not answer.board.lamps] or report.boards)


def _tell_trouble(report: Report[Answer], printer: Printer) -> None:
    for warning in report.warnings:
        console.warn(report.sentence(warning))
    for answer in report.boards:
        why = [f"{_(WHY_LEFT_OUT[answer.status])}."] if answer.status in WHY_LEFT_OUT else []
        if isinstance(answer, Solution) and answer.status == "solved" and not answer.difficulty:
            why = [_("printed without a grade: time ran out; allow more with --timeout.")]
        lines = [*why, *about_reading(report, answer, printer.retry)]
        if answer.status == "uncertain":
            lines.append(_("Save what that prints in a text file, and add it to the book's inputs."))
        for line in lines:
            console.warn(f"{printer.place(report, answer)}: {line}")
    if report.error:
        console.warn(report.sentence(str(report.error)))


def _write(path: Path, paper: str, reports: list[Report[Answer]]) -> int:
    """Gives the number of puzzles."""
    from akari_lens.printouts import Entry, print_book

    entries = [
        Entry(answer, _source(report, answer))
        for report in reports
        for answer in report.boards
        if isinstance(answer, Solution) and answer.status == "solved"
    ]
    if not entries:
        return 0
    with atomic.writing(path, atomic.BOOK, remedy=N_("choose another place with -o")) as output:
        notes = print_book(output.file, path.stem, entries, paper)
    for note in output.notes:
        console.warn(f"{note}.")
    for note in notes:
        console.warn(f"{path}: {note}.")
    return len(entries)


def _source(report: Report[Answer], answer: Answer) -> str:
    """The file's name, without the folders, which are nobody else's business."""
    if not report.given.file_name:
        return ""
    parts = [report.given.file_name]
    if report.page_count > 1:
        parts.append(_("page {number}").format(number=answer.page))
    if len(report.boards) > 1:
        parts.append(_("board {number}").format(number=answer.found.number))
    return ", ".join(parts)


def _print_json(reports: list[Report[Answer]], path: Path) -> None:
    for report in reports:
        is_in_book = any(answer.status == "solved" for answer in report.boards)
        console.write(json.dumps(replace(report, output=path if is_in_book else None).to_json()))


def _summary(path: Path, count: int, reports: list[Report[Answer]]) -> str:
    made = ngettext("{path}: {count} puzzle and its answer.", "{path}: {count} puzzles and their answers.", count)
    sentences = [made.format(path=path, count=count)]
    if left_out := sum(len(report.boards) for report in reports) - count:
        lacking = ngettext("{count} board was left out.", "{count} boards were left out.", left_out)
        sentences.append(lacking.format(count=left_out))
    if failed := sum(bool(report.error) for report in reports):
        sentences.append(ngettext("{count} input failed.", "{count} inputs failed.", failed).format(count=failed))
    return " ".join(sentences)
