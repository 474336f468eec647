"""How a board looks, and the random themes that training draws."""

from dataclasses import dataclass, replace
from random import Random

from tools.generator.materials import fonts
from tools.generator.materials.marks import CROSSES, LAMPS, Mark
from tools.generator.materials.paint import (
    BLACK,
    RED,
    WHITE,
    Colour,
    any_colour,
    brightness,
    grey,
    hsv,
    mix,
    standing_out,
)
from tools.generator.materials.patterns import Pattern

RING = Mark("ring", None, BLACK, 0.7)
PLAIN_CROSS = Mark("x", None, BLACK, 0.4)


@dataclass(frozen=True)
class Theme:
    """Lengths are in cells."""

    font: str = ""
    background: Colour = WHITE
    open: Colour = WHITE
    lit: Colour | None = None
    lit_twice: Colour | None = None
    block: Colour = BLACK
    clues: tuple[tuple[Colour, Colour], ...] = ((BLACK, WHITE),)  # (cell, digit): usual first, then met or broken
    line: Colour = BLACK
    line_width: float = 0.03
    dashes: tuple[float, ...] = ()
    lines_on_blocks: bool = False
    frame: Colour = BLACK
    frame_width: float = 0.08
    gap: float = 0
    gap_colour: Colour = WHITE
    corner: float = 0  # radius; a negative one cuts the corner straight
    outline: Colour | None = None
    clue_outline: Colour | None = None
    bevel: float = 0
    block_inset: float = 0
    block_corner: float = 0
    block_text: str = ""
    block_pattern: Pattern | None = None
    open_pattern: Pattern | None = None
    scenery: Mark | None = None  # stands on open ground, in place of a block
    badge: bool = False  # the digit sits on a disc
    texture: str = ""
    texture_strength: float = 0.05
    chequer: float = 0
    aspect: float = 1
    digit_height: float = 0.55
    digit_width: float = 1
    digit_shift: tuple[float, float] = (0, 0)
    digit_edge: Colour | None = None
    digit_rows: int = 0  # of square dots, as in old games
    lamp: Mark = RING
    halo: float = 0  # how strongly a lamp glows over the cells around it
    lamp_cell: Colour | None = None
    lamp_shift: float = 0
    cross: Mark = PLAIN_CROSS
    clash: str = ""  # what turns red when lamps see each other: "lamp", "cell" or "light"
    beams: float = 0  # their width, where light is drawn as lines
    pencil: bool = False


def printed(rng: Random) -> Theme:
    paper = hsv(rng.uniform(0.08, 0.17), rng.choice((0, 0, 0.05, 0.15)), rng.uniform(0.9, 1))
    ink = grey(rng.uniform(0, 50)) if rng.random() < 0.85 else hsv(rng.random(), 0.7, rng.uniform(0.2, 0.55))
    block = mix(ink, paper, rng.choice((0, 0, 0, rng.uniform(0.1, 0.45), rng.uniform(0.3, 0.72))))
    theme = Theme(
        background=paper,
        open=paper,
        block=block,
        clues=((block, paper if brightness(block) < rng.uniform(115, 150) else ink),),
        line=mix(ink, paper, rng.choice((0, rng.uniform(0, 0.8)))),
        line_width=rng.uniform(0.012, 0.06),
        dashes=(rng.uniform(0.04, 0.16), rng.uniform(0.05, 0.14)) if rng.random() < 0.2 else (),
        lines_on_blocks=rng.random() < 0.4,
        frame=ink,
        frame_width=rng.choice((0, rng.uniform(0.03, 0.16), rng.uniform(0.03, 0.12))),
        block_inset=rng.uniform(0.03, 0.12) if rng.random() < 0.06 else 0,
        aspect=rng.uniform(0.75, 1.3) if rng.random() < 0.1 else 1,
    )
    marked = with_pencil(rng, theme) if rng.random() < 0.8 else _with_marks(rng, theme)
    return _with_digits(rng, marked)


