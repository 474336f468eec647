"""Decides who may ask, and sets the headers that keep the page to itself."""

import ipaddress
import re
import secrets
from contextlib import suppress

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from akari_lens.languages import LANGUAGES, _, speaking
from akari_lens.web.errors import ForbiddenError, refusal

COOKIE = "akari-token"
HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class Guard:
    """Without a token only loopback names are served. With one, any address is, to those who have it."""

    def __init__(self, app: ASGIApp, token: str | None) -> None:
        self.app = app
        self.token = token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        request = HTTPConnection(scope)
        with speaking(language_of(request)):
            await (self._intercept(request) or self.app)(scope, receive, send_with_headers)

    def _intercept(self, request: HTTPConnection) -> Response | None:
        host = request.headers.get("host", "")
        if not self._is_our_name(host):
            return _forbidden(request, _("this server does not answer to that name; use the address that it printed"))
        if request.headers.get("origin", f"http://{host}") != f"http://{host}":
            return _forbidden(request, _("requests from other sites are refused; use this server's own page"))
        if self.token is None:
            return None
        if request.scope["path"] == "/" and self._is_token(request.query_params.get("token")):
            # Into a cookie, so that the address bar and the history do not keep it.
            response = RedirectResponse("/", 303)
            response.set_cookie(COOKIE, self.token, httponly=True, samesite="lax")
            return response
        bearer = request.headers.get("authorization", "").removeprefix("Bearer ")
        if self._is_token(request.cookies.get(COOKIE)) or self._is_token(bearer):
            return None
        return _forbidden(request, _("the secret link is missing or old; scan the QR code that the server printed"))

    def _is_our_name(self, host: str) -> bool:
        """Whether we serve this Host. Any other may be a name that a hostile site has pointed at this computer."""
        name = re.sub(r":[0-9]+$", "", host).strip("[]").lower()
        with suppress(ValueError):
            return ipaddress.ip_address(name).is_loopback or self.token is not None
        return name == "localhost"

    def _is_token(self, offered: str | None) -> bool:
        return bool(self.token and offered and secrets.compare_digest(offered.encode(), self.token.encode()))


def language_of(request: HTTPConnection) -> str:
    """The one in its query. Outside the API, where the page has had no say yet, the browser's."""
    wanted = [request.query_params.get("lang", "")]
    if not request.scope["path"].startswith("/api/"):
        wanted += re.findall(r"(?:^|,)\s*([a-z]+)", request.headers.get("accept-language", ""))
    return next((language for language in wanted if language in LANGUAGES), "en")


def _forbidden(request: HTTPConnection, reason: str) -> Response:
    if request.scope["path"].startswith("/api/"):
        return refusal(ForbiddenError(reason))
    return PlainTextResponse(_("Sorry, {reason}.").format(reason=reason), 403)
