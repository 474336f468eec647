"""What the page may ask of the engine. Each call takes a request and a file, and gives JSON and perhaps a picture."""

import gc
import json
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from typing import Any

from akari_lens import driver
from akari_lens.commands.solve import Solution, Solve
from akari_lens.failures import explained
from akari_lens.languages import speaking
from akari_lens.phone import pixels
from vision.grids.lattice import Lattice
from vision.grids.pyramid import scaled
from vision.options import Options

Json = dict[str, Any]


@dataclass(frozen=True)
class Reply:
    result: Json
    blob: Any = None

    @property
    def text(self) -> str:
        return json.dumps(self.result)


async def perform(name: str, request_text: str, file: Any) -> Reply:
    """Never raises."""
    request = json.loads(request_text)
    with speaking(request.get("lang", "en")):
        try:
            return await CALLS[name](request, file)
        except Exception as error:
            failure = explained(error)
            return Reply({"error": {"code": failure.code, "message": str(failure)}})
        finally:
            gc.collect()  # WebAssembly's memory never shrinks, so one photo must go before the next comes


async def _solve(request: Json, file: Any) -> Reply:
    opened = await pixels.opened(file, request["name"])
    report = driver.run(opened.given, Solve(), Options("builtin"))
    boards = [_in_the_files_pixels(board, opened.reduction) for board in report.boards]
    return Reply(replace(report, boards=boards).to_json())


def _in_the_files_pixels(solution: Solution, reduction: int) -> Solution:
    found = solution.found
    lattice = found.lattice and Lattice(scaled(found.lattice.nodes, reduction))
    return replace(solution, found=replace(found, lattice=lattice))


CALLS: dict[str, Callable[[Json, Any], Awaitable[Reply]]] = {"solve": _solve}

gc.freeze()  # all that has been imported is here to stay, and need not be looked through at each collection
