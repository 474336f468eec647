"""Random CSS for the face of a cell: flat, shaded, glowing, rimmed, or a game's sprite."""

import base64
from random import Random

import cv2
import numpy as np

from tools.generator.materials.paint import BLACK, WHITE, Colour, any_colour, black_or_white, flat, mix, standing_out
from tools.generator.materials.signs import Sign
from tools.generator.materials.surfaces import Surface
from tools.generator.styles.style import Style
from vision.arrays import Pixels


def css(colour: Colour, opacity: float = 1) -> str:
    return f"rgba({colour[0]},{colour[1]},{colour[2]},{opacity:.2f})"


def data_url(picture: Pixels) -> str:
    """Of red, green, blue and alpha."""
    encoded = cv2.imencode(".png", cv2.cvtColor(picture, cv2.COLOR_RGBA2BGRA))[1]
    return f"data:image/png;base64,{base64.b64encode(encoded.tobytes()).decode()}"


def url_of(sign: Sign) -> str:
    bare = sign.picture.ndim == 2
    return data_url(
        np.dstack([flat(len(sign.picture), sign.picture.shape[1], sign.ink), sign.picture]) if bare else sign.picture
    )


def surface(rng: Random, face: Surface, pitch: int) -> str:
    colour = face.colour
    if face.pattern or face.texture is not None:
        sprite = data_url(Surface(colour, face.pattern, face.texture).sprite(16, 16))
        return f"background:url({sprite}) 0 0/100% 100%;image-rendering:{rng.choice(('auto', 'pixelated'))};"
    light, dark = (css(mix(colour, far, rng.uniform(0.04, 0.22))) for far in (WHITE, BLACK))
    plain = f"background:{css(colour)};"
    finishes = {
        plain: 12,
        f"background:linear-gradient({rng.choice((135, 145, 180))}deg,{light},{dark});": 3,
        f"background:radial-gradient(circle,{light},{dark});": 1,
        f"background:linear-gradient({rng.choice((135, 160, 180))}deg,{light} {rng.randint(25, 55)}%,{dark} 0);": 0.6,
        f"{plain}box-shadow:inset 0 0 {pitch // 5}px #0006;": 1,
        f"{plain}box-shadow:inset 0 -{1 + pitch // 14}px 0 {dark},inset 0 2px 0 {light};": 1,
        f"{plain}border:{2 + pitch // 14}px solid;border-color:{light} {dark} {dark} {light};": 0.8,
    }
    return rng.choices(list(finishes), list(finishes.values()))[0]


def of_open_cells(rng: Random, style: Style, pitch: int) -> tuple[str, str]:
    """Unlit, and lit."""
    floor = style.colour("floor")
    lit = style.colour("lit")
    unlit = surface(rng, style.surface("floor"), pitch)
    if lit == floor or rng.random() < 0.68:
        return unlit, unlit if lit == floor else surface(rng, style.surface("lit"), pitch)
    heart = mix(lit, WHITE, rng.uniform(0.3, 0.9))
    rim = mix(lit, rng.choice((floor, BLACK)), rng.uniform(0, 0.45))
    glow = f"box-shadow:0 0 {pitch // 3}px {css(lit, 0.6)};" * (rng.random() < 0.4)
    stops = f"{css(heart)} {rng.randint(0, 25)}%,{css(lit)} {rng.randint(35, 65)}%,{css(rim)} {rng.randint(70, 110)}%"
    return unlit, f"background:radial-gradient(circle,{stops});{glow}"


def of_block(rng: Random, role: str, style: Style, pitch: int) -> str:
    colour = style.colour(role)
    if not style.surface(role).opacity:
        scenery = style.signs["block"][0]
        behind_digits = ",".join([f"0 0 {1 + pitch // 10}px {css(black_or_white(style.ink(role)))}"] * 6)
        ground = f"url({url_of(scenery)}) center/{scenery.size:.0%} no-repeat {css(style.colour('floor'))}"
        return f"background:{ground};text-shadow:{behind_digits};"
    other = css(mix(colour, standing_out(rng, colour), rng.uniform(0.1, 0.4)))
    step = rng.randint(3, 3 + pitch // 6)
    rim = css(rng.choice((standing_out(rng, colour), any_colour(rng), mix(colour, BLACK, 0.5))))
    finishes = {"plain": 66, "striped": 6, "dotted": 6, "rimmed": 8, "shadowed": 4}
    match rng.choices(list(finishes), list(finishes.values()))[0]:
        case "striped":
            return f"background:repeating-linear-gradient(45deg,{other} 0 {step // 3}px,{css(colour)} 0 {step}px);"
        case "dotted":
            return f"background:radial-gradient({other} 30%,{css(colour)} 35%) 0 0/{step}px {step}px;"
        case "rimmed":
            return f"background:{css(colour)};border:{rng.randint(1, 2 + pitch // 12)}px solid {rim};"
        case "shadowed":
            return f"background:{css(colour)};z-index:1;box-shadow:1px {pitch // 12}px {pitch // 6}px #0009;"
    return surface(rng, style.surface(role), pitch)
