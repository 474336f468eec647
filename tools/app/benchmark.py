"""Measures the built app in Chromium, beside the installed command: python -m tools.app.benchmark --help"""

import base64
import gzip
import json
import statistics
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from typing import Any

import click
import psutil
from playwright.sync_api import Page, sync_playwright

from tools.app.browsers import driven
from tools.app.build import APP
from tools.app.hosting import CHROMIUM, CHROMIUM_FLAGS, hosted, solve, start
from tools.app.unwatched import unwatched_tab
from tools.running import AKARI
from tools.speed import SAMPLE, photo_of, timed

PARTS = ("size", "speed", "memory", "webkit", "agreement")
ROUNDS = 5
START_IN_WEBKIT = """const [done] = arguments;
import(new URL("engine.js", location)).then((engine) => engine.start()).then(() => done());"""
SOLVE_IN_WEBKIT = """const [base64, done] = arguments;
const file = new Blob([Uint8Array.from(atob(base64), (character) => character.charCodeAt(0))]);
import(new URL("engine.js", location)).then((engine) => engine.solve(file)).then(done);"""


@contextmanager
def new_browser(profile: Path) -> Iterator[Page]:
    """It keeps what an earlier one with this profile has downloaded."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch_persistent_context(profile, executable_path=CHROMIUM, args=CHROMIUM_FLAGS)
        with browser:
            yield browser.pages[0]


def visit(page: Page, address: str) -> None:
    page.goto(address)
    start(page)


def command(picture: Path, folder: Path) -> dict[str, Any]:
    arguments = [*AKARI, "solve", str(picture), "--json", "-o", str(folder / "answer.jpg")]
    return dict(json.loads(subprocess.run(arguments, capture_output=True).stdout))


def size(app: Path) -> None:
    files = [path.read_bytes() for path in app.rglob("*") if path.is_file()]
    compressed = sum(min(len(data), len(gzip.compress(data, 6))) for data in files)
    click.echo(f"download: {compressed / 1e6:.1f} MB with gzip, {sum(map(len, files)) / 1e6:.1f} MB without")


def speed(address: str, photo: Path, folder: Path) -> None:
    """Each round has a new browser, whose profile has visited the app before."""
    with new_browser(folder / "profile") as page:
        click.echo(f"first start, with the download: {timed(partial(visit, page, address)):.2f} s")
    rounds = []
    for _ in range(ROUNDS):
        whole = timed(partial(command, photo, folder))
        with new_browser(folder / "profile") as page:
            started = timed(partial(visit, page, address))
            answered = started + timed(partial(solve, page, SAMPLE))
            first, *later = (timed(partial(solve, page, photo)) for _ in range(4))
        rounds.append((whole, started, answered, first, statistics.median(later)))
    wholes, *others = zip(*rounds, strict=True)
    click.echo(f"a whole `akari solve` of {photo.name}: {statistics.median(wholes):.2f} s")
    names = ("a second start", "that, and the sample's answer", "then the photo", "the photo again")
    for name, seconds in zip(names, others, strict=True):
        ratio = statistics.median(ours / whole for ours, whole in zip(seconds, wholes, strict=True))
        click.echo(f"{name}: {statistics.median(seconds):.2f} s, ratio {ratio:.2f}")


def memory(address: str, photos: list[Path], folder: Path) -> None:
    """Of the process that holds the page and its worker, on a second visit. It needs Linux."""
    with unwatched_tab(folder / "unwatched") as tab:
        tab.start(address)
    with unwatched_tab(folder / "unwatched") as tab:
        tab.start(address)
        renderers = [each for each in psutil.Process().children(True) if "--type=renderer" in " ".join(each.cmdline())]
        renderer = max(renderers, key=lambda each: each.memory_info().rss)
        samples = []
        for photo in photos:
            tab.solve(photo)
            samples.append({name: _megabytes(renderer.pid, name) for name in ("VmRSS", "VmHWM", "RssFile")})
    tens = [statistics.median(each["VmRSS"] for each in samples[at : at + 10]) for at in range(0, len(photos), 10)]
    click.echo(f"resident memory over {len(photos)} photos, by tens: {', '.join(f'{each:.0f}' for each in tens)} MB")
    click.echo(f"  at its peak {max(each['VmHWM'] for each in samples):.0f} MB")
    click.echo(f"  each of these includes {samples[-1]['RssFile']:.0f} MB of Chromium's own code, which all tabs share")


def memory_in_webkit(address: str, photos: list[Path]) -> None:
    """As `memory`, but on a first visit."""
    with driven("webkit") as driver:
        driver.get(address)
        driver.execute_async_script(START_IN_WEBKIT)
        for photo in photos:
            driver.execute_async_script(SOLVE_IN_WEBKIT, base64.b64encode(photo.read_bytes()).decode())
        pages = [each for each in psutil.Process().children(True) if each.name().startswith("WebKitWebProc")]
        pid = max(pages, key=lambda each: each.memory_info().rss).pid
        resident, peak = (_megabytes(pid, name) for name in ("VmRSS", "VmHWM"))
    click.echo(f"in WebKitGTK, after {len(photos)} photos: {resident:.0f} MB; at its peak {peak:.0f} MB")


def _megabytes(process: int, name: str) -> float:
    return int(Path(f"/proc/{process}/status").read_text().split(f"{name}:")[1].split()[0]) * 1024 / 1e6


def agreement(address: str, pictures: list[Path], folder: Path) -> None:
    """The command runs as installed, and so with Tesseract if that is there."""
    unlike = 0
    contrary = 0
    with new_browser(folder / "profile") as page:
        visit(page, address)
        for picture in pictures:
            ours = _verdicts(solve(page, picture))
            theirs = _verdicts(command(picture, folder))
            if ours != theirs:
                unlike += 1
                contrary += any(
                    verdict not in theirs for verdict in ours if verdict[1] in ("solved", "unsolvable", "multiple")
                )
                click.echo(f"  {picture}\n    app:     {ours}\n    command: {theirs}")
    click.echo(f"the same boards and statuses in {len(pictures) - unlike} of {len(pictures)} pictures")
    click.echo(f"in {contrary} the app gave a verdict that the command did not; check those against their labels")


def _verdicts(result: dict[str, Any]) -> list[tuple[str, str]]:
    boards = [("/".join(board["rows"]), board["status"]) for board in result["boards"]]
    return boards or [("", result["error"]["code"])]


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
@click.option("--pictures", type=Path, default=Path("samples"), help="A folder: every PNG and JPEG in it is compared.")
@click.option("--every", default=1, metavar="N", help="Compare only every Nth picture.")
@click.option("--photo", type=Path, help="The photo to time. By default, a simulated one of 12 MP.")
@click.option("--photos", "count", default=50, show_default=True, help="How many are read while memory is measured.")
@click.option("--app", type=click.Path(exists=True, path_type=Path), default=APP, help="As `make app` built it.")
def main(parts: tuple[str, ...], pictures: Path, every: int, photo: Path | None, count: int, app: Path) -> None:
    found = sorted(path for path in pictures.rglob("*") if path.suffix.lower() in (".png", ".jpg", ".jpeg"))
    with hosted(app) as address, tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        photo = photo or photo_of(12, folder)
        # The large photo takes turns with four others, since it is changes of size that scatter memory.
        others = found[:: max(1, len(found) // 4)][:4] or [photo]
        in_turns = list(islice(cycle(each for other in others for each in (photo, other)), count))
        measures = {
            "size": partial(size, app),
            "speed": partial(speed, address, photo, folder),
            "memory": partial(memory, address, in_turns, folder),
            "webkit": partial(memory_in_webkit, address, in_turns),
            "agreement": partial(agreement, address, found[::every], folder),
        }
        for part in parts or PARTS:
            measures[part]()


if __name__ == "__main__":
    main()
