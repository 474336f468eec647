"""Shares jobs out among worker processes, and gives their outcomes in the order of the jobs.

The standard pools will not do: when one worker dies they fail every job, or wait for ever.
"""

import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Generator
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from vision.errors import AkariError
from vision.files.atomic import remove_partial_files
from vision.jobs.job import Job, Outcome, run

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

LEAD = 64  # jobs that may be started past one that is still running, which bounds what waits in memory
MOST_WORKERS = 60  # Windows can wait on no more
GRACE = 2.0  # seconds that a worker gets to tidy up


def run_all(
    jobs: list[Job], workers: int | None, work: Callable[[Job], Outcome] = run
) -> Generator[Outcome, None, None]:
    """Close the iterator to stop the workers."""
    pictures = sum(bool(job.input.format) for job in jobs)
    if pictures < 2:
        yield from map(work, jobs)
        return
    from multiprocessing.connection import wait

    waiting, done = deque(enumerate(jobs)), dict[int, Outcome]()
    pool = [_Worker(work) for _ in range(min(workers or _cores(), pictures, MOST_WORKERS))]
    try:
        for index in range(len(jobs)):
            while index not in done:
                for worker in pool:
                    if worker.job is None and waiting and waiting[0][0] < index + LEAD:
                        worker.begin(*waiting.popleft())
                busy = {worker.pipe: worker for worker in pool if worker.job}
                ready = wait(list(busy))
                done.update(worker.finish() for pipe, worker in busy.items() if pipe in ready)
            yield done.pop(index)
    finally:
        for worker in pool:
            worker.stop()


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class _Worker:
    def __init__(self, work: Callable[[Job], Outcome]) -> None:
        self.work = work
        self.job: tuple[int, Job] | None = None
        self._start()

    def _start(self) -> None:
        from multiprocessing import get_context

        context = get_context("spawn")
        self.pipe, far_end = context.Pipe()
        self.process = context.Process(target=_serve, args=(far_end, self.work), daemon=True)
        # A child inherits "ignore", so Ctrl-C cannot catch it half started and print a traceback.
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            self.process.start()
        finally:
            signal.signal(signal.SIGINT, handler)
        far_end.close()

    def begin(self, index: int, job: Job) -> None:
        self.job = index, job
        with suppress(OSError):  # `finish` will find it dead
            self.pipe.send(job)

    def finish(self) -> tuple[int, Outcome]:
        assert self.job
        index, job = self.job
        try:
            return index, self.pipe.recv()
        except (EOFError, OSError):
            self.stop()
            self._start()
            error = AkariError(
                "the process reading it died, perhaps for lack of memory; try it alone, or a smaller copy"
            )
            return index, Outcome(job.input.label, error=error)
        finally:
            self.job = None

    def stop(self) -> None:
        self.pipe.close()
        self.process.terminate()
        if sys.platform != "win32" and self.process.pid and self.job:
            with suppress(OSError):
                os.killpg(self.process.pid, signal.SIGTERM)  # any Tesseract that it started
        self.process.join(GRACE)
        self.process.kill()
        self.process.join()
        if self.job and (destination := self.job[1].destination) and self.process.pid:
            remove_partial_files(destination.path.parent, self.process.pid)


def _serve(pipe: "Connection[Any, Any]", work: Callable[[Job], Outcome]) -> None:
    os.environ["OPENCV_FOR_THREADS_NUM"] = "1"  # the workers are the parallelism
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, _leave)
    if sys.platform != "win32":
        os.setpgrp()
    with suppress(EOFError, OSError):
        while True:
            pipe.send(work(pipe.recv()))


def _leave(*_: object) -> None:
    """By an exception, so that a half-written file is removed on the way out."""
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    sys.exit(1)
