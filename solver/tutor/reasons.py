"""Words the reason for each kind of deduction, in short sentences. The last one gives the move."""

from collections.abc import Iterator
from dataclasses import replace

from solver.board import Board, Cell
from solver.language import N_, Nn_
from solver.tutor.deductions import Deduction
from solver.tutor.sentences import Role, Run, Sentence, Template, need, point, rays, room, say
from solver.tutor.what_if import Chain

PLAIN: dict[str, Template] = {
    "zero": N_("{subject} allows no lamps, so cross {move}."),
    "met": N_("{subject} has enough lamps, so cross {move}."),
    "needs-all": Nn_(
        "{subject} has just {count} free side: put a lamp in {move}.",
        "{subject} has just {count} free sides: put lamps in {move}.",
    ),
    "needs-more": Nn_(
        "{subject} needs {count} more lamp, which can go only in {move}.",
        "{subject} needs {count} more lamps, which can go only in {move}.",
    ),
    "only-place": N_("Only {move} can light {subject}, so put a lamp there."),
    "only-itself": N_("Nothing else can light {move}, so put a lamp there."),
}
# The links of a what-if: its supposition, what follows, and the contradiction.
LINKS: dict[str, Template] = {
    "suppose-lamp": N_("Suppose {lamps} had a lamp."),
    "suppose-cross": N_("Suppose {crosses} had no lamp."),
    "met": N_("{subject} would then have all its lamps, ruling out {crosses}."),
    "needs-all": Nn_(
        "{subject} would then need every free side, and so a lamp in {lamps}.",
        "{subject} would then need every free side, and so lamps in {lamps}.",
    ),
    "only-place": N_("{subject} could then be lit only by a lamp in {lamps}."),
    "only-itself": N_("{lamps} could then be lit only by a lamp of its own."),
    "too-many": N_("But then {subject} would have too many lamps."),
    "too-few": N_("But then {subject} would have too few free sides."),
    "stays-dark": N_("But then nothing could light {subject}."),
}


def reason(found: Deduction, board: Board) -> list[Sentence]:
    if found.kind in PLAIN:
        return [_plain(found, board)]
    if not found.partner:
        return list((_corners if found.kind == "diagonals" else _either_way)(found, board))
    tell = _shared_sides if found.kind in ("shared-sides", "lit-from-a-side") else _count
    return list(tell(found, found.partner, board))


def lit_takes_no_lamp(cells: list[Cell]) -> Sentence:
    return replace(say(N_("{cells} takes no lamp."), cells=point("ruled-out", cells, "lit cell")), is_reminder=True)


def _reminder(after: Sentence, cells: list[Cell]) -> Sentence:
    return lit_takes_no_lamp(cells).lighting(after.lit, after.rooms, after.rays)


def _plain(found: Deduction, board: Board) -> Sentence:
    move = found.lamps + found.crosses
    said = say(PLAIN[found.kind], len(move), subject=need("reason", found.subject, board), move=point("target", move))
    light = rays(board, found.lamps, [found.subject]) if board.is_open(found.subject) else []
    return said.lighting({"reason": found.witnesses}, rays=light)


def _needs(cell: Cell, lamps: int, places: list[Cell], board: Board, role: Role = "reason") -> Sentence:
    """What a clue or a dark cell still needs, and where that could go."""
    place: Role = "other-place" if role == "other" else "place"
    subject = need(role, cell, board)
    if lamps > 1:
        return say(
            N_("{subject} needs {count} lamps among {places}."), lamps, subject=subject, places=point(place, places)
        )
    said = say(N_("{subject} needs a lamp in {places}."), subject=subject, places=point(place, places, "choice"))
    return said.lighting({}, rays=rays(board, places, [cell]))


def _either_way(found: Deduction, board: Board) -> Iterator[Sentence]:
    first = _needs(found.subject, 1, found.witnesses, board)
    light = rays(board, found.witnesses, found.crosses)
    lights = say(N_("Either would light {cells}."), cells=point("ruled-out", found.crosses))
    lights = lights.lighting(first.lit, rays=light)
    yield from (first, lights, _reminder(lights, found.crosses))
    yield say(N_("So cross {move}."), move=point("target", found.crosses, "same cell")).lighting(first.lit, rays=light)


def _corners(found: Deduction, board: Board) -> Iterator[Sentence]:
    first = _needs(found.subject, len(found.witnesses) - 1, found.witnesses, board)
    light = rays(board, found.crosses, found.witnesses)
    two = Nn_("A lamp in {cells} would light two of them.", "A lamp in any of {cells} would light two of them.")
    lights = say(two, len(found.crosses), cells=point("supposed", found.crosses)).lighting(first.lit, rays=light)
    yield from (first, lights, _reminder(lights, sorted({cell for ray in light for cell in ray} & {*found.witnesses})))
    move = point("target", found.crosses, "same cell")
    yield say(N_("Too few would be left, so cross {move}."), move=move).lighting(first.lit, rays=light)


