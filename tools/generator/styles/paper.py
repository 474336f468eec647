"""Styles on paper: printed, or drawn by hand; and a player's pencil on either."""

from dataclasses import replace
from random import Random

from tools.generator.materials import fonts, handwriting
from tools.generator.materials.marks import Mark, draw_mark, shading
from tools.generator.materials.paint import BLACK, Colour, any_colour, brightness, grey, hsv, mix
from tools.generator.materials.patterns import BLOCK_PATTERNS, Pattern
from tools.generator.materials.signs import Sign
from tools.generator.materials.surfaces import Surface
from tools.generator.styles.numerals import add_lettering
from tools.generator.styles.screens import add_marks
from tools.generator.styles.style import Style, plain

VARIANTS = 4  # of each thing that a hand draws


def _paper(rng: Random) -> Colour:
    hue = rng.uniform(0.08, 0.17) if rng.random() < 0.85 else rng.random()
    return hsv(hue, rng.choice((0, 0, 0.05, rng.uniform(0.05, 0.28))), rng.uniform(0.88, 1))


def printed(rng: Random) -> Style:
    paper = _paper(rng)
    ink = grey(rng.uniform(0, 50)) if rng.random() < 0.85 else hsv(rng.random(), 0.7, rng.uniform(0.2, 0.55))
    block = mix(ink, paper, rng.choice((0, 0, 0, rng.uniform(0.1, 0.45), rng.uniform(0.3, 0.78))))
    style = plain(Surface(paper), block, paper if brightness(block) < rng.uniform(115, 150) else ink, frame=ink)
    style.font = fonts.pick(rng, slanted=0.15, playful=0.2)
    style.line = mix(ink, paper, rng.choice((0, rng.uniform(0, 0.8))))
    style.line_width = rng.uniform(0.012, 0.06)
    style.dashes = (rng.uniform(0.04, 0.16), rng.uniform(0.05, 0.14)) if rng.random() < 0.2 else (1, 0)
    style.lines_on_blocks = rng.random() < 0.4
    style.frame_width = rng.choice((0, rng.uniform(0.03, 0.16), rng.uniform(0.03, 0.12)))
    style.aspect = rng.uniform(0.75, 1.3) if rng.random() < 0.1 else 1
    if rng.random() < 0.08:  # in a box on a tinted page
        style.background = mix(paper, any_colour(rng), rng.uniform(0.1, 0.6))
    if rng.random() < 0.08:
        style.surfaces["block"] = Surface(block, inset=rng.uniform(0.03, 0.12), radius=rng.choice((0, 0, 0.2)))
    if rng.random() < 0.08:
        strength = rng.uniform(15, 65) * (1 if brightness(block) < rng.uniform(60, 150) else -1)
        pattern = Pattern(rng.choice(BLOCK_PATTERNS), strength, rng.getrandbits(20))
        style.surfaces["block"] = replace(style.surface("block"), pattern=pattern)
    add_lettering(rng, style, fancy=0.25)
    if rng.random() < 0.2:
        add_marks(rng, style, held_out=False)
    else:
        add_pencil(rng, style, is_loose=rng.random() < 0.6)
    if rng.random() < 0.06:  # players rule a line from each lamp
        style.light = style.pencil.outline if style.pencil else ink
        style.beams = rng.uniform(0.02, 0.06)
    elif rng.random() < 0.06 and brightness(block) < 90:  # or go over its light with a pencil or a marker
        style.surfaces["lit"] = Surface(mix(paper, rng.choice((hsv(0.15, 1, 1), BLACK, any_colour(rng))), 0.22))
    return style


