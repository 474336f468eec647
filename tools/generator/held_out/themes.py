"""Themes that training never draws, to measure how well the reader carries over.

Each has something that no training theme can have: dash-dot lines, cut corners or diamond lamps.
"""

from dataclasses import replace
from random import Random

from tools.generator.materials import fonts
from tools.generator.materials.marks import Mark
from tools.generator.materials.paint import Colour
from tools.generator.materials.signs import marked
from tools.generator.materials.surfaces import Surface
from tools.generator.styles.paper import add_pencil
from tools.generator.styles.style import Style, plain

DASH_DOT = (0.2, 0.06, 0.04, 0.06)
LONG_DASH = (0.42, 0.08)
CUT = Surface((), inset=0.04, radius=-0.16)
SLAB = replace(CUT, bevel=0.2, rim_width=0.08)
SQUARE = Surface(())


def _print(paper: Colour, ink: Colour, block: Colour, digit: Colour, dashes: tuple[float, ...]) -> Style:
    return plain(Surface(paper), block, digit, line=ink, line_width=0.03, frame=ink, frame_width=0.08, dashes=dashes)


def _app(
    ground: Colour, cell: Colour, lit: Colour, block: Colour, digit: Colour, lamp: Colour, tile: Surface = CUT
) -> Style:
    signs = {"lamp": marked(Mark("diamond", lamp, lamp, 0.72)), "cross": marked(Mark("x", None, lamp, 0.35, 0.14))}
    return plain(replace(tile, colour=cell), block, digit, lit, background=ground, backdrop=ground, signs=signs)


PRINTED = {
    "navy-on-cream": _print((250, 244, 222), (25, 35, 90), (25, 35, 90), (250, 244, 222), DASH_DOT),
    "newsprint": _print((226, 224, 216), (60, 60, 60), (45, 45, 45), (226, 224, 216), LONG_DASH),
    "grey-blocks": _print((255, 255, 255), (20, 20, 20), (165, 165, 165), (10, 10, 10), DASH_DOT),
    "salmon": _print((252, 222, 200), (90, 50, 40), (60, 30, 25), (252, 222, 200), LONG_DASH),
}
APPS = {
    "candy": _app((255, 214, 232), (255, 252, 252), (255, 240, 150), (140, 50, 130), (255, 255, 255), (225, 90, 20)),
    "midnight": _app((8, 10, 20), (58, 66, 96), (140, 130, 80), (20, 22, 34), (120, 230, 255), (255, 240, 170)),
    "mint": _app((40, 90, 80), (222, 248, 236), (250, 240, 160), (20, 50, 46), (250, 220, 90), (200, 90, 30)),
    "chalk": _app((18, 18, 18), (44, 48, 46), (104, 96, 40), (214, 214, 208), (20, 20, 20), (255, 214, 60)),
    "slab": replace(
        _app((235, 235, 240), (200, 204, 212), (250, 226, 130), (70, 76, 92), (255, 255, 255), (150, 60, 10), SLAB),
        aspect=1.25,
        texture="stone",
    ),
    "blueprint": replace(
        _app((24, 70, 150), (36, 92, 180), (90, 150, 220), (8, 24, 70), (255, 255, 255), (255, 250, 200), SQUARE),
        line=(200, 220, 255),
        line_width=0.035,
        dashes=DASH_DOT,
    ),
}


def held_out_theme(rng: Random, on_paper: bool) -> tuple[str, Style]:
    name, style = rng.choice(list((PRINTED if on_paper else APPS).items()))
    style = replace(style, font=fonts.pick(rng, held_out=True), signs=dict(style.signs), labelled=0.07)
    style.numeral = replace(style.numeral, size=rng.uniform(0.42, 0.68))
    if on_paper:
        add_pencil(rng, style)
    return name, style
