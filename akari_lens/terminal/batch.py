"""Shares jobs, and the pages of long documents, out among worker processes, and gives the reports in order.

The standard pools will not do: when one worker dies they fail every job, or wait for ever. Pebble fails just its own.
"""

import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from akari_lens import driver
from akari_lens.asking.inputs import Input
from akari_lens.commands.answer import Answer, Command
from akari_lens.languages import N_, _, naming_flags, speaking
from akari_lens.notices import logs
from akari_lens.notices.failures import explained
from akari_lens.report import Report
from akari_lens.saving.destinations import Destination
from akari_lens.saving.legends import LegendFile
from vision.errors import AkariError
from vision.files.atomic import remove_partial_files
from vision.files.load import open_document
from vision.options import Options

if TYPE_CHECKING:
    from pebble import ProcessPool

LEAD = 64  # jobs that may be started past one that is still running, which bounds what waits in memory
SHARE = 4  # pages that a worker reads for one opening of their file
DIED = N_("the process reading it died, perhaps for lack of memory; try it alone, or a smaller copy")

T = TypeVar("T")
PageReports = Iterable[driver.PageReport[Answer]]
OnPage = Callable[[int, int], None]  # is told how many pages of a document are done, and of how many


@dataclass(frozen=True)
class Job:
    given: Input
    command: Command[Answer]
    options: Options
    destination: Destination | None = None
    debug: Path | None = None
    is_earlier_answer: bool = False
    legend: LegendFile | None = None  # to be added to
    is_asking: bool = False

    def run(self, pages: PageReports | None = None) -> Report[Answer]:
        """Never raises: one bad input must not stop the rest."""
        if self.is_earlier_answer:
            note = _("skipped, because it is an answer from an earlier run")
            return Report(self.given, warnings=[note], language=self.command.language)
        report = driver.run(self.given, self.command, self.options, self.debug, pages)
        try:
            if self.is_asking:
                from akari_lens.terminal.dialogue import settled

                report = settled(report, self.command, self.options)
            if self.destination and not report.error:
                report = report.written_to(self.destination)
            if self.legend:
                report = report.taught_to(self.legend, self.options)
        except Exception as error:
            report = replace(report, error=explained(error))
        return replace(report, only_page=None)

    def pages(self, numbers: range | None = None) -> PageReports:
        return driver.read_pages(self.given, self.command, self.options, self.debug, numbers)

    @property
    def may_be_shared(self) -> bool:
        """The user's word counts boards through all the pages, so with any, those are read in turn."""
        options = self.options
        has_word = options.board or options.page or options.is_corrected or options.is_size_given
        is_file = isinstance(self.given.content, Path) and not self.is_earlier_answer
        return self.given.format in ("PDF", "TIFF") and is_file and not has_word

    def pages_to_share(self) -> int:
        """How many it has, if it is long enough for that to pay. Otherwise 0."""
        if self.may_be_shared:
            with suppress(Exception), open_document(self.given.source) as document:  # `run` will report the fault
                return document.page_count if document.page_count >= 2 * SHARE else 0
        return 0


def run_all(jobs: list[Job], workers: int | None, on_page: OnPage) -> Generator[Report[Answer], None, None]:
    """Close the iterator to stop the workers."""
    if any(job.legend or job.is_asking for job in jobs):
        yield from _in_turn(jobs, on_page)
        return
    count = workers or _cores()
    pictures = [job for job in jobs if job.given.format]
    if len(pictures) < 2 and not (count > 1 and any(job.pages_to_share() for job in pictures)):
        yield from _in_turn(jobs, on_page)
        return
    from multiprocessing import get_context

    from pebble import ProcessPool

    if not any(job.may_be_shared for job in pictures):
        count = min(count, len(pictures))
    pool = ProcessPool(count, initializer=_become_worker, initargs=[logs.are_wanted()], context=get_context("spawn"))
    try:
        # The workers start with the first job, and inherit "ignore", so Ctrl-C cannot catch one half started.
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        started = deque([_started(pool, _unless_long, jobs[0])])
        signal.signal(signal.SIGINT, handler)
        for index, job in enumerate(jobs):
            started.extend(_started(pool, _unless_long, later) for later in jobs[index + len(started) : index + LEAD])
            try:
                outcome = _collected(job, started.popleft())
            except AkariError as error:
                outcome = Report(job.given, error=error, language=job.command.language)
            if isinstance(outcome, int):  # so many pages are to be shared out
                pages = _shared(pool, job, outcome)
                outcome = job.run(_counted(pages, on_page))
            yield outcome
    finally:
        pool.stop()  # type: ignore[no-untyped-call]
        pool.join()


def _in_turn(jobs: list[Job], on_page: OnPage) -> Iterable[Report[Answer]]:
    """In this process, so that one alone asks and writes the legend, and each picture gains by those before it."""
    for planned in jobs:
        job = (
            replace(planned, options=replace(planned.options, legend=planned.legend.legend))
            if planned.legend
            else planned
        )
        yield job.run(None if job.is_asking else _counted(job.pages(), on_page))


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _counted(pages: PageReports, on_page: OnPage) -> PageReports:
    for done, page in enumerate(pages, 1):
        on_page(done, page.page_count)
        yield page


def _shared(pool: "ProcessPool", job: Job, page_count: int) -> PageReports:
    numbers = range(1, page_count + 1)
    shares = [_started(pool, partial(_some_pages, numbers[at : at + SHARE]), job) for at in range(0, page_count, SHARE)]
    try:
        for share in shares:
            pages, error = _collected(job, share)
            yield from pages
            if error:
                raise error
    finally:
        for share in shares:
            share.cancel()


def _started(pool: "ProcessPool", task: Callable[[Job], T], job: Job) -> Future[tuple[T, logs.Records]]:
    return pool.schedule(_work, [task, job])


def _collected(job: Job, future: Future[tuple[T, logs.Records]]) -> T:
    from pebble import ProcessExpired

    try:
        outcome, records = future.result()
    except ProcessExpired as death:
        if job.destination and death.pid:
            remove_partial_files(job.destination.path.parent, death.pid)
        raise AkariError(_(DIED)) from None
    logs.replay(records)
    return outcome


# In a worker


def _become_worker(is_verbose: bool) -> None:
    os.environ["OPENCV_FOR_THREADS_NUM"] = "1"  # the workers are the parallelism
    signal.signal(signal.SIGTERM, _leave)
    if sys.platform != "win32":
        os.setpgrp()
    if is_verbose:
        logs.hold()


def _work(task: Callable[[Job], T], job: Job) -> tuple[T, logs.Records]:
    with speaking(job.command.language), naming_flags():
        return task(job), logs.held()


def _unless_long(job: Job) -> Report[Answer] | int:
    """Its report, or the number of pages that are to be shared out."""
    return job.pages_to_share() or job.run()


def _some_pages(numbers: range, job: Job) -> tuple[PageReports, AkariError | None]:
    """Those before any that fails, and why it did."""
    pages = []
    try:
        for page in job.pages(numbers):
            pages.append(page)
    except Exception as error:
        return pages, explained(error)
    return pages, None


def _leave(*_signal: object) -> None:
    """By an exception, so that a half-written file is removed on the way out."""
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    if sys.platform != "win32":
        os.killpg(0, signal.SIGTERM)  # any Tesseract that this worker started
    sys.exit(1)
