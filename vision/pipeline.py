"""The stages in their order: find each page's grids, read their cells, and decide what to say of each."""

import logging
import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from solver import solve
from solver.language import _
from vision.cells import tesseract
from vision.cells.reading import Reading, read_grid
from vision.cells.teaching import taught_by, with_legend
from vision.files import limits
from vision.files.page import Document, Page
from vision.files.proportions import with_square_pixels
from vision.grids import given
from vision.grids.find import find_grids, reading_order, with_second_pass
from vision.grids.grid import Grid
from vision.grids.heatmap import Heatmap
from vision.grids.lattice import Lattice
from vision.grids.pyramid import Pyramid
from vision.options import Options
from vision.trust import advice
from vision.trust.answers import accepted, answered, changed, with_tiles_named
from vision.trust.decide import found_on
from vision.trust.found import Found
from vision.trust.known import part_of, recognised
from vision.trust.search import FEW_BOARDS, MOST_BOARDS
from vision.trust.verdict import Verdict, reported, verdict_on, why_not_read

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class PageResult:
    page: Page
    board_count: int  # of the document's boards so far, wanted or not
    boards: list[Found]  # those that are wanted, in reading order
    grids: list[Grid]  # one for each of those
    objections: list[str]  # why each other grid was not reported
    cautions: list[str]  # where the picture disagrees with the user
    pyramid: Pyramid
    heatmaps: list[Heatmap]  # the finest first
    cut_off: list[int]  # the known puzzles of which too little shows


def read_document(document: Document, options: Options) -> Iterator[PageResult]:
    """Page by page, until the board that the user wants has been read."""
    limits.check_pages(document.page_count, options.most_pages or limits.MAX_PAGES)
    if options.ocr == "tesseract":
        tesseract.require_tesseract()
    count = 0
    for page in [document.numbered(options.page)] if options.page else document.pages:
        result = read_page(page, options, count)
        yield result
        count = result.board_count
        if options.board and count >= options.board:
            break


def read_page(page: Page, options: Options, boards_before: int = 0) -> PageResult:
    """Finds the page's grids, decides on each, and applies the user's corrections to the boards that are wanted."""
    if page.pixel_aspect != 1:
        return _read_stretched(page, options, boards_before)
    pyramid = Pyramid(page.pixels)
    # A size that is meant for one board must wait until the boards have their numbers.
    for_all = replace(options, size=None) if options.board and not options.corners else options

    seen, heatmaps = find_grids(pyramid)
    seen, settled = settle_or_refine(seen, for_all)
    as_given = _with_legend_on_new(given.as_given(pyramid, seen, for_all), seen, options)
    verdicts, objections = _verdicts(as_given, settled, for_all)
    cut_off = _cut_off(as_given, verdicts, for_all)
    if cut_off:
        others = [grid for grid in as_given if grid not in cut_off]
        verdicts, objections = _verdicts(others, settled | {each.grid: each for each in verdicts}, for_all)
    log.debug("page %d: %d grids, %d of them boards", page.number or 1, len(seen), len(verdicts))

    count = boards_before + len(verdicts)
    options.check_count(count, is_final=False)
    wanted = {
        number: each for number, each in enumerate(verdicts, boards_before + 1) if options.board in (None, number)
    }
    if options.is_corrected or options.size != for_all.size:
        wanted = {number: _corrected(pyramid, verdict, options) for number, verdict in wanted.items()}
    boards = [replace(verdict.found, page=page.number, number=number) for number, verdict in wanted.items()]
    boards = list(map(accepted, boards)) if options.accept else boards
    grids = [verdict.grid for verdict in wanted.values()]
    if options.legend and options.is_confirmed:
        boards = [_teaching(grid, found, options) for grid, found in zip(grids, boards, strict=True)]
    cautions = _cautions(seen, boards, count, options.size) if options.is_size_given else []
    return PageResult(page, count, boards, grids, objections, cautions, pyramid, heatmaps, sorted(cut_off.values()))


def settle_or_refine(grids: list[Grid], options: Options) -> tuple[list[Grid], dict[Grid, Verdict]]:
    """The grids, with the verdicts on those that a short search settles. The others have had a second pass."""
    grids = _with_legend_on_new(grids, [], options)
    settled = {}
    for grid in grids:
        has_another_size = options.size and sorted(options.size) != sorted(grid.board_lattice.shape)
        if options.corners or has_another_size or why_not_read(grid, bool(options.known)):
            continue
        verdict = _decided(grid, read_grid(grid, options.ocr, options.is_size_given), options, most_boards=FEW_BOARDS)
        found = verdict.found
        is_plain = found.status == "solved" and not (found.doubtful or found.doubtful_marks or grid.is_fragment)
        if is_plain or verdict.objection == advice.FRAGMENT or found.status == "timeout":
            settled[grid] = verdict
    return _with_legend_on_new(with_second_pass(grids, settled), grids, options), settled


def _with_legend_on_new(grids: list[Grid], old: list[Grid], options: Options) -> list[Grid]:
    return [grid if grid in old else with_legend(grid, options.legend) for grid in grids]


