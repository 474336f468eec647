"""The first download, updates, and browsers that cannot run or keep the app."""

import json
import re
import shutil
import threading
from collections import Counter

import pytest
from playwright.sync_api import expect

from akari_lens import playing
from tests.web.player import ID, SCREENS, Player
from tools.app.build import seal
from tools.app.hosting import Files, hosted, start

LARGEST = "ort-wasm-simd-threaded.wasm"
# These tests are about files, so this stands in for Python, and spares its start. It knows one puzzle.
QUICK_WORKER = """postMessage({ id: "start" });
onmessage = ({ data }) => postMessage({ id: data.id, result: %s });"""

# Looks for an update, and gives what became of it.
UPDATE = """async () => {
    const { installing } = await (await navigator.serviceWorker.ready).update();
    await new Promise((changed) => (installing.onstatechange = changed));
    return installing.state;
}"""


class Host(Files):
    """It counts what is asked for, and can break off a file half-way."""

    def copyfile(self, source, output):
        name = self.path.rpartition("/")[2]
        self.asked[name] += 1
        if name in self.broken:
            output.write(source.read(1000))
            self.goes_on.wait()
        else:
            super().copyfile(source, output)


@pytest.fixture
def site(app, tmp_path):
    """A copy of the app, with little in its engine's large files."""
    shutil.copytree(app, folder := tmp_path / "site")
    for path in [*folder.glob("engine-*/*.wasm"), *folder.glob("engine-*/*.zip")]:
        path.write_bytes(path.name.encode() * 10_000)
    next(folder.glob("engine-*/worker.js")).write_text(QUICK_WORKER % json.dumps(playing.call("open", {"text": ID})))
    seal(folder)
    return folder


@pytest.fixture
def host():
    host = type("Host", (Host,), {"asked": Counter(), "broken": set(), "goes_on": threading.Event()})
    yield host
    host.goes_on.set()


@pytest.fixture
def phone(site, host, browser):
    with hosted(site, host) as address, browser.new_context(**SCREENS["phone"]) as context:
        yield Player(context.new_page(), address.rstrip("/"), has_touch=True)


def first_visit(phone):
    phone.page.goto(f"{phone.address}/#{ID}")
    start(phone.page)
    phone.sees("...0 .1.. ..#. ....")


def publish_anew(site):
    (site / "index.html").write_text(
        (site / "index.html").read_text("utf-8").replace("<title>", "<title>New "), "utf-8"
    )
    with (site / "dom.js").open("a") as script:
        script.write("export const isNew = true;\n")
    seal(site)


def version_of(page):
    """Whether the page, one of its scripts and the engine are the new ones."""
    return page.evaluate(
        """async () => [
            document.title.startsWith("New"),
            (await (await fetch("dom.js")).text()).includes("isNew"),
            (await import("./version.js")).ENGINE,
        ]"""
    )


def until(page, condition):
    for _ in range(600):
        if page.evaluate(f"async () => Boolean({condition})"):
            return
        page.wait_for_timeout(50)
    pytest.fail(f"never {condition}")


def engine_of(site):
    return next(site.glob("engine-*")).name


def test_an_interrupted_download_shows_its_progress_and_goes_on(phone, host):
    host.broken.add(LARGEST)
    phone.page.goto(f"{phone.address}/")
    bar = phone.page.get_by_role("progressbar")
    expect(bar).to_have_attribute("value", re.compile(r"0\.[5-9]"))
    host.goes_on.set()
    expect(phone.page.get_by_text("The download was interrupted")).to_be_visible()
    host.broken.clear()
    phone.page.context.set_offline(True)
    phone.page.context.set_offline(False)
    expect(phone.page.locator(".engine")).to_be_hidden()
    assert (host.asked[LARGEST], host.asked["opencv.wasm"]) == (2, 1)


def test_a_saved_game_is_played_while_the_engine_starts(phone):
    first_visit(phone)
    phone.tap((0, 0))
    phone.sees("*..0 .1.. ..#. ....")
    phone.page.add_init_script("Worker = class { postMessage() {} }")  # which never says that it has started
    phone.page.reload()
    phone.sees("*..0 .1.. ..#. ....")
    phone.tap((1, 2))
    phone.sees("*..0 .1*. ..#. ....")


def test_an_update_is_taken_only_whole_and_at_the_next_visit_and_keeps_the_games(phone, site, host):
    first_visit(phone)
    phone.tap((0, 0))
    old, old_script = engine_of(site), (site / "dom.js").read_bytes()
    publish_anew(site)
    new_script, asked_before = (site / "dom.js").read_bytes(), host.asked["dom.js"]

    (site / "dom.js").write_bytes(old_script)  # as from a host that is half-way through publishing
    assert phone.page.evaluate(UPDATE) == "redundant"
    assert host.asked["dom.js"] == asked_before + 1

    (site / "dom.js").write_bytes(new_script)
    phone.page.reload()
    until(phone.page, "(await navigator.serviceWorker.ready).waiting")
    assert version_of(phone.page) == [False, False, old]
    assert host.asked[LARGEST] == 1

    phone.page.goto(phone.address.split("/some")[0])  # away, but near enough to see the caches
    until(phone.page, f"!(await caches.keys()).join().includes('{old}')")
    phone.page.context.set_offline(True)
    phone.visit(ID)
    phone.sees("*..0 .1.. ..#. ....")
    assert version_of(phone.page) == [True, True, engine_of(site)]


def test_a_first_download_that_an_update_overtakes_ends_in_the_new_version(phone, site, host):
    host.broken.add(LARGEST)
    host.goes_on.set()
    phone.page.goto(f"{phone.address}/")
    expect(phone.button("Try again")).to_be_visible()
    host.broken.clear()
    publish_anew(site)
    with phone.page.expect_navigation():
        phone.press("Try again")
    assert version_of(phone.page) == [True, True, engine_of(site)]


def test_a_browser_that_cannot_run_it_is_told_so_and_downloads_nothing(phone, host):
    phone.page.add_init_script("WebAssembly.validate = () => false")  # as one with no SIMD says
    phone.page.goto(f"{phone.address}/")
    expect(phone.page.get_by_text("This browser cannot read puzzles")).to_be_visible()
    assert not phone.button("Try again").count() and not host.asked[LARGEST]


def test_with_no_service_worker_it_runs_from_the_network_and_starts_afresh_after_a_crash(phone):
    phone.page.add_init_script("delete Navigator.prototype.serviceWorker")
    first_visit(phone)
    (worker,) = phone.page.workers
    worker.evaluate("void (onmessage = () => postMessage({ crash: 'out of memory' }))")
    ask = "import('./ask.js').then((ask) => ask.open('')).then(({ boards }) => boards.length, (error) => error.message)"
    assert "The work stopped" in phone.page.evaluate(ask)
    assert phone.page.evaluate(ask) == 1
