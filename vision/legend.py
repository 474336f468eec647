"""A legend: the tiles that the user has taught, app by app. It is a stored format, and imports no imaging library."""

import base64
import json
import zlib
from dataclasses import dataclass
from typing import NamedTuple

from solver.board import BLOCK, CLUES, CROSS, LAMP, OPEN
from solver.language import _
from vision.errors import UnreadableError

FORMAT = "akari-legend"
VERSION = 1
TILE_SIDE = 32  # pixels
TILE_BYTES = TILE_SIDE * TILE_SIDE * 3
TILE_VALUES = (OPEN, LAMP, CROSS, BLOCK, *CLUES)


class Tile(NamedTuple):
    value: str  # as board text shows it
    pixels: bytes  # row by row: blue, green and red


@dataclass(frozen=True)
class App:
    key: str
    tiles: tuple[Tile, ...]


@dataclass(frozen=True)
class Legend:
    apps: tuple[App, ...] = ()

    def with_app(self, app: App) -> "Legend":
        """It takes the place of what was known of that app."""
        return Legend((*(other for other in self.apps if other.key != app.key), app))

    def to_text(self) -> str:
        apps = [{"key": app.key, "tiles": list(map(_tile_json, app.tiles))} for app in self.apps]
        return json.dumps({"format": FORMAT, "version": VERSION, "apps": apps}, indent=1) + "\n"

    @classmethod
    def from_text(cls, text: str | bytes) -> "Legend":
        """An empty text is an empty legend."""
        if not text.strip():
            return cls()
        try:
            whole = json.loads(text)
            if whole["format"] != FORMAT:
                raise ValueError
            if whole["version"] > VERSION:
                raise UnreadableError(_("it is a legend from a later release; upgrade, or name another file"))
            return cls(tuple(App(str(app["key"]), tuple(map(_tile, app["tiles"]))) for app in whole["apps"]))
        except (ValueError, TypeError, KeyError, RecursionError, zlib.error):
            raise UnreadableError(_("it is no legend, or is damaged; name another file, which is then made")) from None


def _tile_json(tile: Tile) -> dict[str, str]:
    return {"value": tile.value, "pixels": base64.b64encode(zlib.compress(tile.pixels)).decode()}


def _tile(stored: dict[str, str]) -> Tile:
    pixels = zlib.decompressobj().decompress(base64.b64decode(stored["pixels"]), TILE_BYTES + 1)
    if stored["value"] not in TILE_VALUES or len(pixels) != TILE_BYTES:
        raise ValueError
    return Tile(stored["value"], pixels)
