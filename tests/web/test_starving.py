"""Clients that stall or leave, and workers that die, on a real server."""

import time
from contextlib import ExitStack, suppress

import httpx
import psutil
import pytest

from tests.support import EXAMPLE, needs_posix
from tools.running import LONG_WORK, running_server, started_request


@pytest.fixture(scope="module")
def running():
    with running_server() as (server, address):
        assert_is_served(address)
        yield psutil.Process(server.pid), address


def assert_is_served(address):
    reply = httpx.post(f"{address}/api/read", content=str(EXAMPLE), trust_env=False, timeout=90)
    assert [board["rows"] for board in reply.json()["boards"]] == [list(EXAMPLE.rows)]


def workers_of(server):
    return [child for child in server.children() if "spawn_main" in str(child.cmdline())]


def test_stalled_uploads_hold_no_place(running):
    _, address = running
    with ExitStack() as stalled:
        for _ in range(12):
            stalled.enter_context(started_request(address, "/api/solve", b"...", missing=40_000_000))
        assert_is_served(address)


def test_work_stops_when_its_client_leaves(running):
    server, address = running
    workers = workers_of(server)
    with ExitStack() as clients:
        for _ in range(2):
            clients.enter_context(started_request(address, "/api/hint?steps=100000", LONG_WORK))
        # The server takes requests in their order, so once it has answered this, those are at work.
        httpx.get(address, trust_env=False)
        time.sleep(0.2)
    assert_is_served(address)
    assert not all(worker.is_running() for worker in workers)


@needs_posix
def test_workers_that_die_are_replaced(running):
    server, address = running
    workers = workers_of(server)
    for worker in workers:
        worker.kill()
    for worker in workers:  # until it is dead, since the server may leave it unreaped until the next request
        with suppress(psutil.NoSuchProcess):
            while worker.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.05)
    httpx.post(f"{address}/api/read", content="2x2:d", trust_env=False, timeout=90)  # it may be told of the death
    assert_is_served(address)
