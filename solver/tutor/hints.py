"""Walks from where the player stands to a solution, and words each step."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from solver.board import Board, Cell
from solver.tutor.deductions import Deduction
from solver.tutor.scout import WHAT_IF, Finding, Scout
from solver.tutor.what_if import Chain
from solver.tutor.wording import say

if TYPE_CHECKING:
    from solver.tutor.theory import Theory

MISTAKE = 0  # the rule of a step that only names a mistake
DEPTHS = ("nudge", "idea", "move")
SAME_TECHNIQUE = {"zero": "met", "needs-more": "needs-all", "only-itself": "only-place", "either-place": "either-side"}
PLACES_SEARCHED = 30  # for one that search can settle, before the player is offered a choice


@dataclass(frozen=True)
class Step:
    rule: int
    kind: str
    name: str  # of its technique, in the chosen language
    text: str
    lamps: list[Cell] = field(default_factory=list)
    crosses: list[Cell] = field(default_factory=list)
    because: list[Cell] = field(default_factory=list)
    subjects: list[Cell] = field(default_factory=list)  # the clues and dark cells among those
    chain: Chain = field(default_factory=list)
    shared_lines: list[list[Cell]] = field(default_factory=list)  # the segments that a count is about

    @property
    def lines(self) -> list[str]:
        """A what-if is easier to follow with each sentence on a line of its own."""
        return self.text.replace(". ", ".\n").split("\n") if self.chain else [self.text]

    def legend(self, language: str) -> str:
        """What the symbols in this step's picture mean."""
        keys = ["legend"] * bool(self.lamps or self.crosses) + ["what-if-legend"] * bool(self.chain)
        keys += ["count-legend"] * bool(self.shared_lines)
        return " ".join(say(key, language) for key in keys)


def walk(board: Board, language: str, deadline: float) -> Iterator[Step]:
    """The steps to a solution, which the board's marks must fit. Raises TimeoutError at the deadline."""
    scout, theory = Scout(board, deadline), None
    while True:
        yield from (_worded(finding, board, language) for finding in scout.findings())
        if not scout.position.places:
            return
        from solver.tutor.theory import Theory

        theory = theory or Theory(board, deadline)
        yield (step := _by_search(scout, theory, language))
        scout.mark(step.lamps, step.crosses)


def to_next_lamp(board: Board, language: str, deadline: float) -> Iterator[Step]:
    """Only the steps that one more lamp rests on, and then that lamp."""
    for step in walk(board, language, deadline):
        yield step
        if step.lamps:
            return


def at_depth(step: Step, depth: str, language: str) -> Step:
    """A nudge says where to look, and an idea also what to look for. Neither gives the move."""
    if depth == "move":
        return step
    where = step.subjects or step.because or step.lamps + step.crosses
    text = say("nudge", language, cells=where)
    if depth == "idea":
        key = "mistake" if step.rule == MISTAKE else technique(step.kind)
        text += f" {step.name}: {say(f'idea {key}', language)}"
    return replace(step, text=text, lamps=[], crosses=[], because=where, chain=[], shared_lines=[])


def technique(kind: str) -> str:
    """Kinds that differ only in their wording are one technique."""
    return SAME_TECHNIQUE.get(kind, kind)


def _worded(finding: Finding, board: Board, language: str) -> Step:
    found = finding.deduction
    if finding.chain:
        text, because = _what_if(finding.chain, board, language), finding.subjects
    elif found.partner:
        text, because = _count(found, found.partner, board, language), finding.subjects
    else:
        text, because = _sentence(found.kind, found, board, language), [found.subject, *found.witnesses]
    name = say(f"name {technique(found.kind)}", language)
    return Step(
        finding.rule,
        found.kind,
        name,
        text,
        found.lamps,
        found.crosses,
        because,
        finding.subjects,
        finding.chain,
        found.lines,
    )


def _what_if(chain: Chain, board: Board, language: str) -> str:
    sentences = []
    for link in chain:
        kind = link.deduction.kind.replace("needs-more", "needs-all")
        sentences.append(
            _sentence(kind if link in (chain[0], chain[-1]) else f"if-{kind}", link.deduction, board, language)
        )
        if link.lost:
            sentences.append(say("would-light", language, len(link.lost), cells=link.lost))
    supposed = chain[0].deduction
    return " ".join([*sentences, _sentence("so-cross" if supposed.lamps else "so-lamp", supposed, board, language)])


def _count(found: Deduction, partner: Cell, board: Board, language: str) -> str:
    def need(cell: Cell) -> str:
        return say("dark-cell" if board.is_open(cell) else "the-clue", language, subject=cell, clue=board[cell])

    def line(segment: list[Cell]) -> str:
        (r, c), is_row = segment[0], segment[0][0] == segment[-1][0]
        return say("row" if is_row else "column", language, number=1 + (r if is_row else c))

    moves = {"put-lamps": found.lamps, "put-crosses": found.crosses}
    text = say(
        found.kind,
        language,
        len(found.lines or found.witnesses),
        first=need(found.subject),
        second=need(partner),
        lines=say("and", language).join(map(line, sorted(found.lines))),
        shared=found.witnesses,
        moves=say("and-then", language).join(
            say(key, language, len(cells), cells=cells) for key, cells in moves.items() if cells
        ),
    )
    return text[0].upper() + text[1:]


def _sentence(key: str, deduction: Deduction, board: Board, language: str) -> str:
    subject, lamps, crosses = deduction.subject, deduction.lamps, deduction.crosses
    cells = {"lamps": lamps, "crosses": crosses, "witnesses": deduction.witnesses}
    return say(key, language, len(lamps + crosses), subject=subject, clue=board[subject], **cells)


def _by_search(scout: Scout, theory: "Theory", language: str) -> Step:
    position = scout.position
    crosses = set(position.dark_cells()) - position.places
    solution = theory.solution(position.lamps, crosses) or set()
    places = scout.nearest_first(position.places)
    for place in places[:PLACES_SEARCHED]:
        lamp, cross = ([place], []) if place in solution else ([], [place])
        if theory.solution([*position.lamps, *cross], [*crosses, *lamp]) is None:
            return Step(
                WHAT_IF,
                "search",
                say("name search", language),
                say("search-lamp" if lamp else "search-cross", language, subject=place),
                lamp,
                cross,
            )
    place = next(place for place in places if place in solution)
    return Step(WHAT_IF, "choice", say("name choice", language), say("choice", language, subject=place), [place])
