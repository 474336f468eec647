"""Random styles of apps: a tile for each role on a board, chosen with little regard for how any one app looks."""

from dataclasses import replace
from random import Random

from tools.generator.materials import assets, fonts, signs
from tools.generator.materials.marks import CROSSES, LAMPS, Mark, draw_mark
from tools.generator.materials.paint import (
    BLACK,
    RED,
    WHITE,
    Colour,
    any_colour,
    black_or_white,
    brightness,
    grey,
    hsv,
    mix,
    standing_out,
    unlike,
)
from tools.generator.materials.signs import Sign
from tools.generator.materials.surfaces import Surface, finished
from tools.generator.styles.numerals import add_lettering, add_numerals
from tools.generator.styles.style import Style
from vision.arrays import Pixels

BLOCK_LETTERS = "####BBBbXXxWNP*/-"


def app(rng: Random, held_out: bool = False) -> Style:
    richness = rng.choice((0.03, 0.03, 0.03, 0.15, 0.3, 0.7, 1))
    style = Style(fonts.pick(rng, held_out, slanted=0.1, playful=0.45), backdrop=any_colour(rng))
    for add in (_add_floor, _add_light, _add_blocks):
        add(rng, style, richness, held_out)
    _add_clues(rng, style)
    add_lettering(rng, style, fancy=1.4)
    add_numerals(rng, style, held_out)
    if rng.random() < 0.08 and not (style.numerals or "block" in style.signs):
        # An app that prints each cell's character sets a plain block's just as it sets a digit.
        style.signs["block"] = style.written("clue", rng.choice(BLOCK_LETTERS))
    add_marks(rng, style, held_out)
    floor = style.colour("floor")
    block = style.colour("block")
    style.background = rng.choice((style.backdrop, floor, block, WHITE, mix(floor, BLACK, 0.5), any_colour(rng)))
    edge = style.line if style.line_width else style.backdrop
    style.frame = rng.choice((edge, edge, block, any_colour(rng)))
    style.frame_width = rng.choice((0, 0, style.line_width / 2, style.line_width, rng.uniform(0.02, 0.3)))
    if not style.line_width:  # so something else must show where the board ends
        style.frame = unlike(rng, style.frame, [floor], 12)
        style.frame_width = style.frame_width or 0.04 * (not style.surface("floor").inset)
    if rng.random() < 0.13:
        style.aspect = rng.choice((rng.uniform(0.65, 1.45), rng.uniform(0.65, 1.45), rng.uniform(1, 2)))
    if rng.random() < 0.07:
        style.texture = rng.choice(("wood", "wood", "stone", "glow"))
        style.texture_strength = rng.uniform(0.02, 0.1)
    return style


