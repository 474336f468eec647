"""Compares what the viewfinder painted with a video's truth."""

import math
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise
from typing import Any

import numpy as np

from solver import Board, solve
from solver.board import Cell
from tools.accuracy import OFF_CENTRE
from tools.videos.film import HEIGHT, RATE, WIDTH
from vision.grids.lattice import Lattice
from vision.networks.features import viewed

TURNED = 0.5  # a board is gone once less than this share of it is uncovered
ADRIFT = 1.0  # cells from their places, at which lamps have been left behind by a page that is turning

Json = dict[str, Any]


@dataclass
class Score:
    waits: list[float] = field(default_factory=list)  # seconds from each board's full view to its taking, or infinity
    wrong: set[str] = field(default_factory=set)  # puzzles that were taken, and are not in the video
    false_marks: set[str] = field(default_factory=set)  # boards taken with an undoubted mark that is not the player's
    frames_due: int = 0  # for each board: the frames that it is in full view, from when its lamps first show
    frames_in_place: int = 0  # those of them in which every lamp is drawn, and in its place
    frames_left: int = 0  # in which lamps are left on a turned page
    rate: float = 0  # frames painted in a second, while lamps show


def scored(painted: list[Json], truth: Json) -> Score:
    score = Score()
    boards = [Board.from_marked(rows) for rows in truth["boards"]]
    taken_in: dict[int, Json] = {}
    lit = set[int]()
    for frame in painted:
        sights = truth["frames"][frame["number"]]
        errors = {}
        for shown in (each for each in frame["boards"] if each["rows"]):
            match = _which(shown["rows"], boards)
            if not match:
                score.wrong.add("/".join(shown["rows"]))
                continue
            index, view = match
            taken_in.setdefault(index, frame)
            if any(boards[index][cell] != mark for cell, mark in (marks_shown(shown, boards[index]) or {}).items()):
                score.false_marks.add("/".join(shown["rows"]))
            if shown["centres"]:
                errors[index] = _worst_error(shown, Lattice(viewed(np.array(sights[index]["nodes"]), view)))
        lit |= errors.keys()
        for index in lit:
            sight = sights[index]
            error = errors.get(index, math.inf)
            score.frames_due += sight["in_full_view"]
            score.frames_in_place += sight["in_full_view"] and error <= OFF_CENTRE
            if index in errors:
                score.frames_left += sight["uncovered"] < TURNED or (not sight["in_full_view"] and error > ADRIFT)
    for index in range(len(boards)):
        in_view = (number for number, sights in enumerate(truth["frames"]) if sights[index]["in_full_view"])
        start = next(in_view, None)
        if start is not None:
            score.waits.append(_wait(painted, start, taken_in.get(index)))
    score.rate = _rate(painted)
    return score


def _cells(rows: list[str] | tuple[str, ...], view: int) -> list[str]:
    return list(map("".join, viewed(np.array([list(row) for row in rows]), view)))


def _which(rows: list[str], boards: list[Board]) -> tuple[int, int] | None:
    """The board that these rows are, and how it is turned. One with no digit above 1 may be read any way up."""
    for index, board in enumerate(boards):
        for view in range(1 if max(board.clues().values(), default=0) > 1 else 4):
            if _cells(board.rows, view) == rows:
                return index, view
    return None


def marks_shown(shown: Json, board: Board) -> dict[Cell, str] | None:
    """Those in no doubt, by the board's own rows and columns. None if it is not this board that is shown."""
    match = _which(shown["rows"], [board]) if shown["rows"] else None
    if not match:
        return None
    own = viewed(np.moveaxis(np.indices((board.height, board.width)), 0, -1), match[1]).tolist()
    marks = [(cell, mark) for kind, mark in (("lamps", "*"), ("crosses", "+")) for cell in shown["player"][kind]]
    return {tuple(own[r][c]): mark for (r, c), mark in marks if [r, c] not in shown["doubtful_marks"]}


def _worst_error(shown: Json, lattice: Lattice) -> float:
    """In cells, among the lamps that are drawn within the frame."""
    drawn = {(r, c): shown["centres"][r][c] for r, c in _solution(tuple(shown["rows"]))}
    misses = [
        math.dist((x, y), lattice.centres[cell]) for cell, (x, y) in drawn.items() if 0 <= x < WIDTH and 0 <= y < HEIGHT
    ]
    return max(misses, default=0) / lattice.pitch


@cache
def _solution(rows: tuple[str, ...]) -> list[Cell]:
    return solve(Board(rows)).lamps


def _wait(painted: list[Json], start: int, taken: Json | None) -> float:
    """By the video's clock or the wall's, whichever is longer, since a busy machine plays the video slowly."""
    if not taken:
        return math.inf
    first = next((frame for frame in painted if frame["number"] >= start), taken)
    return float(max((taken["number"] - start) / RATE, taken["time"] - first["time"], 0))


def _rate(painted: list[Json]) -> float:
    gaps = [
        after["time"] - frame["time"]
        for frame, after in pairwise(painted)
        if any(board["centres"] for board in frame["boards"])
    ]
    return len(gaps) / sum(gaps) if gaps else math.nan