def with_pencil(rng: Random, theme: Theme) -> Theme:
    lead = grey(rng.uniform(50, 185)) if rng.random() < 0.8 else rng.choice(((30, 50, 150), (190, 40, 40)))
    lamp = rng.choice(("pencil-ring",) * 6 + ("pencil-disc", "pencil-star", "dot"))
    cross, size = ("pencil-x", rng.uniform(0.25, 0.65)) if rng.random() < 0.55 else ("dot", rng.uniform(0.06, 0.2))
    stroke = rng.uniform(0.025, 0.07)
    lamp_size = rng.uniform(0.5, 0.85)
    if lamp == "dot":  # a small disc, which only its size tells from the dot that means no lamp
        lamp_size = rng.uniform(0.27, 0.55)
        size = max(0.06, lamp_size * rng.uniform(0.15, 0.45)) if cross == "dot" else size
    return replace(
        theme,
        pencil=True,
        lamp=Mark(lamp, lead, lead, lamp_size, stroke / 0.7),
        cross=Mark(cross, lead, lead, size, stroke / size),
    )


def harshened(rng: Random, theme: Theme, on_paper: bool) -> Theme:
    """With more of what is rare in the other themes, and hard to read."""
    if on_paper and rng.random() < 0.4:
        block = mix(theme.frame, theme.open, rng.uniform(0.4, 0.75))
        theme = replace(theme, block=block, clues=((block, theme.frame),))
    if not on_paper and rng.random() < 0.2:
        theme = replace(theme, block_text=rng.choice("BBXxb#"))
    return replace(
        theme, font=fonts.pick(rng, slanted=0.4), digit_height=max(theme.digit_height, rng.uniform(0.2, 0.5))
    )


def on_screen(rng: Random) -> Theme:
    theme = rng.choice((*[_light] * 8, *[_dark] * 5, _wooden, _coloured, _coloured, _pale, _pale))(rng)
    theme = _with_clue_states(rng, theme)
    theme = _with_tiles(rng, theme) if rng.random() < 0.4 else _with_lines(rng, theme)
    theme = replace(
        theme,
        frame=rng.choice((theme.block, theme.line, any_colour(rng))),
        frame_width=rng.choice((0, 0, 0, rng.uniform(0.02, 0.12), rng.uniform(0.03, 0.3))),
        block_inset=rng.uniform(0.03, 0.14) if rng.random() < 0.08 else 0,
        block_text=theme.block_text or (rng.choice("BBBXXx####W-/") if rng.random() < 0.11 else ""),
        block_corner=rng.uniform(0.1, 0.45) if rng.random() < 0.05 else 0,
        badge=rng.random() < 0.04,
        chequer=rng.uniform(0.02, 0.07) if rng.random() < 0.05 else 0,
        aspect=rng.uniform(0.68, 1.45) if rng.random() < 0.15 else 1,
        clash=rng.choice(("", "lamp", "lamp", "cell", "light", "light")),
        beams=rng.uniform(0.05, 0.4) if rng.random() < 0.07 else 0,
    )
    return _with_digits(rng, _with_marks(rng, theme))


def _lit_colour(rng: Random) -> Colour:
    hue = rng.uniform(0.11, 0.18) if rng.random() < 0.7 else rng.random()
    return hsv(hue, rng.choice((1, rng.uniform(0.12, 0.8), rng.uniform(0.12, 0.6))), rng.choice((1, 1, 0.9, 0.8)))


def _light(rng: Random) -> Theme:
    cell = rng.choice((WHITE, WHITE, grey(rng.uniform(195, 255)), hsv(rng.random(), rng.uniform(0, 0.25), 0.97)))
    block = rng.choice(
        (BLACK, BLACK, grey(rng.uniform(0, 125)), hsv(rng.random(), rng.random(), rng.uniform(0.1, 0.55)))
    )
    lit = rng.choices((_lit_colour(rng), None, mix(cell, BLACK, rng.uniform(0.1, 0.35))), (8, 1, 1))[0]
    background = rng.choice((cell, WHITE, grey(rng.uniform(225, 250)), block, any_colour(rng)))
    return Theme(background=background, open=cell, lit=lit, block=block)


