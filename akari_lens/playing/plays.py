"""A play is one board as it stands in the page. This gives its answer."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from akari_lens import driver
from akari_lens.commands.answer import Answer, Command
from akari_lens.commands.check import Check
from akari_lens.commands.hint import Hint
from akari_lens.commands.read import Read
from akari_lens.commands.solve import Solve
from akari_lens.languages import _, speaking
from akari_lens.playing.requests import PlacedPlay, Play
from solver import Board, BoardError
from vision.errors import UsageError
from vision.trust.found import Found

SECONDS_A_BOARD = 8.0


def command_of(name: str, request: Mapping[str, Any]) -> Command[Answer]:
    language = request.get("lang", "en")
    hint = Hint(
        language, steps=request.get("steps", 1), depth=request.get("depth", "move"), crux=request.get("crux", False)
    )
    return next(
        each
        for each in (Solve(language), Read(language, needs_every_cell=True), hint, Check(language))
        if each.name == name
    )


def answered(play: PlacedPlay) -> Answer:
    """What the play's `command` says of it, at its place in the picture."""
    command = command_of(play["command"], play)
    with speaking(command.language):
        return command.answer(_placed(found_in(play), play), SECONDS_A_BOARD)


def found_in(play: Play) -> Found:
    """It is trusted as a typed board is, but for the doubts that come with it."""
    board = _board(play["cells"])
    doubtful = [(r, c) for r, c in play.get("doubtful", [])]
    marks = [(r, c) for r, c in play.get("doubtful_marks", [])]
    _check_fit(all(0 <= r < board.height and 0 <= c < board.width for r, c in doubtful + marks))
    found = driver.typed(board, SECONDS_A_BOARD)
    may_be_misread = doubtful and found.status in ("multiple", "unsolvable")  # so the puzzle is not to be blamed
    status = "uncertain" if play.get("uncertain") or may_be_misread else found.status
    return replace(found, status=status, doubtful=doubtful, doubtful_marks=marks)


def _board(cells: list[str]) -> Board:
    try:
        return Board.from_marked(cells)
    except BoardError as error:
        raise UsageError(str(error)) from None


def _check_fit(fits: bool) -> None:
    if not fits:
        raise UsageError(_("the cells, nodes and doubtful cells do not fit one board; send them as they were given"))


def _placed(found: Found, play: PlacedPlay) -> Found:
    # Imported only now, so that a hint needs neither NumPy nor OpenCV.
    import numpy as np

    from vision.grids.lattice import Lattice

    board = found.board
    in_picture = _board(play.get("in_picture") or play["cells"])
    _check_fit((in_picture.height, in_picture.width) == (board.height, board.width))
    _check_fit([len(row) for row in play["nodes"]] == [board.width + 1] * (board.height + 1))
    lattice = Lattice(np.array(play["nodes"], float))
    return replace(found, in_picture=in_picture, lattice=lattice, page=play.get("page"))
