"""Walks from where the player stands to a solution, and words each step."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from solver.board import Board, Cell
from solver.language import _
from solver.tutor.reasons import count_reason, plain_reason, what_if_reason
from solver.tutor.scout import WHAT_IF, Finding, Scout
from solver.tutor.techniques import technique
from solver.tutor.what_if import Chain
from solver.tutor.wording import named

if TYPE_CHECKING:
    from solver.tutor.theory import Theory

MISTAKE = 0  # the rule of a step that only names a mistake
DEPTHS = ("nudge", "idea", "move")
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
    places: list[Cell] = field(default_factory=list)  # where the lamps that it counts could go

    @property
    def lines(self) -> list[str]:
        """A what-if is easier to follow with each sentence on a line of its own."""
        return self.text.replace(". ", ".\n").split("\n") if self.chain else [self.text]

    def legend(self) -> str:
        """What the symbols in this step's picture mean."""
        return " ".join(legends([self]))


def legends(steps: list[Step]) -> list[str]:
    """They name no colour, since a picture may have none."""
    parts = []
    if any(step.lamps or step.crosses for step in steps):
        parts.append(_("Ring: the cell to mark. Square: the reason. A free side is open, dark and not crossed."))
    if any(step.chain for step in steps):
        parts.append(_("Pale lamps, wide beams and dashes: what would follow. Four corners: where it fails."))
    if any(step.places for step in steps):
        parts.append(_("Dots: the places where their lamps could go."))
    if any(step.shared_lines for step in steps):
        parts.append(_("Wide beams: the lines that they share."))
    return parts


def walk(board: Board, deadline: float) -> Iterator[Step]:
    """The steps to a solution, which the board's marks must fit. Raises TimeoutError at the deadline."""
    scout, theory = Scout(board, deadline), None
    while True:
        yield from (_worded(finding, board) for finding in scout.findings())
        if not scout.position.places:
            return
        from solver.tutor.theory import Theory

        theory = theory or Theory(board, deadline)
        yield (step := _by_search(scout, theory))
        scout.mark(step.lamps, step.crosses)


def to_next_lamp(board: Board, deadline: float) -> Iterator[Step]:
    """Only the steps that one more lamp rests on, and then that lamp."""
    for step in walk(board, deadline):
        yield step
        if step.lamps:
            return


def at_depth(step: Step, depth: str) -> Step:
    """A nudge says where to look, and an idea also what to look for. Neither gives the move."""
    if depth == "move":
        return step
    where = step.subjects or step.because or step.lamps + step.crosses
    text = _("Look at {cells}.").format(cells=named(where))
    if depth == "idea":
        idea = technique("mistake" if step.rule == MISTAKE else step.kind).idea
        text += f" {step.name}: {_(idea)}"
    return replace(step, text=text, lamps=[], crosses=[], because=where, chain=[], shared_lines=[], places=[])


def _worded(finding: Finding, board: Board) -> Step:
    found = finding.deduction
    if finding.chain:
        text, because = what_if_reason(finding.chain, board), finding.subjects
    elif found.partner:
        text, because = count_reason(found, found.partner, board), finding.subjects
    else:
        text, because = plain_reason(found, board), [found.subject, *found.witnesses]
    return Step(
        finding.rule,
        found.kind,
        _(technique(found.kind).name),
        text,
        found.lamps,
        found.crosses,
        because,
        finding.subjects,
        finding.chain,
        found.lines,
        found.witnesses if found.partner else [],
    )


def _by_search(scout: Scout, theory: "Theory") -> Step:
    position = scout.position
    crosses = set(position.dark_cells()) - position.places
    solution = theory.solution(position.lamps, crosses) or set()
    places = scout.nearest_first(position.places)
    for place in places[:PLACES_SEARCHED]:
        lamp, cross = ([place], []) if place in solution else ([], [place])
        if theory.solution([*position.lamps, *cross], [*crosses, *lamp]) is None:
            text = (
                _("No short reason was found, so this step comes from search: put a lamp at {subject}.")
                if lamp
                else _("No short reason was found, so this step comes from search: cross {subject}.")
            )
            return Step(WHAT_IF, "search", _(technique("search").name), text.format(subject=named(place)), lamp, cross)
    place = next(place for place in places if place in solution)
    text = _("The puzzle has several solutions, so you may choose. Search shows that a lamp at {subject} leads to one.")
    return Step(WHAT_IF, "choice", _(technique("choice").name), text.format(subject=named(place)), [place])
