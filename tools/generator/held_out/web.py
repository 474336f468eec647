"""Families of web apps that training never draws, to measure how well the reader carries over.

The reader's failures on soft, neon and faceted have been studied, so those three are not a blind test.
The other five were written without seeing the training styles or running the reader. Do not tune on them.
"""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from tools.generator.materials import fonts
from tools.generator.materials.paint import BLACK, WHITE, Colour, hsv, mix
from tools.generator.styles.style import Style
from tools.generator.web.styles import StyledCell, Stylesheet
from tools.generator.web.surfaces import css


@dataclass(frozen=True)
class Skin:
    ground: Colour  # the page's colour
    unlit: str  # the CSS of an open cell
    lit: str
    block: str
    lamp: str = ""  # HTML; an emoji if empty
    cross: str = '<span style="color:#888">✖</span>'
    met: str = ""  # the CSS added to a clue that has all its lamps
    wrong: str = ""  # the CSS added to a clashing lamp, or to a clue with too many
    board: str = "padding:6px;"
    gap: int | None = None  # pixels; random if None


def _soft(hue: float) -> Skin:
    ground = hsv(hue, 0.07, 0.92)
    raised = "border-radius:22%;box-shadow:2px 2px 4px #0004,-2px -2px 4px #fff;"
    sunk = f"border-radius:22%;box-shadow:inset 3px 3px 6px #0008;background:{css(hsv(hue, 0.3, 0.45))};color:#fff;"
    return Skin(ground, f"{raised}background:{css(ground)};", f"{raised}background:#ffeeb0;", sunk)


def _neon(hue: float) -> Skin:
    tube = css(hsv(hue, 0.9, 1))
    ground = hsv(hue, 0.6, 0.08)
    lined = f"border:1px dashed {tube};background:{css(ground)};"
    block = f"border:3px double {tube};background:{css(hsv(hue, 0.8, 0.5))};color:#fff;text-shadow:0 0 4px #fff;"
    return Skin(ground, lined, f"{lined}box-shadow:inset 0 0 14px #fe5a;", block)


def _faceted(hue: float) -> Skin:
    def gem(colour: Colour) -> str:
        shades = ",".join(f"{css(mix(colour, far, 0.14))} 0 {25 * i}%" for i, far in enumerate((WHITE, BLACK) * 2, 1))
        corners = "20% 0,80% 0,100% 20%,100% 80%,80% 100%,20% 100%,0 80%,0 20%"
        return f"background:conic-gradient(from 45deg,{shades});clip-path:polygon({corners});"

    block = gem(hsv(hue, 0.6, 0.25)) + "color:#fff;"
    return Skin(hsv(hue, 0.4, 0.5), gem(hsv(hue, 0.1, 0.95)), gem((255, 225, 110)), block)


def _framework(hue: float) -> Skin:
    button = "border:1px solid #ced4da;border-radius:6px;"
    return Skin(
        hsv(hue, 0.02, 0.99),
        unlit=f"{button}background:#f8f9fa;",
        lit=f"{button}background:#fff3cd;border-color:#ffe69c;",
        block="border-radius:6px;background:#343a40;color:#fff;font-weight:500;",
        lamp="💡",
        cross='<span style="color:#6c757d">&times;</span>',
        met="background:#198754;",
        wrong="background:#dc3545;",
        board="background:#fff;padding:16px;border:1px solid #dee2e6;border-radius:8px;box-shadow:0 2px 4px #0002;",
        gap=2,
    )


def _desktop(hue: float) -> Skin:
    raised = "border:2px solid;border-color:#fff #808080 #808080 #fff;"
    sunk = "border-color:#808080 #fff #fff #808080;"
    return Skin(
        hsv(hue, 0.8, 0.5),
        unlit=f"{raised}background:#c0c0c0;",
        lit=f"{raised}background:#ffff80;",
        block="border:1px solid #404040;background:#000080;color:#fff;",
        lamp='<span style="color:#000;font-size:1.3em">☼</span>',
        cross='<span style="color:#800000">x</span>',
        met="color:#0f0;",
        wrong="background:#f00;",
        board=f"border:3px solid;{sunk}outline:6px solid #c0c0c0;margin:6px;",
        gap=0,
    )


