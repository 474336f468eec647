"""Sends photos and bad files to a server of its own on loopback, from several clients, and checks every answer."""

import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from random import Random

import click
import cv2
import httpx
import psutil

from tools.generator import camera
from tools.generator.puzzles import unique_puzzle
from tools.generator.scene import Scene
from tools.running import running_server
from vision.drawing.clean import clean_board

BAD_EVERY = 10
PAUSE_WHEN_BUSY = 0.3  # seconds
MOST_TRIES = 200


def request_body(number: int) -> tuple[bytes, list[str] | None]:
    """A 3 MP simulated photo of a puzzle that no other request has, or a bad file."""
    rng = Random(number)
    board = unique_puzzle(rng, rng.randint(7, 12), rng.randint(7, 12))
    photo = cv2.resize(camera.photograph(rng, Scene(clean_board(board)[0], []), set()).pixels, (1750, 1750))
    data = cv2.imencode(".jpg", photo)[1].tobytes()
    if number % BAD_EVERY == BAD_EVERY - 1:
        return rng.choice((b"", data[:5000], rng.randbytes(50_000))), None
    return data, list(board.rows)


@click.command(help=__doc__)
@click.option("--clients", default=8, show_default=True)
@click.option("--requests", default=200, show_default=True)
def main(clients: int, requests: int) -> None:
    bodies, memory, busy = list(map(request_body, range(requests))), list[float](), list[int]()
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
            memory.append(psutil.Process(server.pid).memory_info().rss / 1e6)
            got = [board["rows"] for board in result["boards"]]
            is_right = got == [rows] if rows else reply.status_code == 422
            return "right" if is_right and result["input"] == str(number) else "WRONG"

        start = time.perf_counter()
        with ThreadPoolExecutor(clients) as pool:
            verdicts = Counter(pool.map(send, range(requests)))
    click.echo(f"{dict(verdicts)} in {time.perf_counter() - start:.1f} s; told busy {len(busy)} times")
    quarters = (max(memory[len(memory) * i // 4 : len(memory) * (i + 1) // 4]) for i in range(4))
    click.echo("the server's peak memory in each quarter: " + ", ".join(f"{peak:.0f} MB" for peak in quarters))
    raise SystemExit(int(verdicts["right"] < requests))


if __name__ == "__main__":
    main()
