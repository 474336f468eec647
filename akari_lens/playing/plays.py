"""A play is one board as it stands in the page. This gives its answer, and that answer's strokes."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from akari_lens import driver
from akari_lens.commands.answer import Answer, Command
from akari_lens.commands.check import Check
from akari_lens.commands.hint import Hint
from akari_lens.commands.read import Read
from akari_lens.commands.solve import Solve
from akari_lens.languages import speaking
from solver import Board, BoardError
from solver.language import _
from vision.errors import UsageError
from vision.trust.found import Found

if TYPE_CHECKING:
    from vision.drawing.strokes import Stroke

SECONDS_A_BOARD = 8.0

Json = dict[str, Any]


def command_of(name: str, request: Json) -> Command[Answer]:
    language = request.get("lang", "en")
    hint = Hint(language, steps=request.get("steps", 1), depth=request.get("depth", "move"))
    return next(each for each in (Solve(language), Read(language), hint, Check(language)) if each.name == name)


def answered(play: Json) -> Answer:
    """What the play's `command` says of it."""
    command = command_of(play["command"], play)
    with speaking(command.language):
        return command.answer(found_in(play), SECONDS_A_BOARD)


def found_in(play: Json) -> Found:
    """It is trusted as a typed board is, but for the doubts that come with it."""
    try:
        board = Board.from_marked(play["cells"])
        in_picture = Board.from_marked(play.get("in_picture") or play["cells"])
    except BoardError as error:
        raise UsageError(str(error)) from None
    doubtful, marks = ([(r, c) for r, c in play.get(name, [])] for name in ("doubtful", "doubtful_marks"))

    nodes = play.get("nodes")
    has_its_nodes = nodes is None or [len(row) for row in nodes] == [board.width + 1] * (board.height + 1)
    holds_its_doubts = all(0 <= r < board.height and 0 <= c < board.width for r, c in doubtful + marks)
    if not (
        has_its_nodes and holds_its_doubts and (in_picture.height, in_picture.width) == (board.height, board.width)
    ):
        raise UsageError(_("the cells, nodes and doubtful cells do not fit one board; send them as they were given"))

    found = driver.typed(board, SECONDS_A_BOARD)
    status = "uncertain" if play.get("uncertain") else found.status
    found = replace(found, status=status, doubtful=doubtful, doubtful_marks=marks, in_picture=in_picture)
    return found if nodes is None else _placed(found, nodes, play.get("page"))


# The imports below wait until a board has a place in a picture, so that a hint needs neither NumPy nor OpenCV.


def _placed(found: Found, nodes: list[list[list[float]]], page: int | None) -> Found:
    import numpy as np

    from vision.grids.lattice import Lattice

    return replace(found, lattice=Lattice(np.array(nodes, float)), page=page)


def strokes_of(answer: Answer) -> list[Json]:
    from vision.drawing.placing import placed

    assert answer.found.lattice
    return list(map(_stroke_json, placed(answer.figures(), answer.found.lattice)))


def _stroke_json(stroke: "Stroke") -> Json:
    from vision.drawing.strokes import Wash

    if isinstance(stroke, Wash):
        return {
            "shapes": [shape.round(1).tolist() for shape in stroke.shapes],
            "colour": "#" + bytes(stroke.colour[::-1]).hex(),
            "opacity": stroke.opacity,
            "pitch": stroke.pitch,
        }
    return {"sprite": stroke.sprite, "matrices": stroke.frames.swapaxes(1, 2).reshape(-1, 6).round(2).tolist()}
