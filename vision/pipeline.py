"""The stages in their order: find each page's grids, read their cells, and decide what to say of each."""

import logging
from collections.abc import Iterator
from dataclasses import dataclass, replace

from vision.cells import tesseract
from vision.cells.reading import read_grid
from vision.files import limits
from vision.files.page import Document, Page
from vision.grids import given
from vision.grids.find import find_grids, reading_order
from vision.grids.grid import Grid
from vision.grids.heatmap import Heatmap
from vision.grids.pyramid import Pyramid
from vision.options import Options
from vision.trust import advice
from vision.trust.found import Found
from vision.trust.screening import Verdict, decide, reported, why_not_read

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class PageResult:
    page: Page
    count: int  # of the document's boards so far, wanted or not
    boards: list[Found]  # those that are wanted, in reading order
    grids: list[Grid]  # one for each of those
    objections: list[str]  # why each other grid was not reported
    cautions: list[str]  # where the picture disagrees with the user
    pyramid: Pyramid
    heatmaps: list[Heatmap]  # the finest first


def read_document(document: Document, options: Options) -> Iterator[PageResult]:
    """Page by page, until the board that the user wants has been read."""
    limits.check_pages(document.page_count, options.most_pages or limits.MAX_PAGES)
    if options.ocr == "tesseract":
        tesseract.require_tesseract()
    count = 0
    for page in [document.numbered(options.page)] if options.page else document.pages:
        yield (result := read_page(page, options, count))
        count = result.count
        if options.board and count >= options.board:
            break


def read_page(page: Page, options: Options, boards_before: int = 0) -> PageResult:
    # Find. A size that is meant for one board must wait until the boards have their numbers.
    pyramid = Pyramid(page.pixels)
    seen, heatmaps = find_grids(pyramid)
    for_all = replace(options, size=None) if options.board and not options.corners else options
    grids = given.as_given(pyramid, seen, for_all)

    # Read, and decide. The user's corners are a board, whatever it looks like.
    objections = {grid: why for grid in grids if not options.corners and (why := why_not_read(grid))}
    verdicts = [_verdict(grid, for_all) for grid in grids if grid not in objections]
    objections |= {verdict.grid: verdict.objection for verdict in verdicts if verdict.objection and not options.corners}
    kept = verdicts if options.corners else reported(verdicts, grids)
    kept = [kept[index] for index in reading_order([each.found.lattice for each in kept if each.found.lattice])]
    log.debug("page %d: %d grids, %d of them boards", page.number or 1, len(grids), len(kept))

    # Number the boards. The one that the user has corrected is decided afresh, with their word as evidence.
    options.check_count(count := boards_before + len(kept), is_final=False)
    wanted = {number: each for number, each in enumerate(kept, boards_before + 1) if options.board in (None, number)}
    if options.settings or options.size != for_all.size:
        wanted = {number: _corrected(pyramid, verdict, options) for number, verdict in wanted.items()}
    boards = [replace(verdict.found, page=page.number, number=number) for number, verdict in wanted.items()]
    cautions = _cautions(seen, boards, count) if options.size or options.corners else []
    grids = [verdict.grid for verdict in wanted.values()]
    return PageResult(page, count, boards, grids, list(objections.values()), cautions, pyramid, heatmaps)


def _verdict(grid: Grid, options: Options) -> Verdict:
    is_size_given = bool(options.size or options.corners)
    return decide(grid, read_grid(grid, options.ocr, is_size_given), options.timeout, is_size_given)


def _corrected(pyramid: Pyramid, first: Verdict, options: Options) -> Verdict:
    """The user counts cells on the board as it was first reported, or at the size that they give."""
    assert first.found.lattice
    is_size_given = bool(options.size or options.corners)
    grid = (
        given.at_size(pyramid, first.grid.nearest_to(first.found.lattice), options.size) if options.size else first.grid
    )
    readings = read_grid(grid, options.ocr, is_size_given)
    counted_on = readings[0].lattice if is_size_given else first.found.lattice
    settings = options.settings_for(*counted_on.shape)
    verdict = decide(grid, [each.overruled(settings, counted_on) for each in readings], options.timeout, is_size_given)
    before, after = first.found.board, verdict.found.board
    is_comparable = settings and (before.height, before.width) == (after.height, after.width)
    return replace(verdict, found=replace(verdict.found, in_picture=before)) if is_comparable else verdict


def _cautions(seen: list[Grid], boards: list[Found], count: int) -> list[str]:
    if not count:
        return [caution] if (caution := given.caution(seen, None)) else []
    return [f"board {found.number}: {caution}" for found in boards if (caution := given.caution(seen, found.lattice))]


def left_out_of(result: PageResult) -> list[str]:
    """A sentence for each reason why grids that may well be boards were not read."""
    left_out = [why for why in advice.MENDABLE if why in result.objections]
    on_page = f"page {result.page.number}: " if result.page.number else ""
    return [on_page + why for why in left_out]


def advice_for(result: PageResult) -> str:
    """What to do about a page on which no board was read."""
    if result.cautions:
        return result.cautions[0]
    return advice.advice(result.pyramid, result.objections, result.heatmaps[0].shows_finer_grid)
