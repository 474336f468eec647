"""Serves the table in `playing.calls` to the app's worker, with the browser's decoders and encoders around it."""

import gc
import json
import sys
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from akari_lens import driver
from akari_lens.commands.solve import Solution, Solve
from akari_lens.languages import speaking
from akari_lens.phone import pixels
from akari_lens.phone.pdfium import pdfium
from akari_lens.playing import calls
from akari_lens.playing.requests import Json
from akari_lens.saving.destinations import FORMATS
from vision.grids.lattice import Lattice
from vision.grids.pyramid import scaled
from vision.options import Options


@dataclass(frozen=True)
class Reply:
    result: Json
    blob: Any = None

    @property
    def text(self) -> str:
        return json.dumps(self.result)


async def perform(name: str, request_text: str, attached: Any) -> Reply:
    """A call that fails gives its error as the reply."""
    request = json.loads(request_text)
    with speaking(request.get("lang", "en")):
        try:
            return await (_report(request, attached) if name == "report" else _call(name, request, attached))
        except Exception as error:
            return Reply(calls.failed(error, request))
        finally:
            pdfium.stop()
            gc.collect()  # WebAssembly's memory never shrinks, so one photo must go before the next comes


async def _call(name: str, request: Json, attached: Any) -> Reply:
    wanted = calls.CALLS[name]
    if wanted.takes == "nothing":
        return Reply(calls.call(name, request))
    if wanted.takes == "frame":
        return Reply(calls.call(name, request, pixels.from_frame(attached)))
    opened = await pixels.opened(attached, request.get("name", ""), to_show=wanted.gives == "picture")
    if wanted.gives == "json":
        return Reply(calls.call(name, request, opened.given))
    picture = calls.perform(name, request, opened.given)
    width, height = picture.full_size
    if isinstance(picture.content, bytes):
        blob = pixels.HOST.blobOf(picture.content, "application/pdf")
    else:
        blob = await pixels.encoded(picture.content.pixels, FORMATS[picture.suffix])
    return Reply({"suffix": picture.suffix, "width": width, "height": height}, blob)


async def _report(request: Json, file: Any) -> Reply:
    """For engine.js's own `solve`, which is no call of the page's."""
    opened = await pixels.opened(file, request["name"])
    report = driver.run(opened.given, Solve(), Options("builtin"))
    boards = [_in_the_files_pixels(board, opened.reduction) for board in report.boards]
    return Reply(replace(report, boards=boards).to_json())


def _in_the_files_pixels(solution: Solution, reduction: int) -> Solution:
    found = solution.found
    if reduction == 1 or not found.lattice:
        return solution
    return replace(solution, found=replace(found, lattice=Lattice(scaled(found.lattice.nodes, reduction))))


def _forget_loaded_files() -> None:
    """The app's files are held in memory, and those of a module are not needed once it has been imported."""
    for module in list(sys.modules.values()):
        if (file := getattr(module, "__file__", None)) and file.startswith("/app/"):
            Path(file).unlink(missing_ok=True)


_forget_loaded_files()
gc.freeze()  # all that has been imported is here to stay, and need not be looked through at each collection
