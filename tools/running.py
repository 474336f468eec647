"""Starts the product as a user would, for tests and benchmarks."""

import re
import signal
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

AKARI = [sys.executable, str(Path(__file__).parent.parent / "cli.py")]
LONG_WORK = b"\n".join([b"https://puzz.link/p?akari/100/100/" + b"z" * 500] * 200)  # many minutes of hints


def heeding_ctrl_c() -> None:
    """For a child process. One that is started from a background job would ignore the signal, as the job does."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


@contextmanager
def running_server(akari: list[str] = AKARI) -> Iterator[tuple["subprocess.Popen[str]", str]]:
    """`akari serve` on a free loopback port, and its address."""
    with subprocess.Popen(
        [*akari, "serve", "--port", "0"],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        preexec_fn=heeding_ctrl_c if sys.platform != "win32" else None,
    ) as server:
        try:
            assert server.stdout
            yield server, re.findall(r"http://[0-9.:]+", server.stdout.readline())[0]
        finally:
            server.terminate()


def started_request(address: str, route: str, body: bytes, missing: int = 0) -> socket.socket:
    """A POST whose answer nobody reads. With bytes missing it stalls; closing the socket is leaving."""
    connection = socket.create_connection(("127.0.0.1", urlsplit(address).port), 60)
    head = f"POST {route} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(body) + missing}\r\n\r\n"
    connection.sendall(head.encode() + body)
    return connection
