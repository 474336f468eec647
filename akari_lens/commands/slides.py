"""How the tutor's steps are pictured."""

from collections.abc import Iterator, Sequence

from akari_lens.commands.answer import flagged
from akari_lens.languages import _
from solver import Board
from solver.tutor.hints import Step
from solver.tutor.mistakes import Mistake
from solver.tutor.sentences import Role
from vision.drawing.figures import Figure, Light, Lines, Slide, SupposedLight, Symbols

FRAMING = 1.12  # cells: a symbol that frames a cell lies on its edge, where it shows round a black block too
# The sprite and its size for each role of a sentence's cells, the lowest layer first. A room has a beam instead.
SYMBOLS: dict[Role, tuple[str, float]] = {
    "place": ("place", 1),
    "other-place": ("place", 1),
    "supposed": ("guess", 0.85),
    "ruled-out": ("ruled-out", 1),
    "reason": ("reason", FRAMING),
    "other": ("reason", FRAMING),
    "trouble": ("trouble", FRAMING),
    "wrong": ("wrong", 1),
    "target": ("target", FRAMING),
}


def slides_of(board: Board, steps: list[Step], mistakes: list[Mistake], ending: str) -> Iterator[Slide]:
    """One for each step, and a last one with every mark made, if they make any."""
    settled: list[Figure] = [] if mistakes else [Light(board, board.lamps)]
    for index, step in enumerate(steps):
        title = _("Step {number} of {count}: {name}").format(number=index + 1, count=len(steps), name=step.name)
        passing = _blame(mistakes[: index + 1]) if mistakes else _reasons(board, step)
        yield Slide(title, step.lines, settled, passing)
        settled = _marks(board, [step])
    if mistakes or steps[-1].has_move:
        yield Slide(ending, [], settled, _blame(mistakes))


def last_step(board: Board, steps: list[Step], mistakes: list[Mistake]) -> list[Figure]:
    """For a still picture: the marks of the earlier steps, and the last one with its reasons."""
    if mistakes:
        return _blame(mistakes)
    if not steps[-1].has_move:  # no mark would show that there were earlier steps
        everywhere = {cell for step in steps for cell in step.because}
        return [Light(board, board.lamps), Symbols("reason", everywhere, FRAMING)]
    return [Light(board, board.lamps), *_marks(board, steps[:-1]), *_reasons(board, steps[-1])]


def _marks(board: Board, steps: Sequence[Step]) -> list[Figure]:
    lamps = [lamp for step in steps for lamp in step.lamps]
    crosses = [cross for step in steps for cross in step.crosses]
    return [Light(board, lamps), Symbols("lamp", lamps, 0.8), Symbols("cross", crosses, 0.8)]


def _blame(mistakes: list[Mistake]) -> list[Figure]:
    others = {cell for wrong in mistakes for cell in wrong.others} - {wrong.cell for wrong in mistakes}
    return [*flagged(mistakes), Symbols("reason", others)]


def _reasons(board: Board, step: Step) -> list[Figure]:
    """A ring holds the move, a square is a reason, and corner brackets are where a what-if fails."""
    marked = {*step.lamps, *step.crosses}
    failing = {link.deduction.subject for link in step.chain[-1:]}
    supposed = [lamp for link in step.chain for lamp in link.deduction.lamps]
    ruled_out = {cell for link in step.chain for cell in (*link.lost, *link.deduction.crosses)}
    return [
        SupposedLight(board, supposed),
        Lines(step.shared_lines),
        Symbols("place", set(step.places) - marked),
        Symbols("guess", set(supposed) - marked, 0.85),
        Symbols("ruled-out", ruled_out - marked),
        Symbols("reason", set(step.because) - marked - failing, FRAMING),
        Symbols("trouble", failing, FRAMING),
        Symbols("lamp", step.lamps, 0.85),
        Symbols("cross", step.crosses),
        Symbols("target", marked, FRAMING),
    ]
