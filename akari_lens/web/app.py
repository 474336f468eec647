"""The routes. docs/web.md describes them."""

import json
import re
from functools import cache
from pathlib import Path
from typing import Annotated, Any

import fastapi
from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import ValidationError
from starlette.exceptions import HTTPException

from akari_lens import playing
from akari_lens.failures import explained
from akari_lens.languages import LANGUAGES, messages
from akari_lens.web import camera, work
from akari_lens.web.capacity import MAX_JSON, MAX_UPLOAD, Uploads
from akari_lens.web.errors import NotFoundError, refusal
from akari_lens.web.guard import Guard
from akari_lens.web.lanes import Lane
from akari_lens.web.requests import CALLS, CommandName, Download, PlacedPlay, Query, Reading
from solver.language import _
from vision.drawing.sprites import SYMBOLS
from vision.errors import AkariError, UsageError

STATIC = Path(__file__).with_name("static")
MEDIA_TYPES = {
    "html": "text/html",
    "css": "text/css",
    "js": "text/javascript",
    "svg": "image/svg+xml",
    "jpg": "image/jpeg",
}

Parameters = Annotated[Query, fastapi.Query()]
router = APIRouter()


def create_app(token: str | None = None) -> FastAPI:
    # Telemetry would record each query, which can hold the token or a file's name.
    app = FastAPI(
        openapi_url=None, telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False}
    )
    # Two lanes, so that playing on a board never waits behind someone's photo.
    app.state.pictures, app.state.boards = Lane(2, 6, MAX_UPLOAD), Lane(2, 16, MAX_JSON)
    app.state.uploads = Uploads()
    app.include_router(camera.router)
    app.include_router(router)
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
        return refusal(NotFoundError(_("there is no such route; the page is at /")))
    return refusal(explained(error))


def _response(reply: work.Reply, **more: Any) -> Response:
    return Response(json.dumps(reply.result | more), reply.status, media_type="application/json")


def _json(reply: object) -> Response:
    return Response(json.dumps(reply), media_type="application/json")


@router.post("/api/play/{name}")
async def call(request: Request, name: str) -> Response:
    if name not in CALLS:
        raise HTTPException(404)
    lane = request.app.state.boards
    asked = CALLS[name].model_validate_json(await lane.body_of(request))
    return _json(await lane.run(request, playing.call, name, asked.model_dump()))


@router.post("/api/files")
async def keep(request: Request) -> Response:
    state = request.app.state
    return _json({"upload": state.uploads.keep(await state.pictures.body_of(request))})


@router.post("/api/uploads/{key}/read")
async def read(request: Request, key: str) -> Response:
    state = request.app.state
    asked = Reading.model_validate_json(await state.boards.body_of(request))  # that lane's limit is for JSON
    return _json(await state.pictures.run(request, work.read, state.uploads[key], asked.model_dump()))


@router.post("/api/uploads")
async def upload(request: Request, query: Parameters) -> Response:
    state = request.app.state
    data = await state.pictures.body_of(request)
    reply, drawing = await state.pictures.run(request, work.upload, data, query)
    return _response(reply, upload=state.uploads.keep(drawing or data) if reply.status == 200 else None)


@router.get("/api/uploads/{key}/pages/{number}")
async def page(request: Request, key: str, number: int) -> Response:
    state = request.app.state
    picture, size = await state.pictures.run(request, work.preview, state.uploads[key], number)
    return Response(picture, media_type="image/jpeg", headers={"Full-Size": size})


@router.post("/api/uploads/{key}/grid")
async def grid(request: Request, key: str, query: Parameters) -> Response:
    state = request.app.state
    return _response(await state.pictures.run(request, work.read_at_corners, state.uploads[key], query))


@router.post("/api/uploads/{key}/answer")
async def download(request: Request, key: str) -> Response:
    state = request.app.state
    boards = Download.model_validate_json(await state.boards.body_of(request)).model_dump()["boards"]
    data, suffix = await state.pictures.run(request, work.download, state.uploads[key], boards)
    return Response(data, media_type="application/octet-stream", headers={"File-Suffix": suffix})


@router.post("/api/board")
async def board(request: Request) -> Response:
    lane = request.app.state.boards
    asked = PlacedPlay.model_validate_json(await lane.body_of(request))
    return _json(await lane.run(request, work.play, asked.model_dump()))


@router.post("/api/{command}")
async def ask(request: Request, command: CommandName, query: Parameters) -> Response:
    lane = request.app.state.pictures
    return _response(await lane.run(request, work.ask, await lane.body_of(request), command, query))


@router.get("/api/sprites/{name}")
def sprite(name: str) -> Response:
    if name not in SYMBOLS and not re.fullmatch("label [0-9#]{0,3}", name):
        raise NotFoundError(_("there is no such sprite; use a name from a drawing"))
    return Response(work.sprite(name), media_type="image/png", headers={"Cache-Control": "max-age=3600"})


@router.get("/locales/{language}.json")
def catalogue(language: str) -> Response:
    if language not in LANGUAGES:
        raise HTTPException(404)
    return _json(messages(language))


@router.get("/{name:path}")
def static(name: str) -> Response:
    """With media types of our own, because Windows may call a script plain text."""
    file = _static_files().get(name or "index.html")
    if file is None:
        raise NotFoundError(_("there is no such file; the page is at /"))
    return Response(file.read_bytes(), media_type=MEDIA_TYPES.get(file.suffix[1:]))


@cache
def _static_files() -> dict[str, Path]:
    """A name is looked up here and never joined to a path, so none can lead out of the folder."""
    return {path.relative_to(STATIC).as_posix(): path for path in STATIC.rglob("*") if path.is_file()}