def _dark(rng: Random) -> Theme:
    hue = rng.random()
    saturation = rng.choice((0, rng.uniform(0, 0.6)))
    if rng.random() < 0.6:
        value = rng.uniform(0.16, 0.6)
        cell = hsv(hue, saturation, value)
        block = hsv(hue, saturation, value * rng.uniform(0, 0.5))
    else:
        cell = hsv(hue, saturation, rng.uniform(0, 0.25))
        block = hsv(rng.choice((hue, rng.random())), rng.choice((0, 0.2, 0.5)), rng.uniform(0.4, 1))
    lit = mix(cell, _lit_colour(rng), rng.uniform(0.25, 1))
    if brightness(block) < brightness(cell) and rng.random() < 0.3:
        lit = mix(cell, WHITE, rng.uniform(0.25, 0.8))
    if max(abs(a - b) for a, b in zip(lit, block, strict=True)) < 50:
        lit = cell
    background = rng.choice((cell, BLACK, hsv(hue, saturation, rng.uniform(0.05, 0.25)), any_colour(rng)))
    return Theme(background=background, open=cell, lit=lit, block=block)


def _pale(rng: Random) -> Theme:
    """Blocks are only a shade off the open cells, so the plain ones often carry a sign."""
    cell = grey(rng.uniform(230, 255))
    sign = rng.choice(("#", "#", "#", "B", "", "", ""))
    block = mix(cell, rng.choice((BLACK, BLACK, hsv(rng.random(), 0.7, 0.4))), rng.uniform(0.05 if sign else 0.16, 0.3))
    lit = rng.choice((None, hsv(rng.uniform(0.11, 0.18), rng.uniform(0.3, 1), 1)))
    return Theme(background=rng.choice((cell, WHITE)), open=cell, lit=lit, block=block, block_text=sign)


def _wooden(rng: Random) -> Theme:
    cell = hsv(rng.uniform(0.06, 0.12), rng.uniform(0.25, 0.65), rng.uniform(0.6, 0.95))
    block = rng.choice((grey(rng.uniform(10, 60)), mix(cell, BLACK, rng.uniform(0.55, 0.85))))
    lit = mix(cell, hsv(0.14, rng.uniform(0.2, 0.7), 1), rng.uniform(0.4, 0.9))
    strength = rng.uniform(0.02, 0.1)
    return Theme(background=any_colour(rng), open=cell, lit=lit, block=block, texture="wood", texture_strength=strength)


def _coloured(rng: Random) -> Theme:
    cell = hsv(rng.random(), rng.uniform(0, 0.55), rng.uniform(0.7, 1))
    block = hsv(rng.random(), rng.uniform(0.3, 1), rng.uniform(0.4, 0.95))
    while brightness(cell) - brightness(block) < 45:
        block = mix(block, BLACK, 0.2)
    texture = rng.choice(("", "", "stone", "glow"))
    return Theme(background=any_colour(rng), open=cell, lit=_lit_colour(rng), block=block, texture=texture)


def _with_clue_states(rng: Random, theme: Theme) -> Theme:
    cell = theme.block
    if rng.random() < 0.2:
        cell = rng.choice((mix(theme.open, theme.block, rng.uniform(0.13, 0.6)), hsv(rng.random(), 0.7, 0.75)))
    digit = (WHITE if brightness(cell) < 140 else BLACK) if rng.random() < 0.7 else standing_out(rng, cell)
    green = hsv(rng.uniform(0.28, 0.4), rng.uniform(0.6, 1), rng.uniform(0.5, 1))
    inks = [(cell, ink) for ink in (RED, green, mix(digit, cell, 0.55)) if abs(brightness(ink) - brightness(cell)) > 45]
    cells = [(ground, standing_out(rng, ground, by=90)) for ground in (green, RED)]
    states = rng.choice(([], [], inks, inks, cells[:1], cells, [(mix(green, BLACK, 0.2), digit), (RED, digit)]))
    outline = rng.choice((RED, digit, green)) if rng.random() < 0.08 else None
    return replace(theme, clues=((cell, digit), *states), clue_outline=outline)


