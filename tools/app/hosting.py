"""A plain static server on loopback, and Chromium, for the app's tests and benchmarks."""

import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from playwright.sync_api import Page

SUB_PATH = "/some/where/"
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
CHROMIUM_FLAGS = ["--disable-quic"]


class Files(SimpleHTTPRequestHandler):
    """The folder's files under SUB_PATH, with no header of our own."""

    def do_GET(self) -> None:
        if self.path.startswith(SUB_PATH):
            self.path = self.path.removeprefix(SUB_PATH[:-1])
            super().do_GET()
        else:
            self.send_error(404)

    def log_message(self, format: str, *args: Any) -> None:
        pass


class Server(ThreadingHTTPServer):
    request_queue_size = 64  # a browser waits a second for each connection beyond this


@contextmanager
def hosted(folder: Path, handler: type[Files] = Files) -> Iterator[str]:
    """The app's address."""
    with Server(("127.0.0.1", 0), partial(handler, directory=str(folder))) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,)).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{SUB_PATH}"
        finally:
            server.shutdown()


def start(page: Page) -> None:
    page.evaluate("import('./engine.js').then((engine) => engine.start()).then(() => {})")


def solve(page: Page, path: Path) -> dict[str, Any]:
    chooser = page.evaluate_handle("Object.assign(document.createElement('input'), { type: 'file' })").as_element()
    assert chooser
    chooser.set_input_files(path)
    return dict(chooser.evaluate("async ({ files }) => (await import('./engine.js')).solve(files[0])"))
