"""What surrounds boards: text, buttons, badges, rules and arrows."""

from collections.abc import Sequence
from random import Random
from string import ascii_lowercase, ascii_uppercase

import cv2
import numpy as np

from tools.generator.boards.painter import Painter
from tools.generator.materials import assets, fonts, signs
from tools.generator.materials.paint import Colour, any_colour, clouds, grey, mix, resized, stamp, standing_out
from tools.generator.materials.signs import Sign
from tools.generator.scene import DrawnGrid
from tools.generator.styles.style import Style
from vision.arrays import Pixels

WORDS = (
    *("Akari", "Light Up", "Puzzle", "Easy", "Hard", "Undo", "New game", "Reset", "Check", "12", "3", "04:21", "No. 7"),
    *("place", "lamps", "so that", "every", "cell", "is lit", "and", "the", "number", "of", "10 x 10", "Menu", "Hint"),
)


def write(rng: Random, canvas: Pixels, font: str, ink: Colour, box: tuple[float, float, float, float]) -> None:
    """Fill the box (left, top, width, height) with one line of words."""
    left, top, width, height = box
    x = left
    scale = height / 30
    while True:
        word = fonts.glyph(font, rng.choice(WORDS), 32)
        word = resized(word, word.shape[1] * scale, word.shape[0] * scale)
        if x + word.shape[1] > left + width:
            return
        stamp(canvas, word, ink, x, top + height * 0.8 - word.shape[0])
        x += word.shape[1] + height * 0.35


