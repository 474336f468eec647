"""Shares jobs out among worker processes, and gives their reports in the order of the jobs.

The standard pools will not do: when one worker dies they fail every job, or wait for ever. Pebble fails just its own.
"""

import os
import signal
import sys
from collections import deque
from collections.abc import Generator
from concurrent.futures import Future
from dataclasses import dataclass, replace
from pathlib import Path

from akari_lens import driver, logs
from akari_lens.commands.answer import Answer, Command
from akari_lens.destinations import Destination
from akari_lens.failures import explained
from akari_lens.inputs import Input
from akari_lens.languages import speaking
from akari_lens.report import Report
from solver.language import N_, _, naming_flags
from vision.errors import AkariError
from vision.files.atomic import remove_partial_files
from vision.options import Options

LEAD = 64  # jobs that may be started past one that is still running, which bounds what waits in memory
DIED = N_("the process reading it died, perhaps for lack of memory; try it alone, or a smaller copy")

Logged = tuple[Report[Answer], logs.Records]


@dataclass(frozen=True)
class Job:
    given: Input
    command: Command[Answer]
    options: Options
    destination: Destination | None = None
    debug: Path | None = None
    is_earlier_answer: bool = False

    def run(self) -> Report[Answer]:
        """Never raises: one bad input must not stop the rest."""
        if self.is_earlier_answer:
            note = _("skipped, because it is an answer from an earlier run")
            return Report(self.given, warnings=[note], language=self.command.language)
        report = driver.run(self.given, self.command, self.options, self.debug)
        if self.destination and not report.error:
            try:
                report = report.written_to(self.destination)
            except Exception as error:
                report = replace(report, error=explained(error))
        return replace(report, only_page=None)


def run_all(jobs: list[Job], workers: int | None) -> Generator[Report[Answer], None, None]:
    """Close the iterator to stop the workers."""
    pictures = sum(bool(job.given.format) for job in jobs)
    if pictures < 2:
        yield from (job.run() for job in jobs)
        return
    from multiprocessing import get_context

    from pebble import ProcessPool

    count, is_verbose = min(workers or _cores(), pictures), logs.are_wanted()
    pool = ProcessPool(count, initializer=_become_worker, initargs=[is_verbose], context=get_context("spawn"))
    try:
        # The workers start with the first job, and inherit "ignore", so Ctrl-C cannot catch one half started.
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        started = deque([pool.schedule(_work, [jobs[0]])])
        signal.signal(signal.SIGINT, handler)
        for index, job in enumerate(jobs):
            started.extend(pool.schedule(_work, [later]) for later in jobs[index + len(started) : index + LEAD])
            yield _collected(job, started.popleft())
    finally:
        pool.stop()  # type: ignore[no-untyped-call]
        pool.join()


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _collected(job: Job, future: Future[Logged]) -> Report[Answer]:
    from pebble import ProcessExpired

    try:
        report, records = future.result()
    except ProcessExpired as death:
        if job.destination and death.pid:
            remove_partial_files(job.destination.path.parent, death.pid)
        return Report(job.given, error=AkariError(_(DIED)), language=job.command.language)
    logs.replay(records)
    return report


# In a worker


def _become_worker(is_verbose: bool) -> None:
    os.environ["OPENCV_FOR_THREADS_NUM"] = "1"  # the workers are the parallelism
    signal.signal(signal.SIGTERM, _leave)
    if sys.platform != "win32":
        os.setpgrp()
    if is_verbose:
        logs.hold()


def _work(job: Job) -> Logged:
    with speaking(job.command.language), naming_flags():
        return job.run(), logs.held()


def _leave(*_signal: object) -> None:
    """By an exception, so that a half-written file is removed on the way out."""
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    if sys.platform != "win32":
        os.killpg(0, signal.SIGTERM)  # any Tesseract that this worker started
    sys.exit(1)
