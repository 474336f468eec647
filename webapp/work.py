"""What the routes do, off the event loop."""

import io
import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from typing import Any

import cv2
import numpy as np

from solver.links import to_puzzlink
from vision.answer import Answer, answer
from vision.drawing import sprites
from vision.drawing.overlay import overlay
from vision.drawing.strokes import Stroke, Wash
from vision.errors import UsageError
from vision.files import save, sniff
from vision.files.load import open_document
from vision.files.page import Page
from vision.jobs import writing
from vision.jobs.inputs import from_bytes
from vision.jobs.job import Job, Outcome, run, typed
from vision.jobs.outputs import FORMATS, default_suffix
from vision.options import Question
from vision.pipeline import read_page
from vision.pyramid import Pyramid
from webapp.requests import SECONDS_A_BOARD, Command, Play, Query

MAX_PAGES = 60
PREVIEW_PIXELS = 4_000_000

_PDFIUM = threading.Lock()  # it is not thread-safe


def ask(data: bytes, command: Command, query: Query) -> Outcome:
    job = Job(
        from_bytes(query.name, data, "board"), query.question(command), replace(query.options(), most_pages=MAX_PAGES)
    )
    with _turn(data):
        return run(job)


def upload(data: bytes, query: Query) -> tuple[Outcome, bytes]:
    """The boards as read, and the picture that they are on: the upload, or a clean drawing of typed boards."""
    outcome = ask(data, "read", query)
    if outcome.answers and not sniff.format_of(data):
        page, outcome.answers = writing.typed_page(outcome.answers)
        save.write_picture(encoded := io.BytesIO(), "PNG", page)
        return outcome, encoded.getvalue()
    return outcome, data


def read_at_corners(data: bytes, query: Query) -> Outcome:
    if not query.corners:
        raise UsageError("give the grid's four corners")
    boards = read_page(_page(data, query.page), query.options()).boards
    return Outcome(query.name, answers=[answer(found, Question("read")) for found in boards])


def preview(data: bytes, number: int) -> tuple[bytes, str]:
    """The page as a JPEG that any browser shows, and its full size."""
    page = _page(data, number)
    pyramid = Pyramid(page.pixels)
    small = replace(page, pixels=pyramid.level(pyramid.halvings_to(PREVIEW_PIXELS)))
    save.write_picture(encoded := io.BytesIO(), "JPEG", small)
    return encoded.getvalue(), f"{pyramid.width}x{pyramid.height}"


def play(request: Play) -> dict[str, Any]:
    answered = _answered(request)
    strokes = overlay(answered, request.parsed()[2])
    told = (
        {"lines": step.lines, "legend": step.legend(request.lang)}
        if (step := next(reversed(answered.steps), None))
        else {}
    )
    return for_page(answered) | told | {"finishes": answered.finishes} | {"drawing": list(map(_stroke_json, strokes))}


def download(data: bytes, requests: list[Play]) -> tuple[bytes, str]:
    """The answer at full size, and its file's suffix."""
    answers = sorted(map(_answered, requests), key=lambda given: given.found.page or 0)
    with _turn(data):
        with open_document(data) as document:
            kind, count = document.format, document.page_count
        numbers = range(1, count + 1) if count > 1 or kind == "PDF" else [None]
        if any(given.found.page not in numbers for given in answers):
            raise UsageError("a board names a page that the file does not have; send it as it was given")
        suffix = default_suffix(kind, has_pages=count > 1)
        writing.encode_answers(encoded := io.BytesIO(), FORMATS[suffix], answers, data, kind, None)
    return encoded.getvalue(), suffix


def sprite(name: str) -> bytes:
    return cv2.imencode(".png", cv2.cvtColor(sprites.sprite(name), cv2.COLOR_mRGBA2RGBA))[1].tobytes()


def for_page(given: Answer) -> dict[str, Any]:
    """The command line's board, with what the page needs to play on it."""
    lattice = given.found.lattice
    nodes = np.round(lattice.nodes, 1).tolist() if lattice else []
    return given.to_json() | {
        "nodes": nodes,
        "doubtful_size": given.found.doubtful_size,
        "puzzlink": to_puzzlink(given.found.board),
    }


def _answered(request: Play) -> Answer:
    board, in_picture, lattice = request.parsed()
    found = typed(board, SECONDS_A_BOARD)
    found = replace(
        found,
        status="uncertain" if request.uncertain else found.status,
        lattice=lattice,
        page=request.page,
        doubtful=request.doubtful,
        doubtful_marks=request.doubtful_marks,
    )
    return replace(answer(found, request.question(request.command)), in_picture=in_picture)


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


@contextmanager
def _turn(data: bytes) -> Iterator[None]:
    with _PDFIUM if sniff.format_of(data) == "PDF" else nullcontext():
        yield


def _page(data: bytes, number: int) -> Page:
    with _turn(data), open_document(data) as document:
        if not 1 <= number <= document.page_count:
            raise UsageError(f"there is no page {number}; give one from 1 to {document.page_count}")
        return document.page(number)
