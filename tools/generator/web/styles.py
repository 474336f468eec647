"""A style as CSS, with the finishes that people who write apps for the browser give theirs."""

from dataclasses import dataclass, replace
from random import Random

from tools.generator.materials import fonts
from tools.generator.materials.paint import (
    BLACK,
    RED,
    WHITE,
    any_colour,
    black_or_white,
    brightness,
    grey,
    hsv,
    mix,
    standing_out,
)
from tools.generator.materials.signs import Sign
from tools.generator.styles.style import Style
from tools.generator.web import surfaces as web_surfaces
from tools.generator.web.surfaces import css, surface, url_of

SVG_CROSS = '<svg viewBox="0 0 20 20" style="width:{size}px;height:{size}px"><path d="{path}" {paint}/></svg>'


@dataclass(frozen=True)
class StyledCell:
    """How one kind of cell is drawn. In `content`, `{}` stands for a clue's digit."""

    css: str
    content: str = ""


@dataclass(frozen=True)
class Stylesheet:
    cells: dict[str, StyledCell]  # by state: floor, lit, lamp, clash, cross, lit-cross, block, clue, met and over
    cell: str  # the CSS that every cell has
    board: str
    gap: int  # pixels
    pointed: str  # the CSS added to a cell under the pointer or the cursor


def stylesheet(rng: Random, style: Style, pitch: int) -> Stylesheet:
    gap = rng.choice((0, 0, 0, 1, 1, 2, round(pitch * rng.uniform(0.03, 0.16))))
    line = (
        style.line
        if style.line_width
        else mix(style.colour("floor"), standing_out(rng, style.colour("floor")), rng.uniform(0.1, 0.6))
    )
    border = rng.choice((0, 1, 1, 2)) if gap else rng.choice((1, 1, 1, 2, 3))
    border_style = rng.choices(("solid", "outset", "dotted", "ridge"), (24, 3, 1, 1))[0]
    radius = rng.choices((0, rng.uniform(4, 22), 50), (12, 8 if gap else 2, 0.3))[0]
    family = fonts.face(fonts.pick(rng), 10).getname()[0]
    weight = rng.choice((400, 400, 600, 700, 900))
    size = max(9, pitch * rng.choice((rng.uniform(0.4, 0.85), rng.uniform(0.25, 0.6))))
    places = ("center", "flex-start", "flex-end")
    cell = (
        f"border:{border}px {border_style} {css(line)};border-radius:{radius:.0f}%;"
        f"font:{weight} {size:.0f}px/1.15 '{family}';align-items:{rng.choices(places, (14, 1.5, 0.7))[0]};"
        f"justify-content:{rng.choices(places, (14, 2, 0.5))[0]};"
    )
    gap_colour = rng.choice((line, style.backdrop, style.background, mix(style.colour("floor"), BLACK, 0.6)))
    board = f"background:{css(gap_colour)};padding:{rng.choice((0, gap, gap, rng.randint(0, pitch // 3)))}px;"
    if rng.random() < 0.5:
        board += f"border:{rng.randint(1, 1 + pitch // 7)}px solid {css(rng.choice((style.frame, line)))};"
    if rng.random() < 0.3:
        board += f"border-radius:{rng.randint(2, pitch // 3)}px;overflow:hidden;box-shadow:0 4px 16px #0007;"
    accent = rng.choice((hsv(0.58, 0.8, 0.95), any_colour(rng)))
    pointed = rng.choice(
        (
            f"outline:{1 + pitch // 20}px solid {css(accent)};outline-offset:-{rng.randint(0, 4)}px;z-index:1;",
            f"filter:brightness({rng.choice((0.82, 0.9, 1.2))});",
            f"box-shadow:inset 0 0 0 {pitch}px {css(accent, rng.uniform(0.1, 0.3))};",
        )
    )
    cells = _emoji_cells(rng, style, pitch) if rng.random() < 0.13 else _painted_cells(rng, style, pitch)
    return Stylesheet(cells, cell, board, gap, pointed)


def _painted_cells(rng: Random, style: Style, pitch: int) -> dict[str, StyledCell]:
    unlit, lit = web_surfaces.of_open_cells(rng, style, pitch)
    glows = f"text-shadow:0 0 {pitch // 6}px currentColor;" * (rng.random() < 0.12)
    finish = rng.getrandbits(20)  # the same for every block

    def block(role: str, content: str) -> StyledCell:
        ink = style.ink(role) if "badge" not in style.signs else black_or_white(style.colour(role))
        return StyledCell(
            f"{web_surfaces.of_block(Random(finish), role, style, pitch)}color:{css(ink)};{glows}", content
        )

    over = block("over", "{}")
    face = _picture(style.signs["block"][0], pitch) if "block" in style.signs and style.surface("block").opacity else ""
    if rng.random() < 0.2:
        over = replace(over, css=f"{over.css}outline:2px solid {css(RED)};outline-offset:-2px;")
    lamp = _lamp(rng, style, pitch)
    cross = _cross(rng, style, pitch)
    under_lamp = lit if style.colour("lamp") == style.colour("lit") else surface(rng, style.surface("lamp"), pitch)
    alarm = style.surface("floor").tinted(RED, rng.uniform(0.35, 1))
    clashes = (
        StyledCell(under_lamp, lamp),
        StyledCell(surface(rng, alarm, pitch), lamp),
        StyledCell(f"{under_lamp}box-shadow:inset 0 0 0 {1 + pitch // 16}px {css(RED)};", lamp),
        StyledCell(under_lamp, f'<span style="display:flex;filter:hue-rotate(-55deg) saturate(4)">{lamp}</span>'),
    )
    return {
        "floor": StyledCell(unlit),
        "lit": StyledCell(lit),
        "lamp": StyledCell(under_lamp, lamp),
        "clash": rng.choice(clashes),
        "cross": StyledCell(unlit, cross),
        "lit-cross": StyledCell(lit, cross),
        "block": block("block", face),
        "clue": block("clue", "{}"),
        "met": block("met", "{}"),
        "over": over,
    }


