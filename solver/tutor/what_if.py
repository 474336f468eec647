"""Supposes a mark, follows the plain rules to a contradiction, and keeps the steps that matter."""

import time
from collections import deque
from dataclasses import dataclass, replace

from solver.board import Cell
from solver.tutor.deductions import Deduction, clue_is_met, clue_needs_every_side, contradiction, only_one_place
from solver.tutor.position import Position

SHORT_CHAIN = 2  # deductions between a supposition and its contradiction
GLANCE = 5  # deductions followed in looking for such a chain
LOOK_AHEADS = (3, 8, 24, 200)  # deductions followed; a longer one is taken only when no shorter one finds anything
PLAIN_RULES = (clue_is_met, clue_needs_every_side, only_one_place)
ENOUGH_TRIES = 800  # once a chain is known, how many suppositions are worth trying for a shorter one


@dataclass(frozen=True)
class Link:
    deduction: Deduction
    lost: list[Cell]  # the places that it takes away; once trimmed, only those whose being lit matters later


Chain = list[Link]  # the supposition, what follows from it, and the contradiction


def short_chain(position: Position, place: Cell) -> Chain | None:
    """From either mark at this place, if a glance ahead is enough."""
    chains = (_follow(position, supposition, GLANCE) for supposition in _suppositions(place))
    return min((chain for chain in chains if chain and len(chain) <= SHORT_CHAIN + 2), key=_effort, default=None)


def at_its_root(position: Position, chain: Chain) -> Chain:
    """If a supposed lamp fails only because it lights one place, that place needs a lamp.

    Saying so once saves the same what-if for every other cell in line with it.
    """
    supposed = chain[0].deduction
    lost = chain[0].lost
    if not supposed.lamps or len(lost) != 1:
        return chain
    direct = _follow(position, _suppositions(lost[0])[0], len(chain) + GLANCE)
    return direct if direct and len(direct) <= len(chain) else chain


def _suppositions(place: Cell) -> tuple[Deduction, Deduction]:
    return Deduction("suppose-cross", place, crosses=[place]), Deduction("suppose-lamp", place, lamps=[place])


def shortest_chain(position: Position, places: list[Cell], deadline: float) -> Chain | None:
    """Among equally short chains, the one from the earliest of `places`."""
    suppositions = [supposition for place in places for supposition in _suppositions(place)]
    best: Chain | None = None
    for depth in LOOK_AHEADS:
        for tries, supposition in enumerate(suppositions):
            if time.monotonic() > deadline:
                raise TimeoutError
            chain = _follow(position, supposition, depth)
            if chain and (not best or _effort(chain) < _effort(best)):
                best = chain
            if best and (len(best) <= 3 or tries > ENOUGH_TRIES):
                return best
        # Trimming can make a short chain of a long look, so a long chain earns one more look.
        if best and len(best) <= depth:
            break
    return best


def _effort(chain: Chain) -> tuple[int, int]:
    return len(chain), sum(len(link.lost) + len(link.deduction.lamps) for link in chain)


def _follow(position: Position, supposition: Deduction, depth: int) -> Chain | None:
    links = list[Link]()
    waiting = deque[Cell]()
    deduction: Deduction | None = supposition
    try:
        while deduction and len(links) <= depth:
            links.append(Link(deduction, position.mark(deduction.lamps, deduction.crosses)))
            touched = position.touched_by(links[-1].lost)
            clash = next(filter(None, (contradiction(position, subject) for subject in touched)), None)
            if clash:
                return _trimmed(position, [*links, Link(clash, [])])
            waiting += touched
            deduction = None
            while waiting and not deduction:
                subject = waiting.popleft()
                deduction = next(filter(None, (rule(position, subject) for rule in PLAIN_RULES)), None)
        return None
    finally:
        for link in reversed(links):
            position.unmark(link.deduction.lamps, link.lost)


def _trimmed(position: Position, links: Chain) -> Chain:
    """Work back from the contradiction, keeping each link that a kept one leans on."""
    needed = _leans_on(position, links[-1].deduction)
    chain = [links[-1]]
    for link in reversed(links[:-1]):
        deduction = link.deduction
        used = needed.intersection(link.lost)
        if not used and link is not links[0]:
            continue
        lamps = [lamp for lamp in deduction.lamps if not used.isdisjoint(position.sight(lamp))]
        crosses = [cross for cross in deduction.crosses if cross in used]
        chain.append(Link(replace(deduction, lamps=lamps, crosses=crosses), sorted(used - {*lamps, *crosses})))
        needed |= _leans_on(position, deduction)
    return chain[::-1]


def _leans_on(position: Position, deduction: Deduction) -> set[Cell]:
    if deduction.kind in ("met", "too-many"):
        return set(deduction.witnesses)
    if deduction.subject in position.clues:
        return set(position.sides[deduction.subject]) - (position.lamps if deduction.kind == "too-few" else set())
    return set(position.sight(deduction.subject))
