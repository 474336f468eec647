"""A Chromium whose memory is its page's own.

Playwright has the page's process keep a copy of every download, for its tools, which in the app is 67 MB.
"""

import json
import subprocess
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.request import urlopen

import websocket

from tools.app.hosting import CHROMIUM, CHROMIUM_FLAGS

FLAGS = ["--headless", "--no-sandbox", "--disable-background-networking", "--remote-debugging-port=0"]
PATIENCE = 600  # seconds
SOLVE = "async function () { await (await import('./engine.js')).solve(this.files[0]); }"


@dataclass(frozen=True)
class Tab:
    socket: websocket.WebSocket

    def start(self, address: str) -> None:
        self._send("Page.navigate", url=address)
        self._evaluate("import('./engine.js').then((engine) => engine.start()).then(() => {})")

    def solve(self, picture: Path) -> None:
        chooser = self._evaluate("Object.assign(document.createElement('input'), { type: 'file' })")["objectId"]
        self._send("DOM.setFileInputFiles", objectId=chooser, files=[str(picture.resolve())])
        self._send("Runtime.callFunctionOn", objectId=chooser, functionDeclaration=SOLVE, awaitPromise=True)

    def _evaluate(self, script: str) -> Any:
        return self._send("Runtime.evaluate", expression=script, awaitPromise=True)["result"]

    def _send(self, method: str, **parameters: object) -> Any:
        """No events are asked for, so the next message is the reply."""
        self.socket.send(json.dumps({"id": 1, "method": method, "params": parameters}))
        reply = json.loads(self.socket.recv())
        assert "result" in reply and "exceptionDetails" not in reply["result"], reply
        return reply["result"]


@contextmanager
def unwatched_tab(profile: Path) -> Iterator[Tab]:
    command = [str(CHROMIUM), *CHROMIUM_FLAGS, *FLAGS, f"--user-data-dir={profile}", "about:blank"]
    port_file = profile / "DevToolsActivePort"
    port_file.unlink(missing_ok=True)
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as browser:
        try:
            address = _first_tab(port_file)
            with closing(websocket.create_connection(address, PATIENCE, suppress_origin=True)) as socket:
                yield Tab(socket)
        finally:
            browser.terminate()


def _first_tab(port_file: Path) -> str:
    for _second in range(PATIENCE):
        time.sleep(1)
        if port_file.exists():
            port = port_file.read_text().split()[0]
            with urlopen(f"http://127.0.0.1:{port}/json") as reply:
                tabs = [each for each in json.load(reply) if each["type"] == "page"]
            if tabs:
                return str(tabs[0]["webSocketDebuggerUrl"])
    raise SystemExit("Chromium did not start.")