def terminal(rng: Random, held_out: bool = False) -> Style:
    """A board printed as text: characters say what the cells are, and colours may help."""
    ground = rng.choice((WHITE, BLACK, grey(rng.uniform(10, 50)), grey(rng.uniform(225, 250)), any_colour(rng)))
    ink = rng.choice((black_or_white(ground), standing_out(rng, ground, by=120)))
    font = fonts.pick(rng, held_out) if held_out or rng.random() < 0.3 else rng.choice(fonts.monospaced())
    style = Style(font, ground, ground, {"floor": Surface(ground), "block": Surface(ground)}, line=ink, frame=ink)
    size = rng.uniform(0.35, 0.72)
    style.numeral = replace(style.numeral, size=size)
    style.aspect = rng.choice((1, rng.uniform(0.9 * size, 1), rng.uniform(1, 1.9)))
    style.labelled = 0.35
    is_coloured = rng.random() < 0.4

    def typed(characters: str) -> list[Sign]:
        colour = standing_out(rng, ground, by=90) if is_coloured else ink
        return [Sign(fonts.character(font, rng.choice(characters)), colour, size)]

    if is_ruled := rng.random() < 0.45:
        style.line_width = rng.uniform(0.02, 0.05)
        style.line_ways = rng.choice(("-|", "-|", "|"))
        style.lines_on_blocks = True
        style.dashes = rng.choice(((1, 0), (0, 0.12, 0.76, 0.12), (0.2, 0.133), (0.15, 0.1)))
    style.frame_width = style.line_width / 2 if style.dashes == (1, 0) else 0
    has_x = rng.random() < 0.25
    style.signs = {"block": typed("X" if has_x else "####BW%"), "lamp": typed("**LL@A!"), "cross": typed("x+"[has_x])}
    if style.line_ways == "|" or not is_ruled or rng.random() < 0.5:
        style.signs["floor"] = typed("...._-")
    if rng.random() < 0.25:
        style.signs["lit"] = typed("~:=")
    elif rng.random() < 0.2:
        style.surfaces["lit"] = Surface(mix(ground, _warm(rng), 0.35), inset=rng.uniform(0, 0.15))
    style.inks = {"floor": [ink], "block": [typed("0")[0].ink]}
    if rng.random() < 0.35:  # in reverse video, for all blocks or for the plain ones
        solid = Surface(ink, inset=rng.uniform(0, 0.2), narrowing=rng.uniform(0, 0.1))
        style.surfaces |= {"block": solid, "clue": rng.choice((Surface(ground), replace(solid, inset=0)))}
        style.inks["block"] = [ground if style.colour("clue") == ink else ink]
        del style.signs["block"]
    return style


def _warm(rng: Random) -> Colour:
    return hsv(
        rng.uniform(0.08, 0.18), rng.choice((1, rng.uniform(0.12, 1), rng.uniform(0.12, 1))), 1 - rng.random() / 7
    )


def _add_floor(rng: Random, style: Style, richness: float, held_out: bool) -> None:
    pale = hsv(rng.random(), rng.uniform(0, 0.25), rng.uniform(0.8, 1))
    dark = hsv(rng.random(), rng.uniform(0, 0.7), rng.uniform(0.02, 0.35))
    wood = hsv(rng.uniform(0.06, 0.12), rng.uniform(0.25, 0.65), rng.uniform(0.6, 0.95))
    colours = (WHITE, pale, grey(rng.uniform(90, 250)), dark, wood, any_colour(rng))
    floor = Surface(rng.choices(colours, (25, 18, 12, 31, 3, 11))[0])
    far = black_or_white(floor.colour)
    faint, strong = (mix(floor.colour, far, rng.uniform(0.04, most)) for most in (0.3, 1))
    between = unlike(rng, rng.choice((faint, faint, strong, BLACK, WHITE, any_colour(rng))), [floor.colour], 10)
    style.chequer = rng.uniform(0.02, 0.22) * (rng.random() < 0.1)
    if rng.random() < 0.42:
        inset = rng.uniform(0.01, rng.choice((0.05, 0.05, 0.05, 0.12, 0.22, 0.26)))
        floor = replace(floor, inset=inset, radius=rng.choices((0, rng.uniform(0.03, 0.3), 0.5), (10, 15, 1))[0])
        floor = replace(floor, narrowing=rng.uniform(-0.5, 1) * (0.27 - inset) * (rng.random() < 0.18))
        style.backdrop = between
        if rng.random() < 0.3:
            floor = replace(floor, rim=between, rim_width=rng.uniform(0.015, 0.05))
            style.backdrop = rng.choice((floor.colour, any_colour(rng)))
    elif rng.random() < (0.4 if style.chequer > 0.08 else 0.97):
        style.line = between
        style.line_width = rng.uniform(0.01, rng.choice((0.04, 0.04, 0.1, 0.16)))
        style.lines_on_blocks = rng.random() < 0.6
        tick = rng.uniform(0.06, 0.2)
        style.dashes = rng.choices(((1, 0), (0.08, 0.08), (tick, 1 - 2 * tick, tick, 0)), (92, 4, 4))[0]
        style.backdrop = floor.colour
        if rng.random() < richness * 0.4:
            style.is_scenic = True
            floor = replace(floor, opacity=rng.choice((0, 0.4)))
        elif rng.random() < 0.07:  # a small tile in each ruled cell, as on a board of emoji
            style.backdrop = unlike(rng, rng.choice((WHITE, faint, any_colour(rng))), [style.line], 30)
            floor = replace(floor, inset=rng.uniform(0.12, 0.3), radius=rng.choice((0, 0.1, 0.2)))
    style.surfaces["floor"] = finished(rng, floor, False, richness, held_out)
    if rng.random() < 0.07:
        glyph = rng.choice((signs.icon(rng, assets.ANYTHING, held_out), _shape(rng), _shape(rng)))
        ink = mix(floor.colour, far, rng.uniform(0.1, 0.6))
        style.signs["floor"] = [Sign(glyph, ink, rng.uniform(0.08, rng.choice((0.25, 0.7))))]


