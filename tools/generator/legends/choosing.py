"""Random legends: a tile for each role on a board, chosen with little regard for how any app looks."""

from dataclasses import dataclass, field, replace
from random import Random

from tools.generator.materials import assets, fonts, signs
from tools.generator.materials.marks import CROSSES, LAMPS, Mark, draw_mark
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
from tools.generator.materials.signs import Sign
from tools.generator.materials.surfaces import Surface, finished
from vision.arrays import Pixels


@dataclass
class Legend:
    """Lengths are in cells."""

    font: str
    backdrop: Colour  # between and under the tiles
    # By role: floor, lit, lit-twice, lamp, clash, block, clue, met and over.
    surfaces: dict[str, Surface] = field(default_factory=dict)
    # By role, of which there may be several to choose from: also cross, lit-cross and text, but no clue.
    signs: dict[str, list[Sign]] = field(default_factory=dict)
    numerals: dict[tuple[str, str], Sign] = field(default_factory=dict)  # by role and digit
    systems: dict[tuple[str, str], str] = field(default_factory=dict)  # of those numerals: "taught" or "untaught"
    badge: Surface | None = None  # under a numeral
    line: Colour | None = None
    line_width: float = 0.03
    line_reach: float = 1  # the share of a line that is drawn, from each node
    chequer: float = 0
    is_scenic: bool = False  # the backdrop is a picture, which shows through the floor
    block_size: float = 1
    block_height: float = 0  # of a block that stands up from the floor
    beams: float = 0
    fade: float = 0  # of the light, with each cell from its lamp


def random_legend(rng: Random, held_out: bool = False) -> Legend:
    richness = rng.choice((0.03, 0.03, 0.15, 0.3, 0.7, 1))
    legend = Legend(fonts.pick(rng, held_out, slanted=0.05, playful=0.3), any_colour(rng))
    _add_floor(rng, legend, richness, held_out)
    _add_light(rng, legend, richness, held_out)
    _add_blocks(rng, legend, richness, held_out)
    _add_clues(rng, legend, held_out)
    _add_lamps(rng, legend, held_out)
    _add_crosses(rng, legend, held_out)
    return legend


def _apart(one: Colour, other: Colour) -> int:
    return max(abs(a - b) for a, b in zip(one, other, strict=True))


def _unlike(rng: Random, wanted: Colour, others: list[Colour], by: int) -> Colour:
    """The wanted colour, or another if a player could not tell it from these."""
    while min(_apart(wanted, other) for other in others) < by:
        wanted = mix(wanted, any_colour(rng), 0.4)
    return wanted


def _warm(rng: Random) -> Colour:
    return hsv(rng.uniform(0.08, 0.18), rng.uniform(0.15, 1), rng.uniform(0.85, 1))


def _add_floor(rng: Random, legend: Legend, richness: float, held_out: bool) -> None:
    pale = hsv(rng.random(), rng.uniform(0, 0.25), rng.uniform(0.8, 1))
    dark = hsv(rng.random(), rng.uniform(0, 0.7), rng.uniform(0.02, 0.35))
    floor = Surface(rng.choice((WHITE, WHITE, pale, pale, grey(rng.uniform(90, 230)), dark, dark, any_colour(rng))))
    far = BLACK if brightness(floor.colour) > 110 else WHITE
    between = rng.choice(
        (mix(floor.colour, far, rng.uniform(0.04, 0.3)), BLACK, WHITE, any_colour(rng), legend.backdrop)
    )
    between = _unlike(rng, between, [floor.colour], 8)
    legend.chequer = rng.uniform(0.03, 0.22) * (rng.random() < 0.13)
    if rng.random() < 0.42:
        floor = replace(floor, inset=rng.uniform(0.01, rng.choice((0.05, 0.13))), radius=rng.choice((0, 0.08, 0.2)))
        floor = replace(floor, narrowing=rng.uniform(0, 0.15) * (rng.random() < 0.15))
        legend.backdrop = between
        if rng.random() < 0.3:
            floor = replace(floor, rim=between, rim_width=rng.uniform(0.015, 0.05))
            legend.backdrop = rng.choice((floor.colour, any_colour(rng)))
    elif rng.random() < (0.4 if legend.chequer else 0.95):
        legend.line = between
        legend.line_width = rng.uniform(0.008, rng.choice((0.04, 0.1)))
        legend.line_reach = rng.uniform(0.08, 0.4) if rng.random() < 0.04 else 1
        if rng.random() < richness * 0.4:
            legend.is_scenic = True
            legend.backdrop = floor.colour
            floor = replace(floor, opacity=rng.choice((0, 0.4)))
    legend.surfaces["floor"] = finished(rng, floor, False, richness, held_out)


