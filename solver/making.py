"""Makes puzzles, each with exactly one solution."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from random import Random

from solver.board import BLOCK, OPEN, Board, BoardError, Cell
from solver.language import _, ngettext
from solver.search import solve
from solver.turns import images
from solver.tutor import Grade
from solver.tutor.difficulty import grade
from solver.tutor.scout import ONLY_PLACE, PATTERN, WHAT_IF, Scout
from solver.tutor.wording import abridged

HARDEST_RULES: dict[Grade, int] = {"easy": ONLY_PLACE, "medium": PATTERN, "hard": WHAT_IF}
SMALLEST_NEW_SIDE = 4
LARGEST_NEW_SIDE = 25
CELLS_ATTEMPTED = 5000  # over all attempts at one puzzle; a count and not a time, so that a seed means one puzzle
MOST_THINNINGS = 60  # times that fewer clues are tried
MOST_REDRAWS = 5  # of a puzzle that is a repeat

Undecided = Callable[[Board, set[Cell]], list[Cell]]  # the cells at which a board leaves its intended lamps in doubt


def new_puzzles(size: tuple[int, int], level: Grade, symmetry: str, count: int, seed: int | None) -> Iterator[Board]:
    """A repeat is drawn again, but not with a seed, whose puzzles must keep their numbers in every release."""
    rng = Random(seed)
    made = set[Board]()
    for _number in range(count):
        for _draw in range(1 + MOST_REDRAWS):
            board = new_puzzle(rng, *size, level, symmetry)
            if seed is not None or board not in made:
                break
        made.add(board)
        yield board


def about_repeats(boards: list[Board]) -> str:
    """A warning, or nothing."""
    seen = set[Board]()
    repeats = []
    for number, board in enumerate(boards, 1):
        if board in seen:
            repeats.append(str(number))
        seen.add(board)
    warning = ngettext(
        "puzzle {numbers} repeats an earlier one; a larger size has more to choose from",
        "puzzles {numbers} repeat earlier ones; a larger size has more to choose from",
        len(repeats),
    )
    return warning.format(numbers=abridged(repeats)) if repeats else ""


def new_puzzle(rng: Random, height: int, width: int, level: Grade, symmetry: str = "half") -> Board:
    """With blocks of this symmetry, and at just this grade."""
    if symmetry == "quarter" and height != width:
        raise BoardError(_("only a square board looks the same after a quarter turn; choose another size or symmetry"))
    if not (min(height, width) >= SMALLEST_NEW_SIDE and max(height, width) <= LARGEST_NEW_SIDE):
        raise BoardError(
            _("a new puzzle has {least} to {most} cells a side, not {height}x{width}").format(
                least=SMALLEST_NEW_SIDE, most=LARGEST_NEW_SIDE, height=height, width=width
            )
        )
    undecided = partial(_left_by_rules, HARDEST_RULES[level])
    for _attempt in range(CELLS_ATTEMPTED // (height * width)):
        board = _built(rng, height, width, undecided, symmetry)
        board = _thinned(rng, board, undecided, share=rng.uniform(0.3, 0.6) if level == "easy" else 1)
        if board.clues() and grade(board, math.inf).level == level:
            return board
    raise BoardError(
        _("no {level} puzzle of {height}x{width} could be made; try another seed, size or grade").format(
            level=_(level), height=height, width=width
        )
    )


def unique_puzzle(rng: Random, height: int, width: int) -> Board:
    """Of any grade and shape."""
    board = _built(rng, height, width, _left_by_search, "none")
    return _thinned(rng, board, _left_by_search, rng.uniform(0.3, 0.8))


def _built(rng: Random, height: int, width: int, undecided: Undecided, symmetry: str) -> Board:
    """With a clue on every block. A block on a cell that is in doubt does away with that doubt."""
    density = rng.uniform(0.14, 0.26) / len(images((0, 0), height, width, symmetry))
    blocks = {(r, c) for r in range(height) for c in range(width) if rng.random() < density}
    lamps: set[Cell] = set()
    while True:
        blocks = {image for block in blocks for image in images(block, height, width, symmetry)}
        bare = Board(tuple("".join(BLOCK if (r, c) in blocks else OPEN for c in range(width)) for r in range(height)))
        lamps = _lit_up(rng, bare, lamps - blocks)
        board = bare.changed({block: str(len(lamps.intersection(bare.sides(block)))) for block in blocks})
        strays = undecided(board, lamps)
        if not strays and blocks:
            return board
        strays = strays or board.open_cells()
        blocks.update(rng.sample(strays, 1 + len(strays) // (12 if symmetry == "none" else 40)))


def _lit_up(rng: Random, board: Board, lamps: set[Cell]) -> set[Cell]:
    lit = lamps.union(*map(board.seen_from, lamps))
    cells = board.open_cells()
    for cell in rng.sample(cells, len(cells)):
        if cell not in lit:
            lamps.add(cell)
            lit.update([cell, *board.seen_from(cell)])
    return lamps


def _thinned(rng: Random, board: Board, undecided: Undecided, share: float) -> Board:
    """Tries to do without this share of the clues."""
    clues = list(board.clues())
    lamps = set(solve(board).lamps)
    for clue in rng.sample(clues, min(int(len(clues) * share), MOST_THINNINGS)):
        plainer = board.changed({clue: BLOCK})
        if not undecided(plainer, lamps):
            board = plainer
    return board


def _left_by_search(board: Board, lamps: set[Cell]) -> list[Cell]:
    result = solve(board)
    return sorted({*result.lamps, *result.other_lamps} - lamps)


def _left_by_rules(hardest_rule: int, board: Board, lamps: set[Cell]) -> list[Cell]:
    strays = _left_by_search(board, lamps)
    if strays:  # which is far quicker
        return strays
    scout = Scout(board, math.inf, hardest_rule)
    for _finding in scout.findings():
        pass
    return sorted(scout.position.places)
