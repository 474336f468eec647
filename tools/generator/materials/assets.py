"""Openly licensed icons, emoji and textures from packages. Some sets are kept out of training, for measuring."""

import json
import re
from functools import cache, lru_cache
from pathlib import Path
from random import Random

import cv2
import numpy as np
import resvg_py
from PIL import Image

from vision.arrays import Pixels

NODE_MODULES = Path(__file__).parent.parent / "node_modules"
TRAINED_ICONS = ("noto", "twemoji", "fluent-emoji-flat", "mdi", "game-icons", "ph", "pixelarticons")
HELD_OUT_ICONS = ("fxemoji", "tabler")
TRAINED_ATLASES = Path("/usr/share/crawl/dat/tiles")
HELD_OUT_TEXTURES = Path("/usr/share/games/minetest/games/minetest_game/mods")
ICON_SIDE, TEXTURE_SIDE = 64, 32  # pixels
NAMESPACES = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
MISSING = "{} is missing; install the packages listed in docs/training.md."

# What an icon's name may hold, for each use.
ANYTHING = "."
BULBS = "bulb"
LIGHTS = r"bulb|lamp|lantern|candle|torch|flashlight|\bsun\b|\bfire\b|flame|\bstar\b|sparkle|bright"
REFUSALS = r"^(close|x|cross-?mark|cancel|prohibit\w*|no-?entry|forbid|ban|block-helper|multiply|minus|dot)(-\w+)?$"
FACES = r"face|emoticon|smil|mood|skull|ghost|alien|robot|monster"
SCENERY = r"tree|bush|rock|stone|cactus|brick|wall|crate|box|barrel|house|mountain|plant|planet|mushroom|wood"
TICKS = r"^(heavy)?check-?(mark|bold|circle|fat)?$"


def icon(rng: Random, named: str, held_out: bool) -> tuple[Pixels, bool]:
    """Red, green, blue and alpha; and whether it is a bare shape, to be given a colour."""
    sets = [name for name in (HELD_OUT_ICONS if held_out else TRAINED_ICONS) if _names(name, named)]
    chosen = rng.choice(sets)
    return _rendered(chosen, rng.choice(_names(chosen, named)))


def texture(rng: Random, held_out: bool) -> Pixels:
    return rng.choice(_held_out_textures() if held_out else _trained_textures())


@cache
def _icon_set(name: str) -> dict[str, tuple[str, int, int]]:
    """Each icon's drawing, width and height."""
    path = NODE_MODULES / "@iconify-json" / name / "icons.json"
    if not path.exists():
        raise SystemExit(MISSING.format(f"The icon set {name}"))
    whole = json.loads(path.read_bytes())
    usual = {"width": whole.get("width", 16), "height": whole.get("height", 16)}
    icons = {key: usual | each for key, each in whole["icons"].items() if not re.search("skin-tone|^flag-", key)}
    return {key: (each["body"], each["width"], each["height"]) for key, each in icons.items()}


@cache
def _names(icon_set: str, named: str) -> list[str]:
    """Icons of digits and question marks are left out, since those would be clues."""
    names = (
        name
        for name in _icon_set(icon_set)
        if not re.search(r"\d|num|keycap|dice|tally|digit|question|help|roman|\b(zero|one|two|three|four)\b", name)
    )
    return [name for name in names if re.search(named, name)]


@lru_cache(20_000)
def _rendered(icon_set: str, name: str) -> tuple[Pixels, bool]:
    body, width, height = _icon_set(icon_set)[name]
    svg = f'<svg {NAMESPACES} viewBox="0 0 {width} {height}">{body}</svg>'
    png = resvg_py.svg_to_bytes(svg, width=ICON_SIDE, height=ICON_SIDE, skip_system_fonts=True)
    pixels = np.asarray(cv2.imdecode(np.frombuffer(bytes(png), np.uint8), cv2.IMREAD_UNCHANGED))
    return cv2.cvtColor(pixels, cv2.COLOR_BGRA2RGBA), "currentColor" in body


@cache
def _trained_textures() -> list[Pixels]:
    textures = []
    for name in ("floor.png", "wall.png"):
        atlas = _read(TRAINED_ATLASES / name)
        for top in range(0, len(atlas) - TEXTURE_SIDE + 1, TEXTURE_SIDE):
            textures += np.hsplit(atlas[top : top + TEXTURE_SIDE], atlas.shape[1] // TEXTURE_SIDE)
    return _opaque(textures)


@cache
def _held_out_textures() -> list[Pixels]:
    textures = _opaque([_read(path) for path in sorted(HELD_OUT_TEXTURES.glob("*/textures/*.png"))])
    if not textures:
        raise SystemExit(MISSING.format(HELD_OUT_TEXTURES))
    return textures


def _read(path: Path) -> Pixels:
    if not path.exists():
        raise SystemExit(MISSING.format(path))
    return np.asarray(Image.open(path).convert("RGBA"))


def _opaque(textures: list[Pixels]) -> list[Pixels]:
    is_whole = (each.shape[0] == each.shape[1] and each[..., 3].min() == 255 for each in textures)
    return [np.ascontiguousarray(each[..., :3]) for each, keep in zip(textures, is_whole, strict=True) if keep]
