"""One frame's stages in their order."""

from dataclasses import dataclass, replace
from itertools import filterfalse

from vision.arrays import Pixels
from vision.cells.reading import Reading, read_cells
from vision.grids.find import find_grids
from vision.grids.grid import Grid
from vision.grids.pyramid import Pyramid
from vision.live import advice, screen
from vision.live.memory import LEAST_IN_COMMON, Memory
from vision.live.sighting import Sighting, sighting_of, unclaimed
from vision.networks.digits import BuiltinReader
from vision.trust.shape import size_odds
from vision.trust.verdict import LIKELY_OTHER_GAME, reported, why_not_read


@dataclass(frozen=True)
class FrameResult:
    sightings: list[Sighting]  # of what may well be boards
    advice: str | None  # in English; None when all that is in view has been taken


def look(pixels: Pixels, memories: dict[str, Memory], is_screen: bool = False) -> FrameResult:
    pyramid = Pyramid(pixels)
    unmoved = screen.unmoved(pyramid, memories) if is_screen else []
    if any(screen.shows_a_move(each, memories) for each in unmoved):
        return FrameResult(unmoved, None)  # the player is waiting, and other boards can wait
    grids = find_grids(pyramid, thorough=False)[0]
    if is_screen:
        sightings = screen.with_the_others(pyramid, grids, unmoved, memories)
    else:
        sightings = _on_paper(pyramid, grids, memories)
        # A glance lays a rough lattice, and a camera that is held still gets the same one again and again.
        if any(each.memory.is_stuck for each in sightings):
            sightings = _on_paper(pyramid, find_grids(pyramid, thorough=True)[0], memories)
    boards = _boards_among(sightings)
    waiting = [each for each in sightings if not each.memory.taken]
    if sightings and not waiting:
        return FrameResult(boards, None)
    sentence = advice.on_nearest(pyramid, waiting) if waiting else advice.on_unread(pyramid, grids)
    return FrameResult(boards, advice.ON_A_SCREEN.get(sentence, sentence) if is_screen else sentence)


def _on_paper(pyramid: Pyramid, grids: list[Grid], memories: dict[str, Memory]) -> list[Sighting]:
    sightings = list[Sighting]()
    for grid in filterfalse(why_not_read, grids):
        reading = _likeliest(grid)
        is_whole = not advice.meets_the_edge(pyramid, reading.lattice)
        sighting = sighting_of(grid, [reading], unclaimed(memories, sightings), is_whole, is_screen=False)
        sightings += [sighting] if sighting else []
    return sightings


def _likeliest(grid: Grid) -> Reading:
    """Its other extents count only as doubt, which a camera's next frame settles sooner than reading them would."""
    extents = grid.extents()
    extent, chance = max(extents, key=lambda each: each[1] * size_odds(*each[0].board_lattice.shape))
    others = sum(each for _, each in extents) - chance
    reading = read_cells(extent, BuiltinReader(thorough=False, pitch=extent.board_lattice.pitch))
    return replace(reading, goes_on=extent.goes_on + others / chance)


def _boards_among(sightings: list[Sighting]) -> list[Sighting]:
    """Those that a photo would report, and those whose doubtful cells later frames may yet show."""
    verdicts = reported([each.verdict for each in sightings if each.verdict])
    return [each for each in sightings if (each.verdict in verdicts if each.verdict else _is_promising(each))]


def _is_promising(sighting: Sighting) -> bool:
    return sighting.grid.other_game < LIKELY_OTHER_GAME and sighting.memory.glimpses[-1].clarity >= LEAST_IN_COMMON
