"""From a page's pixels to its solved boards."""

from dataclasses import dataclass, replace

import numpy as np

from vision import manual, screening, tesseract
from vision.centres import Centres
from vision.digits import DigitReader, read_builtin
from vision.files.page import Page
from vision.find import find_layouts, reading_order
from vision.found import Found
from vision.layout import Layout
from vision.options import Options
from vision.pyramid import Pyramid
from vision.reading import read_cells
from vision.trust import reconcile

DIGIT_READERS: dict[str, DigitReader] = {
    "auto": tesseract.read_with_both,
    "builtin": read_builtin,
    "tesseract": tesseract.read_with_tesseract,
}


@dataclass(frozen=True)
class PageResult:
    boards: list[Found]  # in reading order
    layouts: list[Layout]  # one for each board
    objections: list[str]  # one for each other grid
    seen: list[Layout]  # every grid, before the user overruled any
    pyramid: Pyramid
    looks: list[Centres]

    @property
    def left_out(self) -> list[str]:
        """Why grids that may well be Akari boards were not read."""
        return [why for why in screening.MENDABLE if why in self.objections]

    @property
    def advice(self) -> str | None:
        return None if self.boards else screening.advice(self.pyramid, self.objections, self.looks[0].wants_closer_look)


def read_page(page: Page, options: Options) -> PageResult:
    """Find the grids, read and solve each, and keep those that are whole Akari boards."""
    pyramid = Pyramid(page.pixels)
    seen, looks = find_layouts(pyramid)
    layouts = manual.overruled(pyramid, seen, options)

    def solve(layout: Layout) -> Found:
        return replace(_solved(layout, replace(options, settings={})), page=page.number)

    if options.corners:
        return PageResult([solve(layouts[0])], layouts, [], seen, pyramid, looks)
    kept, objections = screening.screen(layouts, solve, is_size_given=bool(options.size))
    kept = [kept[index] for index in reading_order([found.lattice for found, _ in kept if found.lattice])]
    return PageResult([found for found, _ in kept], [layout for _, layout in kept], objections, seen, pyramid, looks)


def mended(result: PageResult, index: int, options: Options) -> Found:
    """One board again, with the user's `--size` and `--set`. Its cells are counted as they were reported."""
    layout, middle = result.layouts[index], np.mean(result.boards[index].corners, 0)
    extents = [layout, *(replace(layout, box=box) for box, _ in layout.other_boxes())]
    layout = min(extents, key=lambda extent: float(np.linalg.norm(extent.board_lattice.corners.mean(0) - middle)))
    return _solved(manual.overruled(result.pyramid, [layout], replace(options, corners=None))[0], options)


def _solved(layout: Layout, options: Options) -> Found:
    """Read the cells at each likely extent, apply what the user has set, and reconcile that with the solver."""
    reader = DIGIT_READERS[options.ocr]
    overruled = options.settings or options.size or options.corners
    rivals = [] if overruled else layout.rival_boxes()
    reading = read_cells(layout, reader)
    reading = reading.overruled(options.settings_for(*reading.lattice.shape))
    others = [(read_cells(replace(layout, box=box), reader), chance) for box, chance in rivals]
    return reconcile([(reading, 1 - max((chance for _, chance in rivals), default=0)), *others], options.timeout)
