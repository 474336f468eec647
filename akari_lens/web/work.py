"""What the routes do, in a worker process. Only plain data goes back to the server."""

import io
from dataclasses import dataclass, replace
from typing import Any

import cv2

from akari_lens import driver, pictures, playing
from akari_lens.commands.answer import Answer
from akari_lens.commands.hint import Hints
from akari_lens.commands.read import Read
from akari_lens.destinations import FORMATS, default_suffix
from akari_lens.inputs import from_bytes
from akari_lens.languages import speaking
from akari_lens.playing import answered, for_page
from akari_lens.playing.plays import Json, command_of, strokes_of
from akari_lens.report import Report
from akari_lens.web.errors import status_of
from akari_lens.web.requests import CommandName, Query
from solver.language import _
from solver.rules import is_solution
from vision.drawing import sprites
from vision.errors import UsageError
from vision.files import save
from vision.files.load import open_document
from vision.grids.pyramid import Pyramid

PREVIEW_PIXELS = 4_000_000


@dataclass(frozen=True)
class Reply:
    status: int
    result: Json


def ask(data: bytes, command: CommandName, query: Query) -> Reply:
    return _reply(driver.run(from_bytes(query.name, data), command_of(command, dict(query)), query.options()))


def upload(data: bytes, query: Query) -> tuple[Reply, bytes | None]:
    """The boards as read, and a clean drawing of them if they were typed."""
    report: Report[Answer] = driver.run(from_bytes(query.name, data), Read(query.lang), query.options())
    drawing = None
    if report.boards and not report.given.format:
        page, boards = pictures.typed_page(report.boards)
        save.write_picture(encoded := io.BytesIO(), "PNG", page)
        report, drawing = replace(report, boards=boards), encoded.getvalue()
    return _reply(report, pages=report.page_count, boards=list(map(for_page, report.boards))), drawing


def read_at_corners(data: bytes, query: Query) -> Reply:
    if not query.corners:
        raise UsageError(_("give the grid's four corners"))
    options = replace(query.options(), board=None, page=query.page)
    report = driver.run(from_bytes(query.name, data), Read(query.lang), options)
    return _reply(report, boards=list(map(for_page, report.boards)))


def read(data: bytes, request: Json) -> Json:
    return playing.read(from_bytes(request["name"], data), request)


def preview(data: bytes, number: int) -> tuple[bytes, str]:
    """The page as a JPEG that any browser shows, and its full size."""
    with open_document(data) as document:
        page = document.numbered(number)
    pyramid = Pyramid(page.pixels)
    small = replace(page, pixels=pyramid.level(pyramid.halvings_to(PREVIEW_PIXELS)))
    save.write_picture(encoded := io.BytesIO(), "JPEG", small)
    return encoded.getvalue(), f"{pyramid.width}x{pyramid.height}"


def play(request: Json) -> Json:
    answer = answered(request)
    steps = answer.steps if isinstance(answer, Hints) else []
    lamps = answer.believed.lamps.union(*(step.lamps for step in steps))
    with speaking(request["lang"]):
        told = {"lines": steps[-1].lines, "legend": steps[-1].legend()} if steps else {}
        return (
            for_page(answer) | told | {"finishes": is_solution(answer.believed, lamps), "drawing": strokes_of(answer)}
        )


def download(data: bytes, requests: list[Json]) -> tuple[bytes, str]:
    """The answer at full size, and its file's suffix."""
    given, answers = from_bytes("upload", data), sorted(map(answered, requests), key=lambda answer: answer.page or 0)
    with open_document(data) as document:
        count = document.page_count
    numbers = range(1, count + 1) if count > 1 or given.format == "PDF" else [None]
    if any(answer.page not in numbers for answer in answers):
        raise UsageError(_("a board names a page that the file does not have; send it as it was given"))
    suffix = default_suffix(given.format, has_pages=count > 1)
    with speaking(requests[0]["lang"]):
        pictures.encode(encoded := io.BytesIO(), FORMATS[suffix], given, answers, None)
    return encoded.getvalue(), suffix


def sprite(name: str) -> bytes:
    return cv2.imencode(".png", cv2.cvtColor(sprites.sprite(name), cv2.COLOR_mRGBA2RGBA))[1].tobytes()


def _reply(report: Report[Answer], **more: Any) -> Reply:
    return Reply(status_of(report.error), report.to_json() | more)
