"""Puzzles, their outlines, and their play."""

from dataclasses import replace
from random import Random

import numpy as np

from solver import Board, solve
from solver.board import BLOCK, OPEN, Cell
from solver.making import unique_puzzle
from tools.generator.scene import HOLE
from vision.arrays import Numbers


def part_played(rng: Random, board: Board) -> Board:
    """With some of its solution's lamps, and some right crosses."""
    solution = solve(board).lamps
    share = rng.uniform(0.2, 0.7)
    crosses = [cell for cell in board.open_cells() if cell not in solution and rng.random() < share / 5]
    return replace(
        board, lamps=frozenset(lamp for lamp in solution if rng.random() < share), crosses=frozenset(crosses)
    )


def any_puzzle(rng: Random, height: int, width: int) -> tuple[Board, list[Cell]]:
    """A puzzle and a solution. Some are sound, and the others are as an app that scatters its blocks makes them."""
    if height * width <= 64 and rng.random() < 0.4:
        board = unique_puzzle(rng, height, width)
        return board, solve(board).lamps
    return _numbered(rng, _scattered(rng, height, width), rng.uniform(0.3, 1.1), is_careless=rng.random() < 0.06)


def _numbered(rng: Random, bare: Board, share: float, is_careless: bool = False) -> tuple[Board, list[Cell]]:
    lamps = list[Cell]()
    lit = set[Cell]()
    for cell in rng.sample(bare.open_cells(), len(bare.open_cells())):
        if cell not in lit:
            lamps.append(cell)
            lit.update(bare.seen_from(cell))
    blocks = [(r, c) for r in range(bare.height) for c in range(bare.width) if not bare.is_open((r, c))]
    clues = {
        block: str(rng.randrange(5) if is_careless else len(set(bare.sides(block)).intersection(lamps)))
        for block in blocks
        if rng.random() < share
    }
    return bare.changed(clues), lamps


def _scattered(rng: Random, height: int, width: int) -> Board:
    is_symmetric = rng.random() < 0.5
    share = rng.uniform(0.4, 0.62) if rng.random() < 0.05 else rng.uniform(0.1, rng.choice((0.25, 0.38)))
    blocks = {(r, c) for r in range(height) for c in range(width) if rng.random() < share / (1 + is_symmetric)}
    for _ in range(rng.choice((0, 0, 0, 0, 1, 2, 3)) * height * width // 64):
        top, left = (rng.choice((0, size - 1, rng.randrange(size))) for size in (height, width))
        down, across = rng.choice(((1, rng.randint(2, width - 1)), (rng.randint(2, height - 1), 1), (2, 2), (2, 3)))
        blocks |= {(top + r, left + c) for r in range(down) for c in range(across)}
    if is_symmetric:
        blocks |= {(height - 1 - r, width - 1 - c) for r, c in blocks}
    rows = ["".join(BLOCK if (r, c) in blocks else OPEN for c in range(width)) for r in range(height)]
    outer_lines = (rows[0], rows[-1], [row[0] for row in rows], [row[-1] for row in rows])
    is_walled = any(OPEN not in line for line in outer_lines)  # which would be a frame
    return _scattered(rng, height, width) if is_walled or len(blocks) < 2 else Board(tuple(rows))


def outlined(rng: Random, rows: list[str]) -> list[str]:
    """With cells taken out, so that it is no rectangle: notches, corners, steps and holes. Its extent stays."""
    cells = np.array([list(row) for row in rows])
    is_hole = np.zeros(cells.shape, bool)
    for _ in range(rng.randint(1, 3)):
        side: Numbers = np.rot90(is_hole, rng.randrange(4))
        down, across = (rng.randint(1, rng.choice((1, 2, length // 2))) for length in side.shape)
        top, left = rng.randint(0, len(side) - down), rng.randint(0, side.shape[1] - across)
        way = rng.choice(("notch", "notch", "notch", "corner", "steps", "hole"))
        top, left = top * (way == "hole"), left * (way in ("hole", "notch"))
        side[top : top + down, left : left + across] |= np.tri(down, across, dtype=bool)[::-1] | (way != "steps")
    is_hole |= rng.choice(
        (is_hole, is_hole, is_hole[::-1, ::-1], is_hole[::-1] | is_hole[:, ::-1] | is_hole[::-1, ::-1])
    )
    if is_hole.all(0).any() or is_hole.all(1).any() or is_hole.mean() > 0.45:
        return outlined(rng, rows)
    return ["".join(row) for row in np.where(is_hole, HOLE, cells)]


def outlined_puzzle(rng: Random, height: int, width: int) -> list[str]:
    """One that has one solution, where holes stop the light as blocks do."""
    while True:
        rows = outlined(rng, list(_scattered(rng, height, width).rows))
        holes = {(r, c): BLOCK for r in range(height) for c in range(width) if rows[r][c] == HOLE}
        board = _numbered(rng, Board(tuple(row.replace(HOLE, BLOCK) for row in rows)), 0.9)[0].changed(holes)
        if solve(board).status == "solved":
            return ["".join(HOLE if (r, c) in holes else board[r, c] for c in range(width)) for r in range(height)]


def with_odd_clues(rng: Random, rows: list[str]) -> list[str]:
    """Some blocks show a `?`, or a number that no Akari has."""
    odd = rng.choice(("?", "?", "5", "5", "555566789"))
    share = rng.uniform(0.08, 0.3)
    return ["".join(rng.choice(odd) if c not in ".*+" and rng.random() < share else c for c in row) for row in rows]


def in_play(rng: Random, board: Board, solution: list[Cell]) -> Board:
    """As a player leaves it: begun, nearly done or done, with crosses or without, and now and then with mistakes."""
    progress = rng.choice((rng.uniform(0.05, 0.5), rng.uniform(0.3, 1), 1))
    mistakes = rng.choice((0, 0, 0, 0.02, 0.08))
    crossing = rng.choice((0, 0, 0.08, 0.2, 0.6))
    lamps = {lamp for lamp in solution if rng.random() < progress * (1 - 4 * mistakes)}
    lamps |= {cell for cell in board.open_cells() if rng.random() < mistakes}
    spare = [cell for cell in board.open_cells() if cell not in lamps and (mistakes or cell not in solution)]
    return replace(board, lamps=frozenset(lamps), crosses=frozenset(cell for cell in spare if rng.random() < crossing))
