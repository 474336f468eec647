"""Makes real puzzles, each with exactly one solution."""

from dataclasses import replace
from random import Random

from solver import Board, solve
from solver.board import BLOCK, OPEN, Cell


def unique_puzzle(rng: Random, height: int, width: int) -> Board:
    density = rng.uniform(0.14, 0.26)
    blocks = {(r, c) for r in range(height) for c in range(width) if rng.random() < density}
    lamps: set[Cell] = set()
    while True:
        bare = Board(tuple("".join(BLOCK if (r, c) in blocks else OPEN for c in range(width)) for r in range(height)))
        lamps = _lit_up(rng, bare, lamps - blocks)
        board = bare.changed({block: str(len(lamps.intersection(bare.sides(block)))) for block in blocks})
        result = solve(board)
        if result.status == "solved" and blocks:
            return _with_fewer_clues(rng, board)
        # A block where another solution has a lamp does away with that solution.
        strays = sorted({*result.lamps, *result.other_lamps} - lamps) or board.open_cells()
        blocks.update(rng.sample(strays, 1 + len(strays) // 12))


def _lit_up(rng: Random, board: Board, lamps: set[Cell]) -> set[Cell]:
    lit = lamps.union(*map(board.seen_from, lamps))
    for cell in rng.sample(cells := board.open_cells(), len(cells)):
        if cell not in lit:
            lamps.add(cell)
            lit.update([cell, *board.seen_from(cell)])
    return lamps


def _with_fewer_clues(rng: Random, board: Board) -> Board:
    clues = list(board.clues())
    for clue in rng.sample(clues, min(int(len(clues) * rng.uniform(0.3, 0.8)), 60)):
        if solve(plainer := board.changed({clue: BLOCK})).status == "solved":
            board = plainer
    return board


def part_played(rng: Random, board: Board) -> Board:
    """With some of its solution's lamps, and some right crosses."""
    solution, share = solve(board).lamps, rng.uniform(0.2, 0.7)
    crosses = [cell for cell in board.open_cells() if cell not in solution and rng.random() < share / 5]
    return replace(
        board, lamps=frozenset(lamp for lamp in solution if rng.random() < share), crosses=frozenset(crosses)
    )
