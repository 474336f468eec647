"""Sets text in a PDF, as text, in whichever font has each letter."""

import subprocess
import unicodedata
from contextlib import suppress
from functools import cache
from itertools import groupby

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFError, TTFont
from reportlab.pdfgen.canvas import Canvas

from vision.drawing.lettering import FONT

REGULAR = "AkariSans"
BOLD = "AkariSansBold"
# Fonts for Chinese, Japanese and Korean that come with Windows and macOS. reportlab knows their folders.
EAST_ASIAN = ("msyh.ttc", "msgothic.ttc", "malgun.ttf", "Arial Unicode.ttf")
MISSING = "\N{REPLACEMENT CHARACTER}"
LONGEST = 300  # letters of a title that are looked at

_regular = TTFont(REGULAR, FONT)
pdfmetrics.registerFont(_regular)
pdfmetrics.registerFont(TTFont(BOLD, "VeraBd.ttf"))  # it comes with reportlab, and is for digits


def put(canvas: Canvas, text: str, x: float, y: float, size: float, anchor: float = 0) -> None:
    """One line. The anchor says which part of it is at x: 0 its start, 0.5 its middle, 1 its end."""
    line = canvas.beginText(x - anchor * width_of(text, size), y)
    for font, letters in _runs(text):
        line.setFont(font, size)
        line.textOut(letters)
    if can_show(text):
        return canvas.drawText(line)
    # So that searching and copying still find the user's own words.
    canvas.addLiteral(f"/Span <</ActualText <feff{text.encode('utf-16-be', 'replace').hex()}> >> BDC")
    canvas.drawText(line)
    canvas.addLiteral("EMC")


def width_of(text: str, size: float) -> float:
    return sum(pdfmetrics.stringWidth(letters, font, size) for font, letters in _runs(text))


def shortened(text: str, size: float, width: float) -> str:
    """Cut in the middle, since names often differ only at their ends."""
    kept = min(len(text), LONGEST)
    short = text
    while kept and (len(short) > LONGEST or width_of(short, size) > width):
        kept -= 1
        short = f"{text[: kept - kept // 3]}…{text[len(text) - kept // 3 :]}"
    return short


def can_show(text: str) -> bool:
    return all(map(_font_for, _tidy(text)))


def _runs(text: str) -> list[tuple[str, str]]:
    runs = ((font, "".join(letters)) for font, letters in groupby(_tidy(text), _font_for))
    return [(font, letters) if font else (REGULAR, MISSING * len(letters)) for font, letters in runs]


def _tidy(text: str) -> str:
    """With accents joined to their letters, and without control characters."""
    joined = unicodedata.normalize("NFC", " ".join(text.split()))
    return "".join(letter for letter in joined if unicodedata.category(letter) not in ("Cc", "Cf"))


@cache
def _font_for(letter: str) -> str | None:
    """None for a script that runs from right to left, too, which would come out backwards."""
    if unicodedata.bidirectional(letter) in ("R", "AL") or ord(letter) > 0xFFFF:
        return None
    if ord(letter) in _regular.face.charToGlyph:
        return REGULAR
    if unicodedata.east_asian_width(letter) not in ("W", "F", "H"):
        return None  # most other scripts join or reorder their letters
    fonts = filter(None, map(_loaded, [*EAST_ASIAN, *_installed_with(letter)]))
    return next((font.fontName for font in fonts if ord(letter) in font.face.charToGlyph), None)


def _installed_with(letter: str) -> list[str]:
    """The font files that have it, where there is fontconfig to ask."""
    with suppress(OSError):
        command = ["fc-list", "--format=%{file}\n", f":charset={ord(letter):x}:fontformat=TrueType"]
        return sorted(subprocess.run(command, capture_output=True, text=True).stdout.splitlines())
    return []


@cache
def _loaded(file: str) -> TTFont | None:
    """It is registered under its file's name. None if it is not there, or may not be embedded."""
    with suppress(TTFError, OSError):
        font = TTFont(file, file)
        pdfmetrics.registerFont(font)
        return font
    return None
