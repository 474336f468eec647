"""The viewfinder's routes. docs/camera.md describes them."""

from typing import Literal

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse
from pydantic import Base64Bytes, Field

from akari_lens import live
from akari_lens.playing.plays import Json
from akari_lens.web.requests import Asking, Play
from vision.files.load import open_document

MOST_MEMORIES = 64

router = APIRouter()


class Look(Asking):
    frame: Base64Bytes  # a picture file
    memories: dict[str, str] = Field({}, max_length=MOST_MEMORIES)


class Overlay(Play):
    command: Literal["solve", "hint"]
    depth: Literal["nudge", "idea", "move"] = "move"


@router.post("/api/play/look")
async def look(request: Request) -> Response:
    lane = request.app.state.pictures
    asked = Look.model_validate_json(await lane.body_of(request))
    return JSONResponse(await lane.run(request, _look, asked.frame, asked.model_dump(exclude={"frame"})))


@router.post("/api/play/overlay")
async def overlay(request: Request) -> Response:
    lane = request.app.state.boards
    asked = Overlay.model_validate_json(await lane.body_of(request))
    return JSONResponse(await lane.run(request, live.overlay, asked.model_dump()))


def _look(frame: bytes, request: Json) -> Json:
    with open_document(frame) as document:
        return live.look(document.numbered(1).pixels, request)
