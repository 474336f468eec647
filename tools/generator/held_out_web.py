"""Families of web apps that training never draws, to measure how well the reader carries over.

Each is built on CSS that no training style has: clipped shapes, soft double shadows, glowing outlines or conic fills.
"""

from collections.abc import Callable
from random import Random

from tools.generator import fonts
from tools.generator.paint import BLACK, WHITE, Colour, hsv, mix
from tools.generator.themes import Theme
from tools.generator.web_styles import Look, Style
from tools.generator.web_surfaces import css

Surfaces = tuple[Colour, str, str, str]  # the page's colour, and the CSS of an open cell, a lit one and a block


def _soft(hue: float) -> Surfaces:
    ground = hsv(hue, 0.07, 0.92)
    raised = "border-radius:22%;box-shadow:2px 2px 4px #0004,-2px -2px 4px #fff;"
    sunk = f"border-radius:22%;box-shadow:inset 3px 3px 6px #0008;background:{css(hsv(hue, 0.3, 0.45))};color:#fff;"
    return ground, f"{raised}background:{css(ground)};", f"{raised}background:#ffeeb0;", sunk


def _neon(hue: float) -> Surfaces:
    tube, ground = css(hsv(hue, 0.9, 1)), hsv(hue, 0.6, 0.08)
    lined = f"border:1px dashed {tube};background:{css(ground)};"
    block = f"border:3px double {tube};background:{css(hsv(hue, 0.8, 0.5))};color:#fff;text-shadow:0 0 4px #fff;"
    return ground, lined, f"{lined}box-shadow:inset 0 0 14px #fe5a;", block


def _faceted(hue: float) -> Surfaces:
    def gem(colour: Colour) -> str:
        shades = ",".join(f"{css(mix(colour, far, 0.14))} 0 {25 * i}%" for i, far in enumerate((WHITE, BLACK) * 2, 1))
        corners = "20% 0,80% 0,100% 20%,100% 80%,80% 100%,20% 100%,0 80%,0 20%"
        return f"background:conic-gradient(from 45deg,{shades});clip-path:polygon({corners});"

    return hsv(hue, 0.4, 0.5), gem(hsv(hue, 0.1, 0.95)), gem((255, 225, 110)), gem(hsv(hue, 0.6, 0.25)) + "color:#fff;"


FAMILIES: dict[str, Callable[[float], Surfaces]] = {"soft": _soft, "neon": _neon, "faceted": _faceted}


def held_out_style(rng: Random, pitch: int) -> tuple[str, Theme, Style]:
    name = rng.choice(list(FAMILIES))
    ground, unlit, lit, block = FAMILIES[name](rng.random())
    font = fonts.pick(rng, held_out=True)
    lamp, cross = Look(lit, rng.choice("💡🕯🪔")), '<span style="color:#888">✖</span>'
    looks = {"open": Look(unlit), "lit": Look(lit), "lamp": lamp, "clash": lamp, "block": Look(block)}
    looks |= {"cross": Look(unlit, cross), "lit-cross": Look(lit, cross)}
    looks |= dict.fromkeys(("clue", "met", "over"), Look(block, "{}"))
    size, family = pitch * rng.uniform(0.45, 0.65), fonts.face(font, 10).getname()[0]
    cell = f"font:700 {size:.0f}px/1 '{family}';align-items:center;justify-content:center;"
    style = Style(looks, cell, f"background:{css(ground)};padding:6px;", rng.randint(2, 5), "")
    return name, Theme(font=font, background=ground), style
