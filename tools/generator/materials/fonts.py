"""The type faces that the generator draws with, split into trained and held out."""

from functools import cache
from pathlib import Path
from random import Random

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from vision.arrays import Pixels

FONT_FOLDERS = (
    "/usr/share/fonts",
    "/usr/share/texmf/fonts/opentype",
    Path(__file__).parent.parent / "node_modules/@fontsource",
)

# Starts of file names. docs/training.md lists the Debian packages that hold them.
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
PLAYFUL = (
    *("press-start-2p", "vt323", "orbitron", "pixelify-sans", "bangers", "caveat", "fredoka", "bungee", "cinzel"),
    *("oswald", "lobster", "playfair-display", "raleway", "poppins", "montserrat", "tiny5"),
)
HELD_OUT_PLAYFUL = ("silkscreen", "patrick-hand", "permanent-marker", "audiowide")
TOO_THIN = ("Thin", "Hairline", "ExtraLight", "Math")


@cache
def files(family: str) -> list[str]:
    name = f"{family}-latin-[4-9]00-normal.woff" if family in PLAYFUL + HELD_OUT_PLAYFUL else f"{family}*.[ot]tf"
    found = (path for folder in FONT_FOLDERS for path in Path(folder).rglob(name))
    paths = sorted(str(path) for path in found if not any(word in path.name for word in TOO_THIN))
    if not paths:
        raise SystemExit(f"The type face {family} is missing; install the packages listed in docs/training.md.")
    return paths


def pick(rng: Random, held_out: bool = False, slanted: float = 0.1, playful: float = 0) -> str:
    if playful and rng.random() < playful:
        return rng.choice(files(rng.choice(HELD_OUT_PLAYFUL if held_out else PLAYFUL)))
    families = HELD_OUT if held_out else COMMON if rng.random() < 0.35 else TRAINED
    paths = files(rng.choice(families))
    upright = [path for path in paths if "talic" not in path and "blique" not in path]
    return rng.choice(upright if upright and rng.random() < 1 - slanted else paths)


@cache
def face(path: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


@cache
def glyph(path: str, text: str, size: int = 64) -> Pixels:
    """The text's coverage, cropped to its ink."""
    image = Image.new("L", (size * (len(text) + 2), size * 2))
    ImageDraw.Draw(image).text((size // 2, size // 4), text, fill=255, font=face(path, size))
    return np.asarray(image.crop(image.getbbox()))


@cache
def emoji(character: str) -> Image.Image:
    image = Image.new("RGBA", (160, 160))
    font = face(files("NotoColorEmoji")[0], 109)
    ImageDraw.Draw(image).text((8, 8), character, font=font, embedded_color=True)
    return image.crop(image.getbbox())
