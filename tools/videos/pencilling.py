"""A game being pencilled: when each mark is made, how it looks, and the hand that makes it."""

import math
from dataclasses import dataclass
from random import Random

import cv2
import numpy as np

from solver import Board, solve
from solver.board import CROSS, LAMP, Cell
from vision.arrays import Pixels, Points

FIRST_MARK = 4.0  # seconds, by when the board has been taken
A_MARK = 3.5  # seconds from one to the next
REACHING = 0.4  # seconds that the hand takes to come, and to go
WRITING = 0.8
IDLE_SHARE = 0.2  # of the hand's visits, in which it only rests the pen on a cell
WRONG_SHARE = 0.15  # of the marks
PEN_LENGTH = 0.75  # of the board's side, from the pen's tip to the hand
FINE = 4  # fractional bits of a drawn point


@dataclass(frozen=True)
class Visit:
    """The hand comes to a cell, stays, and goes."""

    start: float
    cell: Cell
    mark: str | None
    stays: float  # seconds

    @property
    def written(self) -> float:
        return self.start + REACHING + self.stays

    @property
    def end(self) -> float:
        return self.written + REACHING


def random_visits(rng: Random, board: Board, seconds: float) -> list[Visit]:
    solution = solve(board).lamps
    cells = [cell for cell in board.open_cells() if board[cell] not in (LAMP, CROSS)]
    visits = []
    for start in np.arange(FIRST_MARK, seconds - A_MARK, A_MARK).tolist():
        mark = rng.choice((LAMP, LAMP, CROSS))
        is_right = rng.random() > WRONG_SHARE
        fitting = [cell for cell in cells if ((cell in solution) == (mark == LAMP)) == is_right]
        cell = rng.choice(fitting or cells)
        cells.remove(cell)
        is_idle = rng.random() < IDLE_SHARE
        visits.append(Visit(start, cell, None, 2 * WRITING) if is_idle else Visit(start, cell, mark, WRITING))
    return visits


def draw_mark(rng: Random, page: Pixels, middle: Points, pitch: float, mark: str) -> None:
    """A ring for a lamp, and two strokes for a cross."""
    if mark == LAMP:
        angles = rng.uniform(0, math.tau) + np.linspace(0, math.tau * rng.uniform(0.97, 1.1), 24)
        radii = rng.uniform(0.25, 0.33) + 0.02 * np.sin(2 * angles + rng.uniform(0, math.tau))
        strokes = [radii[:, None] * np.column_stack([np.cos(angles), np.sin(angles)])]
    else:
        reach = rng.uniform(0.14, 0.24)
        ends = [[(-1, -1), (1, 1)], [(1, -1), (-1, 1)]]
        strokes = [reach * np.array(each) * [[rng.uniform(0.8, 1.2)], [rng.uniform(0.8, 1.2)]] for each in ends]
    at = middle + pitch * np.array([rng.gauss(0, 0.03), rng.gauss(0, 0.03)])
    lead = (rng.randint(45, 95),) * 3
    width = max(2, round(pitch * rng.uniform(0.04, 0.06)))
    cv2.polylines(page, [_fine(at + pitch * each) for each in strokes], False, lead, width, cv2.LINE_AA, FINE)


def draw_hand(rng: Random, pixels: Pixels, visit: Visit, time: float, target: Points, span: float) -> None:
    """A pen with its tip on the target, and the hand that holds it. `span` is the board's side, in pixels."""
    angle = rng.uniform(0.5, 1.3) if rng.random() < 0.85 else rng.uniform(1.9, 2.6)  # most are right-handed
    along = span * np.array([math.cos(angle), math.sin(angle)])
    across = along[::-1] * (1, -1)
    away = max(visit.start + REACHING - time, time - visit.written, 0) / REACHING
    moving = 0.012 * span * np.array([math.cos(14 * time), math.sin(14 * time)]) * bool(visit.mark)
    tip = target + moving + 1.6 * away * along
    barrel = rng.choice(((25, 25, 30), (30, 60, 160), (235, 190, 40), (190, 40, 40), (225, 225, 225)))
    skin = rng.choice(((235, 190, 160), (205, 150, 120), (150, 100, 70), (95, 60, 45)))
    half = rng.uniform(0.025, 0.04)

    def lay(outline: list[tuple[float, float]], colour: tuple[int, int, int]) -> None:
        points = np.array([tip + out * along + side * across for out, side in outline])
        cv2.fillPoly(pixels, [_fine(points)], colour, cv2.LINE_AA, FINE)

    def oval(out: float, side: float, length: float, width: float) -> list[tuple[float, float]]:
        return [(out + length * math.cos(at), side + width * math.sin(at)) for at in np.linspace(0, math.tau, 24)]

    lay([(0, 0), (0.12, half), (0.12, -half)], (215, 180, 135))
    lay([(0, 0), (0.035, half / 3), (0.035, -half / 3)], (50, 50, 50))
    lay([(0.12, half), (1.2, half), (1.2, -half), (0.12, -half)], barrel)
    for finger in (oval(0.5, 0.08, 0.28, 0.07), oval(0.55, -0.09, 0.28, 0.075), oval(PEN_LENGTH + 0.5, 0.1, 0.7, 0.36)):
        lay(finger, skin)


def _fine(points: Points) -> Points:
    return np.asarray(np.rint(points * 2**FINE).astype(np.int32))
