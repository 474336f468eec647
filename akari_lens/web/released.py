"""The routes that were released for the page, and that it no longer uses. Other clients may."""

import io
import re
from dataclasses import replace
from typing import Annotated

import cv2
import fastapi
from fastapi import APIRouter, Request, Response

from akari_lens import driver
from akari_lens.asking.inputs import from_bytes
from akari_lens.commands.answer import Answer
from akari_lens.commands.hint import Hints
from akari_lens.commands.read import Read
from akari_lens.languages import _, speaking
from akari_lens.playing import answered, for_page
from akari_lens.playing.requests import Json, PlacedPlay
from akari_lens.report import Report
from akari_lens.saving import pictures
from akari_lens.web import calls
from akari_lens.web.errors import NotFoundError, as_json, status_of
from akari_lens.web.requests import Query, validated
from solver.rules import is_solution
from vision.drawing import sprites
from vision.drawing.placing import placed
from vision.drawing.strokes import Stroke, Wash
from vision.errors import UsageError
from vision.files import save

Parameters = Annotated[Query, fastapi.Query()]
router = APIRouter()


@router.post("/api/uploads")
async def upload(request: Request, query: Parameters) -> Response:
    state = request.app.state
    data = await state.pictures.body_of(request)
    result, status, drawing = await state.pictures.run(request, _read, data, query)
    key = state.uploads.keep(drawing or data) if status == 200 else None
    return as_json(result | {"upload": key}, status)


@router.get("/api/uploads/{key}/pages/{number}")
async def page(request: Request, key: str, number: int) -> Response:
    return await calls.picture(request, key, "picture", {"page": number})


@router.post("/api/uploads/{key}/grid")
async def grid(request: Request, key: str, query: Parameters) -> Response:
    state = request.app.state
    return as_json(*await state.pictures.run(request, _read_at_corners, state.uploads[key], query))


@router.post("/api/board")
async def board(request: Request) -> Response:
    lane = request.app.state.boards
    return as_json(await lane.run(request, _play, validated(PlacedPlay, await lane.body_of(request))))


@router.get("/api/sprites/{name}")
def sprite(name: str) -> Response:
    if name not in sprites.SYMBOLS and not re.fullmatch("label [0-9#]{0,3}", name):
        raise NotFoundError(_("there is no such sprite; use a name from a drawing"))
    png = cv2.imencode(".png", cv2.cvtColor(sprites.sprite(name), cv2.COLOR_mRGBA2RGBA))[1].tobytes()
    return Response(png, media_type="image/png", headers={"Cache-Control": "max-age=3600"})


# The rest runs in a worker process.


def _read(data: bytes, query: Query) -> tuple[Json, int, bytes | None]:
    """The boards as read, the reply's status, and a clean drawing of them if they were typed."""
    report: Report[Answer] = driver.run(from_bytes(query.name, data), Read(query.lang), query.options())
    drawing = None
    if report.boards and not report.given.format:
        typed, boards = pictures.typed_page(report.boards)
        encoded = io.BytesIO()
        save.write_picture(encoded, "PNG", typed)
        report = replace(report, boards=boards)
        drawing = encoded.getvalue()
    return _with_nodes(report) | {"pages": report.page_count}, status_of(report.error), drawing


def _read_at_corners(data: bytes, query: Query) -> tuple[Json, int]:
    if not query.corners:
        raise UsageError(_("give the grid's four corners"))
    options = replace(query.options(), board=None, page=query.page)
    report = driver.run(from_bytes(query.name, data), Read(query.lang), options)
    return _with_nodes(report), status_of(report.error)


def _with_nodes(report: Report[Answer]) -> Json:
    return report.to_json() | {"boards": list(map(for_page, report.boards))}


def _play(request: PlacedPlay) -> Json:
    answer = answered(request)
    assert answer.found.lattice
    steps = answer.steps if isinstance(answer, Hints) else []
    lamps = answer.believed.lamps.union(*(step.lamps for step in steps))
    with speaking(request.get("lang", "en")):
        told = {"lines": steps[-1].lines, "legend": steps[-1].legend()} if steps else {}
        drawing = list(map(_stroke_json, placed(answer.figures(), answer.found.lattice)))
        return for_page(answer) | told | {"finishes": is_solution(answer.believed, lamps), "drawing": drawing}


def _stroke_json(stroke: Stroke) -> Json:
    if isinstance(stroke, Wash):
        return {
            "shapes": [shape.round(1).tolist() for shape in stroke.shapes],
            "colour": "#" + bytes(stroke.colour[::-1]).hex(),
            "opacity": stroke.opacity,
            "pitch": stroke.pitch,
        }
    return {"sprite": stroke.sprite, "matrices": stroke.frames.swapaxes(1, 2).reshape(-1, 6).round(2).tolist()}