def _shape(rng: Random) -> Pixels:
    """A bare square, disc or ring."""
    return draw_mark(Mark(rng.choice(("square", "disc", "ring")), BLACK, BLACK, 1, rng.uniform(0.05, 0.2)))[..., 3]


def _add_light(rng: Random, style: Style, richness: float, held_out: bool) -> None:
    lit = floor = style.surface("floor")
    wanted = rng.choices((_warm(rng), WHITE, mix(floor.colour, BLACK, 0.3), any_colour(rng)), (65, 13, 5, 17))[0]
    light = unlike(rng, wanted, [floor.colour], 45)
    way = rng.choices(("none", "tint", "beams", "sign"), (10, 77, 8, 5))[0]
    if way == "tint":
        lit = floor.tinted(light, rng.choice((1, rng.uniform(0.2, 1))))
        lit = finished(rng, lit, False, richness, held_out) if rng.random() < 0.1 + 0.3 * richness else lit
        style.fade = rng.uniform(0.05, 0.25) * (rng.random() < 0.06)
        if rng.random() < 0.1:
            style.surfaces["lit-twice"] = lit.tinted(rng.choice((light, WHITE)), 0.5)
    elif way == "sign":
        picture = signs.icon(rng, rng.choice((assets.LIGHTS, assets.ANYTHING)), held_out)
        style.signs["lit"] = [Sign(picture, light, rng.uniform(0.25, 0.8))]
    if way == "beams" or rng.random() < 0.14:
        style.beams = rng.uniform(0.03, rng.choice((0.12, 0.45)))
        style.light = light if way == "beams" else unlike(rng, _warm(rng), [lit.colour], 40)
    style.halo = rng.uniform(0.3, 0.9) * (rng.random() < 0.07)
    style.surfaces["lit"] = lit


