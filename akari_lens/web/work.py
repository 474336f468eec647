"""What the routes do, in a worker process. Only plain data goes back to the server."""

import io
from dataclasses import dataclass, replace
from typing import Any

import cv2
import numpy as np

from akari_lens import driver, pictures
from akari_lens.commands.answer import Answer
from akari_lens.commands.hint import Hints
from akari_lens.commands.read import Read
from akari_lens.destinations import FORMATS, default_suffix
from akari_lens.inputs import from_bytes
from akari_lens.report import Report
from akari_lens.web.errors import status_of
from akari_lens.web.requests import SECONDS_A_BOARD, CommandName, Play, Query
from solver.formats import to_puzzlink
from solver.rules import is_solution
from vision.drawing import sprites
from vision.drawing.placing import placed
from vision.drawing.strokes import Stroke, Wash
from vision.errors import UsageError
from vision.files import save
from vision.files.load import open_document
from vision.grids.pyramid import Pyramid

PREVIEW_PIXELS = 4_000_000


@dataclass(frozen=True)
class Reply:
    status: int
    result: dict[str, Any]


def ask(data: bytes, command: CommandName, query: Query) -> Reply:
    return _reply(driver.run(from_bytes(query.name, data), query.asked(command), query.options()))


def upload(data: bytes, query: Query) -> tuple[Reply, bytes | None]:
    """The boards as read, and a clean drawing of them if they were typed."""
    report, drawing = driver.run(from_bytes(query.name, data), query.asked("read"), query.options()), None
    if report.boards and not report.given.format:
        page, boards = pictures.typed_page(report.boards)
        save.write_picture(encoded := io.BytesIO(), "PNG", page)
        report, drawing = replace(report, boards=boards), encoded.getvalue()
    return _reply(report, pages=report.page_count, boards=list(map(for_page, report.boards))), drawing


def read_at_corners(data: bytes, query: Query) -> Reply:
    if not query.corners:
        raise UsageError("give the grid's four corners")
    report = driver.run(from_bytes(query.name, data), Read(), replace(query.options(), board=None, page=query.page))
    return _reply(report, boards=list(map(for_page, report.boards)))


def preview(data: bytes, number: int) -> tuple[bytes, str]:
    """The page as a JPEG that any browser shows, and its full size."""
    with open_document(data) as document:
        page = document.numbered(number)
    pyramid = Pyramid(page.pixels)
    small = replace(page, pixels=pyramid.level(pyramid.halvings_to(PREVIEW_PIXELS)))
    save.write_picture(encoded := io.BytesIO(), "JPEG", small)
    return encoded.getvalue(), f"{pyramid.width}x{pyramid.height}"


def play(request: Play) -> dict[str, Any]:
    answer = _answered(request)
    steps = answer.steps if isinstance(answer, Hints) else []
    told = {"lines": steps[-1].lines, "legend": steps[-1].legend(request.lang)} if steps else {}
    lamps = answer.believed.lamps.union(*(step.lamps for step in steps))
    drawing = list(map(_stroke_json, placed(answer.figures(), request.parsed()[2])))
    return for_page(answer) | told | {"finishes": is_solution(answer.believed, lamps), "drawing": drawing}


def download(data: bytes, requests: list[Play]) -> tuple[bytes, str]:
    """The answer at full size, and its file's suffix."""
    given, answers = from_bytes("upload", data), sorted(map(_answered, requests), key=lambda answer: answer.page or 0)
    with open_document(data) as document:
        count = document.page_count
    numbers = range(1, count + 1) if count > 1 or given.format == "PDF" else [None]
    if any(answer.page not in numbers for answer in answers):
        raise UsageError("a board names a page that the file does not have; send it as it was given")
    suffix = default_suffix(given.format, has_pages=count > 1)
    pictures.encode(encoded := io.BytesIO(), FORMATS[suffix], given, answers, None)
    return encoded.getvalue(), suffix


def sprite(name: str) -> bytes:
    return cv2.imencode(".png", cv2.cvtColor(sprites.sprite(name), cv2.COLOR_mRGBA2RGBA))[1].tobytes()


def for_page(answer: Answer) -> dict[str, Any]:
    """The command line's board, with what the page needs to play on it."""
    lattice = answer.found.lattice
    nodes = np.round(lattice.nodes, 1).tolist() if lattice else []
    return answer.to_json() | {
        "nodes": nodes,
        "puzzlink": to_puzzlink(answer.found.board),
    }


def _answered(request: Play) -> Answer:
    board, in_picture, lattice = request.parsed()
    found = driver.typed(board, SECONDS_A_BOARD)
    found = replace(
        found,
        status="uncertain" if request.uncertain else found.status,
        lattice=lattice,
        page=request.page,
        doubtful=request.doubtful,
        doubtful_marks=request.doubtful_marks,
        in_picture=in_picture,
    )
    return request.asked(request.command).answer(found, SECONDS_A_BOARD)


def _stroke_json(stroke: Stroke) -> dict[str, Any]:
    if isinstance(stroke, Wash):
        shapes = [np.round(shape, 1).tolist() for shape in stroke.shapes]
        return {
            "shapes": shapes,
            "colour": "#" + bytes(stroke.colour[::-1]).hex(),
            "opacity": stroke.opacity,
            "pitch": stroke.pitch,
        }
    return {"sprite": stroke.sprite, "matrices": np.round(stroke.frames.swapaxes(1, 2).reshape(-1, 6), 2).tolist()}


def _reply(report: Report[Answer], **more: Any) -> Reply:
    return Reply(status_of(report.error), report.to_json() | more)