def _add_light(rng: Random, legend: Legend, richness: float, held_out: bool) -> None:
    lit = floor = legend.surfaces["floor"]
    light = _unlike(rng, rng.choice((_warm(rng), _warm(rng), _warm(rng), WHITE, any_colour(rng))), [floor.colour], 45)
    way = rng.choices(("none", "tint", "beams", "sign"), (10, 80, 5, 5))[0]
    if way == "tint":
        lit = floor.tinted(light, rng.choice((1, rng.uniform(0.25, 1))))
        lit = finished(rng, lit, False, richness, held_out) if rng.random() < 0.1 + 0.3 * richness else lit
        legend.fade = rng.uniform(0.05, 0.25) * (rng.random() < 0.06)
    elif way == "beams":
        legend.beams = rng.uniform(0.04, 0.45)
        legend.signs["beam"] = [Sign(fonts.glyph(legend.font, "-"), light, 1)]
    elif way == "sign":
        picture = signs.icon(rng, rng.choice((assets.LIGHTS, assets.ANYTHING)), held_out)
        legend.signs["lit"] = [Sign(picture, light, rng.uniform(0.25, 0.8))]
    legend.surfaces["lit"] = lit
    legend.surfaces["lit-twice"] = lit.tinted(light, 0.5) if way == "tint" and rng.random() < 0.1 else lit


def _add_blocks(rng: Random, legend: Legend, richness: float, held_out: bool) -> None:
    floor = legend.surfaces["floor"]
    lit = legend.surfaces["lit"]
    darker, lighter = (mix(floor.colour, far, rng.uniform(0.3, 1)) for far in (BLACK, WHITE))
    near = mix(floor.colour, rng.choice((BLACK, WHITE, any_colour(rng))), rng.uniform(0.08, 0.3))
    colour = rng.choice((BLACK, BLACK, grey(rng.uniform(10, 130)), darker, darker, lighter, near, any_colour(rng)))
    dark_square = mix(floor.colour, BLACK, legend.chequer)
    block = replace(floor, colour=_unlike(rng, colour, [floor.colour, lit.colour, dark_square], 16), opacity=1)
    if rng.random() < 0.5:
        block = replace(block, pattern=None, texture=None, rim=None, bevel=0)
    if rng.random() < 0.12:
        block = replace(block, inset=rng.uniform(0, 0.16), radius=rng.choice((0, 0.1, 0.25, 0.5)))
    block = finished(rng, block, True, richness + 0.05, held_out)
    if rng.random() < 0.1:
        legend.block_size = rng.uniform(0.95, 1.14)
        legend.block_height = rng.choice((0, rng.uniform(0.04, 0.22)))
    if rng.random() < 0.08 + 0.15 * richness:
        is_scenery = rng.random() < 0.55
        size = rng.uniform(0.8, 1.05) if is_scenery else rng.uniform(0.3, 0.8)
        ink = block.colour if is_scenery else mix(block.colour, standing_out(rng, block.colour), rng.uniform(0.3, 1))
        pictures = [signs.icon(rng, assets.ANYTHING, held_out) for _ in range(rng.choice((1, 1, 1, 2, 4)))]
        legend.signs["block"] = [Sign(picture, ink, size) for picture in pictures]
        if is_scenery:
            legend.badge = Surface(rng.choice((WHITE, BLACK, block.colour)), inset=rng.uniform(0.05, 0.2), radius=0.5)
            block = replace(block, opacity=0)
            legend.block_height = 0
    legend.surfaces["block"] = block


