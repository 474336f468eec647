"""What the page may ask of the engine. Each call takes a request and a file, and gives JSON and perhaps a picture."""

import gc
import json
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from typing import Any

from akari_lens import driver, playing
from akari_lens.commands.solve import Solution, Solve
from akari_lens.failures import explained
from akari_lens.languages import speaking
from akari_lens.phone import pixels
from akari_lens.playing.opening import error_json
from akari_lens.playing.plays import Json
from vision.files.page import Page
from vision.grids.lattice import Lattice
from vision.grids.pyramid import Pyramid, scaled
from vision.options import Options

PREVIEW_PIXELS = 4_000_000


@dataclass(frozen=True)
class Reply:
    result: Json
    blob: Any = None

    @property
    def text(self) -> str:
        return json.dumps(self.result)


async def perform(name: str, request_text: str, file: Any) -> Reply:
    """A call that fails gives its error as the reply."""
    request = json.loads(request_text)
    with speaking(request.get("lang", "en")):
        try:
            return await CALLS[name](request, file)
        except Exception as error:
            return Reply({"error": error_json(explained(error))})
        finally:
            gc.collect()  # WebAssembly's memory never shrinks, so one photo must go before the next comes


async def _solve(request: Json, file: Any) -> Reply:
    """For engine.js's own `solve`."""
    opened = await pixels.opened(file, request["name"])
    report = driver.run(opened.given, Solve(), Options("builtin"))
    boards = [_in_the_files_pixels(board, opened.reduction) for board in report.boards]
    return Reply(replace(report, boards=boards).to_json())


def _in_the_files_pixels(solution: Solution, reduction: int) -> Solution:
    found = solution.found
    if reduction == 1 or not found.lattice:
        return solution
    return replace(solution, found=replace(found, lattice=Lattice(scaled(found.lattice.nodes, reduction))))


async def _call(request: Json, _file: None) -> Reply:
    return Reply(playing.call(request.pop("call"), request))


async def _read(request: Json, file: Any) -> Reply:
    return Reply(playing.read((await pixels.opened(file, request["name"])).given, request))


async def _picture(_request: Json, file: Any) -> Reply:
    pyramid = Pyramid((await pixels.opened(file, "", to_show=True)).pixels)
    blob = await pixels.encoded(pyramid.level(pyramid.halvings_to(PREVIEW_PIXELS)), "JPEG")
    return Reply({"width": pyramid.width, "height": pyramid.height}, blob)


async def _answer(play: Json, file: Any) -> Reply:
    from akari_lens import pictures

    opened = await pixels.opened(file, "", to_show=True)
    page = pictures.drawn_page(opened.given, [playing.answered(play)], Page(opened.pixels))
    kind, suffix = ("JPEG", ".jpg") if opened.given.format in ("JPEG", "HEIF", "AVIF") else ("PNG", ".png")
    return Reply({"suffix": suffix}, await pixels.encoded(page.pixels, kind))


async def _look(request: Json, frame: Any) -> Reply:
    from akari_lens import live

    return Reply(live.look(pixels.from_frame(frame), request))


async def _overlay(request: Json, _file: None) -> Reply:
    from akari_lens import live

    return Reply(live.overlay(request))


CALLS: dict[str, Callable[[Json, Any], Awaitable[Reply]]] = {
    "solve": _solve,
    "call": _call,
    "read": _read,
    "picture": _picture,
    "answer": _answer,
    "look": _look,
    "overlay": _overlay,
}

gc.freeze()  # all that has been imported is here to stay, and need not be looked through at each collection
