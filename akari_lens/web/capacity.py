"""Keeps the server's memory bounded."""

import asyncio
import secrets
from collections import OrderedDict

from starlette.requests import ClientDisconnect, Request

from akari_lens.languages import _
from akari_lens.web.errors import BusyError, NotFoundError
from vision.errors import TooLargeError, UnreadableError

MAX_UPLOAD = 50_000_000  # bytes
MAX_JSON = 8_000_000  # bytes
UPLOAD_SECONDS = 120
STALL_SECONDS = 20
SMALL_BODY = 500_000  # bytes; the limit on connections bounds these
FULL_BODIES = 6  # that may be on their way at once
KEPT_UPLOADS = 12
KEPT_BYTES = 100_000_000


class Arrivals:
    """Bodies on their way in. Each counts for the bytes that it has sent, so a slow one keeps nobody out."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._held = 0

    async def receive(self, request: Request) -> bytes:
        self._check_size(int(request.headers.get("content-length", 0)))
        body = bytearray()
        chunks = request.stream()
        try:
            async with asyncio.timeout(UPLOAD_SECONDS):
                while chunk := await asyncio.wait_for(anext(chunks, b""), STALL_SECONDS):
                    body += chunk
                    self._held += len(chunk)
                    self._check_size(len(body))
                    if len(body) > SMALL_BODY and self._held > FULL_BODIES * self._limit:
                        raise BusyError.just_now()
        except (TimeoutError, ClientDisconnect):
            raise UnreadableError(_("the upload broke off; send it again")) from None
        finally:
            self._held -= len(body)
        return bytes(body)

    def _check_size(self, size: int) -> None:
        if size > self._limit:
            sentence = _("the upload is over {size} MB; send a smaller copy, or use the command line")
            raise TooLargeError(sentence.format(size=self._limit // 10**6))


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
            raise NotFoundError(_("the server no longer holds that picture; send it again"))
        self._files.move_to_end(key)
        return self._files[key]