def _add_clues(rng: Random, legend: Legend, held_out: bool) -> None:
    clue = legend.surfaces["block"]
    grounds = [legend.surfaces[role].colour for role in ("floor", "lit")]
    if rng.random() < 0.2:
        clue = clue.tinted(_unlike(rng, any_colour(rng), grounds, 25))
    if not legend.badge and rng.random() < 0.05:
        legend.badge = Surface(standing_out(rng, clue.colour), inset=rng.uniform(0.08, 0.22), radius=0.5)
    green = hsv(rng.uniform(0.25, 0.45), rng.uniform(0.3, 1), rng.uniform(0.4, 1))
    change = rng.choices(("none", "ink", "ground", "rim", "dim"), (35, 25, 25, 5, 10))[0]
    usual = _numeral_style(rng, legend, (legend.badge or clue).colour)
    legend.signs["text"] = [replace(usual, ink=standing_out(rng, legend.surfaces["floor"].colour), shift=(0, 0))]
    if "block" not in legend.signs and rng.random() < 0.1:  # as in a board that is typed
        letter = fonts.glyph(legend.font, rng.choice("###BBXxW*/-"))
        legend.signs["block"] = [replace(usual, picture=letter, size=usual.size * min(letter.shape[0] / 44, 1))]
        legend.systems["block", ""] = "western"
    pictures, system = _numerals(rng, legend.font, held_out)
    inks = [standing_out(rng, clue.colour) for _ in range(5)] if rng.random() < 0.1 else [usual.ink] * 5
    for role, accent in (("clue", None), ("met", rng.choice((green, green, any_colour(rng)))), ("over", RED)):
        surface = clue
        if accent and change == "ground":
            surface = clue.tinted(_unlike(rng, accent, grounds, 25))
        elif accent and change == "rim":
            surface = replace(clue, rim=accent, rim_width=0.07)
        legend.surfaces[role] = surface
        ground = (legend.badge or surface).colour
        for digit, picture in enumerate(pictures):
            ink = {"ink": accent, "dim": mix(inks[digit], ground, 0.55)}.get(change) if accent else None
            ink = ink or inks[digit]
            ink = ink if abs(brightness(ink) - brightness(ground)) > 35 else standing_out(Random(digit), ground)
            size = usual.size if system[digit] == "western" else max(usual.size, 0.36)
            legend.numerals[role, str(digit)] = replace(usual, picture=picture, ink=ink, size=size)
            legend.systems[role, str(digit)] = system[digit]
    if rng.random() < 0.025:  # a clue that is met shows only that
        tick = replace(legend.numerals["met", "1"], picture=signs.icon(rng, assets.TICKS, held_out), size=0.6)
        legend.numerals |= {("met", digit): tick for digit in "1234"}
        legend.systems |= {("met", digit): "untaught" for digit in "1234"}


def _numeral_style(rng: Random, legend: Legend, ground: Colour) -> Sign:
    ink = (WHITE if brightness(ground) < 140 else BLACK) if rng.random() < 0.6 else standing_out(rng, ground)
    size = rng.choices((rng.uniform(0.3, 0.7), rng.uniform(0.1, 0.3), rng.uniform(0.7, 0.95)), (68, 22, 10))[0]
    room = min(0.36, 0.56 - size / 2) if rng.random() < 0.18 and not legend.badge else 0.04
    edge = (BLACK if brightness(ink) > 110 else WHITE) if rng.random() < 0.08 and size > 0.4 else None
    shift = (rng.uniform(-room, room) * rng.randrange(2), rng.uniform(-room, room))
    return Sign(fonts.glyph(legend.font, "0"), ink, min(size, 0.5) if legend.badge else size, shift, edge)


