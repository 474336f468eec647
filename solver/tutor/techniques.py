"""Each technique's name, and its idea: what to look for, without the move."""

from typing import NamedTuple

from solver.language import N_


class Technique(NamedTuple):
    name: str
    idea: str


TECHNIQUES = {
    "met": Technique(N_("Full clue"), N_("a clue that has all its lamps takes no more.")),
    "needs-all": Technique(N_("No side to spare"), N_("count the clue's free sides.")),
    "only-place": Technique(N_("Only place"), N_("ask where this cell's light can come from.")),
    "either-side": Technique(
        N_("Lit either way"), N_("one of two places must take a lamp, so look for what both would light.")
    ),
    "diagonals": Technique(N_("Corners of a clue"), N_("a lamp at a clue's corner can light two of its free sides.")),
    "shared-lines": Technique(
        N_("Shared lines"), N_("an unbroken stretch holds at most one lamp, so count the room that both have left.")
    ),
    "one-to-spare": Technique(
        N_("One to spare"),
        N_("together they have room for one lamp to spare, so look for a lamp that would take room for two."),
    ),
    "shared-sides": Technique(
        N_("Shared sides"), N_("a lamp that touches two clues counts for both, so ask how many can do that.")
    ),
    "lit-from-a-side": Technique(
        N_("Lit from a clue's side"), N_("the lamp that lights this cell must touch that clue.")
    ),
    "what-if": Technique(N_("What if"), N_("try a mark near here, and follow it until something fails.")),
    "search": Technique(N_("Search"), N_("no short reason was found.")),
    "choice": Technique(N_("Free choice"), N_("the puzzle has several solutions.")),
    "mistake": Technique(N_("Mistake"), N_("something here is wrong.")),
}
SAME_TECHNIQUE = {"zero": "met", "needs-more": "needs-all", "only-itself": "only-place", "either-place": "either-side"}


def technique(kind: str) -> Technique:
    """Kinds that differ only in their wording are one technique."""
    return TECHNIQUES[SAME_TECHNIQUE.get(kind, kind)]
