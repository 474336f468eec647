"""Helps a setter whose puzzle has several solutions: which cells are loose, and what would leave just one."""

import math
import time
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, islice
from random import Random

from solver.board import BLOCK, Board, Cell
from solver.language import _
from solver.search import solve
from solver.tutor.draft import Change, Draft, Lamps, plain_blocks
from solver.tutor.wording import listed, named

MOST_MENDS = 3
# The search is bounded by counts and not by time, so that a puzzle gets the same mends on every machine.
TARGETS = 200  # solutions that are tried for one that clues can single out
QUESTIONS = 1500  # to the SAT solver
REWORKINGS = 600  # of the shortest mend
MOST_REWORKED = 5  # clues at a time
CELLS_WALLED = 1200  # over all the tries with new blocks
MOST_WALLINGS = 30

Mend = list[Change]


@dataclass(frozen=True)
class Looseness:
    cells: list[Cell]
    mends: list[Mend]
    has_every_cell: bool
    is_cut_short: bool

    @property
    def summary(self) -> str:
        if self.has_every_cell:
            loose = _("{count} cells are loose, with a lamp in some solutions but not in all.")
        else:
            loose = _("At least {count} cells are loose, with a lamp in some solutions but not in all.")
        sentences = [loose.format(count=len(self.cells))]
        if self.is_cut_short:
            if self.mends:
                sentences.append(_("Time ran out, so a shorter mend may exist."))
            else:
                sentences.append(_("Time ran out before a mend was found."))
        return " ".join(sentences)


def looseness(puzzle: Board, known_loose: list[Cell], deadline: float) -> Looseness:
    """With as much as was found by the deadline."""
    cells = set(known_loose)
    mends = list[Mend]()
    has_every_cell = False
    is_cut_short = False
    try:
        draft = Draft(puzzle, deadline)
        for more in draft.loose_cells():
            cells |= more
        has_every_cell = True
        for mend in _mends(puzzle, draft, deadline):
            if sorted(mend) not in mends:
                mends.append(sorted(mend))
    except TimeoutError:
        is_cut_short = True
    shortest = min(map(len, mends), default=0)
    best = [mend for mend in mends if len(mend) == shortest]
    return Looseness(sorted(cells), best[:MOST_MENDS], has_every_cell, is_cut_short)


def mend_sentences(mends: list[Mend], puzzle: Board) -> Iterator[str]:
    for index, mend in enumerate(mends):
        sentence = _("Or put {changes}.") if index else _("To leave one solution, put {changes}.")
        yield sentence.format(changes=listed(_worded(change, puzzle) for change in mend))


def _worded(change: Change, puzzle: Board) -> str:
    if not puzzle.is_open(change.cell):
        words = _("a {clue} on the block at {cell}")
    else:
        words = _("a new block with a {clue} at {cell}")
    return words.format(clue=change.value, cell=named(change.cell))


def _mends(puzzle: Board, draft: Draft, deadline: float) -> Iterator[Mend]:
    """With one clue if that can be; or else with several; or else with new blocks."""
    choices = draft.telling_clues()
    singles = _every_mend(draft, choices, 1)
    if singles:
        yield from singles
        return
    rng = Random(0)
    lamps = draft.singled_out(TARGETS)
    if lamps is not None:
        yield from _by_clues(draft, lamps, choices, rng)
        return
    tries = math.ceil(CELLS_WALLED / len(puzzle.open_cells()))
    for _try in range(min(tries, MOST_WALLINGS)):
        yield _by_blocks(puzzle, rng.choice(draft.solutions), rng, deadline)


# With clues alone


def _every_mend(draft: Draft, choices: list[Change], length: int) -> list[Mend]:
    """Of this length, as many as are wanted. It tries them all, so it is only for the shortest."""
    possible = filter(draft.is_possible, map(list, combinations(choices, length)))
    return list(islice(filter(draft.is_unique, possible), MOST_MENDS))


def _by_clues(draft: Draft, lamps: Lamps, choices: list[Change], rng: Random) -> Iterator[Mend]:
    """Ever shorter ones: a few clues that lie together are taken out, and the gap is closed afresh."""
    weakest_first = sorted(draft.clues_of(lamps), key=lambda clue: -draft.fitting[clue].bit_count())
    mend = _thinned(draft, weakest_first)
    yield mend
    for _reworking in range(REWORKINGS):
        if draft.questions > QUESTIONS:
            break
        middle = rng.choice(mend).cell
        nearest_first = sorted(mend, key=lambda clue: math.dist(clue.cell, middle))
        kept = nearest_first[rng.randint(1, MOST_REWORKED) :]
        other = _completed(draft, kept, rng.sample(choices, len(choices)), len(mend))
        if other and set(other) != set(mend):
            mend = _thinned(draft, other)
            yield mend
    if len(mend) == 3:  # pairs are few enough to try them all
        yield from _every_mend(draft, choices, 2)


def _thinned(draft: Draft, mend: Mend) -> Mend:
    """Without each clue that it can spare."""
    for clue in list(mend):
        fewer = [other for other in mend if other != clue]
        if draft.is_unique(fewer):
            mend = fewer
    return mend


def _completed(draft: Draft, clues: Mend, choices: list[Change], most: int) -> Mend | None:
    """Adds the clue that allows fewest of the solutions met. If that seems to be one, a rival may yet turn up."""
    while not draft.is_unique(clues):
        allowed = draft.allowed_by(clues)
        left = {clue: (allowed & draft.fitting[clue]).bit_count() for clue in choices}
        useful = [clue for clue in choices if 0 < left[clue] < allowed.bit_count()]
        if len(clues) == most or not useful:
            return None
        best = min(useful, key=left.__getitem__)
        if left[best] > 1 or draft.is_unique([*clues, best]):
            clues = [*clues, best]
    return clues


# With new blocks


def _by_blocks(puzzle: Board, lamps: Lamps, rng: Random, deadline: float) -> Mend:
    """Numbers every block for these lamps, walls up the lamps of any rival, and keeps the changes that are needed."""
    blocks = plain_blocks(puzzle)
    while True:
        changes = {block: str(len(lamps.intersection(puzzle.sides(block)))) for block in blocks}
        board = puzzle.changed(changes)
        strays = sorted(frozenset().union(*_solutions(board, deadline)) - lamps)
        if not strays:
            break
        rng.shuffle(strays)
        shortest_wall = min((_wall(board, lamps, stray) for stray in strays), key=len)
        blocks += shortest_wall
    for block in blocks:
        fewer = {cell: value for cell, value in changes.items() if cell != block}
        if len(_solutions(puzzle.changed(fewer), deadline)) == 1:
            changes = fewer
    return [Change(*change) for change in changes.items()]


def _wall(board: Board, lamps: Lamps, cell: Cell) -> list[Cell]:
    """The cell, and those that a block on it would leave dark."""
    walled = board.changed({cell: BLOCK})
    shaded = (other for other in board.seen_from(cell) if other not in lamps)
    return [cell, *(other for other in shaded if lamps.isdisjoint(walled.seen_from(other)))]


def _solutions(board: Board, deadline: float) -> list[list[Cell]]:
    """At most two."""
    result = solve(board, deadline - time.monotonic())
    if result.status == "timeout" or time.monotonic() > deadline:
        raise TimeoutError
    if result.status == "multiple":
        return [result.lamps, result.other_lamps]
    return [result.lamps] if result.status == "solved" else []
