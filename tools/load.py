"""Sends photos and bad files to a server of its own on loopback, from several clients, and checks every answer.

Meanwhile other clients stall in their uploads, or ask for minutes of work and leave.
"""

import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from random import Random

import click
import cv2
import httpx
import psutil

from solver.making import unique_puzzle
from tools.generator.mishaps import camera
from tools.generator.scene import Scene
from tools.running import LONG_WORK, running_server, started_request
from vision.drawing.clean import clean_board

BAD_EVERY = 10
PAUSE_WHEN_BUSY = 0.3  # seconds
MOST_TRIES = 200
PATIENCE, ABSENCE = 1, 4  # seconds that a leaving client stays, and then stays away


def request_body(number: int) -> tuple[bytes, list[str] | None]:
    """A 3 MP simulated photo of a puzzle that no other request has, or a bad file."""
    rng = Random(number)
    board = unique_puzzle(rng, rng.randint(7, 12), rng.randint(7, 12))
    photo = cv2.resize(camera.photograph(rng, Scene(clean_board(board)[0], []), set()).pixels, (1750, 1750))
    data = cv2.imencode(".jpg", photo)[1].tobytes()
    if number % BAD_EVERY == BAD_EVERY - 1:
        return rng.choice((b"", data[:5000], rng.randbytes(50_000))), None
    return data, list(board.rows)


def misbehave(address: str, stalling: int, leaving: int, is_over: threading.Event) -> None:
    while not is_over.is_set():
        with ExitStack() as stalled:
            for _ in range(stalling):
                stalled.enter_context(started_request(address, "/api/solve", bytes(10_000), missing=3_000_000))
            with ExitStack() as impatient, suppress(ConnectionError):  # which is how "busy" may reach them
                for _ in range(leaving):
                    impatient.enter_context(started_request(address, "/api/hint?steps=100000", LONG_WORK))
                is_over.wait(PATIENCE)
            is_over.wait(ABSENCE)


def megabytes(server: psutil.Process) -> float:
    """Resident in the server and its workers. A library that they share counts in each."""
    total = 0
    for process in [server, *server.children()]:
        with suppress(psutil.NoSuchProcess):
            total += process.memory_info().rss
    return total / 1e6


@click.command(help=__doc__)
@click.option("--clients", default=8, show_default=True)
@click.option("--requests", default=200, show_default=True)
@click.option("--stalling", default=8, show_default=True, help="Clients that stop in the middle of an upload.")
@click.option("--leaving", default=2, show_default=True, help="Clients that ask for long work and leave.")
def main(clients: int, requests: int, stalling: int, leaving: int) -> None:
    bodies = list(map(request_body, range(requests)))
    memory = list[float]()
    busy = list[int]()
    with running_server() as (server, address), httpx.Client(timeout=60, trust_env=False) as client:

        def send(number: int) -> str:
            """A client that is told "busy" waits and tries again, so that every answer gets checked."""
            data, rows = bodies[number]
            for _ in range(MOST_TRIES):
                route = ("solve", "uploads")[number % 2]
                reply = client.post(f"{address}/api/{route}", params={"name": number}, content=data)
                result = reply.json()
                if reply.status_code != 503 or result["error"]["code"] != "busy":
                    break
                busy.append(number)
                time.sleep(PAUSE_WHEN_BUSY)
            memory.append(megabytes(psutil.Process(server.pid)))
            got = [board["rows"] for board in result["boards"]]
            is_right = got == [rows] if rows else reply.status_code == 422
            return "right" if is_right and result["input"] == str(number) else "WRONG"

        start = time.perf_counter()
        is_over = threading.Event()
        with ThreadPoolExecutor(1) as nuisance, ThreadPoolExecutor(clients) as pool:
            misbehaving = nuisance.submit(misbehave, address, stalling, leaving, is_over)
            try:
                verdicts = Counter(pool.map(send, range(requests)))
            finally:
                is_over.set()
            misbehaving.result()
        seconds = time.perf_counter() - start
    click.echo(f"{dict(verdicts)} in {seconds:.1f} s; told busy {len(busy)} times")
    quarters = (max(memory[len(memory) * i // 4 : len(memory) * (i + 1) // 4]) for i in range(4))
    click.echo(
        "peak memory of the server and its workers in each quarter: " + ", ".join(f"{peak:.0f} MB" for peak in quarters)
    )
    raise SystemExit(int(verdicts["right"] < requests))


if __name__ == "__main__":
    main()
