"""The first download, updates, and browsers that cannot run or keep the app."""

import json
import lzma
import os
import re
import shutil
import subprocess
import threading
from collections import Counter
from random import Random

import pytest
from playwright.sync_api import expect

from akari_lens import playing
from akari_lens.languages import messages
from tests.web.player import ID, SCREENS, Player, until
from tools.app.build import TOO_OLD, seal
from tools.app.hosting import Files, hosted, start

LARGEST = "ort-wasm-simd-threaded.wasm.xz"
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

    def send_head(self):
        # A date counts whole seconds, so a version published within one would be called "not modified" for ever.
        del self.headers["If-Modified-Since"]
        return super().send_head()

    def copyfile(self, source, output):
        name = self.path.rpartition("/")[2]
        is_broken = name in self.broken  # before it is counted, since a test then mends it
        self.asked[name] += 1
        if is_broken:
            output.write(source.read(1000))
            self.goes_on.wait()
        else:
            super().copyfile(source, output)


def packed(data):
    return lzma.compress(data, check=lzma.CHECK_CRC32, preset=0)


@pytest.fixture
def site(app, tmp_path):
    """A copy of the app, with little in its engine's large files."""
    shutil.copytree(app, folder := tmp_path / "site")
    for path in folder.glob("engine-*/*.xz"):
        path.write_bytes(packed(Random(path.name).randbytes(100_000)))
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


def comes_true(page, condition):
    until(page, lambda: page.evaluate(f"async () => Boolean({condition})"))


def engine_of(site):
    return next(site.glob("engine-*")).name


def download_all_but_the_largest(phone, site, host):
    listed = json.loads((site / engine_of(site) / "files.json").read_text())
    host.broken.add(LARGEST)
    phone.page.goto(f"{phone.address}/")
    expect(phone.page.get_by_role("progressbar")).to_have_attribute("value", re.compile(r"0\.[5-9]"))
    # The cache holds the list too.
    comes_true(phone.page, f"(await (await caches.open((await caches.keys())[0])).keys()).length === {len(listed)}")
    until(phone.page, lambda: host.asked[LARGEST])


def test_an_interrupted_download_shows_its_progress_and_goes_on(phone, site, host):
    download_all_but_the_largest(phone, site, host)
    phone.page.context.set_offline(True)
    host.goes_on.set()
    expect(phone.page.get_by_text("The download was interrupted")).to_be_visible()
    host.broken.clear()
    phone.page.context.set_offline(False)
    expect(phone.page.locator(".engine")).to_be_hidden()
    assert (host.asked[LARGEST], host.asked["opencv.wasm.xz"]) == (2, 1)


def test_a_download_that_is_dropped_goes_on_by_itself(phone, site, host):
    download_all_but_the_largest(phone, site, host)
    host.broken.clear()
    host.goes_on.set()
    comes_true(phone.page, "navigator.serviceWorker.controller")
    assert (host.asked[LARGEST], host.asked["opencv.wasm.xz"]) == (2, 1)


def hurried(page, wanted):
    """Waits for it to show, with the page's clock run on past each pause."""
    for _ in range(300):
        if not wanted.is_visible():
            page.clock.fast_forward(10_000)
            page.wait_for_timeout(100)
    expect(wanted).to_be_visible()


def test_it_still_does_after_a_long_gap_that_the_browser_never_noticed(phone, host):
    host.broken.add(LARGEST)
    host.goes_on.set()
    phone.page.clock.install()
    phone.page.goto(f"{phone.address}/")
    hurried(phone.page, phone.page.get_by_text("The download was interrupted"))
    host.broken.clear()
    hurried(phone.page, phone.page.get_by_text("ready to work offline"))


@pytest.mark.parametrize("name", ["opencv.wasm.xz", "pyodide.asm.mjs"])
def test_a_damaged_download_is_not_blamed_on_memory(app, browser, tmp_path, name):
    shutil.copytree(app, site := tmp_path / "site")
    (path,) = site.glob(f"engine-*/{name}")
    path.write_bytes(path.read_bytes()[:20])
    with hosted(site) as address, browser.new_page() as page:
        page.clock.install()
        page.goto(address)
        hurried(page, page.get_by_text("A part of the app arrived damaged"))


def test_a_download_that_stalls_counts_as_interrupted(phone, site, host):
    phone.page.clock.install()
    download_all_but_the_largest(phone, site, host)
    hurried(phone.page, phone.page.get_by_text("The download was interrupted"))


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
    comes_true(phone.page, "(await navigator.serviceWorker.ready).waiting")
    assert version_of(phone.page) == [False, False, old]
    assert host.asked[LARGEST] == 1
    phone.press("New or saved puzzle")
    expect(phone.page.get_by_text("An update is waiting")).to_be_visible()

    phone.page.goto(phone.address.split("/some")[0])  # away, but near enough to see the caches
    comes_true(phone.page, f"!(await caches.keys()).join().includes('{old}')")
    phone.page.context.set_offline(True)
    phone.visit(ID)
    phone.sees("*..0 .1.. ..#. ....")
    assert version_of(phone.page) == [True, True, engine_of(site)]