def _terminal(hue: float) -> Skin:
    ink = ((51, 255, 102), (255, 176, 0), (204, 204, 204))[int(3 * hue)]
    text = f"font-family:'PT Mono',monospace;color:{css(ink)};"
    ruled = f"{text}border:1px solid {css(ink, 0.25)};"
    return Skin(
        (12, 12, 12),
        unlit=ruled,
        lit=f"{ruled}background:{css(ink, 0.2)};",
        block=f"{text}background:{css(ink, 0.85)};color:#000;",
        lamp="@",
        cross='<span style="opacity:.7">x</span>',
        wrong="background:#c00;color:#fff;",
        board=f"padding:4px;border:4px double {css(ink)};",
        gap=0,
    )


def _newspaper(hue: float) -> Skin:
    return Skin(
        (253, 252, 248),
        unlit="background:#fff;",
        lit=f"background:{css(hsv(hue, 0.18, 1))};",
        block="background:#121212;color:#fff;",
        lamp='<i style="width:1.1em;height:1.1em;border-radius:50%;background:#f7da21;border:2px solid #121212"></i>',
        cross='<i style="width:.28em;height:.28em;border-radius:50%;background:#555"></i>',
        met="color:#959595;",
        wrong="background:#d0021b;",
        board="background:#8b8b8b;border:3px solid #121212;",
        gap=1,
    )


def _playroom(hue: float) -> Skin:
    tile = "border-radius:28%;box-shadow:0 3px 0 #0003;"
    dark = css(hsv((hue + 0.4) % 1, 0.7, 0.6))
    return Skin(
        hsv(hue, 0.25, 1),
        unlit=f"{tile}background:#fff;",
        lit=f"{tile}background:linear-gradient(#fff6b8,#ffe066);",
        block=f"{tile}background:{dark};color:#fff;text-shadow:0 2px 0 #0005;",
        lamp='<span style="font-size:1.2em">🌞</span>',
        cross='<span style="color:#f0628f">✘</span>',
        met="color:#d4ff8a;",
        wrong="background:#ff6b6b;",
        board=f"background:{css(hsv(hue, 0.5, 0.92))};padding:12px;border:5px solid #fff;border-radius:24px;",
        gap=5,
    )


FAMILIES: dict[str, Callable[[float], Skin]] = {
    "soft": _soft,
    "neon": _neon,
    "faceted": _faceted,
    "framework": _framework,
    "desktop": _desktop,
    "terminal": _terminal,
    "newspaper": _newspaper,
    "playroom": _playroom,
}


def held_out_style(rng: Random, pitch: int) -> tuple[str, Style, Stylesheet]:
    name = rng.choice(list(FAMILIES))
    skin = FAMILIES[name](rng.random())
    font = fonts.pick(rng, held_out=True)
    lamp = skin.lamp or rng.choice("💡🕯🪔")
    cells = {
        "floor": StyledCell(skin.unlit),
        "lit": StyledCell(skin.lit),
        "lamp": StyledCell(skin.lit, lamp),
        "clash": StyledCell(skin.lit + skin.wrong, lamp),
        "cross": StyledCell(skin.unlit, skin.cross),
        "lit-cross": StyledCell(skin.lit, skin.cross),
        "block": StyledCell(skin.block),
        "clue": StyledCell(skin.block, "{}"),
        "met": StyledCell(skin.block + skin.met, "{}"),
        "over": StyledCell(skin.block + skin.wrong, "{}"),
    }
    size = pitch * rng.uniform(0.45, 0.65)
    family = fonts.face(font, 10).getname()[0]
    cell = f"font:700 {size:.0f}px/1 '{family}';align-items:center;justify-content:center;"
    gap = rng.randint(2, 5) if skin.gap is None else skin.gap
    sheet = Stylesheet(cells, cell, f"background:{css(skin.ground)};{skin.board}", gap, "")
    return name, Style(font, skin.ground), sheet