def _add_blocks(rng: Random, style: Style, richness: float, held_out: bool) -> None:
    floor = style.surface("floor")
    darker, lighter = (mix(floor.colour, far, rng.uniform(0.3, 1)) for far in (BLACK, WHITE))
    near = mix(floor.colour, rng.choice((BLACK, WHITE, any_colour(rng))), rng.uniform(0.04, 0.3))
    deep = hsv(rng.random(), rng.random(), rng.uniform(0.1, 0.55))
    colours = (BLACK, grey(rng.uniform(10, 130)), deep, darker, lighter, near, style.backdrop, any_colour(rng))
    taken = [floor.colour, style.colour("lit"), mix(floor.colour, BLACK, style.chequer)]
    block = replace(
        floor, colour=unlike(rng, rng.choices(colours, (22, 12, 8, 22, 9, 17, 4, 10))[0], taken, 12), opacity=1
    )
    if rng.random() < 0.5:
        block = replace(block, pattern=None, texture=None, rim=None, bevel=0)
    if rng.random() < 0.13:
        block = replace(block, inset=rng.uniform(0, 0.16), radius=rng.choice((0, 0.1, 0.25, 0.5)))
    block = finished(rng, block, True, richness + 0.08, held_out)
    if rng.random() < 0.08:
        style.block_size = rng.uniform(0.95, 1.14)
        style.block_height = rng.choice((0, rng.uniform(0.04, 0.22)))
    ink = mix(block.colour, standing_out(rng, block.colour), rng.uniform(0.3, 1))
    size = rng.uniform(0.3, 0.8 - 2 * block.inset)
    way = rng.choices(("", "letter", "inset", "face", "icon", "scenery"), (75, 6, 4, 3, 4, 3 + 14 * richness))[0]
    if way == "letter":
        style.signs["block"] = [Sign(fonts.character(style.font, rng.choice(BLOCK_LETTERS)), ink, size)]
    elif way == "inset":
        style.signs["block"] = [Sign(_shape(rng), ink, size)]
    elif way:
        named = {"face": assets.FACES, "scenery": rng.choice((assets.SCENERY, assets.ANYTHING))}.get(way, ".")
        pictures = [signs.icon(rng, named, held_out) for _ in range(rng.choice((1, 1, 1, 2, 4)))]
        if way == "scenery":
            rock = Mark("rock", block.colour, mix(block.colour, BLACK, 0.4), 1, variant=rng.getrandbits(20))
            pictures = [draw_mark(rock)] if rng.random() < 0.2 else pictures
            ink, size = block.colour, rng.uniform(0.8, rng.choice((1.05, 1.4)))
            block = replace(block, opacity=0)
        rise = rng.uniform(0, max(size - 1, 0) / 2)
        style.signs["block"] = [Sign(picture, ink, size, (0, -rise)) for picture in pictures]
        if way == "scenery" and rng.random() < 0.75:
            style.signs["under-clue"] = style.signs["block"]
    style.surfaces["block"] = block


def _add_clues(rng: Random, style: Style) -> None:
    clue = style.surface("block")
    grounds = [style.colour("floor"), style.colour("lit")]
    if rng.random() < 0.16 or not (clue.opacity or "under-clue" in style.signs):
        wanted = rng.choice((any_colour(rng), mix(grounds[0], clue.colour, rng.uniform(0.15, 0.6))))
        clue = clue.tinted(unlike(rng, wanted, grounds, 20))
    if rng.random() < 0.05:
        clue = replace(clue, rim=any_colour(rng), rim_width=0.04)
    badge = None
    if rng.random() < (0.08 if clue.opacity else 0.8):
        badge = standing_out(rng, clue.colour) if clue.opacity else rng.choice((WHITE, BLACK, clue.colour))
        disc = Surface(badge, radius=rng.choice((0.5, 0.5, 0.1, 0.2))).sprite(48, 48)
        style.signs["badge"] = [Sign(disc, badge, rng.uniform(0.5, 0.9))]
    ground = badge or clue.colour
    usual = rng.choices((black_or_white(ground), standing_out(rng, ground)), (6, 4))[0]
    usual = mix(ground, usual, rng.uniform(0.45, 1)) if rng.random() < 0.12 else usual
    inks = [standing_out(rng, ground) for _ in range(5)] if rng.random() < 0.1 else [usual]
    green = hsv(rng.uniform(0.25, 0.45), rng.uniform(0.3, 1), rng.uniform(0.4, 1))
    change = rng.choices(("none", "ink", "ground", "rim", "dim"), (35, 25, 25, 5, 10))[0]
    for role, accent in (("clue", None), ("met", rng.choice((green, green, any_colour(rng)))), ("over", RED)):
        surface = clue
        own = inks
        if accent and change == "ground":
            surface = clue.tinted(unlike(rng, accent, grounds, 25))
        elif accent and change == "rim":
            surface = replace(clue, rim=accent, rim_width=0.07)
        elif accent and change != "none":
            own = [accent if change == "ink" else mix(ink, ground, 0.55) for ink in inks]
        under = badge or surface.colour
        least = 35 if surface.texture is None and not surface.pattern else 75
        style.surfaces[role] = surface
        style.inks[role] = [i if abs(brightness(i) - brightness(under)) > least else black_or_white(under) for i in own]


