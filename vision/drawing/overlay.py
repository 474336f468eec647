"""All that goes onto one picture: each board's strokes, and its numbers and notice where they cover no print."""

import math
import textwrap
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import product

import numpy as np

from vision.arrays import Pixels, Points
from vision.drawing.figures import Coordinates, Figure, Notice
from vision.drawing.lettering import lettering
from vision.drawing.placing import numbers, placed
from vision.drawing.room import Room
from vision.drawing.strokes import Stroke, Tag, outlines
from vision.grids.lattice import Lattice

LITTLE_PRINT = 0.002  # of the numbers' area
MUCH_PRINT = 0.12  # of the numbers' area
OVERHANG = 0.2  # cells by which a number's sprite may leave the picture; its rim is empty
SMALLEST_TAG = 16  # pixels high
TAG_SCALES = (1, 0.75, 0.55)  # tried in turn
CAPTION_LINES = 22  # that would fill the picture's shorter side
LETTER_WIDTH = 0.52  # of the type size, on average


@dataclass(frozen=True)
class Drawing:
    lattice: Lattice
    figures: list[Figure]
    notice: Notice | None = None


@dataclass(frozen=True)
class Overlay:
    """Its places are in the picture as it was, before any margin."""

    strokes: list[Stroke]
    tags: list[Tag] = field(default_factory=list)
    size: tuple[int, int] = (0, 0)  # the picture's width and height, if it was looked at
    margin: int = 0  # pixels to add on every side, for the numbers
    foot: int = 0  # pixels to add under that, for the tags that found no room


def overlay(drawings: list[Drawing], picture: Callable[[], Pixels]) -> Overlay:
    """The picture is asked for only if something has to find room in it."""
    strokes = [
        stroke
        for drawing in drawings
        for stroke in placed([each for each in drawing.figures if not isinstance(each, Coordinates)], drawing.lattice)
    ]
    numbered = [(each, board.lattice) for board in drawings for each in board.figures if isinstance(each, Coordinates)]
    if not numbered and not any(drawing.notice for drawing in drawings):
        return Overlay(strokes)
    room = Room(picture(), [drawing.lattice for drawing in drawings])
    margin = 0
    for wanted, lattice in numbered:
        sides = _barest_sides(wanted, lattice, room)
        if sides:
            labels = list(numbers(sides, lattice))
            strokes += labels
            room.take(outlines(labels))
            overhang = room.overhang(outlines(labels))
            if overhang > OVERHANG * lattice.pitch:
                margin = max(margin, math.ceil(overhang + 0.1 * lattice.pitch))
    return _tagged(Overlay(strokes, [], (room.width, room.height), margin), drawings, room)


def _barest_sides(wanted: Coordinates, lattice: Lattice, room: Room) -> Coordinates | None:
    """Above and on the left, unless something is printed there. None if the numbers had better be left out."""

    def cost(sides: Coordinates) -> tuple[float, bool]:
        shapes = outlines(list(numbers(sides, lattice)))
        overhangs = room.overhang(shapes) > OVERHANG * lattice.pitch
        if overhangs and not wanted.may_add_margin:
            return math.inf, True
        return max(room.share_printed(shapes), LITTLE_PRINT), overhangs

    costs = {}
    for right, below in product((False, True), repeat=2):
        sides = replace(wanted, on_right=right, below=below)
        costs[sides] = cost(sides)
        if costs[sides] == (LITTLE_PRINT, False):  # none can be barer
            break
    best = min(costs, key=costs.__getitem__)
    return best if wanted.may_add_margin or costs[best][0] < MUCH_PRINT else None


def _tagged(made: Overlay, drawings: list[Drawing], room: Room) -> Overlay:
    """A notice that finds no room goes under the picture, and its board gets just its number if that fits."""
    tags = list[Tag]()
    below = list[Tag]()
    for drawing in drawings:
        notice = drawing.notice
        if not notice:
            continue
        tag = None if notice.is_caption else _beside(notice, drawing.lattice, room)
        if tag:
            tags.append(tag)
            continue
        if notice.is_caption:
            text = f"{notice.short}: {notice.text}" if len(drawings) > 1 else notice.text
            below += _caption(replace(notice, text=text), room, made.margin, below)
        else:
            below.append(_under(notice, drawing.lattice, room, made.margin, below))
        tag = _beside(replace(notice, text=notice.short), drawing.lattice, room) if len(drawings) > 1 else None
        if tag:
            tags.append(tag)
    foot = max((tag.top + 1.25 * tag.height - room.height - made.margin for tag in below), default=0)
    return replace(made, tags=tags + below, foot=math.ceil(foot))


def _beside(notice: Notice, lattice: Lattice, room: Room) -> Tag | None:
    size = _tag_size(notice.text, lattice, room.width)
    for scale in TAG_SCALES:
        box = room.take_near(lattice, size * max(scale, min(SMALLEST_TAG / size[1], 1)))
        if box:
            return Tag(notice, *box)
    return None


def _under(notice: Notice, lattice: Lattice, room: Room, margin: int, earlier: list[Tag]) -> Tag:
    """In line with its board, below any earlier ones that are in the way."""
    width, height = _tag_size(notice.text, lattice, room.width).tolist()
    left = float(np.clip(lattice.corners[:, 0].mean() - width / 2, 0, room.width - width))
    in_the_way = [tag for tag in earlier if tag.left < left + width and left < tag.left + tag.width]
    top = max((tag.top + tag.height for tag in in_the_way), default=room.height + margin)
    return Tag(notice, left, top + height / 4, width, height)


def _caption(notice: Notice, room: Room, margin: int, earlier: list[Tag]) -> list[Tag]:
    """One tag for each line, as wide as the picture."""
    height = max(min(room.width, room.height) / CAPTION_LINES, 1.5 * SMALLEST_TAG)
    letters = max(int(0.92 * room.width / (height * Tag.TYPE_SIZE * LETTER_WIDTH)), 12)
    lines = [line for sentence in notice.text.splitlines() for line in textwrap.wrap(sentence, letters)]
    widest = max(lettering(line, height * Tag.TYPE_SIZE).shape[1] for line in lines)
    height = max(int(height * min(1, 0.95 * room.width / widest)), 1)
    top = max((tag.top + tag.height for tag in earlier), default=room.height + margin) + height // 4
    return [
        Tag(replace(notice, text=line), -0.5, top + row * height, room.width, height) for row, line in enumerate(lines)
    ]


def _tag_size(text: str, lattice: Lattice, widest: int) -> Points:
    """Its width and height. It is easy to read when the whole board is in view, and no wider than the picture."""
    height = max(lattice.pitch * max(lattice.shape) / 12, 1.5 * SMALLEST_TAG)
    width = lettering(text, height * Tag.TYPE_SIZE).shape[1] + 0.6 * height
    return np.asarray(np.array([width, height]) * min(1, 0.95 * widest / width))
