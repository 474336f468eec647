"""The ways to a new game: a picture, a text, or a fresh puzzle. Each gives a reading."""

import re
from dataclasses import replace
from random import Random

from akari_lens import driver
from akari_lens.asking.inputs import Input
from akari_lens.commands.answer import Answer
from akari_lens.commands.read import Read
from akari_lens.languages import _
from akari_lens.playing.plays import SECONDS_A_BOARD
from akari_lens.playing.requests import Json, OpenRequest, PracticeRequest, ReadRequest
from akari_lens.playing.teaching import legend_of, taught_by
from solver.formats import to_puzzlink, to_tatham
from vision.errors import AkariError, TooLargeError, UnreadableError
from vision.options import Options

MAX_OPENED_PAGES = 60
SVG = re.compile(rb"(?is)(\xef\xbb\xbf)?\s*<(?!!doctype html)([?!].*<)?svg\b")  # after any declarations and comments
SVG_HEAD = 4096  # bytes


def read(request: ReadRequest, given: Input) -> Json:
    """The boards in a picture, a PDF or a text, or the one between the request's corners."""
    if isinstance(given.content, bytes) and SVG.match(given.content[:SVG_HEAD]):
        sentence = _("it is an SVG drawing, which has no pixels to read; take a screenshot of it, or save it as PNG")
        given = replace(given, content=UnreadableError(sentence))
    size = request.get("size")
    corners = request.get("corners")
    options = Options(
        ocr="builtin",  # Tesseract works through files, and no part of a picture may touch the disk
        timeout=SECONDS_A_BOARD,
        board=request.get("board"),
        settings={(r, c): value for (r, c), value in request.get("settings", [])},
        size=(size[0], size[1]) if size else None,
        corners=tuple(corners) if corners else None,
        page=request.get("page"),
        most_pages=MAX_OPENED_PAGES,
        accept=request.get("accept", False),
        tiles={(r, c): value for (r, c), value in request.get("tiles", [])},
        legend=legend_of(request.get("legend", [])),
    )
    report = driver.run(given, Read(request.get("lang", "en")), options)
    return {
        "boards": [for_page(answer) | {"taught": taught_by(answer.found)} for answer in report.boards],
        "pages": report.page_count,
        "is_picture": given.format is not None,
        "warnings": list(map(as_sentence, report.warnings)),
        "error": report.error and error_json(report.error, given.label),
    }


def open_text(request: OpenRequest) -> Json:
    """A game ID, a link or board text."""
    given = Input(_("That text cannot be opened"), request["text"].encode(errors="replace"))  # the label heads an error
    return read({"lang": request.get("lang", "en")}, given)


def practice(request: PracticeRequest) -> Json:
    from solver.making import new_puzzle  # only now, since it loads the SAT solver, which is slow in the app

    rows, columns = request["size"]
    puzzle = new_puzzle(Random(), rows, columns, request["level"])
    return open_text({"lang": request.get("lang", "en"), "text": to_tatham(puzzle)})


def for_page(answer: Answer) -> Json:
    """The command line's board, with what the page needs to play on it."""
    lattice = answer.found.lattice
    nodes = lattice.nodes.round(1).tolist() if lattice else []
    return answer.to_json() | {"nodes": nodes, "puzzlink": to_puzzlink(answer.found.board)}


def error_json(error: AkariError, name: str = "") -> Json:
    """The file is named where it is the file that is at fault."""
    is_named = name and isinstance(error, UnreadableError | TooLargeError)
    return {"code": error.code, "message": f"{name}: {error}." if is_named else as_sentence(str(error))}


def as_sentence(message: str) -> str:
    return f"{message[:1].upper()}{message[1:]}."
