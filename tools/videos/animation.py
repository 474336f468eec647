"""Makes the manual's animation: the app's screen, with a simulated video as its camera."""

import base64
import io
import tempfile
from bisect import bisect
from pathlib import Path
from typing import Any

import click
import numpy as np
from PIL import Image
from playwright.sync_api import Page, sync_playwright

from tools.videos.benchmark import product
from tools.videos.files import write_video
from tools.videos.film import RATE
from tools.videos.plot import random_plot
from tools.videos.watching import fake_camera, open_viewfinder, watched

OUTPUT = Path(__file__).parents[2] / "docs/images/camera.gif"
SEED, START, SECONDS = "animation-9", 0.8, 8.6
SIZE = (234, 398)
MILLISECONDS_A_FRAME = 120
COLOURS = 32


def screens(page: Page) -> list[tuple[float, bytes]]:
    """With the video's time at each, as a player opens the viewfinder and asks for the solution."""
    shots = list[tuple[float, bytes]]()
    session = page.context.new_cdp_session(page)

    def keep(event: dict[str, Any]) -> None:
        shots.append((event["metadata"]["timestamp"], base64.b64decode(event["data"])))
        session.send("Page.screencastFrameAck", {"sessionId": event["sessionId"]})

    session.on("Page.screencastFrame", keep)
    page.evaluate("painted.length = 0")
    open_viewfinder(page)
    page.wait_for_function("() => painted.length")
    session.send("Page.startScreencast", {"format": "jpeg", "quality": 90})
    page.get_by_text("Got it").wait_for()
    pause_ends = page.evaluate("painted.at(-1).number") + RATE // 2
    page.wait_for_function(f"() => painted.at(-1).number > {pause_ends}")
    page.get_by_role("button", name="Solution").click()
    page.wait_for_function(f"() => painted.at(-1).number > {SECONDS * RATE}")
    session.send("Page.stopScreencast")
    clock = page.evaluate("painted.map(({ time, number }) => [performance.timeOrigin / 1000 + time, number])")
    times, numbers = np.transpose(clock)
    return [(float(np.interp(time, times, numbers)) / RATE, jpeg) for time, jpeg in sorted(shots)]


def write_gif(shots: list[tuple[float, bytes]], path: Path) -> None:
    times = [time for time, _ in shots]
    chosen = [
        shots[bisect(times, time) - 1][1]
        for time in np.arange(max(times[0], START), SECONDS, MILLISECONDS_A_FRAME / 1000)
    ]
    frames = [Image.open(io.BytesIO(jpeg)).resize(SIZE, Image.Resampling.LANCZOS) for jpeg in chosen]
    sample = np.concatenate([np.asarray(frame) for frame in frames[::4]])
    palette = Image.fromarray(sample).quantize(COLOURS, Image.Quantize.MAXCOVERAGE, kmeans=200)
    first, *others = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(path, save_all=True, append_images=others, duration=MILLISECONDS_A_FRAME, loop=0, optimize=True)


@click.command(help=__doc__)
@click.option("--host", type=click.Choice(["app", "server"]), default="app", show_default=True)
@click.option("--slowed", default=1, help="On a busy machine, play this many times slower, and speed the result up.")
def main(host: str, slowed: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        video = Path(folder) / "film.mjpeg"
        write_video(random_plot(SEED, (7, 7), frozenset({"curl"})), video, 0, SECONDS + 1)
        with product(host) as address, sync_playwright() as playwright, fake_camera(playwright) as camera:
            camera.load(video, slowed)
            page = camera.page(address)
            watched(page, 2 * RATE // slowed)  # an engine's first readings are its slowest
            write_gif(screens(page), OUTPUT)
    click.echo(f"{OUTPUT.name}: {OUTPUT.stat().st_size // 1000} kB")


if __name__ == "__main__":
    main()
