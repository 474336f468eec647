"""Walks from where the player stands to a solution, and words each step."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from solver.board import CROSS, LAMP, Board, Cell
from solver.language import N_, _
from solver.rules import is_solution
from solver.tutor import Depth
from solver.tutor.doubts import DoubtError, blocked, unsure_needs, versions
from solver.tutor.mistakes import Mistake
from solver.tutor.position import Position
from solver.tutor.reasons import lit_takes_no_lamp, reason, what_if_reason
from solver.tutor.scout import PATTERN, WHAT_IF, Finding, Scout
from solver.tutor.sentences import Sentence, need, point, say
from solver.tutor.techniques import technique
from solver.tutor.what_if import Chain

if TYPE_CHECKING:
    from solver.tutor.theory import AnyOf, Theory

MISTAKE = 0  # the rule of a step that only names a mistake
FULL_CLUE = 1
PLACES_SEARCHED = 30  # for one that search can settle, before the player is offered a choice


@dataclass(frozen=True)
class Step:
    rule: int
    kind: str
    name: str  # of its technique, in the chosen language
    sentences: list[Sentence]
    lamps: list[Cell] = field(default_factory=list)
    crosses: list[Cell] = field(default_factory=list)
    because: list[Cell] = field(default_factory=list)
    subjects: list[Cell] = field(default_factory=list)  # the clues and dark cells among those
    chain: Chain = field(default_factory=list)
    shared_lines: list[list[Cell]] = field(default_factory=list)  # the stretches that a count is about
    places: list[Cell] = field(default_factory=list)  # where the lamps that it counts could go
    row: list[Cell] = field(default_factory=list)  # where to look, when there is no subject but the cell to mark

    @property
    def lines(self) -> list[str]:
        return [sentence.text for sentence in self.sentences]

    @property
    def text(self) -> str:
        return " ".join(self.lines)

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


def walk(board: Board, deadline: float, doubtful: Collection[Cell] = ()) -> Iterator[Step]:
    """The steps to a solution, which the board's marks must fit. Raises TimeoutError at the deadline.

    Each step holds whatever the doubtful cells are. Raises DoubtError when no such step is left.
    """
    return _reminding_once(_walk_around(board, deadline, doubtful) if doubtful else _walk(board, deadline))


def _reminding_once(steps: Iterable[Step]) -> Iterator[Step]:
    """Of all their reminders that a lit cell takes no lamp, only the first stays."""
    is_said = False
    for step in steps:
        kept = []
        for sentence in step.sentences:
            if not (is_said and sentence.is_reminder):
                kept.append(sentence)
            is_said |= sentence.is_reminder
        yield replace(step, sentences=kept)


def _walk(board: Board, deadline: float) -> Iterator[Step]:
    scout = Scout(board, deadline)
    crossed = set(board.crosses)
    theory = None
    while True:
        for finding in scout.findings():
            yield _worded(finding, board, _lit_near(finding, scout.position, crossed))
            crossed.update(finding.deduction.crosses)
        if not scout.position.places:
            return
        from solver.tutor.theory import Theory

        theory = theory or Theory(board, deadline)
        step = _by_search(scout, theory, board, PLACES_SEARCHED) or _choice(scout, theory, board)
        yield step
        scout.mark(step.lamps, step.crosses)
        crossed.update(step.crosses)


def _walk_around(board: Board, deadline: float, doubtful: Collection[Cell]) -> Iterator[Step]:
    """A mark may show that no lamp can come from a doubtful cell's side, so the scout starts afresh when one does."""
    from solver.tutor.theory import AnyOf

    theory = None
    while not is_solution(board, board.lamps):
        sure = blocked(board, doubtful)
        unsure = unsure_needs(board, doubtful)
        scout = Scout(sure, deadline, unsure=unsure)
        for finding in scout.findings():
            step = _worded(finding, sure, _lit_near(finding, scout.position, set(board.crosses)))
            yield step
            board = _after(board, step)
            if unsure_needs(board, doubtful) != unsure or is_solution(board, board.lamps):
                break
        else:
            theory = theory or AnyOf(versions(sure, doubtful), deadline)
            searched = _by_search(scout, theory, sure, len(scout.position.places))
            if not searched:
                raise DoubtError
            yield searched
            board = _after(board, searched)


def _after(board: Board, step: Step) -> Board:
    return board.changed(dict.fromkeys(step.lamps, LAMP) | dict.fromkeys(step.crosses, CROSS))


