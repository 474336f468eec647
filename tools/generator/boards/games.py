"""Grids that are no Akari: other puzzles, tables, calendars and cloth."""

from dataclasses import replace
from random import Random
from string import ascii_uppercase

import numpy as np

from solver.board import Cell
from tools.generator.boards.pieces import STEPS, Piece, Puzzle
from tools.generator.materials.paint import mix, standing_out
from tools.generator.materials.signs import Sign
from tools.generator.styles.style import Style

# Only the first kind can be told from an Akari in which a clue is a bare digit.
UNMISTAKABLE = ("sudoku", "sudoku", "calendar", "calendar", "table", "blank")
OTHER_GAMES = (
    *UNMISTAKABLE,
    *("crossword", "cross-sums", "mines", "latin", "numbers", "numbers", "shading", "shading", "triangles"),
    *("islands", "islands", "counts", "counts", "loop", "headers", "tiles", "cloth", "cloth"),
)
FLOOR, SHADE, BLOCK = Piece("floor"), Piece("shade"), Piece("block", "block")


def furnish(rng: Random, style: Style) -> None:
    """Gives a style what the other games need."""
    floor = style.surface("floor")
    ink = standing_out(rng, floor.colour, by=120)
    share = rng.uniform(0.08, 0.45)
    style.surfaces["shade"] = replace(floor, colour=mix(floor.colour, rng.choice((ink, style.colour("block"))), share))
    style.inks.setdefault("floor", [ink, *(standing_out(rng, floor.colour) for _ in range(rng.choice((0, 0, 1, 4))))])
    half = np.tri(48, dtype=np.uint8) * 255
    y, x = np.ogrid[-1:1:48j, -1:1:48j]
    style.signs["disc"] = [Sign((x * x + y * y < 1).astype(np.uint8) * 255, ink, 0.75)]
    style.signs["diagonal"] = [Sign(half - np.tril(half, -2), style.ink("clue"), 1, fills=True)]
    style.signs["triangle"] = [Sign(np.rot90(half, k).copy(), style.colour("block"), 1, fills=True) for k in range(4)]


def other_game(rng: Random, game: str, height: int, width: int) -> Puzzle:
    sizes = {"sudoku": (9, 9), "latin": (min(height, 6),) * 2, "calendar": (rng.randint(5, 7), 7)}
    height, width = sizes.get(game, (height, width))
    filled = rng.uniform(0.2, 0.9)
    largest = rng.choice((3, 4, 4, 9, 20))
    shade = rng.choice((FLOOR, SHADE))
    mines = {(r, c) for r in range(height) for c in range(width) if rng.random() < 0.1 + filled / 3}
    islands = _islands(rng, height, width) if game == "islands" else {}
    is_played = rng.random() < 0.6
    offset = rng.randrange(7)
    threads = rng.choice(((0, 1), (0, 1), (0, 0, 1), (0, 1, 1), (0, 1, 0, 2)))

    def clue(text: object) -> Piece:
        return Piece("clue", "under-clue badge", str(text))

    def piece(r: int, c: int) -> Piece:
        shown = rng.random() < filled
        match game:
            case "sudoku" | "latin":
                digit = str(rng.randint(1, min(width, 9))) * (shown and rng.random() < 0.7)
                return (shade if (r // 3 + c // 3) % 2 else FLOOR)._replace(text=digit)
            case "crossword" if (r % 2 and c % 2 and largest < 9) or rng.random() < 0.14:
                return BLOCK
            case "crossword":
                letter = rng.choice(ascii_uppercase) * (shown and filled > 0.6)
                return Piece("floor", text=letter, note=str(rng.randint(1, 30)) * (rng.random() < 0.25))
            case "cross-sums" if not r or not c or rng.random() < 0.2:
                return Piece("clue" if largest < 9 else "shade", "diagonal", note=str(rng.randint(3, 35)) * shown)
            case "mines" if abs(r - height / 2) + abs(c - width / 3) < filled * width:
                return shade._replace(text=rng.choice(("", "", "1", "1", "1", "2", "2", "3", "4")))
            case "numbers" if shown and rng.random() < 0.35:
                return (shade if largest > 4 and rng.random() < 0.5 else FLOOR)._replace(
                    text=str(rng.randint(0, largest))
                )
            case "shading" if rng.random() < 0.1 + filled / 4:
                return BLOCK
            case "shading" if largest > 4 or rng.random() < 0.2:
                return Piece("floor", text=str(rng.randint(1, max(largest, 6))))
            case "triangles" if rng.random() < 0.15:
                return clue(rng.choice(("", "", "1", "2", "3")))
            case "triangles" if rng.random() < 0.7:
                return Piece("floor", "triangle")
            case "islands" if (r, c) in islands:
                return Piece("floor", text=islands[r, c])
            case "islands" if is_played:
                return BLOCK
            case "counts" if (r, c) in mines:
                return Piece("floor", rng.choice(("disc", "lamp")[: 1 + (largest > 4)]) * is_played)
            case "counts" if rng.random() < 0.4 + filled / 2:
                around = sum((r + y, c + x) in mines for y in (-1, 0, 1) for x in (-1, 0, 1))
                return Piece("shade", text=str(around))
            case "loop" if rng.random() < 0.45:
                return Piece("floor", text=rng.choice("0112223333"))
            case "headers" if (r == 0) != (c == 0):
                return clue(rng.randint(0, max(largest, 6)))
            case "tiles" if rng.random() < 0.5:
                return clue(str(rng.randint(1, 9)) * shown)
            case "table":
                text = str((r * width + c) % 31 + 1) if largest < 9 else rng.choice(ascii_uppercase)
                return (FLOOR if r else shade)._replace(text=text)
            case "calendar" if r == 0 and filled > 0.4:
                return clue("MTWTFSS"[c]) if is_played else shade._replace(text="MTWTFSS"[c])
            case "calendar":
                day = (r - (filled > 0.4)) * 7 + c - offset + 1
                ground = Piece("clue") if rng.random() < 0.05 else shade if c > 4 or not 0 < day < 32 else FLOOR
                text = str(day) * (0 < day < 32)
                return ground._replace(note=text) if largest > 4 else ground._replace(text=text)
            case "cloth":  # gingham and tartan, where threads cross; or a chessboard
                depth = threads[r % len(threads)] + threads[c % len(threads)] if is_played else (r + c) % 2 * 2
                return (FLOOR, SHADE, BLOCK)[min(depth, 2)]
        return FLOOR

    return Puzzle([[piece(r, c) for c in range(width)] for r in range(height)], box=3 * (game == "sudoku"))


def _islands(rng: Random, height: int, width: int) -> dict[Cell, str]:
    """Small groups of cells that do not touch, each with its size written in one of them."""
    islands: dict[Cell, str] = {}
    for _ in range(height * width):
        island = [(rng.randrange(height), rng.randrange(width))]
        for down, across in rng.choices(STEPS, k=rng.randrange(6)):
            r, c = island[-1]
            island.append((min(max(r + down, 0), height - 1), min(max(c + across, 0), width - 1)))
        if not any((r + down, c + across) in islands for r, c in island for down, across in ((0, 0), *STEPS)):
            islands |= dict.fromkeys(island, "") | {island[0]: str(len(set(island)))}
    return islands
