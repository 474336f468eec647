"""A play is one board as it stands in the page. This gives its answer."""

from dataclasses import replace

from akari_lens import driver
from akari_lens.asking.options import OPTIONS, parsed
from akari_lens.commands.answer import Answer
from akari_lens.commands.choosing import command_of
from akari_lens.languages import _, speaking
from akari_lens.playing.requests import PlacedPlay, Play
from solver import Board, BoardError
from vision.errors import UsageError
from vision.trust.found import Found, Status

SECONDS_A_BOARD = 8.0


def answered(play: PlacedPlay) -> Answer:
    """What the play's `command` says of it, at its place in the picture."""
    name = play["command"]
    command = command_of(name, parsed(OPTIONS[name], play))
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
    status: Status = "uncertain" if play.get("uncertain") or may_be_misread else found.status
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
    in_picture = _board(play["in_picture"])
    _check_fit((in_picture.height, in_picture.width) == (board.height, board.width))
    _check_fit([len(row) for row in play["nodes"]] == [board.width + 1] * (board.height + 1))
    lattice = Lattice(np.array(play["nodes"], float))
    return replace(found, in_picture=in_picture, lattice=lattice, page=play.get("page"))