def _read_stretched(page: Page, options: Options, boards_before: int) -> PageResult:
    """A fax's pixels are not square. It is read in its true proportions, and reported in its own pixels."""
    square, scale = with_square_pixels(page)
    corners = options.corners and tuple(at * by for at, by in zip(options.corners, [*scale] * 4, strict=True))
    result = read_page(square, replace(options, corners=corners), boards_before)
    boards = [
        replace(found, lattice=found.lattice and Lattice((found.lattice.nodes + 0.5) / scale - 0.5))
        for found in result.boards
    ]
    return replace(result, page=page, boards=boards)


def _verdicts(grids: list[Grid], settled: dict[Grid, Verdict], options: Options) -> tuple[list[Verdict], list[str]]:
    """The boards in reading order, and the objection to each other grid."""

    def decided(grid: Grid) -> Verdict:
        return settled.get(grid) or _decided(grid, read_grid(grid, options.ocr, options.is_size_given), options)

    if options.corners:  # the user's corners are a board, whatever it looks like
        return list(map(decided, grids)), []
    verdicts = []
    objections = []
    for grid in grids:
        objection = why_not_read(grid, bool(options.known))
        if not objection:
            verdicts.append(decided(grid))
            objection = verdicts[-1].objection
        if objection:
            objections.append(objection)
    kept = reported(verdicts)
    order = reading_order([each.found.lattice for each in kept if each.found.lattice])
    return [kept[index] for index in order], objections


def _cut_off(grids: list[Grid], verdicts: list[Verdict], options: Options) -> dict[Grid, int]:
    """The grids that are just a part of a known puzzle, with its number."""
    if not options.known or options.is_size_given:
        return {}
    whole = {v.grid for v in verdicts if v.found.known or (v.found.status == "solved" and not v.grid.is_at_edge)}
    numbers = {
        grid: part_of(read_grid(grid, options.ocr, is_size_given=False)[0], options.known)
        for grid in grids
        if grid not in whole
    }
    return {grid: number for grid, number in numbers.items() if number}


def _decided(
    grid: Grid, readings: list[Reading], options: Options, keep_first: bool = False, most_boards: int = MOST_BOARDS
) -> Verdict:
    """The verdict on a grid, unless it is a known puzzle, or a part that the user's corners have cut out."""
    verdict = verdict_on(grid, readings, options.timeout, keep_first, most_boards)
    known = recognised(verdict.found, readings, options.known, options.timeout) if options.known else None
    if known:
        return Verdict(grid, known, None)
    if options.corners and grid.sides.truncation > 0 and not (options.size and grid.is_at_edge):
        # A part has no solution to go by, so its cells stay as they were read.
        as_read = found_on(readings[0], readings[0].board, solve(readings[0].board, options.timeout))
        return replace(verdict, found=replace(as_read, status="uncertain", doubtful_size=True))
    return verdict


def _corrected(pyramid: Pyramid, first: Verdict, options: Options) -> Verdict:
    """Decides again with the user's corrections, whose cells refer to the board as first reported, or to their size."""
    as_reported = first.found.lattice
    grid = first.grid
    assert as_reported
    if first.found.known and not options.size and not options.tiles:
        settings = options.settings_for(*as_reported.shape)
        return replace(first, found=changed(first.found, settings, options.timeout))

    def unlike_it(lattice: Lattice) -> tuple[bool, float]:
        apart = math.dist(lattice.corners.mean(0), as_reported.corners.mean(0))
        return sorted(lattice.shape) != sorted(as_reported.shape), apart

    if options.size:
        nearest = min((extent for extent, _chance in grid.extents()), key=lambda each: unlike_it(each.board_lattice))
        grid = with_legend(given.at_size(pyramid, nearest, options.size), options.legend)
    readings = [reading.facing(as_reported) for reading in read_grid(grid, options.ocr, options.is_size_given)]
    readings.sort(key=lambda each: unlike_it(each.lattice))
    settings = options.settings_for(*readings[0].lattice.shape)
    verdict = answered(
        with_tiles_named(readings, options.tiles), settings, partial(_decided, grid, options=options, keep_first=True)
    )
    before = first.found.board
    after = verdict.found.board
    is_comparable = options.is_corrected and (before.height, before.width) == (after.height, after.width)
    return replace(verdict, found=replace(verdict.found, in_picture=before)) if is_comparable else verdict


def _teaching(grid: Grid, found: Found, options: Options) -> Found:
    """With the tiles that it teaches, if it is confirmed."""
    # A board with several solutions may be only half corrected, so it teaches once it is accepted.
    is_fit_to_teach = found.status == "solved" or (found.status == "multiple" and options.accept)
    if not (is_fit_to_teach and found.lattice and options.legend):
        return found
    # What lies under a pointer or a button today says nothing of what will tomorrow.
    unsure = {*found.doubtful, *found.doubtful_marks, *found.untaught}
    return replace(found, taught=taught_by(grid, found.lattice, found.board, unsure, options.legend))


def _cautions(seen: list[Grid], boards: list[Found], count: int, size: tuple[int, int] | None) -> list[str]:
    if not count:
        caution = given.caution(seen, None, size)
        return [caution] if caution else []
    cautions = {found.number: given.caution(seen, found.lattice, size) for found in boards}
    return [_("board {number}").format(number=number) + f": {text}" for number, text in cautions.items() if text]


def advice_for(result: PageResult) -> str:
    """What to do about a page on which no board was read."""
    if result.cautions:
        return result.cautions[0]
    return advice.advice(result.pyramid, result.objections, bool(result.heatmaps[0].too_fine_windows([])))
