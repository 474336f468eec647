"""The type faces that the generator draws with, split into trained and held out."""

import json
import re
from functools import cache, lru_cache
from pathlib import Path
from random import Random

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from tools.generator.materials.assets import MISSING, NODE_MODULES
from vision.arrays import Pixels

FONT_FOLDERS = ("/usr/share/fonts", "/usr/share/texmf/fonts/opentype")
PACKAGES = json.loads((NODE_MODULES.parent / "package.json").read_bytes())["dependencies"]

# Starts of file names. packages.txt lists the Debian packages that hold them.
COMMON = ("DejaVuSans", "LiberationSans", "NimbusSans", "Roboto-", "OpenSans-", "NotoSans-", "Inter-")
TRAINED = (
    *COMMON,
    *("DejaVuSerif", "LiberationSerif", "LiberationMono", "FreeSans", "FreeSerif", "FreeMono", "NimbusRoman"),
    *("C059", "P052", "URWGothic", "RobotoCondensed", "NotoSerif-", "Carlito", "Cantarell", "ComicNeue"),
    *("lmroman10", "lmsans10", "lmmono10", "FiraCode", "Hack-", "Quicksand", "Comfortaa", "LinLibertine_R"),
    *("ipag", "Mplus1-", "Play-", "Jura", "LeagueSpartan", "Dosis", "Andika", "Inconsolata", "Go-", "Gillius"),
    *("B612", "Humor", "Manrope"),
)
HELD_OUT = ("Lato-", "Cabin-", "Caladea", "URWBookman", "Oxygen", "Karla-", "PTS", "PTF", "LinBiolinum_R")
MONOSPACED = ("DejaVuSansMono", "LiberationMono", "FreeMono", "lmmono10", "FiraCode", "Hack-", "Inconsolata", "Go-Mono")
# Families from package.json.
FROM_NPM = tuple(name.removeprefix("@fontsource/") for name in PACKAGES if name.startswith("@fontsource/"))
HELD_OUT_HANDS = ("patrick-hand", "permanent-marker")
HELD_OUT_PLAYFUL = ("silkscreen", *HELD_OUT_HANDS, "audiowide")
PLAYFUL = tuple(family for family in FROM_NPM if family not in HELD_OUT_PLAYFUL)
HANDS = (
    *("annie-use-your-telescope", "architects-daughter", "bad-script", "caveat", "chilanka", "covered-by-your-grace"),
    *("delius", "gloria-hallelujah", "gochi-hand", "handlee", "indie-flower", "kalam", "mansalva", "neucha"),
    *("schoolbell", "shadows-into-light", "short-stack"),
)
TOO_THIN = ("Thin", "Hairline", "ExtraLight", "Math")


@cache
def _installed() -> list[Path]:
    return [path for folder in FONT_FOLDERS for path in Path(folder).rglob("*.[ot]tf")]


@cache
def files(family: str) -> list[str]:
    if family in FROM_NPM:
        found = list((NODE_MODULES / "@fontsource" / family / "files").glob(f"{family}-latin-[4-9]00-*.woff"))
    else:
        found = [path for path in _installed() if path.name.startswith(family)]
    paths = sorted(str(path) for path in found if not any(word in path.name for word in TOO_THIN))
    if not paths:
        raise SystemExit(MISSING.format(f"The type face {family}"))
    return paths


def monospaced() -> list[str]:
    return [path for family in (*MONOSPACED, "vt323", "share-tech-mono") for path in _upright(files(family))]


def _upright(paths: list[str]) -> list[str]:
    return [path for path in paths if not re.search("talic|blique", path)]


def pick(rng: Random, held_out: bool = False, slanted: float = 0.1, playful: float = 0) -> str:
    if playful and rng.random() < playful:
        return rng.choice(files(rng.choice(HELD_OUT_PLAYFUL if held_out else PLAYFUL)))
    families = HELD_OUT if held_out else COMMON if rng.random() < 0.35 else TRAINED
    paths = files(rng.choice(families))
    upright = _upright(paths)
    return rng.choice(upright if upright and rng.random() < 1 - slanted else paths)


@lru_cache(256)
def face(path: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(50_000)
def glyph(path: str, text: str, size: int = 64) -> Pixels:
    """The text's coverage, cropped to its ink."""
    image = Image.new("L", (size * (len(text) + 2), size * 2))
    ImageDraw.Draw(image).text((size // 2, size // 4), text, fill=255, font=face(path, size))
    return np.asarray(image.crop(image.getbbox()))


def character(path: str, text: str) -> Pixels:
    """The glyph, padded where it is much shorter than a digit, so that a full stop stays small."""
    picture = glyph(path, text)
    spare = 0 if text.isdigit() else max(len(glyph(path, "1")) - len(picture), 0)
    above = spare if text in "._" else spare // 2
    return np.pad(picture, ((above, spare - above), (0, 0)))


@cache
def emoji(character: str) -> Image.Image:
    image = Image.new("RGBA", (160, 160))
    font = face(files("NotoColorEmoji")[0], 109)
    ImageDraw.Draw(image).text((8, 8), character, font=font, embedded_color=True)
    return image.crop(image.getbbox())
