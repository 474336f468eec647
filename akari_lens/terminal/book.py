"""`akari book`: gathers the sound puzzles of all the inputs into one PDF."""

import json
from contextlib import closing
from dataclasses import replace
from itertools import product
from pathlib import Path

from akari_lens.commands.answer import Answer, Command
from akari_lens.commands.solve import Solution
from akari_lens.languages import N_, _, ngettext
from akari_lens.report import Report
from akari_lens.saving.destinations import Book, check_apart, file_key, is_book
from akari_lens.terminal import console
from akari_lens.terminal.batch import Job
from akari_lens.terminal.doubts import about_reading
from akari_lens.terminal.printing import Printer
from akari_lens.terminal.run import Files, jobs_for, with_progress
from vision.options import Options

WHY_LEFT_OUT = {
    "uncertain": N_("left out as uncertain: it was not read surely"),
    "unsolvable": N_("left out: it has no solution"),
    "multiple": N_("left out: it has several solutions"),
    "timeout": N_("left out: time ran out; allow more with --timeout"),
}


def make_book(
    book: Book, files: Files, command: Command[Answer], options: Options, printer: Printer, workers: int | None
) -> int:
    """Gives the exit code."""
    for path in book.paths:
        check_apart(path, *files.known)
    jobs = jobs_for(replace(files, output=None, no_image=True, with_texts=True), command, options)
    reports = []
    with closing(with_progress(_apart_from(book, jobs, files.arguments), workers)) as arriving:
        for report in map(Report.without_key, arriving):
            _tell_trouble(report, printer)
            reports.append(report)
    answers = [answer for report in reports for answer in report.boards]
    sound = [answer for answer in answers if isinstance(answer, Solution) and answer.status == "solved"]
    for note in book.write(sound) if sound else []:
        console.warn(f"{note}.")
    if printer.as_json:
        _print_json(reports, book.path)
    if not sound:
        console.warn(_("no puzzle is fit to print, so {path} was not written.").format(path=book.path))
    elif not printer.as_json:
        console.write(console.safe(_summary(book, len(sound), reports)))
    return max(report.exit_code for report in reports)


def _apart_from(book: Book, jobs: list[Job], arguments: tuple[str, ...]) -> list[Job]:
    """Earlier books may lie in the folder that this one is made of, and are not read. It may replace no input."""
    earlier = [job for job in jobs if job.given.label not in arguments and is_book(job.given)]
    if len(earlier) < len(jobs):
        for job in earlier:
            if file_key(Path(job.given.label)) not in map(file_key, book.paths):
                console.warn(_("{path}: skipped, because it is an earlier book.").format(path=job.given.label))
        jobs = [job for job in jobs if job not in earlier]
    for job, path in product(jobs, book.paths):
        check_apart(path, job.given)
    return jobs


def _tell_trouble(report: Report[Answer], printer: Printer) -> None:
    for warning in report.warnings:
        console.warn(report.sentence(warning))
    for answer in report.boards:
        why = [f"{_(WHY_LEFT_OUT[answer.status])}."] if answer.status in WHY_LEFT_OUT else []
        if isinstance(answer, Solution) and answer.status == "solved" and not answer.difficulty:
            why = [_("printed without a grade: time ran out; allow more with --timeout.")]
        lines = [*why, *about_reading(report, answer, printer.retry)]
        if answer.status == "uncertain" and report.given.format:
            lines.append(_("Save what that prints in a text file, and add it to the book's inputs."))
        for line in lines:
            console.warn(f"{printer.place(report, answer)}: {line}")
    if report.error:
        console.warn(report.sentence(str(report.error)))


def _print_json(reports: list[Report[Answer]], path: Path) -> None:
    for report in reports:
        is_in_book = any(answer.status == "solved" for answer in report.boards)
        console.write(json.dumps(replace(report, output=path if is_in_book else None).to_json()))


def _summary(book: Book, count: int, reports: list[Report[Answer]]) -> str:
    made = ngettext("{path}: {count} puzzle and its answer.", "{path}: {count} puzzles and their answers.", count)
    if book.key:
        made = ngettext(
            "{path}: {count} puzzle. {key}: its answer.", "{path}: {count} puzzles. {key}: their answers.", count
        )
    sentences = [made.format(path=book.path, key=book.key, count=count)]
    left_out = sum(len(report.boards) for report in reports) - count
    if left_out:
        lacking = ngettext("{count} board was left out.", "{count} boards were left out.", left_out)
        sentences.append(lacking.format(count=left_out))
    failed = sum(bool(report.error) for report in reports)
    if failed:
        sentences.append(ngettext("{count} input failed.", "{count} inputs failed.", failed).format(count=failed))
    return " ".join(sentences)
