"""Draws a board, or another game, in a legend."""

from dataclasses import replace
from functools import cache
from random import Random
from typing import NamedTuple

import cv2
import numpy as np

from solver.board import Cell
from tools.generator.legends.choosing import Legend
from tools.generator.materials import assets, fonts, signs
from tools.generator.materials.paint import BLACK, WHITE, any_colour, clouds, flat, mix, resized, stamp, standing_out
from tools.generator.materials.signs import Sign
from tools.generator.scene import Scene
from tools.generator.themed.games import OPEN, light_on
from tools.generator.themed.page import Puzzle, lay_out
from tools.generator.themed.themes import Theme
from tools.generator.themed.tiles import Tile
from vision.arrays import Pixels

BLOCK_ROLES = ("block", "clue", "met", "over")


class Piece(NamedTuple):
    """What one cell shows, whatever the legend."""

    role: str  # one of the legend's surfaces
    sign: str = ""  # one of its signs
    text: str = ""
    beams: str = ""
    distance: int = 0  # from the nearest lamp that lights it


def akari_pieces(rows: list[str]) -> list[list[Piece]]:
    light, clashing = light_on(rows)
    lamps = {(r, c) for r, row in enumerate(rows) for c, value in enumerate(row) if value == "*"}

    def piece(r: int, c: int) -> Piece:
        value = rows[r][c]
        if value == "*":
            role = "clash" if (r, c) in clashing else "lamp"
            return Piece(role, role, beams="-|")
        if value in OPEN:
            beams = light.get((r, c), "")
            role = ("floor", "lit", "lit-twice")[len(beams)]
            distance = min((abs(r - y) + abs(c - x) for y, x in lamps if beams and (y == r or x == c)), default=0)
            return Piece(role, "cross" if value == "+" else "lit" * bool(beams), beams=beams, distance=min(distance, 4))
        if not value.isdigit():
            return Piece("block", "block") if value == "#" else Piece("clue", text=value)
        beside = len(lamps & {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)})
        return Piece("clue" if beside < int(value) else "met" if beside == int(value) else "over", text=value)

    return [[piece(r, c) for c in range(len(rows[0]))] for r in range(len(rows))]


def other_pieces(tiles: list[list[Tile]], theme: Theme) -> list[list[Piece]]:
    def piece(tile: Tile) -> Piece:
        if tile.is_block:
            return Piece("clue" if tile.text else "block", text=tile.text or tile.note)
        return Piece("floor" if tile.fill == theme.open else "lit", "lamp" if tile.mark else "", tile.text)

    return [list(map(piece, row)) for row in tiles]


def in_legend(rng: Random, pieces: list[list[Piece]], rows: list[str] | None, legend: Legend, pitch: int) -> Scene:
    """An app's window with this one board in it."""
    floor = legend.surfaces["floor"].colour
    block = legend.surfaces["block"].colour
    theme = Theme(
        font=legend.font,
        background=rng.choice((legend.backdrop, floor, block, WHITE, any_colour(rng))),
        open=legend.backdrop,
        block=block,
        line_width=0,
        frame=rng.choice((legend.line or legend.backdrop, legend.line or legend.backdrop, block, any_colour(rng))),
        frame_width=rng.choice((0, legend.line_width / 2, legend.line_width, rng.uniform(0.02, 0.3))),
        aspect=rng.choice((rng.uniform(0.7, 1.4), rng.uniform(1, 2))) if rng.random() < 0.12 else 1,
    )
    blank = Puzzle([[Tile(legend.backdrop)] * len(pieces[0])] * len(pieces), rows)
    scene = lay_out(rng, [blank], theme, pitch, rng.choice((0, rng.uniform(0, 1), 2.1, 2.1, 2.1)), 0)
    corners = np.rint(scene.grids[0].nodes + 0.5).astype(int)
    _Painter(rng, scene.pixels, corners, legend).paint(pieces)

    def written_in(system: str) -> tuple[Cell, ...]:
        cells = ((r, c, piece) for r, row in enumerate(pieces) for c, piece in enumerate(row))
        return tuple((r, c) for r, c, piece in cells if _system(legend, piece) == system)

    grid = replace(scene.grids[0], taught=written_in("taught"), untaught=written_in("untaught"))
    return Scene(scene.pixels, [grid])