def freehand(rng: Random, held_out: bool = False) -> Style:
    paper = _paper(rng)
    pens = (grey(rng.uniform(10, 110)), hsv(rng.uniform(0.58, 0.7), 0.75, rng.uniform(0.35, 0.7)))
    ink = rng.choices((*pens, hsv(rng.random(), 0.8, 0.55)), (6, 3, 1))[0]
    if rng.random() < 0.04:  # chalk
        paper, ink = hsv(rng.uniform(0.3, 0.6), rng.uniform(0, 0.5), 0.22), grey(235)
    style = plain(Surface(paper), paper, ink, line=mix(ink, paper, rng.uniform(0, 0.35)), frame=ink, labelled=0.04)
    style.font = rng.choice(fonts.files(rng.choice(fonts.HELD_OUT_HANDS if held_out else fonts.HANDS)))
    style.surfaces["block"] = Surface(paper, opacity=0)
    style.inks["floor"] = [ink]
    stroke = rng.uniform(0.02, 0.065)
    style.wobble = rng.uniform(0.004, 0.04)
    style.line_width = stroke
    style.frame_width = stroke * rng.choice((1, 1, rng.uniform(1, 2.2)))
    style.aspect = rng.uniform(0.8, 1.25)
    if rng.random() < 0.45:
        style.ruling = rng.choice((1, 1, 1, 0.5, rng.uniform(0.35, 0.8)))
        style.aspect = 1
        style.line_width *= style.ruling != 1 or rng.random() < 0.5  # the paper's own lines may do
    style.numerals = handwriting.any_hand(rng, held_out, VARIANTS - 1)
    style.numeral = replace(style.numeral, size=rng.uniform(0.45, 0.72), stray=rng.uniform(0.02, 0.09))
    size = rng.uniform(0.82, 1.04)
    spacing = rng.uniform(0.12, 0.28)
    angle = rng.choice((0.8, 0.8, -0.8, rng.uniform(0, 3.14)))

    def shaded(ways: str, weight: float) -> list[Sign]:
        pictures = (shading(rng, ways, stroke, spacing, angle) for _ in range(VARIANTS))
        return [Sign(picture, mix(paper, ink, weight), size, stray=0.03, fills=True) for picture in pictures]

    ways = rng.choice(("hatch", "hatch", "hatch cross", "zigzag", "shade", "shade", "solid", "solid", "x"))
    box = " box" * (ways == "x" or rng.random() < 0.35)
    weight = rng.uniform(0.3, 0.7) if ways == "shade" else rng.uniform(0.75, 1)
    style.signs["block"] = shaded(ways + box, weight)
    under = rng.choice(("same", "same", "box", "box", "ring", "bare"))
    if under == "same" and ways != "x":
        style.signs["under-clue"] = shaded(ways + box, min(weight, 0.5 if ways in ("shade", "solid") else 0.75))
        if ways not in ("shade", "solid"):  # the hatching goes round the digit
            style.numeral = replace(style.numeral, edge=paper, edge_width=rng.uniform(0.07, 0.16))
        elif ways == "solid" and rng.random() < 0.4:  # and so does the ink
            style.signs["under-clue"] = style.signs["block"]
            style.inks["block"] = [paper]
    elif under != "bare":
        style.signs["under-clue"] = shaded("ring" if under == "ring" else "box", 1)
    # A bare 0 is told from a lamp only where lamps are no rings.
    lamps = ("pencil-disc", "pencil-star", "pencil-asterisk", "pencil-sun") if under == "bare" else None
    add_pencil(
        rng, style, is_loose=True, lamps=lamps, lead=ink if brightness(paper) < 99 or rng.random() < 0.5 else None
    )
    return style


def add_pencil(
    rng: Random, style: Style, is_loose: bool = False, lamps: tuple[str, ...] | None = None, lead: Colour | None = None
) -> None:
    """A loose player mixes kinds of mark, and puts them anywhere in a cell."""
    lead = lead or (grey(rng.uniform(50, 185)) if rng.random() < 0.8 else rng.choice(((30, 50, 150), (190, 40, 40))))
    others = ("pencil-star", "pencil-asterisk", "pencil-asterisk", "pencil-sun", "bulb") * is_loose
    lamps = lamps or ("pencil-ring",) * 6 + ("pencil-disc", "pencil-star", "dot") + others
    shape = rng.choice(lamps)
    cross, size = ("pencil-x", rng.uniform(0.25, 0.65)) if rng.random() < 0.55 else ("dot", rng.uniform(0.06, 0.2))
    stroke = rng.uniform(0.025, 0.07)
    lamp_size = rng.uniform(0.5, 0.85)
    if shape == "dot":  # a small disc, which only its size tells from the dot that means no lamp
        lamp_size = rng.uniform(0.27, 0.55)
        size = max(0.06, lamp_size * rng.uniform(0.15, 0.45)) if cross == "dot" else size
    style.pencil = Mark(shape, None if shape == "bulb" else lead, lead, lamp_size, stroke / 0.7)
    kinds = {"lamp": [style.pencil], "cross": [Mark(cross, lead, lead, size, stroke / size)]}
    if is_loose and shape != "dot" and rng.random() < 0.25:
        kinds["lamp"].append(replace(style.pencil, shape=rng.choice([each for each in lamps if each != "dot"])))
    if is_loose and rng.random() < 0.45:
        other = rng.choice(("pencil-x", "pencil-x", "dot", "dot", "pencil-dash"))
        size = rng.uniform(0.07, min(0.16, 0.4 * lamp_size)) if other == "dot" else rng.uniform(0.2, 0.5)
        kinds["cross"].append(Mark(other, lead, lead, size, stroke / size))
    freedom = rng.uniform(0.3, 1) * is_loose
    for role, marks in kinds.items():
        style.signs[role] = []
        for variant, mark in enumerate(marks * (VARIANTS // len(marks)), len(role) * round(lamp_size * 1e4)):
            lighter = mix(lead, style.colour("floor"), (0, 0, 0.15, 0.35)[variant % 4])
            picture = draw_mark(replace(mark, outline=lighter, variant=variant))
            style.signs[role].append(Sign(picture, lead, mark.size, stray=max(0.09, freedom * (0.44 - mark.size / 2))))
