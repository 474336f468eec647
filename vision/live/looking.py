"""One frame's stages in their order."""

from dataclasses import dataclass, replace

from vision.arrays import Pixels
from vision.cells.reading import Reading, read_cells, read_grid
from vision.grids.find import find_grids
from vision.grids.grid import Grid
from vision.grids.pyramid import Pyramid
from vision.live import advice, screen
from vision.live.memory import LEAST_IN_COMMON, Memory
from vision.live.sighting import Sighting, sighting_of
from vision.networks.digits import BuiltinReader
from vision.trust.shape import size_odds
from vision.trust.verdict import LIKELY_OTHER_GAME, reported, why_not_read


@dataclass(frozen=True)
class FrameResult:
    sightings: list[Sighting]  # of what may well be boards
    advice: str | None  # in English; None when all that is in view has been taken


def look(pixels: Pixels, memories: dict[str, Memory], is_screen: bool = False) -> FrameResult:
    pyramid = Pyramid(pixels)
    grids = find_grids(pyramid, thorough=False)[0]
    sightings = screen.unmoved(pyramid, memories) if is_screen else []
    unclaimed = {key: memory for key, memory in memories.items() if all(each.key != key for each in sightings)}
    for grid in screen.others(grids, sightings) if is_screen else grids:
        if why_not_read(grid):
            continue
        readings = read_grid(grid, "builtin", is_size_given=False, thorough=False) if is_screen else [_likeliest(grid)]
        is_whole = not advice.meets_the_edge(pyramid, readings[0].lattice)
        sighting = sighting_of(grid, readings, unclaimed, is_whole, is_screen)
        if sighting:
            sightings.append(sighting)
            unclaimed.pop(sighting.key or "", None)
    if is_screen:
        for key, memory in unclaimed.items():
            sightings = screen.with_one_that_was_lost(pyramid, sightings, key, memory)
    boards = _boards_among(sightings)
    waiting = [each for each in sightings if not each.memory.taken]
    if sightings and not waiting:
        return FrameResult(boards, None)
    sentence = advice.on_nearest(pyramid, waiting) if waiting else advice.on_unread(pyramid, grids)
    return FrameResult(boards, advice.ON_A_SCREEN.get(sentence, sentence) if is_screen else sentence)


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
