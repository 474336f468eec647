"""The server's application: the public API, the page's routes and the page's files."""

from functools import cache
from importlib.metadata import version
from pathlib import Path

from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import ValidationError
from starlette.exceptions import HTTPException

from akari_lens.languages import LANGUAGES, N_, _, messages
from akari_lens.notices.failures import explained
from akari_lens.web import api, calls
from akari_lens.web.capacity import MAX_JSON, MAX_UPLOAD, Uploads
from akari_lens.web.errors import NotFoundError, as_json, refusal
from akari_lens.web.guard import Guard
from akari_lens.web.lanes import Lane
from vision.errors import AkariError, UsageError

STATIC = Path(__file__).with_name("static")
MEDIA_TYPES = {
    "html": "text/html",
    "css": "text/css",
    "js": "text/javascript",
    "svg": "image/svg+xml",
    "jpg": "image/jpeg",
}
NO_ROUTE = N_("there is nothing here; the page is at /, and the API is a POST to /api/solve, read, hint or check")

router = APIRouter()


def create_app(token: str | None = None) -> FastAPI:
    # Telemetry would record each query, which can hold the token or a file's name.
    app = FastAPI(
        title="akari-lens",
        version=version("akari-lens"),
        docs_url=None,
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    # Two lanes, so that playing on a board never waits behind someone's photo.
    app.state.pictures = Lane(2, 6, MAX_UPLOAD)
    app.state.boards = Lane(2, 16, MAX_JSON)
    app.state.uploads = Uploads()
    for routes in (api.router, calls.router, router):  # a later one's pattern may match an earlier one's path
        app.include_router(routes, include_in_schema=routes is api.router)
    app.add_middleware(Guard, token=token)
    for kind in (AkariError, HTTPException, RequestValidationError, ValidationError, Exception):
        app.add_exception_handler(kind, _refuse)
    return app


async def _refuse(_request: Request, error: Exception) -> Response:
    if isinstance(error, RequestValidationError | ValidationError):
        first = error.errors()[0]
        part = ".".join(map(str, first["loc"])) or "body"
        sentence = _("the request's {part} is not valid: {cause}")
        return refusal(UsageError(sentence.format(part=part, cause=first["msg"])))
    if isinstance(error, HTTPException):
        return refusal(NotFoundError(_(NO_ROUTE)))
    return refusal(explained(error))


@router.get("/locales/{language}.json")
def catalogue(language: str) -> Response:
    if language not in LANGUAGES:
        raise HTTPException(404)
    return as_json(messages(language))


@router.get("/{name:path}")
def static(name: str) -> Response:
    """With media types of our own, because Windows may call a script plain text."""
    file = _static_files().get(name or "index.html")
    if file is None:
        raise HTTPException(404)
    return Response(file.read_bytes(), media_type=MEDIA_TYPES.get(file.suffix[1:]))


@cache
def _static_files() -> dict[str, Path]:
    """A name is looked up here and never joined to a path, so none can lead out of the folder."""
    return {path.relative_to(STATIC).as_posix(): path for path in STATIC.rglob("*") if path.is_file()}
