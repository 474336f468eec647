"""A grid: a lattice laid flat, with the layout network's view of where the board ends and what kind each cell is."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from solver.board import MAX_SIDE
from vision.arrays import Numbers, Pixels
from vision.grids import sheet
from vision.grids.lattice import Lattice
from vision.grids.pyramid import Pyramid
from vision.networks import features, runtime
from vision.networks.features import CELL, GOES_ON, LAYOUT_CELL, RING, Kind

CLEAR = 0.97  # a grid this clear needs no second opinion on its extent
SURELY_OTHER_GAME = 0.9
BEYOND_DOUBT = 0.998
SKIPPED = 0.01  # the chance that a line inside the cells is one that the lattice skipped
STUB = 0.2  # cells; less of a line than this shows nothing
SURER_IN_LIFE = 1.5  # the layout network's scores count so much more, since life is far plainer than its training
FRAMED = 100  # how much likelier a board is to end at the picture's edge if its frame shows there
FRAME_CONTRAST = 50  # levels of grey
CORNERED = 8  # the odds that a square which is flush both ways has lost a corner; its shape cannot tell
SURELY_GOES_ON = 10
SMALLEST_GRID = 3  # cells a side
SMALLEST_BOARD = 4  # and of one that is read
MOST_WIDENINGS = 4
PIECE = 30  # cells; a large board goes through the network in pieces, to bound memory
PIECE_OVERLAP = 3

Box = tuple[slice, slice]  # rows and columns


@dataclass(frozen=True, eq=False)
class Grid:
    """What may be a board, with a ring of its surroundings."""

    pyramid: Pyramid
    lattice: Lattice
    cells: Pixels  # (rows, columns, CELL, CELL, 4): each cell's picture
    kinds: Numbers  # (rows, columns, 8): each cell's probability of each `Kind`
    belongs: Numbers  # (rows, columns): the logarithm of the odds that it is the board's, in sight or not
    box: Box  # the board itself
    rivals: tuple["Grid", ...] = ()  # the same board with more or fewer lines inside it
    is_scrap: bool = False  # it may be just the end of a neighbour of the page's board

    @cached_property
    def board_lattice(self) -> Lattice:
        return self.lattice.part(*self.box)

    @property
    def is_square(self) -> bool:
        return len(set(self.board_lattice.shape)) == 1

    @cached_property
    def inside(self) -> Numbers:
        return np.asarray(self.kinds[..., Kind.OTHER_GAME :].sum(-1))

    @cached_property
    def groups(self) -> Numbers:
        """Each cell's probabilities of being open, a block and hidden."""
        return np.add.reduceat(self.kinds, [Kind.OPEN, Kind.BLOCK, Kind.HIDDEN], axis=-1)

    @cached_property
    def clarity(self) -> float:
        """From 0 to 1: how plainly the box is a grid, and the cells around it are not."""
        return float(min(self.inside[self.box].mean(), *(1 - chance / 2 for _, chance in self.other_boxes())))

    @cached_property
    def merit(self) -> float:
        """For choosing between grids of one board: clear, sure of its cells, and if anything larger."""
        sureness = self.kinds[self.box].max(-1)
        return self.clarity * float(sureness.mean()) * math.pow(sureness.size, 0.1)

    @property
    def other_game(self) -> float:
        return float(self.kinds[self.box][..., Kind.OTHER_GAME].sum() / self.inside[self.box].sum())

    @property
    def is_other_game(self) -> bool:
        return self.other_game > SURELY_OTHER_GAME

    @cached_property
    def goes_on(self) -> float:
        """The odds that some side of the box is not the board's end."""
        scores = np.array([self.belongs[strip].mean() for strip in self._lines_beside()])
        is_flush = self._in_sight_beside() < STUB
        is_framed = is_flush & self._are_framed() if is_flush.any() else is_flush
        is_cut = is_flush & ~is_framed
        odds = float((np.exp(np.where(is_cut, scores, SURER_IN_LIFE * scores)) / np.where(is_framed, FRAMED, 1)).sum())
        is_cornered = is_flush[:2].any() and is_flush[2:].any() and is_cut.any()
        return odds + CORNERED if is_cornered and self.is_square else odds

    @property
    def is_plainly_a_part(self) -> bool:
        """Whether more of the board shows along some side of the box."""
        return any(self.inside[strip].mean() > CLEAR for strip in self._lines_beside())

    @property
    def is_at_edge(self) -> bool:
        """Whether the picture ends within half a cell of some side of the box."""
        return bool(self._in_sight_beside().min() < 0.5)

    def _in_sight_beside(self) -> Numbers:
        """The share of the line above, below, left and right that is in the picture."""
        return np.array([self.cells[strip][:, :, ::4, ::4, 3].mean() / 255 for strip in self._lines_beside()])

    def _are_framed(self) -> Numbers:
        """Whether the top, bottom, left and right side are each darker than the lines inside."""
        flat = sheet.joined(self.cells)
        grey = np.where(flat[..., 3] > 0, flat[..., 1], 255)
        contrasts = []
        for across, (lines, along) in ((grey, self.box), (grey.T, self.box[::-1])):
            places = CELL * np.arange(lines.start, lines.stop + 1)[:, None] + (-2, -1, 0, 1)
            band = across[:, CELL * along.start : CELL * along.stop].take(places, 0, mode="clip")
            levels = np.percentile(band.min(1), 90, axis=1)  # blocks darken only part of a line
            contrasts += list(np.median(levels) - levels[[0, -1]])
        return np.array(contrasts) > FRAME_CONTRAST

    def _lines_beside(self) -> list[Box]:
        """Above, below, left and right. Where the sheet has no more lines, the box's own last line stands in."""
        beside = [strip for _box, strip, grows in _moves(self.box) if grows]
        last = [strip for _box, strip, grows in _moves(self.box) if not grows]
        return [strip if self.inside[strip].size else own for strip, own in zip(beside, last, strict=True)]

    @property
    def is_beyond_doubt(self) -> bool:
        """Whether there is next to no doubt about the board's extent, or about which cells are blocks."""
        return bool(self.groups[self.box][..., :2].max(-1).min() > BEYOND_DOUBT and self.clarity > BEYOND_DOUBT)

    def other_boxes(self) -> list[tuple[Box, float]]:
        """The box with one side moved by a cell, and how likely that is instead."""
        log_odds = _log_odds(self.inside)
        moves = ((box, log_odds[strip], grows) for box, strip, grows in _moves(self.box) if log_odds[strip].size)
        return [(box, float(1 / (1 + np.exp(strip.mean() * (-1 if grows else 1))))) for box, strip, grows in moves]

    def extents(self) -> list[tuple["Grid", float]]:
        """This grid, then its other boxes that are worth reading, and its rivals, with how likely each is."""
        rivals = [(replace(self, box=box), chance) for box, chance in self.other_boxes() if chance > 1 - BEYOND_DOUBT]
        own = 1 - max((chance for _, chance in rivals), default=0)
        rivals += [(rival, SKIPPED) for rival in self.rivals]
        # The sides have their say too: a box is the board's only if the board ends there.
        return [(grid, chance / (1 + grid.goes_on)) for grid, chance in [(self, own), *rivals]]


