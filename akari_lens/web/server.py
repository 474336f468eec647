"""Opens the port, says where the page is, and serves until Ctrl-C."""

import errno
import gc
import ipaddress
import os
import secrets
import socket
import sys
from collections.abc import Callable
from contextlib import ExitStack, suppress

import ifaddr
import uvicorn

from akari_lens.languages import _
from akari_lens.web.app import create_app
from akari_lens.web.qr import qr_code
from vision.errors import AkariError

MOST_CONNECTIONS = 200
GRACE = 2  # seconds that requests get to finish after Ctrl-C

Say = Callable[[str], None]


def serve(port: int, lan: bool, say: Say, warn: Say) -> None:
    # Whatever a command that soon ends may set, garbage here holds uploads and must go promptly.
    gc.freeze()
    gc.set_threshold(700, 2, 2)
    token = secrets.token_urlsafe(16) if lan else None
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # for the workers, whose matrices are tiny
    app = create_app(token)
    with _listening("0.0.0.0" if lan else "127.0.0.1", port) as listener:
        config = uvicorn.Config(
            app,
            log_level="critical",  # an access log would hold the token and users' file names
            ws="none",
            lifespan="off",
            proxy_headers=False,
            server_header=False,
            limit_concurrency=MOST_CONNECTIONS,
            timeout_graceful_shutdown=GRACE,
        )
        with suppress(KeyboardInterrupt), ExitStack() as on_leaving:
            _announce(listener.getsockname()[1], token, say, warn)
            for lane in (app.state.pictures, app.state.boards):
                on_leaving.callback(lane.stop)
                lane.start()
            uvicorn.Server(config).run([listener])
    say(_("Stopped."))


def _listening(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            sentence = _("port {port} is already in use; choose another with --port")
        else:
            sentence = _("port {port} cannot be opened ({cause}); choose another with --port")
        raise AkariError(sentence.format(port=port, cause=os.strerror(error.errno or 0))) from None


def _announce(port: int, token: str | None, say: Say, warn: Say) -> None:
    if token is None:
        sentence = _("Open {link} in a browser. For a phone, add --lan. Ctrl-C stops the server.")
        say(sentence.format(link=f"http://127.0.0.1:{port}/"))
        return
    links = [f"http://{address}:{port}/?token={token}" for address in (*_home_addresses(), "127.0.0.1")]
    if len(links) == 1:
        warn(_("this computer is on no network; join the phone's Wi-Fi and start again."))
    say(qr_code(links[0], sys.stdout.encoding))
    say("\n  ".join([_("Scan the code with a phone on the same network, or open:"), *links]))
    say(_("Anyone on this network who has the link can use the page. Ctrl-C stops the server."))


def _home_addresses() -> list[ipaddress.IPv4Address]:
    """Likeliest first: home routers use 192.168, and containers 172."""
    every = (ipaddress.IPv4Address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4)
    reachable = (address for address in every if not address.is_loopback and not address.is_link_local)
    return sorted(reachable, key=lambda address: {192: 0, 10: 1}.get(address.packed[0], 2))