def _numerals(rng: Random, font: str, held_out: bool) -> tuple[list[Pixels], list[str]]:
    """The pictures of 0 to 4, and the system of each."""
    western = [fonts.glyph(font, digit) for digit in "01234"]
    system = rng.choices(("western", "taught", "untaught"), (84, 11, 5))[0]
    if system == "untaught":
        return signs.untaught_numerals(rng, held_out), [system] * 5
    others = signs.taught_numerals(rng, font) if system == "taught" else [None] * 5
    pictures = [own if other is None else other for own, other in zip(western, others, strict=True)]
    systems = ["western" if other is None else system for other in others]
    if rng.random() < (0.3 if system == "taught" else 0.01):
        pictures[0] = signs.icon(rng, assets.ANYTHING, held_out)
        systems[0] = "untaught"
    return pictures, systems


def _add_lamps(rng: Random, legend: Legend, held_out: bool) -> None:
    under = legend.surfaces[rng.choice(("lit", "lit", "lit", "lit", "floor"))]
    way = rng.choices(("bulb", "light", "drawn", "anything", "letter", "colour"), (26, 17, 28, 12, 4, 13))[0]
    if way == "colour" or rng.random() < 0.2:
        taken = [legend.surfaces[role].colour for role in ("floor", "lit", "block", "clue")]
        wanted = rng.choice((_warm(rng), _warm(rng), mix(under.colour, hsv(0.1, 1, 0.9), 0.5), any_colour(rng)))
        under = under.tinted(_unlike(rng, wanted, taken, 22))
    ink = _unlike(rng, rng.choice((_warm(rng), WHITE, BLACK, any_colour(rng))), [under.colour], 55)
    size = rng.choice((rng.uniform(0.55, 1), rng.uniform(0.55, 1), rng.uniform(0.22, 0.6)))
    if way == "drawn":
        outline = rng.choice((ink, ink, standing_out(rng, under.colour)))
        picture = draw_mark(Mark(rng.choice((*LAMPS, "square", "diamond")), ink, outline, 1, 0.06, rng.getrandbits(20)))
        size = max(size, 0.4)
    elif way == "letter":
        picture = fonts.glyph(legend.font, rng.choice("LLOo*@B"))
        size = rng.uniform(0.3, 0.6)
    else:
        picture = signs.icon(rng, {"bulb": assets.BULBS, "light": assets.LIGHTS}.get(way, assets.ANYTHING), held_out)
    lamp = Sign(picture, ink, size, (0, rng.uniform(-0.5, 0.5) * (1 - size) * (rng.random() < 0.15)))
    alarm = rng.choice(("none", "ink", "ground", "ground"))
    legend.surfaces["lamp"] = under
    legend.surfaces["clash"] = under.tinted(RED, rng.uniform(0.4, 1)) if alarm == "ground" else under
    if way != "colour":
        shape = picture if picture.ndim == 2 else picture[..., 3].copy()
        legend.signs["lamp"] = [lamp]
        legend.signs["clash"] = [replace(lamp, picture=shape, ink=RED) if alarm == "ink" else lamp]


def _add_crosses(rng: Random, legend: Legend, held_out: bool) -> None:
    grounds = [legend.surfaces[role].colour for role in ("floor", "lit")]
    ink = _unlike(rng, rng.choice((RED, BLACK, grey(128), standing_out(rng, *grounds))), grounds, 50)
    way = rng.choices(("drawn", "refusal", "letter", "anything"), (50, 28, 16, 6))[0]
    size = rng.uniform(0.25, 0.9)
    if way == "drawn":
        shape = rng.choice(CROSSES)
        picture = draw_mark(Mark(shape, ink, ink, 1, rng.uniform(0.05, 0.22)))
        size = rng.uniform(0.09, 0.28) if shape in ("dot", "square") else size
    elif way == "letter":
        picture = fonts.glyph(legend.font, rng.choice("xXX"))
        size = rng.uniform(0.2, 0.65)
    else:
        picture = signs.icon(rng, assets.REFUSALS if way == "refusal" else assets.ANYTHING, held_out)
    legend.signs["cross"] = [Sign(picture, ink, size)]