def add_marks(rng: Random, style: Style, held_out: bool) -> None:
    """The lamp and the cross, as a machine draws them."""
    under = style.surface(rng.choice(("lit", "lit", "lit", "lit", "floor")))
    way = rng.choices(("bulb", "light", "drawn", "anything", "letter", "colour"), (24, 14, 39, 10, 4, 9))[0]
    if way == "colour" or rng.random() < 0.18:
        taken = [style.colour(role) for role in ("floor", "lit", "block", "clue")]
        wanted = rng.choice((_warm(rng), _warm(rng), mix(under.colour, hsv(0.1, 1, 0.9), 0.5), any_colour(rng)))
        under = under.tinted(unlike(rng, wanted, taken, 22))
    ink = unlike(rng, rng.choice((_warm(rng), _warm(rng), WHITE, BLACK, any_colour(rng))), [under.colour], 55)
    room = 1 - style.surface("floor").inset
    size = room * rng.choice((rng.uniform(0.55, 1), rng.uniform(0.55, 1), rng.uniform(0.25, 0.6)))
    if way == "drawn":
        outline = rng.choice((ink, ink, mix(ink, BLACK, 0.3), standing_out(rng, under.colour)))
        fill = rng.choices((ink, WHITE, _warm(rng), None), (5, 2, 2, 1))[0]
        shape = rng.choice((*LAMPS, "square"))
        picture = draw_mark(Mark(shape, fill, outline, 1, rng.uniform(0.03, 0.11), rng.getrandbits(20)))
        size = max(size, 0.45 if shape in ("disc", "square", "glow", "ring") else 0.25)
    elif way == "letter":
        picture = fonts.glyph(style.font, rng.choice("LLOo*@B"))
        size = rng.uniform(0.3, 0.7)
    else:
        picture = signs.icon(rng, {"bulb": assets.BULBS, "light": assets.LIGHTS}.get(way, assets.ANYTHING), held_out)
    lamp = Sign(picture, ink, size, (0, rng.uniform(-0.5, 0.5) * (1 - size) * (rng.random() < 0.15)))
    alarm = rng.choice(("none", "ink", "ground", "ground", "light"))
    style.surfaces["lamp"] = under
    if alarm in ("ground", "light"):
        style.surfaces["clash"] = under.tinted(RED, rng.uniform(0.4, 1))
    if way != "colour":
        style.signs["lamp"] = [lamp]
        if alarm == "ink":
            style.signs["clash"] = [replace(lamp, picture=picture if picture.ndim == 2 else picture[..., 3], ink=RED)]
        elif alarm == "light":
            style.surfaces["lit-wrongly"] = style.surface("lit").tinted(style.colour("clash"))
    _add_cross(rng, style, held_out)


def _add_cross(rng: Random, style: Style, held_out: bool) -> None:
    grounds = [style.colour("floor"), style.colour("lit")]
    ink = unlike(rng, rng.choice((RED, BLACK, grey(128), standing_out(rng, *grounds))), grounds, 50)
    way = rng.choices(("drawn", "refusal", "letter", "anything"), (58, 24, 13, 5))[0]
    size = rng.uniform(0.2, 0.95)
    if way == "drawn":
        shape = rng.choice(CROSSES)
        picture = draw_mark(Mark(shape, ink, ink, 1, rng.uniform(0.04, 0.22)))
        size = rng.uniform(0.09, 0.28) if shape in ("dot", "square") else size
    elif way == "letter":
        picture = fonts.glyph(style.font, rng.choice("xXX"))
        size = rng.uniform(0.2, 0.65)
    else:
        picture = signs.icon(rng, assets.REFUSALS if way == "refusal" else assets.ANYTHING, held_out)
    x, y = (rng.uniform(-0.4, 0.4) * (1 - size) for _ in range(2))
    style.signs["cross"] = [Sign(picture, ink, size, (x, y) if rng.random() < 0.08 else (0, 0))]
