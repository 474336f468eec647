"""Words the reason for each kind of deduction."""

from functools import reduce

from solver.board import Board, Cell
from solver.language import N_, Nn_, _, ngettext
from solver.tutor.deductions import Deduction
from solver.tutor.what_if import Chain
from solver.tutor.wording import Template, both, either, filled, named

PLAIN: dict[str, Template] = {
    "zero": N_("The 0 at {subject} allows no lamp beside it, so {moves}."),
    "met": N_("The {clue} at {subject} has all the lamps it needs, so {moves}."),
    "needs-all": Nn_(
        "The {clue} at {subject} has just {count} free side, so put a lamp at {lamps}.",
        "The {clue} at {subject} has just {count} free sides, so put lamps at {lamps}.",
    ),
    "needs-more": Nn_(
        "The {clue} at {subject} needs {count} more lamp and has just {count} free side, so put a lamp at {lamps}.",
        "The {clue} at {subject} needs {count} more lamps and has just {count} free sides, so put lamps at {lamps}.",
    ),
    "only-place": N_("The cell at {subject} is dark, and only {lamps} can still light it, so put a lamp there."),
    "only-itself": N_(
        "The cell at {subject} is dark, and no other cell in line with it can take a lamp, so put a lamp on it."
    ),
    "either-side": N_("The {clue} at {subject} needs a lamp at {either}. Either would light {crosses}, so cross it."),
    "diagonals": N_(
        "The {clue} at {subject} can spare only one free side. A lamp at its corner would light two, so {moves}."
    ),
    "either-place": N_(
        "Only {either} can still light the dark cell at {subject}. Either would also light {crosses}, so cross it."
    ),
}
COUNTS: dict[str, Template] = {
    "shared-lines": Nn_(
        "{first} and {second} need {wanted} more lamps. They compete for {lines}, which holds only one, so they have "
        "room for just {wanted} and must fill it all. So {moves}.",
        "{first} and {second} need {wanted} more lamps. They compete for {lines}, which hold one each, so they have "
        "room for just {wanted} and must fill it all. So {moves}.",
    ),
    "one-to-spare": N_(
        "{first} and {second} need {wanted} more lamps. They compete for {lines}, so they have room for just {room}. "
        "A lamp that took away two of those would leave too few, so {moves}."
    ),
    "shared-sides": Nn_(
        "{first} can be met only if {second} has all its remaining lamps on the side that they share. So {moves}.",
        "{first} can be met only if {second} has all its remaining lamps on the sides that they share. So {moves}.",
    ),
    "lit-from-a-side": N_(
        "{first} can be lit only from {shared}, beside {second}. That uses the clue's last lamp, so {moves}."
    ),
}
# The links of a what-if: its supposition, what follows, and the contradiction.
LINKS: dict[str, Template] = {
    "suppose-lamp": N_("Suppose there were a lamp at {subject}."),
    "suppose-cross": N_("Suppose there were no lamp at {subject}."),
    "met": Nn_(
        "The {clue} at {subject} would then have all its lamps, ruling out {crosses}.",
        "The {clue} at {subject} would then have all its lamps, ruling out {crosses}.",
    ),
    "needs-all": Nn_(
        "The {clue} at {subject} would then need every free side: a lamp at {lamps}.",
        "The {clue} at {subject} would then need every free side: lamps at {lamps}.",
    ),
    "only-place": N_("The dark cell at {subject} could then be lit only by a lamp at {lamps}."),
    "only-itself": N_("The dark cell at {subject} could then be lit only by a lamp of its own."),
    "too-many": N_("But then the {clue} at {subject} would have too many lamps."),
    "too-few": N_("But then the {clue} at {subject} would have too few free sides for its lamps."),
    "stays-dark": N_("But then nothing could light {subject}."),
}


def plain_reason(found: Deduction, board: Board) -> str:
    return _about(found, PLAIN[found.kind], board)


def count_reason(found: Deduction, partner: Cell, board: Board) -> str:
    text = filled(
        COUNTS[found.kind],
        len(found.lines or found.witnesses),
        first=_need(found.subject, board),
        second=_need(partner, board),
        lines=reduce(both, map(_line, sorted(found.lines))) if found.lines else "",
        shared=found.witnesses,
        wanted=str(found.wanted),
        room=str(found.wanted + 1),
        moves=_moves(found),
    )
    return text[0].upper() + text[1:]


def what_if_reason(chain: Chain, board: Board) -> list[str]:
    """A sentence at a time."""
    sentences = []
    for link in chain:
        sentences.append(_about(link.deduction, LINKS[link.deduction.kind.replace("needs-more", "needs-all")], board))
        if link.lost:
            lights = ngettext(
                "That would light {cells}, ruling it out.", "That would light {cells}, ruling them out.", len(link.lost)
            )
            sentences.append(lights.format(cells=named(link.lost)))
    supposed = chain[0].deduction
    conclusion = _("So cross {subject}.") if supposed.lamps else _("So put a lamp at {subject}.")
    return [*sentences, conclusion.format(subject=named(supposed.subject))]


def _about(found: Deduction, template: Template, board: Board) -> str:
    cells: dict[str, list[Cell] | str] = {
        "lamps": found.lamps,
        "crosses": found.crosses,
        "either": either(found.witnesses),
    }
    count = len(found.lamps + found.crosses)
    return filled(template, count, subject=found.subject, clue=board[found.subject], moves=_moves(found), **cells)


def _moves(found: Deduction) -> str:
    lamps = ngettext("put a lamp at {cells}", "put lamps at {cells}", len(found.lamps)).format(cells=named(found.lamps))
    crosses = ngettext("cross {cells}", "cross {cells}", len(found.crosses)).format(cells=named(found.crosses))
    if found.lamps and found.crosses:
        return _("{first}, and {second}").format(first=lamps, second=crosses)
    return lamps if found.lamps else crosses


def _need(cell: Cell, board: Board) -> str:
    need = _("the dark cell at {subject}") if board.is_open(cell) else _("the {clue} at {subject}")
    return need.format(subject=named(cell), clue=board[cell])


def _line(segment: list[Cell]) -> str:
    r, c = segment[0]
    if r == segment[-1][0]:
        return _("row {number}").format(number=r + 1)
    return _("column {number}").format(number=c + 1)