def to_next_lamp(board: Board, deadline: float, doubtful: Collection[Cell] = ()) -> Iterator[Step]:
    """Only the steps that one more lamp rests on, and then that lamp."""
    for step in walk(board, deadline, doubtful):
        yield step
        if step.lamps:
            return


def to_crux(board: Board, deadline: float, doubtful: Collection[Cell] = ()) -> list[Step]:
    """The next step that is not routine, after only those that it rests on. If there is none, just the next step."""
    steps = list[Step]()
    for step in _walk_around(board, deadline, doubtful) if doubtful else _walk(board, deadline):
        steps.append(step)
        if step.rule >= PATTERN:
            # Any earlier step may be what put a doubtful cell out of the way.
            return list(_reminding_once(steps if doubtful else _leading_to_last(steps, Position(board))))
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


def at_depth(step: Step, depth: Depth, board: Board) -> Step:
    """A nudge says where to look, and an idea also what to look for. Neither gives the move."""
    if depth == "move":
        return step
    if step.subjects:
        where = point("reason", step.subjects)
        if len(step.subjects) == 1 and not board.is_open(step.subjects[0]):
            where = replace(where, words=need("reason", step.subjects[0], board).words)
    else:
        where = point("reason", step.row, "row")
    look = N_("Look again at your marks in {where}.") if step.rule == MISTAKE else N_("Look at {where}.")
    sentences = [say(look, where=where)]
    if depth == "idea":
        idea = _(technique("mistake" if step.rule == MISTAKE else step.kind).idea)
        sentences.append(say(N_("{name}: {idea}"), name=step.name, idea=idea).lighting(sentences[0].lit))
    return Step(step.rule, step.kind, step.name, sentences, because=where.cells)


def to_mend(mistake: Mistake, board: Board) -> Step:
    cells = [mistake.cell, *mistake.others]
    mark = next(filter(board.is_open, cells))
    name = _(technique("mistake").name)
    return Step(MISTAKE, mistake.kind, name, [mistake.sentence], because=cells, row=_row_of(mark, board))


def _row_of(cell: Cell, board: Board) -> list[Cell]:
    return [(cell[0], c) for c in range(board.width) if board.is_open((cell[0], c))]


def _lit_near(finding: Finding, position: Position, crossed: set[Cell]) -> list[Cell]:
    """The unmarked cells that it passes over only because they are lit."""
    reach = {cell for subject in finding.subjects for cell in position.reach(subject)} - crossed - position.lamps
    return [] if finding.rule == FULL_CLUE else sorted(cell for cell in reach if not position.is_dark(cell))


def _worded(finding: Finding, board: Board, lit: list[Cell]) -> Step:
    found = finding.deduction
    sentences = list(what_if_reason(finding.chain, board)) if finding.chain else reason(found, board)
    if lit:
        sentences.insert(0, lit_takes_no_lamp(lit))
    return Step(
        finding.rule,
        found.kind,
        _(technique(found.kind).name),
        sentences,
        found.lamps,
        found.crosses,
        finding.subjects if finding.chain or found.partner else [found.subject, *found.witnesses],
        finding.subjects,
        finding.chain,
        found.lines,
        found.witnesses if found.partner else [],
    )


def _by_search(scout: Scout, theory: "Theory | AnyOf", board: Board, most_places: int) -> Step | None:
    position = scout.position
    crosses = set(position.dark_cells()) - position.places
    solution = theory.solution(position.lamps, crosses) or set()
    for place in scout.nearest_first(position.places)[:most_places]:
        lamp, cross = ([place], []) if place in solution else ([], [place])
        if theory.solution([*position.lamps, *cross], [*crosses, *lamp]) is None:
            text = (
                N_("No short reason was found, so this comes from search: put a lamp in {move}.")
                if lamp
                else N_("No short reason was found, so this comes from search: cross {move}.")
            )
            return replace(_unreasoned("search", text, place, board), lamps=lamp, crosses=cross)
    return None


def _choice(scout: Scout, theory: "Theory", board: Board) -> Step:
    position = scout.position
    solution = theory.solution(position.lamps, set(position.dark_cells()) - position.places) or set()
    place = scout.nearest_first(position.places & solution)[0]
    text = N_("The puzzle has several solutions, and a lamp in {move} leads to one.")
    return replace(_unreasoned("choice", text, place, board), lamps=[place])


def _unreasoned(kind: str, text: str, place: Cell, board: Board) -> Step:
    said = say(text, move=point("target", [place]))
    return Step(WHAT_IF, kind, _(technique(kind).name), [said], row=_row_of(place, board))