def grids_on(pyramid: Pyramid, lattice: Lattice, turns: int = 1, widenings: int = MOST_WIDENINGS) -> list[Grid]:
    """The boards on a lattice that may be too small, too large, or span two of them."""
    grid = grid_exactly_on(pyramid, lattice, turns)
    grids = []
    for box in _boxes(grid.inside, grid.box):
        boxed = replace(grid, box=box)
        overflows = any(new.start < old.start or new.stop > old.stop for old, new in zip(grid.box, box, strict=True))
        if max(boxed.board_lattice.shape) <= MAX_SIDE:
            grids += (
                grids_on(pyramid, boxed.board_lattice, turns, widenings - 1) if overflows and widenings else [boxed]
            )
    return grids


def grid_exactly_on(pyramid: Pyramid, lattice: Lattice, turns: int = 1) -> Grid:
    """The network sees the board in this many quarter turns, since its slips differ between them."""
    widened = lattice.widened(RING)
    flat = sheet.flatten(pyramid, widened)
    small = features.shrunk(flat)
    rows, columns = lattice.shape
    scores = [np.rot90(_scores(np.ascontiguousarray(np.rot90(small, turn))), -turn) for turn in range(turns)]
    mean = np.mean(scores, 0)
    box = (slice(RING, RING + rows), slice(RING, RING + columns))
    return Grid(pyramid, widened, sheet.cells(flat), runtime.softmax(mean[..., :GOES_ON]), mean[..., GOES_ON], box)


