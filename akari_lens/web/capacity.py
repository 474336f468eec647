"""Keeps the server's work and memory bounded."""

import asyncio
import ctypes
import secrets
import sys
from collections import OrderedDict
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

from starlette.requests import ClientDisconnect, Request

from akari_lens.web.errors import BusyError, NotFoundError
from vision.errors import TooLargeError, UnreadableError

MAX_UPLOAD = 50_000_000  # bytes
MAX_JSON = 8_000_000  # bytes
UPLOAD_SECONDS = 120
KEPT_UPLOADS, KEPT_BYTES = 12, 100_000_000

T = TypeVar("T")


class Lane:
    """A few threads, and a short queue for them. Used from the event loop only."""

    def __init__(self, threads: int, room: int) -> None:
        self._pool, self.room, self._admitted = ThreadPoolExecutor(threads), room, 0

    @contextmanager
    def place(self) -> Iterator[None]:
        """Take one before reading a body, so that waiting uploads are bounded too."""
        if self._admitted >= self.room:
            raise BusyError("the server is busy; try again in a moment")
        self._admitted += 1
        try:
            yield
        finally:
            self._admitted -= 1

    async def run(self, work: Callable[..., T], *arguments: object) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._pool, _tidily, work, *arguments)


def _tidily(work: Callable[..., T], *arguments: object) -> T:
    """GNU's C library keeps the memory that pictures of many sizes leave behind, unless it is asked to give it back."""
    try:
        return work(*arguments)
    finally:
        if sys.platform == "linux" and (give_back := getattr(ctypes.CDLL(None), "malloc_trim", None)):
            give_back(0)


async def body_of(request: Request, limit: int) -> bytes:
    too_large = TooLargeError(f"the upload is over {limit // 10**6} MB; send a smaller copy, or use the command line")
    if int(request.headers.get("content-length", 0)) > limit:
        raise too_large
    body = bytearray()
    try:
        async with asyncio.timeout(UPLOAD_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > limit:
                    raise too_large
    except (TimeoutError, ClientDisconnect):
        raise UnreadableError("the upload broke off; send it again") from None
    return bytes(body)


class Uploads:
    """The latest few files, in memory only, each under a key that cannot be guessed."""

    def __init__(self) -> None:
        self._files = OrderedDict[str, bytes]()

    def keep(self, data: bytes) -> str:
        key = secrets.token_urlsafe(16)
        self._files[key] = data
        while len(self._files) > KEPT_UPLOADS or sum(map(len, self._files.values())) > KEPT_BYTES:
            self._files.popitem(last=False)
        return key

    def __getitem__(self, key: str) -> bytes:
        if key not in self._files:
            raise NotFoundError("the server no longer holds that picture; send it again")
        self._files.move_to_end(key)
        return self._files[key]
