"""Walks from where the player stands to a solution, and words each step."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from solver.board import Board, Cell
from solver.language import _
from solver.tutor.mistakes import Mistake
from solver.tutor.position import Position
from solver.tutor.reasons import count_reason, plain_reason, what_if_reason
from solver.tutor.scout import PATTERN, WHAT_IF, Finding, Scout
from solver.tutor.techniques import technique
from solver.tutor.what_if import Chain
from solver.tutor.wording import named

if TYPE_CHECKING:
    from solver.tutor.theory import Theory

MISTAKE = 0  # the rule of a step that only names a mistake
FULL_CLUE = 1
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
    shared_lines: list[list[Cell]] = field(default_factory=list)  # the stretches that a count is about
    places: list[Cell] = field(default_factory=list)  # where the lamps that it counts could go
    sentences: list[str] = field(default_factory=list)  # of its text
    row: list[Cell] = field(default_factory=list)  # where to look, when there is no subject but the cell to mark

    @property
    def lines(self) -> list[str]:
        """A long reason is easier to follow with each sentence on a line of its own."""
        return self.sentences or [self.text]

    @property
    def has_move(self) -> bool:
        return bool(self.lamps or self.crosses)

    def legend(self) -> str:
        """What the symbols in this step's picture mean."""
        return " ".join(legends([self]))


def legends(steps: list[Step]) -> list[str]:
    """They name no colour, since a picture may have none."""
    parts = []
    if any(step.has_move for step in steps):
        parts.append(_("Ring: the cell to mark. Square: the reason. A free side is open, dark and not crossed."))
    if any(step.chain for step in steps):
        parts.append(_("Pale lamps, wide beams and dashes: what would follow otherwise. Four corners: where it fails."))
    if any(step.places for step in steps):
        parts.append(_("Dots: where the lamps that a step counts could go."))
    if any(step.shared_lines for step in steps):
        parts.append(_("In a count, a wide beam is a stretch that holds at most one lamp."))
    return parts


def walk(board: Board, deadline: float) -> Iterator[Step]:
    """The steps to a solution, which the board's marks must fit. Raises TimeoutError at the deadline."""
    scout = Scout(board, deadline)
    theory = None
    while True:
        yield from (_worded(finding, board) for finding in scout.findings())
        if not scout.position.places:
            return
        from solver.tutor.theory import Theory

        theory = theory or Theory(board, deadline)
        step = _by_search(scout, theory, board)
        yield step
        scout.mark(step.lamps, step.crosses)


def to_next_lamp(board: Board, deadline: float) -> Iterator[Step]:
    """Only the steps that one more lamp rests on, and then that lamp."""
    for step in walk(board, deadline):
        yield step
        if step.lamps:
            return


def to_crux(board: Board, deadline: float) -> list[Step]:
    """The next step that is not routine, after only those that it rests on. If there is none, just the next step."""
    steps = list[Step]()
    for step in walk(board, deadline):
        steps.append(step)
        if step.rule >= PATTERN:
            return _leading_to_last(steps, Position(board))
    return steps[:1]


def _leading_to_last(steps: list[Step], position: Position) -> list[Step]:
    """A step rests on those that take away a place within its subjects' reach; a full clue, only on its lamps."""
    losses = [position.mark(step.lamps, step.crosses) for step in steps]
    needed = set[Cell]()
    kept = list[Step]()
    for step, lost in zip(reversed(steps), reversed(losses), strict=True):
        if kept and needed.isdisjoint(lost):
            continue
        kept.append(step)
        if step.rule == FULL_CLUE:
            needed.update(step.because)
        else:
            needed.update(*map(position.reach, step.subjects))
    return kept[::-1]


def at_depth(step: Step, depth: str) -> Step:
    """A nudge says where to look, and an idea also what to look for. Neither gives the move."""
    if depth == "move":
        return step
    if step.subjects:
        text = _("Look at {cells}.").format(cells=named(step.subjects))
    else:
        look = _("Look again at your marks in row {number}.") if step.rule == MISTAKE else _("Look at row {number}.")
        text = look.format(number=step.row[0][0] + 1)
    if depth == "idea":
        idea = technique("mistake" if step.rule == MISTAKE else step.kind).idea
        text += f" {step.name}: {_(idea)}"
    return Step(step.rule, step.kind, step.name, text, because=step.subjects or step.row)


def to_mend(mistake: Mistake, board: Board) -> Step:
    cells = [mistake.cell, *mistake.others]
    mark = next(filter(board.is_open, cells))
    name = _(technique("mistake").name)
    return Step(MISTAKE, mistake.kind, name, mistake.text, because=cells, row=_row_of(mark, board))


def _row_of(cell: Cell, board: Board) -> list[Cell]:
    return [(cell[0], c) for c in range(board.width) if board.is_open((cell[0], c))]


def _worded(finding: Finding, board: Board) -> Step:
    found = finding.deduction
    because = finding.subjects
    if finding.chain:
        sentences = what_if_reason(finding.chain, board)
    elif found.partner:
        sentences = count_reason(found, found.partner, board)
    else:
        sentences = [plain_reason(found, board)]
        because = [found.subject, *found.witnesses]
    return Step(
        finding.rule,
        found.kind,
        _(technique(found.kind).name),
        " ".join(sentences),
        found.lamps,
        found.crosses,
        because,
        finding.subjects,
        finding.chain,
        found.lines,
        found.witnesses if found.partner else [],
        sentences,
    )


def _by_search(scout: Scout, theory: "Theory", board: Board) -> Step:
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
            return replace(_unreasoned("search", text, place, board), lamps=lamp, crosses=cross)
    place = next(place for place in places if place in solution)
    text = _("The puzzle has several solutions, so you may choose. Search shows that a lamp at {subject} leads to one.")
    return replace(_unreasoned("choice", text, place, board), lamps=[place])


def _unreasoned(kind: str, text: str, place: Cell, board: Board) -> Step:
    return Step(WHAT_IF, kind, _(technique(kind).name), text.format(subject=named(place)), row=_row_of(place, board))
