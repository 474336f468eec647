"""Runs the routes' work in other processes, because a process can be stopped wherever it is, and a thread cannot."""

import asyncio
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager
from multiprocessing import get_context
from typing import TypeVar, cast

from pebble import ProcessExpired, ProcessPool
from starlette.requests import Request

from akari_lens.languages import N_, _
from akari_lens.notices import logs
from akari_lens.web import worker
from akari_lens.web.capacity import Arrivals
from akari_lens.web.errors import BusyError
from akari_lens.web.guard import language_of
from vision.errors import AkariError, TooLargeError, UnreadableError

SECONDS_A_REQUEST = 60.0  # from when its body has arrived
DIED = N_("the process reading it died, perhaps for lack of memory; send it again, or a smaller copy")

T = TypeVar("T")


class Lane:
    """A few workers, and a short queue for them. Used from the event loop only."""

    def __init__(self, workers: int, room: int, body_limit: int) -> None:
        self.room = room
        self._admitted = 0
        self._arrivals = Arrivals(body_limit)
        self._workers = workers
        self._turn = asyncio.Semaphore(workers)
        self._pool: ProcessPool | None = None

    def start(self) -> ProcessPool:
        """Does not wait for the workers. Pebble gives up a pool whose idle worker is killed, so that is replaced."""
        while self._pool is None or not self._pool.active:  # asking is what starts it
            self.stop()
            self._pool = ProcessPool(
                self._workers, initializer=worker.prepare, initargs=[logs.are_wanted()], context=get_context("spawn")
            )
        return self._pool

    def stop(self) -> None:
        if self._pool:
            self._pool.stop()  # type: ignore[no-untyped-call]
            self._pool.join()
            self._pool = None

    async def body_of(self, request: Request) -> bytes:
        """It holds no place while it arrives."""
        self._check_room()  # which may spare the client a long upload
        return await self._arrivals.receive(request)

    @contextmanager
    def place(self) -> Iterator[None]:
        self._check_room()
        self._admitted += 1
        try:
            yield
        finally:
            self._admitted -= 1

    async def run(self, request: Request, work: Callable[..., T], *arguments: object) -> T:
        """The work stops at the deadline, or when its client leaves. Read the body first, or it is dropped."""
        with self.place():
            had_to_wait = self._turn.locked()
            working = asyncio.create_task(self._in_turn(language_of(request), work, arguments))
            leaving = asyncio.create_task(_left(request))
            try:
                done, _pending = await asyncio.wait(
                    (working, leaving), timeout=SECONDS_A_REQUEST, return_when=asyncio.FIRST_COMPLETED
                )
            finally:
                working.cancel()
                leaving.cancel()
        if working in done:
            return working.result()
        if leaving in done:
            raise UnreadableError(_("the request broke off; send it again"))
        if had_to_wait:  # so the time may have gone to others
            raise BusyError.just_now()
        sentence = _("the work took over {seconds} seconds; send fewer or smaller boards, or use the command line")
        raise TooLargeError(sentence.format(seconds=f"{SECONDS_A_REQUEST:g}"))

    async def _in_turn(self, language: str, work: Callable[..., T], arguments: tuple[object, ...]) -> T:
        # The queue is here and not in the pool, where dropping a request that only waits would cost a worker.
        async with self._turn:
            try:
                future = self.start().schedule(worker.perform, [language, work, *arguments])
                outcome, records = await asyncio.wrap_future(future)
            except (ProcessExpired, BrokenExecutor):
                raise AkariError(_(DIED)) from None
        logs.replay(records)
        if isinstance(outcome, AkariError):
            raise outcome
        return cast(T, outcome)

    def _check_room(self) -> None:
        if self._admitted >= self.room:
            raise BusyError.just_now()


async def _left(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