def _emoji_cells(rng: Random, style: Style, pitch: int) -> dict[str, StyledCell]:
    """Every cell has the same ground, and an emoji says what it is."""
    ground = rng.choice((WHITE, WHITE, grey(rng.uniform(225, 255)), style.colour("floor")))
    size = max(13, pitch * rng.choice((rng.uniform(0.36, 0.55), rng.uniform(0.42, 0.9))))
    plain = f"background:{css(ground)};font:{size:.0f}px/1 'Noto Color Emoji';"
    red = f"{plain}background:{css(mix(ground, RED, rng.uniform(0.15, 0.6)))};"
    unlit, lit = rng.choice((("⬜", "🟨"), ("⬜", "🟨"), ("", "🟨"), ("⬜", "🟧"), ("", ""), ("▫️", "🔸")))
    lamp = rng.choice("💡💡💡⭐🌞🔦")
    cross = rng.choice("❌❌❎✖🚫")
    keycap = "{}\ufe0f\u20e3"
    return {
        "floor": StyledCell(plain, unlit),
        "lit": StyledCell(plain, lit),
        "lamp": StyledCell(plain, lamp),
        "clash": StyledCell(rng.choice((plain, red)), lamp),
        "cross": StyledCell(plain, cross),
        "lit-cross": StyledCell(plain, rng.choice((cross, "❎"))),
        "block": StyledCell(plain, rng.choice("⬛⬛⬛⬛🧱🟫")),
        "clue": StyledCell(plain, keycap),
        "met": StyledCell(plain, keycap),
        "over": StyledCell(rng.choice((plain, red)), keycap),
    }


def _picture(sign: Sign, pitch: int) -> str:
    return (
        f'<img src="{url_of(sign)}" style="height:{min(sign.size, 0.85) * pitch:.0f}px;max-width:{0.85 * pitch:.0f}px">'
    )


def _lamp(rng: Random, style: Style, pitch: int) -> str:
    size = max(9, pitch * rng.uniform(0.3, 0.8))
    ground = style.colour("lamp")
    warm = hsv(rng.uniform(0.06, 0.15), rng.uniform(0.6, 1), rng.uniform(0.8, 1))
    rim = warm if abs(brightness(warm) - brightness(ground)) > 35 else mix(warm, BLACK, 0.3)
    halo = f"filter:drop-shadow(0 0 {pitch // 7}px {css(rng.choice((warm, WHITE)))});" * (rng.random() < 0.35)
    orb = f"radial-gradient(circle at {rng.choice((35, 50))}% 40%,#fff,{css(warm)} {rng.randint(30, 70)}%,{css(rim)})"
    base = f"border-bottom:{1 + size // 6}px solid {css(mix(rim, BLACK, 0.5))};" * (rng.random() < 0.3)
    ink = css(standing_out(rng, ground))
    drawn = rng.choice(
        (
            *[f'<span style="font-size:{size:.0f}px;line-height:1">{rng.choice("💡💡💡💡💡💡💡💡🌞⭐🔥🔆")}</span>']
            * 3,
            f'<span style="font-size:{size * 1.2:.0f}px;color:{ink}">{rng.choice("●●○☀★✹☼◉✦")}\ufe0e</span>',
            *[f'<i style="width:{size:.0f}px;height:{size:.0f}px;border-radius:50%;background:{orb};{base}"></i>'] * 2,
            *[_picture(sign, pitch) for sign in style.signs.get("lamp", [])] * 3,
        )
    )
    return f'<span style="display:flex;{halo}">{drawn}</span>'


def _cross(rng: Random, style: Style, pitch: int) -> str:
    ink = css(standing_out(rng, style.colour("floor"), style.colour("lit")), rng.choice((1, 1, 0.6)))
    size = round(max(9, pitch * rng.uniform(0.3, 0.85)))
    stroked = f'stroke="{ink}" stroke-width="{rng.uniform(0.8, 3):.1f}" stroke-linecap="round"'
    brushed = "M2 3Q12 5 18 18Q8 12 2 3M18 2Q8 7 3 18Q13 11 18 2"
    return rng.choice(
        (
            *[f'<span style="font-size:{size}px;color:{ink}">{rng.choice("×××xX✕✗✘··•")}</span>'] * 3,
            f'<span style="font-size:{max(9, size * 0.7):.0f}px">❌</span>',
            SVG_CROSS.format(size=size, path="M3 3L17 17M17 3L3 17", paint=stroked),
            SVG_CROSS.format(size=size, path=brushed, paint=f'fill="{ink}"'),
            _picture(style.signs["cross"][0], pitch),
        )
    )
