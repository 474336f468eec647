"""Words the reason for each kind of deduction."""

from solver.board import Board, Cell
from solver.language import N_, Nn_, _, ngettext
from solver.tutor.deductions import Deduction
from solver.tutor.what_if import Chain
from solver.tutor.wording import Template, either, filled, listed, named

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
    "only-place": N_("The cell at {subject} is dark, and only a lamp at {lamps} can still light it, so put one there."),
    "only-itself": N_(
        "The cell at {subject} is dark, and no other cell that could light it can take a lamp, so put a lamp on it."
    ),
    "either-side": N_("The {clue} at {subject} needs a lamp at {either}. Either would light {crosses}, so cross it."),
    "diagonals": Nn_(
        "The {clue} at {subject} needs lamps on {all_but_one} of its {sides} free sides. "
        "A lamp at {crosses} would light two of them and leave too few, so cross it.",
        "The {clue} at {subject} needs lamps on {all_but_one} of its {sides} free sides. "
        "A lamp at any of {crosses} would light two of them and leave too few, so cross those.",
    ),
    "either-place": N_(
        "Only a lamp at {either} can still light the dark cell at {subject}. "
        "Either would also light {crosses}, so cross it."
    ),
}
# A count, a sentence at a time. Its plural is by the stretches, or else by the sides that are not shared.
TOGETHER = N_("{first} and {second} need {wanted} more lamps ({needs}), as no lamp can serve both.")
WHERE = Nn_(
    "Those can go only in the stretch of {lines}{or_lone}.", "Those can go only in the stretches of {lines}{or_lone}."
)
ROOM = N_("An unbroken stretch holds at most one lamp, so there is room for just {room} ({ones}).")
COUNTS: dict[str, list[Template]] = {
    "shared-lines": [TOGETHER, WHERE, ROOM, N_("They need all of that room, so {moves}.")],
    "one-to-spare": [
        TOGETHER,
        WHERE,
        ROOM,
        N_("Another lamp that took away room for two would leave too few, so {moves}."),
    ],
    "shared-sides": [
        N_("{first} needs {first_wants} more lamps."),
        N_("At {shared} it can have only {second_wants} of them, as {second} takes just {second_wants} more."),
        Nn_(
            "It has just {count} other free side, so there is room for just {first_wants} ({second_wants} + {count}).",
            "It has just {count} other free sides, so there is room for just {first_wants} ({second_wants} + {count}).",
        ),
        N_("It needs all of that room, which fills the other clue too, so {moves}."),
    ],
    "only-shared-sides": [
        N_("{first} needs {first_wants} more, and its only free sides are {shared}."),
        N_("Those also touch {second}, which takes just {second_wants} more, so {moves}."),
    ],
    "lit-from-a-side": [
        N_("{first} can be lit only by a lamp at {either}, beside {second}."),
        N_("That clue takes just one more lamp, so {moves}."),
    ],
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
        "The {clue} at {subject} would then need a lamp on every free side, and so one at {lamps}.",
        "The {clue} at {subject} would then need a lamp on every free side, and so lamps at {lamps}.",
    ),
    "only-place": N_("The dark cell at {subject} could then be lit only by a lamp at {lamps}."),
    "only-itself": N_("The dark cell at {subject} could then be lit only by a lamp of its own."),
    "too-many": N_("But then the {clue} at {subject} would have too many lamps."),
    "too-few": N_("But then the {clue} at {subject} would have too few free sides for its lamps."),
    "stays-dark": N_("But then nothing could light {subject}."),
}


def plain_reason(found: Deduction, board: Board) -> str:
    return _about(found, PLAIN[found.kind], board)


def count_reason(found: Deduction, partner: Cell, board: Board) -> list[str]:
    """A sentence at a time."""
    first_wants, second_wants = found.wanted
    room = len(found.lines) + len(found.lone)
    fields = {
        "first": _need(found.subject, board),
        "second": _need(partner, board),
        "first_wants": str(first_wants),
        "second_wants": str(second_wants),
        "wanted": str(first_wants + second_wants),
        "needs": f"{first_wants} + {second_wants}",
        "lines": listed(map(_stretch, found.lines)),
        "or_lone": _(", or at {cells}").format(cells=named(found.lone)) if found.lone else "",
        "room": str(room),
        "ones": " + ".join("1" * room),
        "shared": named(found.witnesses),
        "either": either(found.witnesses),
        "moves": _moves(found),
    }
    kind = "only-shared-sides" if found.kind == "shared-sides" and not found.lamps else found.kind
    sentences = (filled(template, len(found.lines or found.lamps), **fields) for template in COUNTS[kind])
    return [sentence[0].upper() + sentence[1:] for sentence in sentences]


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
        "sides": str(len(found.witnesses)),
        "all_but_one": str(len(found.witnesses) - 1),
    }
    count = len(found.lamps + found.crosses)
    return filled(template, count, subject=found.subject, clue=board[found.subject], moves=_moves(found), **cells)


def _moves(found: Deduction) -> str:
    """With every cell named, however many."""
    lamps = ngettext("put a lamp at {cells}", "put lamps at {cells}", len(found.lamps))
    lamps = lamps.format(cells=listed(map(named, found.lamps)))
    crosses = ngettext("cross {cells}", "cross {cells}", len(found.crosses))
    crosses = crosses.format(cells=listed(map(named, found.crosses)))
    if found.lamps and found.crosses:
        return _("{first}, and {second}").format(first=lamps, second=crosses)
    return lamps if found.lamps else crosses


def _need(cell: Cell, board: Board) -> str:
    need = _("the dark cell at {subject}") if board.is_open(cell) else _("the {clue} at {subject}")
    return need.format(subject=named(cell), clue=board[cell])


def _stretch(segment: list[Cell]) -> str:
    top, left = segment[0]
    bottom, right = segment[-1]
    if top == bottom:
        return _("row {row} from column {first} to {last}").format(row=top + 1, first=left + 1, last=right + 1)
    return _("column {column} from row {first} to {last}").format(column=left + 1, first=top + 1, last=bottom + 1)