def _scores(small: Pixels) -> Numbers:
    rows, columns = (side // LAYOUT_CELL for side in small.shape[:2])
    scores = np.empty((rows, columns, GOES_ON + 1))
    for top in range(0, rows, PIECE):
        for left in range(0, columns, PIECE):
            y = max(0, top - 2 * PIECE_OVERLAP)
            x = max(0, left - 2 * PIECE_OVERLAP)
            piece = small[
                y * LAYOUT_CELL : (top + PIECE + PIECE_OVERLAP) * LAYOUT_CELL,
                x * LAYOUT_CELL : (left + PIECE + PIECE_OVERLAP) * LAYOUT_CELL,
            ]
            output = runtime.run("layout", features.layout_input(piece)[None])[0].transpose(1, 2, 0)
            scores[top : top + PIECE, left : left + PIECE] = output[top - y :, left - x :][:PIECE, :PIECE]
    return scores


def _boxes(inside: Numbers, offered: Box) -> list[Box]:
    """The rectangles that best fit the cells that are inside, largest first."""
    # Opening cuts the odd cell that would join two boards.
    solid = cv2.morphologyEx((inside > 0.5).astype(np.uint8), cv2.MORPH_OPEN, np.ones((3, 3), np.uint8), borderValue=0)
    _, labels, stats, _ = cv2.connectedComponentsWithStats(solid, connectivity=4)
    log_odds = _log_odds(inside)
    boxes = []
    for label in sorted(
        set(map(int, labels[offered].ravel())) - {0}, key=lambda label: -stats[label, cv2.CC_STAT_AREA]
    ):
        left, top, width, height, _ = map(int, stats[label])
        box = _fitted(log_odds, (slice(top, top + height), slice(left, left + width)))
        if min(log_odds[box].shape) >= SMALLEST_GRID and box not in boxes:
            boxes.append(box)
    return boxes


def _fitted(log_odds: Numbers, box: Box) -> Box:
    while log_odds[box].size:
        gain, better = max(
            ((log_odds[strip].sum() * (1 if grows else -1), moved) for moved, strip, grows in _moves(box)),
            key=lambda pair: pair[0],
        )
        if gain <= 0:
            break
        box = better
    return box


def _moves(box: Box) -> list[tuple[Box, Box, bool]]:
    """Each way to move one side by a cell: the new box, the strip gained or lost, and whether it is gained."""

    def along(span: slice) -> list[tuple[slice, slice, bool]]:
        start = span.start
        stop = span.stop
        before = max(span.start - 1, 0)
        return [
            (slice(before, stop), slice(before, start), True),
            (slice(start, stop + 1), slice(stop, stop + 1), True),
            (slice(start + 1, stop), slice(start, start + 1), False),
            (slice(start, stop - 1), slice(stop - 1, stop), False),
        ]

    rows, columns = box
    return [((span, columns), (strip, columns), grows) for span, strip, grows in along(rows)] + [
        ((rows, span), (rows, strip), grows) for span, strip, grows in along(columns)
    ]


def _log_odds(chances: Numbers) -> Numbers:
    return np.asarray(np.log((chances + 1e-3) / (1 - chances + 1e-3)))