def _shared_sides(found: Deduction, partner: Cell, board: Board) -> Iterator[Sentence]:
    wants, allowed = found.wanted
    first = _needs(found.subject, wants, sorted(found.witnesses + found.lamps), board)
    subject, other = need("reason", found.subject, board), need("other", partner, board)
    shared = point("other-place", found.witnesses, "cell" if found.lamps else "same cell")
    scene: dict[Role, list[Cell]] = {"reason": [found.subject], "other": [partner], "other-place": found.witnesses}
    yield first
    limit = N_("{other} also touches {shared}, and takes just {count} more.")
    yield say(limit, allowed, other=other, shared=shared).lighting(scene | {"place": found.lamps})
    if found.lamps:
        rest = Nn_(
            "So {subject} needs its other free side: put a lamp in {move}.",
            "So {subject} needs its other {count} free sides: put lamps in {move}.",
        )
        yield say(rest, len(found.lamps), subject=subject, move=point("target", found.lamps)).lighting(scene)
    if found.crosses:
        fills = N_("Serving {subject} fills {other}, so cross {move}.")
        said = say(fills, subject=subject, other=other, move=point("target", found.crosses))
        yield said.lighting(scene | {"target": found.lamps})


def _count(found: Deduction, partner: Cell, board: Board) -> Iterator[Sentence]:
    """What two needs want, the room that they have, and what follows."""
    reach = board.sides(found.subject) if not board.is_open(found.subject) else board.seen_from(found.subject)
    own = {found.subject, *reach}.intersection(found.witnesses)
    first = _needs(found.subject, found.wanted[0], sorted(own), board)
    second = _needs(partner, found.wanted[1], sorted({*found.witnesses} - own), board, "other")
    scene = first.lit | second.lit
    rooms = found.lines + [[cell] for cell in found.lone]
    wanted = sum(found.wanted)
    yield from (first, second)
    yield say(N_("No lamp can serve both, so they need {count}."), wanted).lighting(scene)
    holds = Nn_("{room} holds at most one lamp.", "{room} hold at most one lamp each.")
    yield say(holds, len(found.lines), room=room(found.lines)).lighting(scene, found.lines)
    adds_up = N_("With {room}, that is room for just {count}.") if found.lone else N_("That is room for just {count}.")
    yield say(adds_up, len(rooms), room=room(rooms[len(found.lines) :])).lighting(scene, rooms)
    if found.kind == "one-to-spare":
        yield from _one_to_spare(found, rooms, scene, board)
        return
    if found.lamps:
        lamps = Nn_("They need all of it, so put a lamp in {move}.", "They need all of it, so put lamps in {move}.")
        yield say(lamps, len(found.lamps), move=point("target", found.lamps)).lighting(scene, found.lines)
    if found.crosses:
        crosses = Nn_(
            "A lamp in {move} would waste room that they need, so cross it.",
            "A lamp in any of {move} would waste room that they need, so cross them.",
        )
        said = say(crosses, len(found.crosses), move=point("target", found.crosses))
        yield said.lighting(scene | {"target": found.lamps}, found.lines)


def _one_to_spare(
    found: Deduction, rooms: list[Run], scene: dict[Role, list[Cell]], board: Board
) -> Iterator[Sentence]:
    for cross in found.crosses:
        seen = {cross, *board.seen_from(cross)}
        taken = [run for run in rooms if seen.issuperset(run)]
        said = say(N_("A lamp in {cell} would light {room}."), cell=point("supposed", [cross]), room=room(taken))
        lit = [cell for run in taken for cell in run if cell in found.witnesses]
        lights = said.lighting(scene, taken, rays(board, [cross], lit))
        yield from (lights, _reminder(lights, lit))
    too_few = N_("That would leave room for fewer than {count}, so cross {move}.")
    left = [run for run in rooms if run not in taken or len(found.crosses) > 1]
    yield say(too_few, sum(found.wanted), move=point("target", found.crosses)).lighting(scene, left)


def what_if_reason(chain: Chain, board: Board) -> Iterator[Sentence]:
    """All that is supposed stays lit until the move, which is its opposite."""
    lamps, out, light = list[Cell](), list[Cell](), list[Run]()
    for link in chain:
        found = link.deduction
        said = say(
            LINKS[found.kind.replace("needs-more", "needs-all")],
            len(found.lamps),
            subject=need("trouble" if link is chain[-1] else "reason", found.subject, board),
            lamps=point("supposed", found.lamps),
            crosses=point("ruled-out", found.crosses),
        )
        lamps, out = lamps + found.lamps, out + found.crosses
        yield said.lighting({"supposed": lamps, "ruled-out": out}, rays=light)
        if link.lost:
            out, light = out + link.lost, light + rays(board, found.lamps, link.lost)
            lights = Nn_("That would light {cells}, ruling it out.", "That would light {cells}, ruling them out.")
            said = say(lights, len(link.lost), cells=point("ruled-out", link.lost))
            said = said.lighting({"supposed": lamps, "ruled-out": out}, rays=light)
            yield from (said, _reminder(said, link.lost))
    supposed = chain[0].deduction
    conclusion = N_("So cross {move}.") if supposed.lamps else N_("So put a lamp in {move}.")
    yield say(conclusion, move=point("target", [supposed.subject]))
