"""Turns an Akari in play, or some other grid puzzle, into tiles."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random
from string import ascii_uppercase

from tools.generator.materials.marks import Mark
from tools.generator.materials.paint import BLACK, RED, mix, standing_out
from tools.generator.themed.themes import Theme
from tools.generator.themed.tiles import Tile

OPEN = ".*+"
OTHER_GAMES = (
    *("sudoku", "sudoku", "crossword", "cross-sums", "mines", "latin", "numbers", "numbers", "table", "blank"),
    *("shading", "shading", "triangles", "islands", "islands", "counts", "counts", "loop", "headers", "tiles"),
)


def with_odd_clues(rng: Random, rows: list[str]) -> list[str]:
    """Some blocks show a `?`, or a number that no Akari has."""
    odd = rng.choice(("?", "?", "5", "5", "555566789"))
    share = rng.uniform(0.08, 0.3)
    return ["".join(rng.choice(odd) if c not in OPEN and rng.random() < share else c for c in row) for row in rows]


def seen_from(rows: list[str], r: int, c: int) -> Iterator[tuple[int, int]]:
    for down, across in ((0, 1), (0, -1), (1, 0), (-1, 0)):
        y = r + down
        x = c + across
        while 0 <= y < len(rows) and 0 <= x < len(rows[0]) and rows[y][x] in OPEN:
            yield y, x
            y = y + down
            x = x + across


def akari_tiles(rng: Random, rows: list[str], theme: Theme) -> list[list[Tile]]:
    light, clashing = light_on(rows)
    if rng.random() < 0.06:  # a figure that shows the light along one line only
        line = rng.randrange(len(rows))
        light = {cell: ways for cell, ways in light.items() if line in cell}
    letter_ink = standing_out(rng, theme.block)

    def tile(r: int, c: int) -> Tile:
        cell = rows[r][c]
        if cell == "#":
            return Tile(theme.block, True, theme.block_text, letter_ink)
        if cell not in OPEN:
            fill, ink = theme.clues[0] if rng.random() < 0.5 else rng.choice(theme.clues)
            return Tile(fill, True, cell, ink)
        fill = theme.lit if theme.lit and (r, c) in light and not theme.beams else theme.open
        fill = theme.lit_twice if theme.lit_twice and fill == theme.lit and light.get((r, c)) == "-|" else fill
        mark = {"*": theme.lamp, "+": theme.cross}.get(cell)
        shift = (0.0, theme.lamp_shift if cell == "*" else 0)
        fill = theme.lamp_cell if theme.lamp_cell and cell == "*" else fill
        if (r, c) in clashing and (theme.clash == "light" or (theme.clash == "cell" and cell == "*")):
            fill = mix(theme.open, RED, (0.5, 0.75, 1)[theme.lamp.variant % 3])
        elif (r, c) in clashing and theme.clash == "lamp" and cell == "*":
            mark = replace(theme.lamp, fill=RED, outline=mix(RED, theme.lamp.outline, 0.3))
        if mark and theme.pencil:
            mark = replace(mark, variant=rng.randrange(99), size=mark.size * rng.uniform(0.85, 1.1))
            lightly = rng.choice((0, 0, 0.15, 0.35))
            mark = replace(mark, outline=mix(mark.outline, theme.open, lightly))
            shift = (rng.uniform(-0.09, 0.09), rng.uniform(-0.09, 0.09))
        beams = light.get((r, c), "") if theme.beams else ""
        fill = mix(fill, BLACK, theme.chequer * ((r + c) % 2))
        return Tile(fill, mark=mark, mark_shift=shift, beams=beams, shines=cell == "*")

    return [[tile(r, c) for c in range(len(rows[0]))] for r in range(len(rows))]


def light_on(rows: list[str]) -> tuple[dict[tuple[int, int], str], set[tuple[int, int]]]:
    """The ways that light crosses each lit cell, and the cells on a line with two lamps."""
    light: dict[tuple[int, int], str] = {}
    clashing = set()
    for r, c in ((r, c) for r, row in enumerate(rows) for c, cell in enumerate(row) if cell == "*"):
        light[r, c] = "-|"
        seen = list(seen_from(rows, r, c))
        for way, line in (("-", [s for s in seen if s[0] == r]), ("|", [s for s in seen if s[1] == c])):
            light.update({cell: "".join(sorted({way, *light.get(cell, "")})) for cell in line})
            if any(rows[y][x] == "*" for y, x in line):
                clashing.update(line)
    return light, clashing


def other_tiles(rng: Random, game: str, height: int, width: int, theme: Theme) -> list[list[Tile]]:
    """A grid that is no Akari."""
    ink = standing_out(rng, theme.open, by=120)
    second_ink = standing_out(rng, theme.open)
    shade = mix(theme.open, ink, rng.choice((0, rng.uniform(0.08, 0.4))))
    filled = rng.uniform(0.2, 0.9)
    largest = rng.choice((3, 4, 4, 9, 20))

    mines = {(r, c) for r in range(height) for c in range(width) if rng.random() < 0.1 + filled / 3}
    islands = _islands(rng, height, width)
    is_played = rng.random() < 0.6

    def tile(r: int, c: int) -> Tile:
        shown = rng.random() < filled
        match game:
            case "sudoku" | "latin":
                digit = str(rng.randint(1, min(width, 9))) * (shown and rng.random() < 0.7)
                return Tile(shade if (r // 3 + c // 3) % 2 else theme.open, False, digit, rng.choice((ink, second_ink)))
            case "crossword" if (r % 2 and c % 2 and largest < 9) or rng.random() < 0.14:
                return Tile(theme.block, True)
            case "crossword":
                letter = rng.choice(ascii_uppercase) * (shown and filled > 0.6)
                return Tile(theme.open, False, letter, ink, str(rng.randint(1, 30)) * (rng.random() < 0.25))
            case "cross-sums" if not r or not c or rng.random() < 0.2:
                fill, text_ink = theme.clues[0] if largest < 9 else (shade, ink)
                return Tile(fill, True, ink=text_ink, note=str(rng.randint(3, 35)) * shown, diagonal=True)
            case "mines" if abs(r - height / 2) + abs(c - width / 3) < filled * width:
                digit = rng.choice(("", "", "1", "1", "1", "2", "2", "3", "4"))
                return Tile(mix(theme.open, ink, 0.08), False, digit, standing_out(Random(digit), theme.open))
            case "numbers" if shown and rng.random() < 0.35:
                return Tile(
                    shade if largest > 4 and rng.random() < 0.5 else theme.open,
                    False,
                    str(rng.randint(0, largest)),
                    ink,
                )
            case "shading" if rng.random() < 0.1 + filled / 4:
                return Tile(theme.block, True)
            case "shading" if largest > 4 or rng.random() < 0.2:
                return Tile(theme.open, False, str(rng.randint(1, max(largest, 6))), ink)
            case "triangles" if rng.random() < 0.15:
                return Tile(theme.clues[0][0], True, rng.choice(("", "", "1", "2", "3")), theme.clues[0][1])
            case "triangles" if rng.random() < 0.7:
                return Tile(theme.open, mark=Mark("triangle", theme.block, theme.block, 1, variant=rng.randrange(9)))
            case "islands" if (r, c) in islands:
                return Tile(theme.open, False, islands[r, c], ink)
            case "islands" if is_played:
                return Tile(theme.block, True)
            case "counts" if (r, c) in mines:
                return Tile(theme.open, mark=Mark("disc", ink, ink, 0.75) if is_played else None)
            case "counts" if rng.random() < 0.4 + filled / 2:
                around = sum((r + y, c + x) in mines for y in (-1, 0, 1) for x in (-1, 0, 1))
                return Tile(mix(theme.open, ink, 0.17), largest < 9, str(around), ink)
            case "loop" if rng.random() < 0.45:
                return Tile(theme.open, False, rng.choice("0112223333"), ink)
            case "headers" if (r == 0) != (c == 0):
                return Tile(theme.clues[0][0], True, str(rng.randint(0, max(largest, 6))), theme.clues[0][1])
            case "tiles" if rng.random() < 0.5:
                return Tile(theme.clues[0][0], True, str(rng.randint(1, 9)) * shown, theme.clues[0][1])
            case "table":
                text = str((r * width + c) % 31 + 1) if largest < 9 else rng.choice(ascii_uppercase)
                return Tile(theme.open if r else shade, False, text, ink)
        return Tile(theme.open)

    return [[tile(r, c) for c in range(width)] for r in range(height)]


def _islands(rng: Random, height: int, width: int) -> dict[tuple[int, int], str]:
    """Small groups of cells that do not touch, each with its size written in one of them."""
    islands: dict[tuple[int, int], str] = {}
    steps = ((0, 1), (1, 0), (0, -1), (-1, 0))
    for _ in range(height * width):
        island = [(rng.randrange(height), rng.randrange(width))]
        for down, across in rng.choices(steps, k=rng.randrange(6)):
            island.append(
                (min(max(island[-1][0] + down, 0), height - 1), min(max(island[-1][1] + across, 0), width - 1))
            )
        if not any((r + down, c + across) in islands for r, c in island for down, across in ((0, 0), *steps)):
            islands |= dict.fromkeys(island, "") | {island[0]: str(len(set(island)))}
    return islands
