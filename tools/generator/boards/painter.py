"""Paints grids in a style. It knows nothing of any puzzle's rules."""

from dataclasses import replace
from functools import cache
from random import Random

import cv2
import numpy as np

from solver.board import Cell
from tools.generator.boards.pieces import Piece, Puzzle
from tools.generator.materials import fonts
from tools.generator.materials.paint import BLACK, any_colour, arrays, clouds, flat, mix, resized, stamp, textured
from tools.generator.materials.signs import Sign
from tools.generator.scene import DrawnGrid
from tools.generator.styles.style import BLOCK_ROLES, Style, by_role
from vision.arrays import Numbers, Pixels

THIRDS = np.full((1, 3), 1 / 3)


class Painter:
    def __init__(self, style: Style, pitch: int) -> None:
        self.style = style
        self.pitch = pitch
        self.width = round(pitch * max(1, style.aspect))
        self.height = round(pitch * max(1, 1 / style.aspect))
        self.frame = 0 if style.wobble else round(style.frame_width * pitch)
        self.sprite = cache(self._sprite)
        self.layers = cache(self._layers)
        self.tile = cache(self._tile)

    def paint(self, rng: Random, canvas: Pixels, puzzle: Puzzle, left: int, top: int) -> DrawnGrid:
        style = self.style
        shape = (len(puzzle.pieces), len(puzzle.pieces[0]))
        roles = np.array([[piece.role for piece in row] for row in puzzle.pieces])
        cells = [(r, c) for r, c in np.argwhere(roles != "hole").tolist()]
        pieces = {(r, c): self._as_shown(rng, puzzle.pieces[r][c], r + c) for r, c in cells}
        placed = [(piece, left + c * self.width, top + r * self.height) for (r, c), piece in pieces.items()]
        board = canvas[top : top + shape[0] * self.height, left : left + shape[1] * self.width]
        for colour, reach in ((style.frame, self.frame), (style.backdrop, 0)):
            for _, x, y in placed:
                cv2.rectangle(
                    canvas, (x - reach, y - reach, self.width + 2 * reach, self.height + 2 * reach), colour, -1
                )
        if style.is_scenic:
            self._scenery(rng, board)
        for piece, x, y in placed:
            self._floor(canvas, piece, x, y)
        if not style.lines_on_blocks:
            self._lines(rng, canvas, roles != "hole", puzzle.box, left, top)
        for piece, x, y in placed:
            self._block(canvas, piece, x, y)
        if style.texture:
            board[:] = textured(rng, board, style.texture, style.texture_strength)
        if style.lines_on_blocks:
            self._lines(rng, canvas, roles != "hole", puzzle.box, left, top)
        if style.halo:
            lamps = np.isin(roles, ("lamp", "clash")).astype(np.float32).repeat(4, 0).repeat(4, 1)
            glow = (255 * style.halo * cv2.GaussianBlur(lamps, (0, 0), 2.2)).astype(np.uint8)
            stamp(board, resized(glow, board.shape[1], board.shape[0]), style.light, 0, 0)
        # Scenery goes first, so that it overhangs nothing that must be read.
        for piece, x, y in sorted(placed, key=lambda each: each[0].role != "block"):
            self._signs(canvas, piece, x, y, rng)
        lines = (left + np.arange(shape[1] + 1) * self.width, top + np.arange(shape[0] + 1) * self.height)
        return self._truth(DrawnGrid(puzzle.rows, np.stack(np.meshgrid(*lines), -1) - 0.5), pieces)

    def contrast(self) -> float:
        """In grey levels, between the two tiles that are hardest to tell apart. Fine detail counts for less."""

        def between(one: Piece, other: Piece) -> float:
            change = cv2.GaussianBlur(cv2.subtract(self.tile(one), self.tile(other), dtype=cv2.CV_32F), (3, 3), 0)
            seen = np.maximum(np.abs(cv2.cvtColor(change, cv2.COLOR_RGB2GRAY)), cv2.transform(abs(change), THIRDS))
            return max(float(seen.mean()) * 1.5, float(seen.max()) / 2)

        floors = [Piece(role, role) for role in ("floor", "lit")]
        lamps = [Piece(role, role) for role in ("lamp", "clash")]
        crosses = [floor._replace(signs="cross") for floor in floors]
        pairs = [(Piece("block", "block"), other) for other in (*floors, *lamps, crosses[0])]
        pairs += [
            *zip(floors, crosses, strict=True),
            *((lamp, other) for lamp in lamps for other in (*floors, crosses[1])),
        ]
        clues = [Piece(role, "under-clue badge", text) for role, text in zip(BLOCK_ROLES[1:], "103", strict=True)]
        return min(between(*pair) for pair in pairs + [(clue, clue._replace(text="")) for clue in clues])

    def _truth(self, grid: DrawnGrid, pieces: dict[Cell, Piece]) -> DrawnGrid:
        ids: dict[tuple[bytes, str], int] = {}
        tiles = np.full(np.subtract(grid.nodes.shape[:2], 1), -1)
        for (r, c), piece in pieces.items() if grid.rows else ():
            tiles[r, c] = ids.setdefault((self.tile(piece).tobytes(), (grid.rows or [])[r][c]), len(ids))
        keys = {cell: self.style.numeral_key(piece.role, piece.text) for cell, piece in pieces.items()}
        taught, untaught = (
            tuple(cell for cell, key in keys.items() if self.style.systems.get(key) == system)
            for system in ("taught", "untaught")
        )
        return replace(grid, taught=taught, untaught=untaught, tiles=tiles)

    def _as_shown(self, rng: Random, piece: Piece, parity: int) -> Piece:
        """Without what this style does not show, so that cells can share their sprites."""
        style = self.style
        choices = style.signs.get(piece.signs.partition(" ")[0], [])
        variant = rng.randrange(len(choices)) if len(choices) > 1 and not choices[0].stray else 0
        is_dark = bool(style.chequer and parity % 2)
        return Piece(*piece[:4], piece.beams * bool(style.beams), piece.distance * bool(style.fade), is_dark, variant)

    def _tile(self, piece: Piece) -> Pixels:
        """One cell by itself, with no lines and a steady hand."""
        canvas = flat(self.height, self.width, self.style.backdrop)
        for draw in (self._floor, self._block, self._signs):
            draw(canvas, piece, 0, 0)
        return canvas

    def _sprite(self, role: str, beams: str = "", distance: int = 0, is_dark: bool = False) -> Pixels:
        style = self.style
        surface = style.surface(role)
        if distance:
            surface = surface.tinted(style.colour("floor"), style.fade * (distance - 1))
        size = style.block_size if role in BLOCK_ROLES else 1
        surface = surface.tinted(BLACK, style.chequer) if is_dark else surface
        sprite = surface.sprite(round(self.width * size), round(self.height * size))
        x, y = self.width // 2, self.height // 2
        for way in beams:
            ends = ((0, y), (self.width, y)) if way == "-" else ((x, 0), (x, self.height))
            cv2.line(sprite, *ends, (*style.light, 255), max(1, round(style.beams * self.pitch)))
        return sprite

    def _layers(self, piece: Piece) -> list[list[Sign]]:
        style = self.style
        layers = [by_role(style.signs, name) or [] for name in piece.signs.split()]
        if piece.text:
            layers.append(style.written(piece.role, piece.text))
        if piece.note:
            corner = (0.2 if piece.signs == "diagonal" else -0.24, -0.27)
            layers.append([Sign(fonts.glyph(style.font, piece.note), style.ink(piece.role), 0.24, corner)])
        return [layer for layer in layers if layer]

    def _floor(self, canvas: Pixels, piece: Piece, x: int, y: int) -> None:
        style = self.style
        if piece.role not in BLOCK_ROLES:
            self.put(canvas, self.sprite(piece.role, piece.beams, piece.distance, piece.is_dark), x, y)
        elif (own := style.surface(piece.role)).opacity < 1 or own.inset > style.surface("floor").inset:
            self.put(canvas, self.sprite("floor", "", 0, piece.is_dark), x, y)

    def _block(self, canvas: Pixels, piece: Piece, x: int, y: int) -> None:
        if piece.role in BLOCK_ROLES:
            sprite = self.sprite(piece.role)
            x += (self.width - sprite.shape[1]) // 2
            y += (self.height - sprite.shape[0]) // 2
            if rise := self.style.block_height * self.height:
                stamp(canvas, sprite[..., 3], mix(self.style.colour(piece.role), BLACK, 0.35), x, y + rise * 0.3)
            self.put(canvas, sprite, x, y - round(rise * 0.7))

    def _signs(self, canvas: Pixels, piece: Piece, x: int, y: int, rng: Random | None = None) -> None:
        rise = 0.7 * self.style.block_height * self.height * (piece.role in BLOCK_ROLES)
        for layer in self.layers(piece):
            sign = layer[piece.variant % len(layer)]
            sign = rng.choice(layer).by_hand(rng) if rng and sign.stray else sign
            sign.draw(canvas, x, y - rise, self.width, self.height)

    @staticmethod
    def put(canvas: Pixels, sprite: Pixels, x: int, y: int) -> None:
        window = canvas[max(y, 0) : y + len(sprite), max(x, 0) : x + sprite.shape[1]]
        if sprite[0, 0, 3] == 255 and window.shape[:2] == sprite.shape[:2]:
            window[:] = cv2.cvtColor(sprite, cv2.COLOR_RGBA2RGB)
        else:
            stamp(canvas, sprite[..., 3], cv2.cvtColor(sprite, cv2.COLOR_RGBA2RGB), x, y)

    def _lines(self, rng: Random, canvas: Pixels, is_cell: Numbers, box: int, left: int, top: int) -> None:
        style = self.style
        if style.wobble:
            self._lines_by_hand(rng, canvas, len(is_cell), is_cell.shape[1], left, top)
        elif style.line_width:
            across, along_x = self._profiles(is_cell.shape[1], self.width, box)
            down, along_y = self._profiles(is_cell.shape[0], self.height, box)
            cover = np.maximum(np.outer(down * ("-" in style.line_ways), along_x), np.outer(along_y, across))
            inside = is_cell.repeat(self.height, 0).repeat(self.width, 1)
            stamp(canvas, cover.astype(np.uint8) * inside, style.line, left, top)

    def _profiles(self, count: int, pitch: int, box: int) -> tuple[Numbers, Numbers]:
        """Along one axis: how much of each pixel the lines across it cover, and the dashes of a line along it."""
        at = np.arange(count * pitch) + 0.5
        nearest = np.rint(at / pitch)
        half = self.style.line_width * self.pitch / 2 * (1 + 2 * (nearest % box == 0) if box else 1)
        cover = np.clip(half + 0.5 - abs(at - nearest * pitch), 0, np.minimum(1, 2 * half))
        ends = np.cumsum(self.style.dashes)
        is_drawn = np.searchsorted(ends, (at[:, None] + (-0.25, 0.25)) / pitch % ends[-1]) % 2 == 0
        return cover.astype(np.float32), 255 * is_drawn.mean(1, np.float32)

    def _lines_by_hand(self, rng: Random, canvas: Pixels, rows: int, columns: int, left: int, top: int) -> None:
        """Each strays, and runs past its ends or stops short of them."""
        style = self.style
        noise = arrays(rng)
        overrun = rng.uniform(0, 0.3)
        for axis, (count, length) in enumerate(((rows, columns), (columns, rows))):
            for line in range(count + 1):
                is_frame = line in (0, count)
                if width := (style.frame_width if is_frame else style.line_width) * self.pitch:
                    start, end = noise.uniform(-overrun / 3, overrun, 2)
                    away = np.convolve(noise.normal(0, style.wobble, 2 * length + 3), (0.5, 0.7, 0.5), "valid")
                    path = np.column_stack([np.linspace(-start, length + end, len(away)), line + away])
                    points = (path[:, ::-1] if axis else path) * (self.width, self.height) + (left - 0.5, top - 0.5)
                    ink = mix(style.frame if is_frame else style.line, style.backdrop, rng.uniform(0, 0.25))
                    thickness = max(1, round(width - 0.5))
                    cv2.polylines(canvas, [(points * 16).astype(np.int32)], False, ink, thickness, cv2.LINE_AA, 4)

    def _scenery(self, rng: Random, board: Pixels) -> None:
        for size in (rng.uniform(1, 5) * self.width, rng.uniform(1.5, 8)):
            cloud = clouds(rng, len(board), board.shape[1], size, size) * rng.uniform(0.02, 0.14)
            board[:] = cv2.add(board, cv2.merge([cloud * part for part in any_colour(rng)]), dtype=cv2.CV_8U)