def test_a_first_download_that_an_update_overtakes_ends_in_the_new_version(phone, site, host):
    download_all_but_the_largest(phone, site, host)
    host.broken.clear()
    publish_anew(site)
    with phone.page.expect_navigation():
        host.goes_on.set()
    assert version_of(phone.page) == [True, True, engine_of(site)]


def test_an_update_that_takes_over_spares_the_download_of_a_newer_one(phone, site, host):
    first_visit(phone)
    publish_anew(site)
    phone.page.reload()
    comes_true(phone.page, "(await navigator.serviceWorker.ready).waiting")
    (site / "slow.txt").write_text("x" * 2000)
    published = (site / "service-worker.js").stat().st_mtime
    seal(site)
    os.utime(site / "service-worker.js", (published, published))  # within the same second, as on a quick machine
    host.broken.add("slow.txt")
    registration = f"(await navigator.serviceWorker.getRegistration('{phone.address}/'))"
    # Asked again and again, since a request is merged with one of the page's own that is still under way.
    comes_true(phone.page, f"{registration}.update() && (await caches.keys()).join().includes('{engine_of(site)}')")

    phone.page.goto(phone.address.split("/some")[0])
    comes_true(phone.page, f"!{registration}.waiting && {registration}.active.state === 'activated'")
    assert engine_of(site) in phone.page.evaluate("caches.keys().then(String)")


def test_a_page_that_the_host_sends_for_a_missing_list_is_not_kept(phone, site):
    listing = site / engine_of(site) / "files.json"
    true_list = listing.read_bytes()
    listing.write_bytes((site / "index.html").read_bytes())
    first_visit(phone)
    listing.write_bytes(true_list)
    phone.page.reload()
    comes_true(phone.page, "navigator.serviceWorker.controller")


def test_a_browser_too_old_for_the_page_itself_is_told_so(phone):
    phone.page.add_init_script("delete Object.hasOwn")
    phone.page.goto(f"{phone.address}/")
    expect(phone.page.get_by_text(TOO_OLD)).to_be_visible()
    expect(phone.page.get_by_text(messages("uz")[TOO_OLD])).to_be_visible()


def test_so_is_one_that_refuses_pythons_webassembly(app, browser):
    with hosted(app) as address, browser.new_context() as context:
        context.add_init_script("delete Navigator.prototype.serviceWorker")
        context.route("**/pyodide.asm.wasm.xz", lambda route: route.fulfill(body=packed(b"?")))
        (page := context.new_page()).goto(address)
        expect(page.locator(".engine")).to_contain_text(TOO_OLD)


def test_a_browser_that_cannot_run_it_is_told_so_and_downloads_nothing(phone, host):
    phone.page.add_init_script("WebAssembly.validate = () => false")  # as one with no SIMD says
    phone.page.goto(f"{phone.address}/")
    expect(phone.page.locator(".engine")).to_contain_text(TOO_OLD)
    assert not phone.button("Try again").count() and not host.asked[LARGEST]


def test_lockdown_mode_is_told_what_is_off(phone):
    phone.page.add_init_script("delete window.WebAssembly")
    phone.page.goto(f"{phone.address}/")
    expect(phone.page.locator(".engine")).to_contain_text("WebAssembly is off, as in Lockdown Mode")


def test_the_service_worker_is_a_classic_script_as_firefox_esr_needs(app):
    compile_as_classic = "new (require('node:vm').Script)(require('node:fs').readFileSync(0, 'utf8'))"
    script = (app / "service-worker.js").read_bytes()
    subprocess.run(["node", "--input-type=commonjs", "--eval", compile_as_classic], input=script, check=True)
    (registration,) = re.findall(r"serviceWorker\.register\(.*", (app / "offline.js").read_text("utf-8"))
    assert "module" not in registration


def test_with_no_service_worker_it_runs_from_the_network_and_starts_afresh_after_a_crash(phone):
    phone.page.add_init_script("delete Navigator.prototype.serviceWorker")
    first_visit(phone)
    (worker,) = phone.page.workers
    worker.evaluate("void (onmessage = () => postMessage({ crash: 'out of memory' }))")
    ask = """import('./ask.js').then((ask) => ask.call('open', { text: '' }))
        .then(({ boards }) => boards.length, (error) => error.message)"""
    assert "The work stopped" in phone.page.evaluate(ask)
    assert phone.page.evaluate(ask) == 1
