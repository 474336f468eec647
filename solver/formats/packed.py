"""What links and game IDs share: a stated size, and all the cells in one string."""

from solver.board import Board, BoardError, check_size
from solver.language import _


def stated_size(height: str, width: str) -> tuple[int, int]:
    size = int(height[:12]), int(width[:12])  # int() refuses thousands of digits
    check_size(*size)
    return size


def cut_into_rows(cells: str, height: int, width: int) -> Board:
    if len(cells) != height * width:
        raise BoardError(
            _("it describes {count} cells where its size needs {needed}; copy all of it again").format(
                count=len(cells), needed=height * width
            )
        )
    return Board(tuple(cells[start : start + width] for start in range(0, len(cells), width)))


def another_puzzle(name: str) -> BoardError:
    return BoardError(_("it is for another puzzle ({name}); give an Akari (Light Up)").format(name=name[:30]))
