"""The page's routes: they serve the table in `playing.calls`. They are private, and change with the page."""

from typing import Any

from fastapi import APIRouter, Request, Response
from starlette.exceptions import HTTPException

from akari_lens import playing
from akari_lens.playing.calls import CALLS, Call
from akari_lens.playing.requests import Json
from akari_lens.web import work
from akari_lens.web.errors import as_json
from akari_lens.web.guard import language_of
from akari_lens.web.requests import WithFrame, check_cells, validated

router = APIRouter()


@router.post("/api/files")
async def keep(request: Request) -> Response:
    state = request.app.state
    return as_json({"upload": state.uploads.keep(await state.pictures.body_of(request))})


@router.post("/api/play/{name}")
async def call(request: Request, name: str) -> Response:
    wanted = _named(name, "nothing", "frame")
    if wanted.takes == "frame":
        lane = request.app.state.pictures
        body = await lane.body_of(request)
        frame = WithFrame.model_validate_json(body).frame
        return as_json(await lane.run(request, work.on_frame, name, validated(wanted.request, body), frame))
    lane = request.app.state.boards
    asked = validated(wanted.request, await lane.body_of(request))
    return as_json(await lane.run(request, playing.call, name, asked))


@router.post("/api/uploads/{key}/{name}")
async def call_on_file(request: Request, key: str, name: str) -> Response:
    state = request.app.state
    wanted = _named(name, "file")
    asked = validated(wanted.request, await state.boards.body_of(request))  # that lane's limit is for JSON
    check_cells(asked.get("size"))
    if wanted.gives == "picture":
        return await _picture(request, key, name, asked)
    return as_json(await state.pictures.run(request, work.on_file, name, asked, state.uploads[key]))


async def _picture(request: Request, key: str, name: str, asked: Json) -> Response:
    """Runs a call that gives a picture. A refusal has its status, since the reply has no JSON to hold it."""
    state = request.app.state
    asked = {"lang": language_of(request)} | asked
    made = await state.pictures.run(request, work.picture, name, asked, state.uploads[key])
    headers = {"File-Suffix": made.suffix, "Full-Size": "{}x{}".format(*made.full_size)}
    media_type = "image/jpeg" if name == "picture" else "application/octet-stream"
    return Response(made.content, media_type=media_type, headers=headers)


def _named(name: str, *takes: str) -> Call[Any]:
    if name not in CALLS or CALLS[name].takes not in takes:
        raise HTTPException(404)
    return CALLS[name]
