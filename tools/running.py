"""Starts the product as a user would, for tests and benchmarks."""

import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

AKARI = [sys.executable, str(Path(__file__).parent.parent / "cli.py")]


@contextmanager
def running_server() -> Iterator[tuple["subprocess.Popen[str]", str]]:
    """`akari serve` on a free loopback port, and its address."""
    with subprocess.Popen(
        [*AKARI, "serve", "--port", "0"], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as server:
        try:
            assert server.stdout
            yield server, re.findall(r"http://[0-9.:]+", server.stdout.readline())[0]
        finally:
            server.terminate()