def _line_colour(rng: Random, theme: Theme) -> Colour:
    far = BLACK if brightness(theme.open) > 110 else WHITE
    return rng.choice((theme.block, mix(theme.open, far, rng.uniform(0.05, 0.3)), mix(theme.open, far, rng.random())))


def _with_lines(rng: Random, theme: Theme) -> Theme:
    return replace(
        theme,
        line=_line_colour(rng, theme),
        line_width=rng.choices((0, rng.uniform(0.01, 0.04), rng.uniform(0.03, 0.1)), (1, 8, 6))[0],
        lines_on_blocks=rng.random() < 0.6,
        dashes=(0.08, 0.08) if rng.random() < 0.04 else (),
    )


def _with_tiles(rng: Random, theme: Theme) -> Theme:
    return replace(
        theme,
        line_width=0,
        gap=rng.choice((rng.uniform(0.01, 0.06), rng.uniform(0.03, 0.2))),
        gap_colour=rng.choice((theme.background, theme.background, _line_colour(rng, theme))),
        corner=rng.choice((0, rng.uniform(0.03, 0.12), rng.uniform(0.05, 0.3))),
        outline=_line_colour(rng, theme) if rng.random() < 0.35 else None,
        bevel=rng.uniform(0.1, 0.4) if rng.random() < 0.25 else 0,
    )


def _with_digits(rng: Random, theme: Theme) -> Theme:
    shift = 0.18 if rng.random() < 0.2 else 0.03
    return replace(
        theme,
        font=fonts.pick(rng),
        digit_height=rng.uniform(0.4, 0.75) if rng.random() < 0.72 else rng.uniform(0.17, 0.42),
        digit_width=rng.uniform(0.85, 1.15),
        digit_shift=(rng.uniform(-shift, shift) * rng.choice((0.5, 1.5, 2)), rng.uniform(-shift, shift)),
    )


def _with_marks(rng: Random, theme: Theme) -> Theme:
    lamp_cell = _lit_colour(rng) if rng.random() < 0.15 else None
    ground = lamp_cell or theme.lit or theme.open
    warm = hsv(rng.uniform(0.07, 0.17), rng.uniform(0.5, 1), 1)
    fill = rng.choice((WHITE, warm, warm, any_colour(rng), standing_out(rng, ground)))
    outline = rng.choice((fill, fill, BLACK, mix(fill, BLACK, 0.3), standing_out(rng, ground)))
    shape = rng.choice(LAMPS)
    if max(abs(a - b) for a, b in zip(outline, ground, strict=True)) < (25 if lamp_cell else 45):
        outline = mix(ground, standing_out(rng, ground), rng.uniform(0.4, 1))
        fill = outline if shape == "glow" else fill
    size = rng.uniform(0.55, 0.92) if shape in ("disc", "glow") or rng.random() < 0.7 else rng.uniform(0.3, 0.6)
    lamp = Mark(
        shape, fill if rng.random() < 0.85 else None, outline, size, rng.uniform(0.025, 0.11), rng.getrandbits(20)
    )
    ink = standing_out(rng, theme.open, theme.lit or theme.open, by=50)
    shape = rng.choice(CROSSES)
    size = rng.uniform(0.09, 0.3) if shape in ("dot", "square") else rng.uniform(0.2, 0.75)
    cross = Mark(shape, ink, ink, size, rng.uniform(0.06, 0.2))
    shift = rng.uniform(-0.5, 0.4) * (1 - lamp.size) * 0.8 if rng.random() < 0.15 else 0
    return replace(theme, lamp=lamp, lamp_cell=lamp_cell, lamp_shift=shift, cross=cross)