def _system(legend: Legend, piece: Piece) -> str:
    if piece.sign == "block" and "block" in legend.signs:
        return legend.systems.get(("block", ""), "untaught")
    return legend.systems.get((piece.role, piece.text), "western")


class _Painter:
    def __init__(self, rng: Random, canvas: Pixels, corners: Pixels, legend: Legend) -> None:
        self.rng = rng
        self.canvas = canvas
        self.corners = corners
        self.legend = legend
        self.width, self.height = (corners[1, 1] - corners[0, 0]).tolist()
        self.sprite = cache(self._sprite)

    def paint(self, pieces: list[list[Piece]]) -> None:
        rng = self.rng
        legend = self.legend
        if legend.is_scenic:
            self._scenery()
        cells = [(r, c, piece) for r, row in enumerate(pieces) for c, piece in enumerate(row)]
        on_floor = (
            legend.surfaces["block"].opacity < 1 or legend.surfaces["block"].inset > legend.surfaces["floor"].inset
        )
        for r, c, piece in cells:
            if piece.role not in BLOCK_ROLES or on_floor or legend.block_size != 1:
                shown = Piece("floor") if piece.role in BLOCK_ROLES else piece
                shown = shown._replace(
                    beams=shown.beams * bool(legend.beams), distance=shown.distance * bool(legend.fade)
                )
                self._put(self.sprite(shown, bool(legend.chequer and (r + c) % 2), 0), r, c)
        lines_on_top = legend.block_size == 1 and rng.random() < 0.6
        if not lines_on_top:
            self._lines()
        for r, c, piece in cells:
            if piece.role in BLOCK_ROLES:
                self._block(self.sprite(piece, False, rng.randrange(len(legend.signs.get("block", [0])))), r, c)
        if lines_on_top:
            self._lines()
        if rng.random() < 0.15:
            self._neighbours(len(pieces), len(pieces[0]))

    def _sprite(self, piece: Piece, is_dark_square: bool, variant: int) -> Pixels:
        legend = self.legend
        surface = legend.surfaces[piece.role]
        if piece.distance:
            surface = surface.tinted(legend.surfaces["floor"].colour, legend.fade * (piece.distance - 1))
        sprite = (surface.tinted(BLACK, legend.chequer) if is_dark_square else surface).sprite(self.width, self.height)
        for way in piece.beams if legend.beams else "":
            x = self.width // 2
            y = self.height // 2
            start, end = ((0, y), (self.width, y)) if way == "-" else ((x, 0), (x, self.height))
            cv2.line(sprite, start, end, (*legend.signs["beam"][0].ink, 255), max(1, round(legend.beams * self.height)))
        choices = legend.signs.get(piece.sign)
        if choices:
            choices[variant % len(choices)].draw_on(sprite)
        if piece.text:
            self._write(sprite, piece, variant)
        return sprite

    def _write(self, sprite: Pixels, piece: Piece, variant: int) -> None:
        legend = self.legend
        if piece.role in BLOCK_ROLES and legend.badge:
            if not legend.surfaces["block"].opacity:
                legend.signs["block"][variant].draw_on(sprite)
            Sign(legend.badge.sprite(self.height, self.height), BLACK, 1).draw_on(sprite)
        style = legend.numerals["clue", "1"] if piece.role in BLOCK_ROLES else legend.signs["text"][0]
        sign = legend.numerals.get((piece.role, piece.text)) or style.showing(fonts.glyph(legend.font, piece.text))
        sign.draw_on(sprite)

    def _put(self, sprite: Pixels, r: int, c: int) -> None:
        left, top = self.corners[r, c].tolist()
        if sprite[0, 0, 3] == 255:
            self.canvas[top : top + self.height, left : left + self.width] = sprite[..., :3]
        else:
            stamp(self.canvas, sprite[..., 3], sprite[..., :3], left, top)

    def _block(self, sprite: Pixels, r: int, c: int) -> None:
        legend = self.legend
        if legend.block_size == 1:
            self._put(sprite, r, c)
            return
        sprite = resized(sprite, self.width * legend.block_size, self.height * legend.block_size)
        left, top = self.corners[r, c] + (np.array([self.width, self.height]) - sprite.shape[1::-1]) / 2
        rise = legend.block_height * self.height
        side = mix(legend.surfaces["block"].colour, WHITE if legend.block_size > 1.08 else BLACK, 0.3)
        stamp(self.canvas, sprite[..., 3], side, left, top + rise * 0.3)
        stamp(self.canvas, sprite[..., 3], sprite[..., :3], left, top - rise * 0.7)

    def _lines(self) -> None:
        legend = self.legend
        if not legend.line:
            return
        left, top = self.corners[0, 0]
        right, bottom = self.corners[-1, -1]
        covers = []
        reaches = []
        for length, pitch in ((right - left, self.width), (bottom - top, self.height)):
            away = np.abs((np.arange(length) + pitch / 2) % pitch - pitch / 2).astype(np.float32)
            thickness = legend.line_width * self.height
            covers.append(np.clip(thickness / 2 + 0.5 - away, 0, min(1, 1.5 * thickness)) * 255)
            reaches.append(away <= legend.line_reach * pitch / 2)
        cover = np.maximum(np.outer(reaches[1], covers[0]), np.outer(covers[1], reaches[0]))
        stamp(self.canvas, cover.astype(np.uint8), legend.line, left, top)

    def _scenery(self) -> None:
        rng = self.rng
        left, top = self.corners[0, 0]
        right, bottom = self.corners[-1, -1]
        height = bottom - top
        width = right - left
        picture = flat(height, width, self.legend.backdrop).astype(np.float32)
        for size in (rng.uniform(1, 5) * self.width, rng.uniform(1.5, 8)):
            tint = np.array(any_colour(rng), np.float32) * rng.uniform(0.02, 0.14)
            picture += clouds(rng, height, width, size, size)[..., None] * tint
        self.canvas[top:bottom, left:right] = picture.clip(0, 255)

    def _neighbours(self, rows: int, columns: int) -> None:
        """A line of buttons, numbers or wall that lies in step with the board, and is no part of it."""
        rng = self.rng
        legend = self.legend
        kind = rng.choice(("buttons", "buttons", "numbers", "wall"))
        surface = legend.surfaces[rng.choice(("block", "block", "floor")) if kind != "wall" else "block"]
        surface = surface.tinted(any_colour(rng)) if kind != "wall" and rng.random() < 0.5 else surface
        away = 0 if kind == "wall" else rng.choice((0, 0, rng.uniform(0, 0.3)))
        sides: dict[str, list[tuple[float, float]]] = {
            "top": [(-1 - away, c) for c in range(columns)],
            "left": [(r, -1 - away) for r in range(rows)],
            "bottom": [(rows + away, c) for c in range(columns)],
            "right": [(r, columns + away) for r in range(rows)],
        }
        chosen = {"buttons": [rng.choice(("top", "bottom"))], "numbers": ["top", "left"], "wall": list(sides)}[kind]
        ink = standing_out(rng, surface.colour)
        skipped = rng.randrange(3) * (kind == "buttons")
        for side in chosen:
            for number, (r, c) in enumerate(sides[side][skipped : len(sides[side]) - skipped], 1):
                sprite = surface.sprite(self.width, self.height)
                if kind == "buttons":
                    Sign(signs.icon(rng, assets.ANYTHING, False), ink, 0.7).draw_on(sprite)
                elif kind == "numbers":
                    Sign(fonts.glyph(legend.font, str(number)), ink, 0.4).draw_on(sprite)
                left, top = self.corners[0, 0] + (c * self.width, r * self.height)
                stamp(self.canvas, sprite[..., 3], sprite[..., :3], left, top)
