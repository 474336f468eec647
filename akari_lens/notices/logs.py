"""The log that -v prints, and its way from a worker process to the one that prints it."""

import logging
from queue import SimpleQueue

Records = list[logging.LogRecord]

_held = SimpleQueue[logging.LogRecord]()


def send_to(handler: logging.Handler) -> None:
    """Other libraries' logs stay out of it."""
    for package in ("akari_lens", "vision"):
        logging.getLogger(package).setLevel(logging.DEBUG)
        logging.getLogger(package).handlers = [handler]


def are_wanted() -> bool:
    return logging.getLogger("akari_lens").isEnabledFor(logging.DEBUG)


def hold() -> None:
    """In a worker, which sends what is `held` along with each result."""
    from logging.handlers import QueueHandler

    send_to(QueueHandler(_held))


def held() -> Records:
    return [_held.get() for _ in range(_held.qsize())]


def replay(records: Records) -> None:
    for record in records:
        logging.getLogger(record.name).handle(record)
