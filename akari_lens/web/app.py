"""The routes. docs/web.md describes them."""

import json
import re
from importlib.resources import files
from typing import Annotated, Any

import fastapi
from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import ValidationError
from starlette.exceptions import HTTPException

from akari_lens.failures import explained
from akari_lens.web import work
from akari_lens.web.capacity import MAX_JSON, MAX_UPLOAD, Uploads
from akari_lens.web.errors import NotFoundError, refusal
from akari_lens.web.guard import Guard
from akari_lens.web.lanes import Lane
from akari_lens.web.requests import CommandName, Download, Play, Query
from vision.drawing.sprites import SYMBOLS
from vision.errors import AkariError, UsageError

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
    app.include_router(router)
    app.add_middleware(Guard, token=token)
    for kind in (AkariError, HTTPException, RequestValidationError, ValidationError, Exception):
        app.add_exception_handler(kind, _refuse)
    return app


async def _refuse(_request: Request, error: Exception) -> Response:
    if isinstance(error, RequestValidationError | ValidationError):
        first = error.errors()[0]
        return refusal(
            UsageError(f"the request's {'.'.join(map(str, first['loc'])) or 'body'} is not valid: {first['msg']}")
        )
    if isinstance(error, HTTPException):
        return refusal(NotFoundError("there is no such route; the page is at /"))
    return refusal(explained(error))


def _response(reply: work.Reply, **more: Any) -> Response:
    return Response(json.dumps(reply.result | more), reply.status, media_type="application/json")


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
    boards = Download.model_validate_json(await state.boards.body_of(request)).boards  # that lane's limit is for JSON
    data, suffix = await state.pictures.run(request, work.download, state.uploads[key], boards)
    return Response(data, media_type="application/octet-stream", headers={"File-Suffix": suffix})


@router.post("/api/board")
async def board(request: Request) -> Response:
    lane = request.app.state.boards
    answer = await lane.run(request, work.play, Play.model_validate_json(await lane.body_of(request)))
    return Response(json.dumps(answer), media_type="application/json")


@router.post("/api/{command}")
async def ask(request: Request, command: CommandName, query: Parameters) -> Response:
    lane = request.app.state.pictures
    return _response(await lane.run(request, work.ask, await lane.body_of(request), command, query))


@router.get("/api/sprites/{name}")
def sprite(name: str) -> Response:
    if name not in SYMBOLS and not re.fullmatch("label [0-9#]{0,3}", name):
        raise NotFoundError("there is no such sprite; use a name from a drawing")
    return Response(work.sprite(name), media_type="image/png", headers={"Cache-Control": "max-age=3600"})


@router.get("/")
@router.get("/{name}")
def static(name: str = "index.html") -> Response:
    """With media types of our own, because Windows may call a script plain text."""
    file = next((file for file in files("akari_lens.web").joinpath("static").iterdir() if file.name == name), None)
    if file is None:
        raise NotFoundError("there is no such file; the page is at /")
    return Response(file.read_bytes(), media_type=MEDIA_TYPES.get(name.rpartition(".")[2]))