def scatter(rng: Random, canvas: Pixels, style: Style, pitch: int) -> None:
    """A page's or window's other contents. Boards are laid over them."""
    height, width = canvas.shape[:2]
    ink = standing_out(rng, style.background, by=110)
    for _ in range(rng.choice((0, 1, 3, 6))):
        x = rng.randint(-width // 4, width)
        y = rng.randint(-20, height)
        across = rng.randint(pitch, width + pitch)
        down = rng.randint(pitch // 2, height // 2 + pitch)
        match rng.choice(("text", "text", "panel", "rule", "buttons", "picture", "matrix")):
            case "text":
                size = max(7, pitch * rng.uniform(0.25, 0.8))
                for line in range(rng.randint(1, 9)):
                    write(rng, canvas, style.font, ink, (x, y + line * size * 1.3, across, size))
            case "panel":
                cv2.rectangle(canvas, (x, y), (x + across, y + down), any_colour(rng), rng.choice((-1, 1, 3)))
            case "rule":
                start, end = rng.choice((((0, y), (width, y)), ((x, 0), (x, height))))
                cv2.line(canvas, start, end, ink, rng.randint(1, 4))
            case "buttons":
                buttons(rng, canvas, style, (x, y, across, pitch * rng.uniform(0.6, 1.5)))
            case "picture":
                blobs = clouds(rng, down, across, rng.uniform(3, 40), rng.uniform(3, 40))
                stamp(canvas, np.clip(blobs * 300, 0, 255).astype(np.uint8), any_colour(rng), x, y)
            case "matrix":
                step = max(8, round(pitch * rng.uniform(0.5, 1)))
                for r, c in np.ndindex(rng.randint(3, 7), rng.randint(3, 7)):
                    glyph = fonts.glyph(style.font, rng.choice("0123456#*-"), step)
                    stamp(canvas, glyph, ink, x + c * step, y + r * step)


def prose(rng: Random, canvas: Pixels, style: Style, size: float) -> None:
    """Paragraphs down the whole page, whose regular lines must not pass for a grid."""
    height, width = canvas.shape[:2]
    ink = standing_out(rng, style.background, by=130)
    margin = width * rng.uniform(0, 0.25)
    for top in np.arange(rng.uniform(0, height / 3), height, size * rng.uniform(1.1, 1.6)):
        if rng.random() < 0.85:
            write(rng, canvas, style.font, ink, (margin, top, width - 2 * margin, size))


def buttons(rng: Random, canvas: Pixels, style: Style, box: tuple[float, float, float, float]) -> None:
    left, top, width, height = box
    count = rng.randint(1, 5)
    gap = rng.choice((0, 1, 0.1 * height, 0.4 * height))
    fill = rng.choice((any_colour(rng), grey(225), style.colour("floor"), style.colour("block")))
    ink = standing_out(rng, fill)
    outlined = rng.random() < 0.6
    for i in range(count):
        x = left + i * (width + gap) / count
        across = (width + gap) / count - gap
        corners = (round(x), round(top)), (round(x + across), round(top + height))
        cv2.rectangle(canvas, *corners, fill, -1)
        if outlined:
            cv2.rectangle(canvas, *corners, mix(fill, ink, 0.6), 1)
        write(rng, canvas, style.font, ink, (x + across * 0.12, top + height * 0.25, across * 0.85, height * 0.5))


def trim(rng: Random, canvas: Pixels, style: Style, box: tuple[int, int, int, int], pitch: int, is_whole: bool) -> None:
    """What sits right beside a board, and could be taken for another row of it."""
    left, top, width, height = box
    ink = standing_out(rng, style.background, by=110)
    if rng.random() < 0.15 and is_whole:
        reach = round(pitch * rng.uniform(0.15, 1.2))
        corners = (left - reach, top - reach), (left + width + reach, top + height + reach)
        cv2.rectangle(canvas, *corners, rng.choice((ink, any_colour(rng))), rng.choice((1, 2, -1)))
    for above in (True, False):
        tall = pitch * rng.choice((1, rng.uniform(0.5, 1.4)))
        away = pitch * (rng.choice((0, rng.uniform(0.1, 0.9))) + 0.3 * (not is_whole))
        y = top - away - tall if above else top + height + away
        match rng.choice(("", "", "", "caption", "badge", "buttons")):
            case "caption":
                write(rng, canvas, style.font, ink, (left + rng.uniform(0, width / 3), y, width * 0.6, tall * 0.8))
            case "badge":
                y += -pitch * 0.15 if above else pitch * 0.15
                right = left + round(tall * rng.uniform(1, 1.8))
                cv2.rectangle(canvas, (left, round(y)), (right, round(y + tall)), style.colour("block"), -1)
                number = fonts.glyph(
                    style.font, str(rng.choice((rng.randint(1, 4), rng.randint(5, 99)))), round(tall * 0.8)
                )
                stamp(canvas, number, style.colour("floor"), (left + right - number.shape[1]) / 2, y + tall * 0.2)
                write(rng, canvas, style.font, ink, (right + pitch / 3, y + tall / 4, width / 2, tall * 0.6))
            case "buttons":
                buttons(rng, canvas, style, (left, y, width, tall))


def labels(rng: Random, canvas: Pixels, painter: Painter, box: tuple[int, int, int, int]) -> None:
    """A line of numbers, letters, buttons or wall that lies in step with the board, and is no part of it."""
    style = painter.style
    left, top, width, height = box
    rows, columns = height // painter.height, width // painter.width
    is_bare = style.colour("block") == style.colour("floor")
    kind = "bare" if is_bare or style.pencil else rng.choice(("bare", "bare", "numbers", "buttons", "buttons", "wall"))
    surface = style.surface("block" if kind == "wall" else rng.choice(("block", "block", "floor")))
    surface = surface.tinted(any_colour(rng)) if kind != "wall" and rng.random() < 0.5 else surface
    sprite = surface.sprite(painter.width, painter.height)
    away = 0 if kind == "wall" else rng.choice((0, 0, rng.uniform(0, 0.3))) + style.frame_width
    away -= 0.2 * (kind == "bare" and not is_bare) * rng.random()
    sides: list[Sequence[tuple[float, float]]] = [
        *([(r, c) for c in range(columns)] for r in (-1 - away, rows + away)),
        *([(r, c) for r in range(rows)] for c in (-1 - away, columns + away)),
    ]
    numbered = rng.choice((sides[::2], sides[::2], sides[::2], sides[1:3], sides[:1], sides))
    ink = standing_out(rng, style.background if kind == "bare" else surface.colour, by=110)
    ink = style.ink("floor") if is_bare else ink
    size = style.numeral.size if is_bare else rng.uniform(0.25, 0.55)
    first = rng.randrange(2)
    for side in {"buttons": [rng.choice(sides[:2])], "wall": sides}.get(kind, numbered):
        skipped = rng.randrange(3) * (kind == "buttons")
        letters = rng.choice(("", "", "", ascii_uppercase, ascii_lowercase))
        for i, (r, c) in enumerate(side[skipped : len(side) - skipped]):
            x, y = round(left + c * painter.width), round(top + r * painter.height)
            if kind != "bare":
                painter.put(canvas, sprite, x, y)
            if kind == "buttons":
                Sign(signs.icon(rng, assets.ANYTHING, False), ink, 0.7).draw(
                    canvas, x, y, painter.width, painter.height
                )
            elif kind != "wall":
                glyph = fonts.character(style.font, letters[i % 26] if letters else str(first + i))
                Sign(glyph, ink, size).draw(canvas, x, y, painter.width, painter.height)


def annotate(rng: Random, canvas: Pixels, grid: DrawnGrid, font: str) -> None:
    """Arrows, small notes and a cursor, which change nothing of the board."""
    pitch = float(grid.nodes[1, 0, 1] - grid.nodes[0, 0, 1])
    for _ in range(rng.randint(1, 3)):
        corner = grid.nodes[rng.randrange(len(grid.nodes) - 1), rng.randrange(grid.nodes.shape[1] - 1)]
        at = corner + pitch * np.array([rng.random(), rng.random()])
        match rng.choice(("arrow", "arrow", "note", "cursor")):
            case "arrow":
                far = at + pitch * rng.uniform(-4, 4) * np.array(rng.choice(((1, 0), (0, 1), (1, rng.random()))))
                width = max(1, round(pitch * rng.uniform(0.03, 0.16)))
                cv2.arrowedLine(canvas, far.astype(int), at.astype(int), any_colour(rng), width, cv2.LINE_AA)
            case "note":
                note = fonts.glyph(font, rng.choice("1234ab?"), max(6, round(pitch * 0.4)))
                stamp(canvas, note, any_colour(rng), *(corner + pitch * 0.68))
            case "cursor":
                far = corner + grid.nodes[1, 1] - grid.nodes[0, 0]
                cv2.rectangle(
                    canvas, (corner + 2).astype(int), (far - 1).astype(int), any_colour(rng), max(1, round(pitch / 16))
                )
